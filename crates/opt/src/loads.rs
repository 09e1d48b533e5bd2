//! Load forwarding: replaces a load by the value that was last loaded from, or stored to, the same place.

use cortado_ir::{Binary, Block, Cfg, Exit, ExitKind, Function, Kind, Loops, Op, Program, Unary, Value};
use cranelift_entity::SecondaryMap;

use crate::effects::{Effects, Location, Writes, is_mutable};
use crate::identity::{are_distinct_objects, calls_constructor};

/// The most available values to track, which keeps the pass linear.
const MAX_KNOWN: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    location: Location,
    /// The object or element storage; `None` for a static field.
    base: Option<Value>,
    index: Option<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Known {
    place: Place,
    value: Value,
    was_stored: bool,
}

/// The write set of a block.
fn writes_of(program: &Program, effects: &Effects, function: &Function, block: Block) -> Writes {
    let mut writes = Writes::default();
    for inst in function[block].insts.iter().map(|&value| &function[value]) {
        Location::written_by(inst.op).into_iter().for_each(|location| writes.insert(location));
        if inst.op.is_call() {
            writes |= effects.of_call(program, inst.op);
        }
    }
    writes
}

/// The write set of each loop, by its header.
pub fn loop_writes(
    program: &Program,
    effects: &Effects,
    function: &Function,
    cfg: &Cfg,
    loops: &Loops,
) -> SecondaryMap<Block, Writes> {
    let mut writes: SecondaryMap<Block, Writes> = SecondaryMap::new();
    for &block in cfg.order.iter().rev() {
        let Some(header) = loops.innermost(block) else { continue };
        writes[header] |= writes_of(program, effects, function, block);
        // A `Try`'s body that exits the loop is outside it, but may throw to a landing inside it.
        if let Exit { kind: ExitKind::Try, edges, .. } = &function[block].exit {
            writes[header] |= writes_of(program, effects, function, edges[0].target);
        }
        if let Some(outer) = loops.outer(header).filter(|_| header == block) {
            let inner = writes[header];
            writes[outer] |= inner;
        }
    }
    writes
}

/// Returns whether the function changed, in which case it must be simplified.
pub fn forward_loads(program: &Program, effects: &Effects, function: &mut Function, cfg: &Cfg) -> bool {
    let in_loops = loop_writes(program, effects, function, cfg, &Loops::new(cfg));
    let mut at_exit: SecondaryMap<Block, Vec<Known>> = SecondaryMap::new();
    let mut has_changed = false;
    for &block in &cfg.order {
        let mut forward = cfg.entries(block).iter();
        let mut known = forward.next().map(|&from| at_exit[from].clone()).unwrap_or_default();
        forward.for_each(|&from| known.retain(|entry| at_exit[from].contains(entry)));
        // A landing runs after part of a body, and after the code that threw. Keep only loads that neither can
        // invalidate.
        if function.is_landing(block) {
            known.retain(|entry| !entry.was_stored && !is_mutable(program, entry.place.location));
            for &from in cfg.predecessors(block) {
                let writes = writes_of(program, effects, function, function[from].exit.edges[0].target);
                known.retain(|entry| !writes.contains(entry.place.location));
            }
        }
        known.retain(|entry| !in_loops[block].contains(entry.place.location));
        for index in 0..function[block].insts.len() {
            has_changed |= step(program, effects, function, function[block].insts[index], &mut known);
            known.drain(..known.len().saturating_sub(MAX_KNOWN));
        }
        at_exit[block] = known;
    }
    has_changed
}

fn step(program: &Program, effects: &Effects, function: &mut Function, value: Value, known: &mut Vec<Known>) -> bool {
    let inst = &function[value];
    let place = |location, operands: &[Value]| {
        let [base, index] = [0, 1].map(|index| operands.get(index).map(|&operand| function.uncast(operand)));
        Place { location, base, index }
    };
    if let Some(location) = Location::read_by(inst.op) {
        let place = place(location, &inst.args);
        match known.iter().find(|entry| entry.place == place) {
            Some(&entry) => {
                reuse(program, function, value, entry);
                return true;
            }
            None => known.push(Known { place, value, was_stored: false }),
        }
    } else if let Some(location) = Location::written_by(inst.op) {
        let is_single = !matches!(inst.op, Op::CopyElements(_) | Op::FillElements(_) | Op::SetWide(_));
        let (&stored, operands) = inst.args.split_last().unwrap_or((&value, &[]));
        let place = place(location, if is_single { operands } else { &operands[..1] });
        known.retain(|entry| !may_alias(function, entry.place, place));
        known.extend(is_single.then_some(Known { place, value: stored, was_stored: true }));
    } else if inst.op.is_call() {
        let writes = effects.of_call(program, inst.op);
        let is_constructor = calls_constructor(program, inst.op);
        let constructed = inst.args.first().filter(|_| is_constructor).map(|&receiver| function.uncast(receiver));
        known.retain(|entry| {
            let is_written = is_mutable(program, entry.place.location) && writes.contains(entry.place.location);
            !is_written && (constructed.is_none() || entry.place.base != constructed)
        });
    }
    false
}

fn may_alias(function: &Function, a: Place, b: Place) -> bool {
    let object = |base: Value| {
        if let Op::Elements(_) = function[base].op { function.uncast(function[base].args[0]) } else { base }
    };

    let indices = [a, b].map(|place| function.as_constant(place.index?));
    a.location == b.location
        && !a.base.zip(b.base).is_some_and(|(a, b)| are_distinct_objects(function, object(a), object(b)))
        && !matches!(indices, [Some(a), Some(b)] if a != b)
}

fn reuse(program: &Program, function: &mut Function, load: Value, known: Known) {
    let kind = match known.place.location {
        Location::Field(field) => program[field].kind,
        Location::Element(kind) => kind,
    };
    // A narrow field or element truncates the stored value. A static field is a global, which does not.
    let is_packed = known.was_stored && known.place.base.is_some();
    read_as(function, load, known.value, if is_packed || kind == Kind::Reference { kind } else { Kind::Int });
}

/// Replaces `load` by the stored `value`, truncated or narrowed as a location of `kind` would.
pub fn read_as(function: &mut Function, load: Value, value: Value, kind: Kind) {
    let (op, args) = match kind {
        Kind::Reference => (Op::Narrow, vec![value]),
        Kind::Byte => (Op::Unary(Unary::ToByte), vec![value]),
        Kind::Short => (Op::Unary(Unary::ToShort), vec![value]),
        Kind::Char => (Op::Binary(Binary::And), vec![value, function.int(0xffff)]),
        _ => return function.replace(load, value),
    };
    let inst = &mut function.values[load];
    (inst.op, inst.args) = (op, args.into());
}
