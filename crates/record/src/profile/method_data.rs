//! Reads the counters that HotSpot keeps for its own optimiser, as it prints them at exit.
//!
//! The text is not specified, so whatever is not understood is passed over. It has a listing for each method that ran
//! some hundred times, with a line of data after each branch and call:
//!
//! ```text
//! virtual a.Cart::total()I
//!   invocation_counter:   3000
//!   11 if_icmpge 36
//!   0    bci: 11   BranchData         taken(2990) displacement(72)
//!                                     not taken(8984)
//! ```

use std::collections::BTreeMap;

use super::{MethodCounts, MethodName};

/// The third tier of compiled code counts as the interpreter does, and the fourth would stop that.
pub const JVM_OPTIONS: [&str; 7] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:TieredStopAtLevel=3",
    "-XX:TypeProfileWidth=4",
    "-XX:+PrintMethodData",
    "-XX:+LogVMOutput",
    "-XX:-DisplayVMOutput",
];

/// A count becomes a step of its own if it differs from the one before by more than one part in so many.
const PRECISION: u64 = 8;

#[derive(Default)]
struct Instruction {
    offset: u16,
    /// The offsets that it may jump to, in the order of their counters.
    targets: Vec<u16>,
    ends_flow: bool,
    /// The counters of the jumps, and then that of going on to the next instruction.
    counters: Vec<u64>,
    is_call: bool,
}

pub fn read(log: &str) -> impl Iterator<Item = (MethodName, MethodCounts)> {
    log.split("------------------------------------------------------------------------").filter_map(read_method)
}

fn read_method(listing: &str) -> Option<(MethodName, MethodCounts)> {
    let listing = listing.replace("&lt;", "<").replace("&gt;", ">").replace("&apos;", "'");
    let mut lines = listing.lines().map(str::trim).filter(|line| !line.is_empty());
    let (class, member) = lines.next()?.split_once("::")?;
    let (class, member) = (class.rsplit(' ').next()?, unescape(member)?);
    let (name, descriptor) = member.split_at(member.find('(')?);
    let (mut counts, mut code) = (MethodCounts::default(), Vec::<Instruction>::new());
    for line in lines {
        if let Some(calls) = line.strip_prefix("invocation_counter:") {
            counts.calls = calls.trim().parse::<u32>().ok()?.into();
        } else if let Some(instruction) = read_instruction(line) {
            code.push(instruction);
        } else if let Some(last) = code.last_mut() {
            read_data(line, last, &mut counts);
        }
    }
    counts.last_offset = code.last()?.offset;
    counts.steps = steps(counts.calls, &code);
    Some((MethodName { class: class.replace('.', "/"), name: name.into(), descriptor: descriptor.into() }, counts))
}

/// HotSpot writes what is not ASCII as JSON would.
fn unescape(symbol: &str) -> Option<String> {
    serde_json::from_str(&format!("\"{symbol}\"")).ok()
}

fn read_instruction(line: &str) -> Option<Instruction> {
    let mut words = line.split_whitespace();
    let (offset, opcode) = (words.next()?.parse().ok()?, words.next().filter(|&word| word != "bci:")?);
    let (is_switch, is_goto) = (opcode.ends_with("switch"), opcode.starts_with("goto"));
    // A switch has its default first, and then cases like `7:44`.
    let first = words.next().filter(|_| is_switch || is_goto || opcode.starts_with("if"));
    let cases = words.filter(|_| is_switch).filter_map(|word| Some(word.split_once(':')?.1.trim_end_matches(',')));
    Some(Instruction {
        offset,
        targets: first.into_iter().chain(cases).filter_map(|target| target.parse().ok()).collect(),
        ends_flow: is_switch || is_goto || opcode == "athrow" || opcode.contains("return"),
        counters: Vec::new(),
        is_call: opcode.contains("invoke"),
    })
}

fn read_data(line: &str, instruction: &mut Instruction, counts: &mut MethodCounts) {
    let number_after = |label| line.split_once(label)?.1.split([')', ' ']).next()?.parse::<u32>().ok().map(u64::from);
    if !instruction.is_call {
        let is_counted = !instruction.targets.is_empty();
        instruction.counters.extend(number_after("taken(").or_else(|| number_after("count(")).filter(|_| is_counted));
    } else if line.starts_with(['\'', '{']) {
        let Some(count) = number_after("(") else { return };
        instruction.counters.push(count);
        counts
            .receivers
            .extend(line.split('\'').nth(1).and_then(unescape).map(|class| ((instruction.offset, class), count)));
    } else {
        instruction.counters.extend(number_after(" count("));
    }
}

/// Follows the flow from counter to counter, to find how often each instruction ran.
fn steps(calls: u64, code: &[Instruction]) -> BTreeMap<u16, u64> {
    let mut jumps_to: BTreeMap<u16, u64> = BTreeMap::new();
    for (&target, count) in code.iter().flat_map(|it| it.targets.iter().zip(&it.counters)) {
        *jumps_to.entry(target).or_default() += count;
    }
    let (mut steps, mut step, mut flow) = (BTreeMap::new(), calls, calls);
    for Instruction { offset, targets, ends_flow, counters, is_call } in code {
        let arriving = flow + jumps_to.get(offset).unwrap_or(&0);
        let counted = counters.iter().sum();
        // A call of an intrinsic is not counted.
        let count = if counters.is_empty() || *is_call && counted == 0 { arriving } else { counted };
        if count.abs_diff(step) > count.min(step) / PRECISION {
            step = count;
            steps.insert(*offset, count);
        }
        flow = if *ends_flow { 0 } else { count - counters.iter().take(targets.len()).sum::<u64>() };
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTING: &str = "
static a.Cart::&lt;init&gt;(I)V
  interpreter_invocation_count:      1000
  invocation_counter:                1000
  mdo size: 1200 bytes

   0 iload_0
   1 ifeq 60
  0    bci: 1    BranchData         taken(400) displacement(728)
                                    not taken(600)
   4 fast_linearswitch 50 2  0:30, 300:40
  32   bci: 4    MultiBranchData    default_count(0) displacement(88)
                                    count(500) displacement(64)
                                    count(100) displacement(88)
  30 invokevirtual 7 &lt;java/lang/Object.hashCode()I&gt;
  160  bci: 30   VirtualCallData    count(20) entries(2)
                                    {type array int}(80 0.16)
                                    &apos;java/lang/Long&apos;(400 0.80)
                return type         &apos;java/lang/String&apos;
  33 goto 60
  240  bci: 33   JumpData           taken(500) displacement(104)
  40 return
  50 athrow
  60 return
";

    #[test]
    fn counters_give_the_count_of_every_instruction() {
        let (name, counts) = read(LISTING).next().unwrap();
        assert_eq!([name.class, name.name, name.descriptor], ["a/Cart", "<init>", "(I)V"]);
        assert_eq!(counts.calls, 1000);
        assert_eq!(Vec::from_iter(counts.steps), [(4, 600), (30, 500), (40, 100), (50, 0), (60, 900)]);
        assert_eq!(Vec::from_iter(counts.receivers), [((30, "java/lang/Long".to_owned()), 400)]);
    }

    #[test]
    fn names_may_have_any_characters() {
        let listing = LISTING.replace("&lt;init&gt;", r"add \u00e9").replace("Long", r"\ud835\udc9c");
        let (name, counts) = read(&listing).next().unwrap();
        assert_eq!(name.name, "add é");
        assert_eq!(Vec::from_iter(counts.receivers.into_keys()), [(30, "java/lang/𝒜".to_owned())]);
    }

    #[test]
    fn a_log_may_end_anywhere() {
        let read_whole = (0..LISTING.len()).filter(|&end| read(&LISTING[..end]).count() == 1).count();
        assert!(read_whole > LISTING.len() / 2);
    }
}
