//! The passes that look at one function at a time.

use cortado_ir::{Cfg, Function, Program};

use crate::branches::straighten;
use crate::effects::Effects;
use crate::hoist::hoist_invariants;
use crate::loads::forward_loads;
use crate::merges::split_merged_objects;
use crate::peel::peel_loops;
use crate::profile::summarize;
use crate::scalars::replace_scalars;
use crate::simplify::simplify;
use crate::{Goal, Tuning, for_each_function};

/// Each step may enable the others, but little is left after this many rounds.
const MAX_ROUNDS: usize = 6;

pub fn tidy_all(program: &mut Program, _: Tuning) {
    let effects = Effects::new(program);
    for_each_function(program, |program, _, function| tidy(program, &effects, function));
}

/// Simplifies a function until nothing changes, and leaves it clean.
pub fn tidy(program: &Program, effects: &Effects, function: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        if !improve(program, effects, function) {
            return;
        }
    }
    function.clean();
}

/// One round of [`tidy`]. Says whether another may find more; if not, the function is clean.
pub fn improve(program: &Program, effects: &Effects, function: &mut Function) -> bool {
    let has_new_edges = simplify(program, function);
    let cfg = Cfg::new(function);
    // The last of these alone changes edges.
    has_new_edges
        | replace_scalars(program, function, &cfg)
        | split_merged_objects(program, function, &cfg)
        | forward_loads(program, effects, function, &cfg)
        | straighten(function, &cfg)
}

pub fn optimize_loops(program: &mut Program, tuning: Tuning) {
    if tuning.goal != Goal::Speed {
        return;
    }
    let (effects, summaries) = (Effects::new(program), summarize(program));
    for_each_function(program, |program, method, function| {
        let summary = &summaries[method];
        if summary.has_loops && summary.frequency > 0.0 {
            hoist_invariants(program, &effects, function);
            tidy(program, &effects, function);
            if peel_loops(program, &effects, function, summary.frequency) {
                tidy(program, &effects, function);
            }
        }
    });
}
