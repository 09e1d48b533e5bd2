//! Green threads on the engine's single stack. `docs/threads.md` describes the design.
//!
//! [`add_yield_points`] runs first, and adds a call wherever a thread may have to yield. To the optimiser such a call
//! may write anything, so no load moves across it. [`make_resumable`] runs last, when the call graph is smallest, and
//! rewrites each method that can reach such a call to save its frame and to resume from a saved one.

mod callers;
mod elements;
mod entries;
mod hooks;
mod initializers;
mod landings;
mod loops;
mod monitors;
mod preemption;
mod resumable;
mod sites;
mod slots;
mod spins;

use cortado_ir::{Function, MethodId, Program};
use rayon::prelude::*;

use self::callers::Callers;
use self::sites::Sites;
use crate::Tuning;

pub fn add_yield_points(program: &mut Program, _: Tuning) {
    let Some(threads) = program.threads.take() else { return };
    spins::add_ticks(program, &threads);
    preemption::add_charges(program, &threads);
    let suspending = monitors::lower(program, &threads);
    initializers::add_locks(program, threads.locking, &suspending);
    program.release_hooks(&threads.locking.all());
    program.threads = Some(threads);
}

pub fn make_resumable(program: &mut Program, _: Tuning) {
    let Some(threads) = program.threads.take() else { return };
    let mut suspending = Callers::new(program);
    suspending.add(threads.suspend);
    let mut functions: Vec<(MethodId, Function)> = (program.methods.iter_mut())
        .filter(|(method, _)| suspending.contains(*method))
        .filter_map(|(id, method)| Some((id, method.body.take()?)))
        .collect();

    let found: Vec<Sites> = (functions.par_iter_mut())
        .map(|(method, function)| {
            let owners = elements::track_owners(program, &suspending, function);
            Sites::cut(program, &suspending, *method, function, &owners)
        })
        .collect();
    let mut next = entries::FIRST_SITE;
    let firsts = found.iter().map(|sites| {
        next += sites.all.len() as i32;
        next - sites.all.len() as i32
    });
    let numbered: Vec<(i32, &Sites)> = firsts.zip(&found).collect();
    functions.par_iter_mut().zip(&numbered).for_each(|((method, function), &(first, sites))| {
        resumable::rewrite(&threads, function, program[*method].result, sites, first);
    });
    for (method, function) in functions {
        let method = &mut program.methods[method];
        let added = function.params()[method.params.len()..].iter().map(|&param| function[param].ty);
        method.params.extend(added);
        method.body = Some(function);
    }

    program.release_hooks(&threads.frames.all());
    program.suspension_sites = entries::traced_sites(program, &numbered);
    program.resumer = (!program.suspension_sites.is_empty()).then_some(threads.resume);
    entries::write_natives(program, &threads, &numbered);
    entries::pin_entries(program, threads.frames, &suspending);
    crate::prune::drop_uncalled(program);
}
