//! Marks the code that seldom runs, which the back end compiles for size and keeps off the hot paths.

use cortado_ir::{Cfg, Function, Loops, Program, Role};

use crate::profile::{self, Frequency, Summary};
use crate::{Tuning, for_each_function};

/// A block is rare if its frequency is below this, both for each call of its method and in the whole run.
const RARE: Frequency = 0.02;

pub fn mark_cold(program: &mut Program, _: Tuning) {
    let summaries = profile::summarize(program);
    for (id, method) in program.methods.iter_mut().filter(|(_, method)| method.role == Role::Ordinary) {
        let Summary { repeats, frequency, is_seldom_run, .. } = summaries[id];
        let is_cold = if program.profile.is_some() { is_seldom_run } else { !repeats || frequency < 1.0 };
        if is_cold {
            method.role = Role::Cold;
        }
    }
    // Estimates within a method are too weak for this.
    if program.profile.is_some() {
        for_each_function(program, |program, method, function| {
            if program.profile.as_ref().is_some_and(|profile| profile.of(method).is_some()) {
                mark_rare_blocks(program, function, summaries[method].frequency);
            }
        });
    }
}

fn mark_rare_blocks(program: &Program, function: &mut Function, calls: Frequency) {
    let cfg = Cfg::new(function);
    let frequencies = profile::frequencies(program, function, &cfg, &Loops::new(&cfg));
    for &block in &cfg.order[1..] {
        function.blocks[block].is_rare = frequencies[block] * calls.max(1.0) < RARE;
    }
}
