//! The intraprocedural passes `simplify` and `loops`, as sequences of smaller steps.

use cortado_ir::{Cfg, Function, Program};

use crate::branches::simplify_branches;
use crate::effects::Effects;
use crate::hoist::hoist_invariants;
use crate::loads::forward_loads;
use crate::merges::split_merged_objects;
use crate::peel::peel_loops;
use crate::profile::summarize;
use crate::scalars::replace_scalars;
use crate::simplify::simplify;
use crate::{Goal, Tuning, for_each_function};

/// Each step may enable the others, but little is found after this many rounds.
const MAX_ROUNDS: usize = 6;

pub fn simplify_all(program: &mut Program, _: Tuning) {
    let effects = Effects::new(program);
    for_each_function(program, |program, _, function| simplify_fully(program, &effects, function));
}

/// Simplifies a function until nothing changes, and leaves it clean.
pub fn simplify_fully(program: &Program, effects: &Effects, function: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        if !simplify_once(program, effects, function) {
            return;
        }
    }
    function.clean();
}

/// Runs each step once. Returns whether another round may find more; if not, the function is clean.
pub fn simplify_once(program: &Program, effects: &Effects, function: &mut Function) -> bool {
    let has_new_edges = simplify(program, function);
    let cfg = Cfg::new(function);
    // Only the last step changes edges, so all can share one control-flow graph.
    has_new_edges
        | replace_scalars(program, function, &cfg)
        | split_merged_objects(program, function, &cfg)
        | forward_loads(program, effects, function, &cfg)
        | simplify_branches(function, &cfg)
}

pub fn optimize_loops(program: &mut Program, tuning: Tuning) {
    if tuning.goal != Goal::Speed {
        return;
    }
    let (effects, summaries) = (Effects::new(program), summarize(program));
    for_each_function(program, |program, method, function| {
        let summary = &summaries[method];
        if summary.has_loops && summary.frequency > 0.0 && !summary.is_seldom_run {
            hoist_invariants(program, &effects, function);
            simplify_fully(program, &effects, function);
            if peel_loops(program, &effects, function, summary.frequency) {
                simplify_fully(program, &effects, function);
            }
        }
    });
}
