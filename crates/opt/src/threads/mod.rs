//! Green threads on the engine's single stack. `docs/threads.md` describes the design.
//!
//! [`add_yield_points`] runs first, and adds a call wherever a thread may have to yield. To the optimiser such a call
//! may write anything, so no load moves across it. [`make_resumable`] runs last, when the call graph is smallest, and
//! numbers the methods that can reach such a call. The back end writes the code that saves and restores their frames.

mod callers;
mod entries;
mod hooks;
mod initializers;
mod loops;
mod monitors;
mod preemption;
mod resumable;
mod spins;

use cortado_ir::Program;

pub use self::callers::Callers;
pub use self::resumable::make_resumable;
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
