//! The passes that look at one function at a time.

use cortado_ir::{Function, Program};

use crate::branches::straighten;
use crate::effects::Effects;
use crate::hoist::hoist_invariants;
use crate::loads::forward_loads;
use crate::scalars::replace_scalars;
use crate::simplify::simplify;
use crate::{Goal, Tuning, for_each_function};

/// Each step may enable the others, but little is left after this many rounds.
const MAX_ROUNDS: usize = 6;

pub fn tidy_all(program: &mut Program, _: Tuning) {
    let effects = Effects::new(program);
    for_each_function(program, |program, _, function| tidy(program, &effects, function));
}

/// Simplifies a clean function until nothing changes.
pub fn tidy(program: &Program, effects: &Effects, function: &mut Function) {
    for _ in 0..MAX_ROUNDS {
        let mut has_changed = simplify(program, function);
        if replace_scalars(program, function) || forward_loads(program, effects, function) || straighten(function) {
            function.clean();
            has_changed = true;
        }
        if !has_changed {
            break;
        }
    }
}

pub fn optimize_loops(program: &mut Program, tuning: Tuning) {
    let effects = Effects::new(program);
    for_each_function(program, |program, _, function| {
        if tuning.goal == Goal::Speed && hoist_invariants(program, &effects, function) {
            function.clean();
            tidy(program, &effects, function);
        }
    });
}
