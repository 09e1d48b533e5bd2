//! Loop peeling: copies the first iteration of a small loop to before it.
//!
//! An invariant check cannot simply be hoisted: the loop may not run, or may have side effects before the check fails.
//! But the checks and loads of a peeled iteration dominate those in the loop, which `simplify` then removes.

use cortado_ir::{Block, Cfg, Dominators, Function, Loops, Op, Program, Value};
use rustc_hash::FxHashSet;

use crate::duplicate::Duplicate;
use crate::effects::{Effects, Location, Writes};
use crate::loads::loop_writes;
use crate::profile::{Frequency, frequencies};

/// A loop is peeled if it has at most this many instructions for each that peeling makes redundant.
const COST_PER_SAVING: usize = 10;
const MAX_LOOP_SIZE: usize = 80;
/// The least frequency of a peeled loop's header, per run of the program.
const MIN_FREQUENCY: Frequency = 128.0;
/// The most loops to peel in one function, since each costs a walk over it.
const MAX_LOOPS: usize = 12;

/// Returns whether the function changed, in which case it must be simplified. `frequency` is the function's own.
pub fn peel_loops(program: &Program, effects: &Effects, function: &mut Function, frequency: Frequency) -> bool {
    let cfg = Cfg::new(function);
    let (loops, dominators) = (Loops::new(&cfg), Dominators::new(&cfg));
    let (writes, frequencies) =
        (loop_writes(program, effects, function, &cfg, &loops), frequencies(program, function, &cfg, &loops));
    let mut chosen = loops.bodies(&cfg);
    chosen.retain(|body| {
        let size: usize = body.iter().map(|&block| function[block].insts.len()).sum();
        size <= MAX_LOOP_SIZE
            && frequency * frequencies[body[0]] >= MIN_FREQUENCY
            && body.iter().all(|&block| loops.innermost(block) == Some(body[0]))
            && (1..=COST_PER_SAVING * savings(function, &cfg, &dominators, body, &writes[body[0]])).contains(&size)
    });
    chosen.iter().take(MAX_LOOPS).filter(|body| peel(function, body)).count() > 0
}

/// The number of invariant instructions that run on every iteration.
fn savings(function: &Function, cfg: &Cfg, dominators: &Dominators, body: &[Block], writes: &Writes) -> usize {
    let mut varying: FxHashSet<Value> = body.iter().flat_map(|&block| function.defined_in(block)).collect();
    let always =
        body.iter().filter(|&&block| cfg.latches(body[0]).iter().all(|&latch| dominators.dominates(block, latch)));
    let is_invariant = |&&value: &&Value| {
        let inst = &function[value];
        let is_repeatable =
            Location::read_by(inst.op).map_or(inst.op.is_idempotent(), |location| !writes.contains(location));
        is_repeatable
            && !inst.args.iter().any(|arg| varying.contains(arg))
            && varying.remove(&value)
            && inst.op != Op::Narrow
    };
    always.flat_map(|&block| &function[block].insts).filter(is_invariant).count()
}

fn peel(function: &mut Function, body: &[Block]) -> bool {
    let (header, cfg) = (body[0], Cfg::new(function));
    let Some(copy) = Duplicate::new(function, &cfg, body) else { return false };
    cfg.entries(header).iter().for_each(|&from| function.redirect(from, header, copy.blocks[&header]));
    copy.merge_results(function);
    true
}
