//! Finds the methods that may suspend, and numbers those that need a frame.

use cortado_ir::{Block, Cfg, Exit, ExitKind, Function, MethodId, Program, Type};
use rayon::prelude::*;

use super::callers::Callers;
use super::entries;
use crate::Tuning;

/// The number of the first resumable method. Zero stands for a thread that has not started.
const FIRST_NUMBER: u32 = 1;

pub fn make_resumable(program: &mut Program, _: Tuning) {
    let Some(mut threads) = program.threads.take() else { return };
    let suspending = Callers::of_suspend(program, &threads);
    threads.suspending = program.methods.keys().filter(|&method| suspending.contains(method)).collect();

    let mut functions: Vec<(MethodId, Function)> = (program.methods.iter_mut())
        .filter(|(method, _)| suspending.contains(*method))
        .filter_map(|(id, method)| Some((id, method.body.take()?)))
        .collect();
    let mut resumable: Vec<MethodId> = (functions.par_iter_mut())
        .filter_map(|(method, function)| (!try_frameless(program, &suspending, *method, function)).then_some(*method))
        .collect();
    functions.into_iter().for_each(|(method, function)| program.methods[method].body = Some(function));
    // The back end lays functions out by class too, so that the numbers ascend there, and compress well.
    resumable.sort_by_key(|&method| (&program[program[method].class].name, method));
    threads.resumable = resumable.iter().copied().zip(FIRST_NUMBER..).collect();

    program.release_hooks(&threads.entries.all());
    entries::write_natives(program, &threads, &resumable);
    entries::pin_entries(program, threads.entries, &suspending);
    crate::prune::drop_uncalled(program);
    program.threads = Some(threads);
}

/// Returns whether a function can do without a frame, because it suspends only in tail calls.
fn try_frameless(program: &Program, suspending: &Callers, method: MethodId, function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let mut dead_ends: Vec<Block> = Vec::new();
    for &block in &cfg.order {
        let data = &function[block];
        let suspends = |&call: &_| suspending.is_entered_by(program, function.values[call].op);
        let Some(first) = data.insts.iter().position(suspends) else { continue };
        let is_dead_end = data.exit.kind == ExitKind::Unreachable
            && program.traced_position(function, &function[data.insts[first]]).is_none();
        let is_last = first + 1 == data.insts.len() && cfg.landing(block).is_none();
        if !(is_last && (is_dead_end || program.ends_in_tail_call(function, block))) {
            return false;
        }
        dead_ends.extend(is_dead_end.then_some(block));
    }
    // A callee that never returns does return when it suspends.
    let result = program[method].result;
    for block in dead_ends {
        function.blocks[block].exit = Exit::ret((result != Type::Void).then(|| function.zero(result)));
    }
    true
}
