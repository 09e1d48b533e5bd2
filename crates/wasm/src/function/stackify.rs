//! Decides which values travel on Wasm's operand stack, and which need a local.
//!
//! Instructions stay in their order. A result is left on the stack if a later instruction can find it there: all code
//! in between must leave the stack as it was, and the operands to its left must be pushed before the code that computes
//! it. Each instruction is looked at once, with a bounded search for its operands.

use cortado_ir::{Block, Cfg, ExitKind, Function, Op, Type, Value};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::forms::{Form, Forms};

/// How many unclaimed results an operand may lie under.
const SEARCH_DEPTH: usize = 16;

#[derive(Default)]
pub struct Schedule {
    /// For each block, an entry per instruction and one for the exit.
    pub blocks: SecondaryMap<Block, Vec<Entry>>,
    /// The arguments of a block's jump that it finds on the stack, topmost first, by their index.
    pub jump_operands: SecondaryMap<Block, SmallVec<[usize; 4]>>,
    pub needs_local: SecondaryMap<Value, bool>,
    pub use_counts: SecondaryMap<Value, u32>,
}

#[derive(Clone, Default)]
pub struct Entry {
    /// The constants and locals to push before the instruction, last first.
    pub pushes: SmallVec<[Value; 4]>,
    /// Whether its result stays on the stack.
    pub is_kept: bool,
}

/// A result that could still stay on the stack.
struct Offer {
    value: Value,
    producer: usize,
    /// Where the code that computes it starts.
    start: usize,
}

pub fn stackify(function: &Function, cfg: &Cfg, forms: &Forms<'_>) -> Schedule {
    let mut schedule = Schedule::default();
    for &block in &cfg.order {
        function.used_in(block).for_each(|value| schedule.use_counts[value] += 1);
    }
    let uses_left = schedule.use_counts.clone();
    let mut stackifier = Stackifier {
        function,
        schedule,
        uses_left,
        defined_at: SecondaryMap::new(),
        offers: Vec::new(),
        entries: Vec::new(),
    };
    for &block in &cfg.order {
        stackifier.block(block, cfg.landing(block).is_some(), forms);
    }
    stackifier.schedule
}

struct Stackifier<'a> {
    function: &'a Function,
    schedule: Schedule,
    uses_left: SecondaryMap<Value, u32>,
    /// For the values of the current block, the index of their instruction.
    defined_at: SecondaryMap<Value, Option<usize>>,
    offers: Vec<Offer>,
    entries: Vec<Entry>,
}

impl Stackifier<'_> {
    fn block(&mut self, block: Block, is_guarded: bool, forms: &Forms<'_>) {
        let data = &self.function[block];
        for (index, &value) in data.insts.iter().enumerate() {
            let inst = &self.function[value];
            let form = forms.of(inst, block, self.function);
            if form == Form::Rereading {
                inst.args.iter().for_each(|&arg| self.schedule.needs_local[arg] = true);
            }
            let start = self.take_operands(&inst.args[..Forms::stacked(inst, form)]);
            self.defined_at[value] = Some(index);
            // An exception is on the stack before its block starts, so nothing can be pushed under it.
            if form == Form::Passing {
                self.offers.push(Offer { value: inst.args[0], producer: index, start });
            } else if inst.ty != Type::Void && inst.op != Op::Caught {
                self.offers.push(Offer { value, producer: index, start });
            }
        }
        let exit = &data.exit;
        if is_guarded && !exit.edges.is_empty() {
            // The `try_table` ends before the exit.
            self.offers.clear();
        }
        let is_switch = matches!(exit.kind, ExitKind::Switch(_));
        self.take_operands(exit.arg.filter(|_| !is_switch).as_slice());
        exit.arg.filter(|_| is_switch).into_iter().for_each(|arg| self.schedule.needs_local[arg] = true);
        let stacked =
            if exit.kind == ExitKind::Jump { self.take_jump_operands(&exit.edges[0].args) } else { SmallVec::new() };
        for edge in &exit.edges {
            let from_locals = edge.args.iter().enumerate().filter(|(index, _)| !stacked.contains(index));
            from_locals.for_each(|(_, &arg)| self.schedule.needs_local[arg] = true);
        }
        self.schedule.jump_operands[block] = stacked;
        self.schedule.blocks[block] = std::mem::take(&mut self.entries);
        self.offers.clear();
        data.insts.iter().for_each(|&value| self.defined_at[value] = None);
    }

    /// Adds the next instruction's entry, and gives the start of the code that puts its operands on the stack.
    fn take_operands(&mut self, operands: &[Value]) -> usize {
        let mut start = self.entries.len();
        self.entries.push(Entry::default());
        for (index, &operand) in operands.iter().enumerate().rev() {
            if let Some(found) = self.find_offer(operand, &operands[..index]) {
                self.entries[self.offers[found].producer].is_kept = true;
                start = self.offers[found].start;
                self.offers.truncate(found);
            } else {
                self.entries[start].pushes.push(operand);
                self.schedule.needs_local[operand] = true;
            }
            self.uses_left[operand] -= 1;
        }
        start
    }

    fn find_offer(&self, value: Value, to_the_left: &[Value]) -> Option<usize> {
        let depth = self.offers.iter().rev().take(SEARCH_DEPTH).position(|offer| offer.value == value)?;
        let found = self.offers.len() - 1 - depth;
        let ready = to_the_left.iter().all(|&left| self.defined_at[left] < Some(self.offers[found].start));
        // The offers above it are lost, which is a poor trade if this value needs a local anyway.
        let worthwhile = self.saves_local(value) || !self.offers[found + 1..].iter().any(|o| self.saves_local(o.value));
        (ready && worthwhile).then_some(found)
    }

    fn saves_local(&self, value: Value) -> bool {
        self.uses_left[value] == 1 && !self.schedule.needs_local[value]
    }

    /// A jump may set its target's parameters in any order, so it takes whatever lies on the stack.
    fn take_jump_operands(&mut self, args: &[Value]) -> SmallVec<[usize; 4]> {
        let mut taken = SmallVec::new();
        while let Some(offer) = self.offers.pop() {
            if let Some(index) =
                args.iter().position(|&arg| arg == offer.value).filter(|_| self.saves_local(offer.value))
                && !taken.contains(&index)
            {
                self.entries[offer.producer].is_kept = true;
                taken.push(index);
            }
        }
        taken
    }
}
