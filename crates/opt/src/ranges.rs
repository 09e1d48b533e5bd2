//! Range-check elimination: a copy of a counted loop runs, without their checks, the iterations that are known to pass.

use cortado_ir::{Block, Cfg, Condition, Dominators, Edge, Exit, Function, Op, Program, Value};

use crate::Tuning;
use crate::counted::{Prologue, Worth, rewrite_hot_loops};
use crate::duplicate::Duplicate;
use crate::vectorize::can_vectorize;

const WORTH: Worth = Worth { frequency: 256.0, trips: 8.0, size: 160 };
/// A loop is copied if it has at most this many instructions for each branch that the copy saves.
const COST_PER_SAVING: usize = 12;
/// A shorter run is left to the original loop.
const MIN_TRIPS: i32 = 2;

pub fn check_ranges_first(program: &mut Program, tuning: Tuning) {
    // With WasmGC, V8 makes one comparison of its own check and ours, and would keep that.
    if tuning.has_tiers {
        return;
    }
    let rewrite = |function: &mut Function, body: &[Block]| {
        // Such a loop only finishes what a loop on vectors has left.
        let is_remainder = tuning.has_vectors && can_vectorize(function, body);
        !is_remainder && add_unchecked_copy(function, body).is_some()
    };
    rewrite_hot_loops(program, tuning, WORTH, rewrite);
}

fn add_unchecked_copy(function: &mut Function, body: &[Block]) -> Option<()> {
    let (cfg, header) = (Cfg::new(function), body[0]);
    let size: usize = body.iter().map(|&block| function[block].insts.len()).sum();
    let mut prologue = Prologue::new(function, body)?;
    let Passed { checks, tests } = pass_all(&mut prologue, &Dominators::new(&cfg), body);
    // The copy has one test of its own.
    if checks.is_empty() || size > COST_PER_SAVING * (checks.len() + tests.len() - 1) {
        return None;
    }
    let params = prologue.function[header].params.iter().enumerate();
    let (index, counter) = params.filter_map(|(index, &param)| Some((index, prologue.linear(param)?))).next()?;
    let trips = prologue.trips(MIN_TRIPS)?;
    // If this wraps around, the copy only ends early.
    let end = prologue.after(counter, trips);

    let copy = Duplicate::new(prologue.function, &cfg, body)?;
    prologue.attach(&cfg);
    let Prologue { function, block, starts, latch, position, .. } = prologue;
    function.blocks[block].exit = Exit::jump(Edge::new(copy.blocks[&header], &starts));
    checks.iter().for_each(|check| function.remove(copy.values[check]));
    for (block, stay) in tests {
        let exit = &mut function.blocks[copy.blocks[&block]].exit;
        *exit = Exit::jump(exit.edges.swap_remove(stay));
    }
    let again = function.add_block();
    let mut edges = function.blocks[copy.blocks[&latch]].exit.edges.iter_mut();
    let onward = std::mem::replace(edges.find(|edge| edge.target == header)?, again.into());
    let goes_on =
        function.append(again, Op::Compare(Condition::Ne), &[onward.args[index], end], function[end].ty, position);
    function.blocks[again].exit = Exit::branch(goes_on, Edge::new(copy.blocks[&header], &onward.args), onward);
    copy.merge_results(function);
    Some(())
}

/// What a prologue has shown to pass.
#[derive(Default)]
struct Passed {
    checks: Vec<Value>,
    /// Each block whose branch is known, with the index of the edge that it takes.
    tests: Vec<(Block, usize)>,
}

/// Takes only what runs in every iteration. A check behind a condition is often one that would fail without it.
fn pass_all(prologue: &mut Prologue<'_>, dominators: &Dominators, body: &[Block]) -> Passed {
    let (mut passed, latch) = (Passed::default(), prologue.latch);
    for &block in body.iter().filter(|&&block| dominators.dominates(block, latch)) {
        for value in prologue.function[block].insts.clone() {
            match prologue.function[value].op {
                Op::BoundsCheck => passed.checks.extend(prologue.pass_check(value).map(|()| value)),
                op if op.is_speculable() => _ = prologue.evaluate(value),
                _ => {}
            }
        }
        if let Some(stay) = prologue.pass_test(block) {
            passed.tests.push((block, usize::from(prologue.function[block].exit.edges[0] != stay)));
        }
    }
    passed
}
