//! Links JVM classes into a closed program in SSA form.
//!
//! This crate is the loop that drives the linker's other crates, which `docs/architecture.md` lists. Linking is
//! sequential, so every index, and hence the module, is the same from one build to the next.

mod guesses;
mod hooks;
mod limits;
mod linker;
mod missing;
mod options;
mod supplier;
mod why;

use std::ops::ControlFlow;

pub use cortado_boundary::{LinearHeap, Traces};
use cortado_classpath::ClassPath;
pub use cortado_universe::Error;

pub use self::linker::Linked;
use self::linker::{Knowledge, Linker};
pub use self::missing::MissingReference;
pub use self::options::Options;
pub use self::why::why;

/// Class loading and the interpreter recurse, each to a fixed limit.
const STACK_SIZE: usize = 256 << 20;

pub fn link(class_path: &ClassPath, options: &Options) -> Result<Linked, Error> {
    let link = || {
        let mut knowledge = Knowledge { has_threads: options.stress_threads, ..Knowledge::default() };
        loop {
            match Linker::new(class_path, options, knowledge)?.link()? {
                ControlFlow::Break(linked) => return Ok(linked),
                ControlFlow::Continue(more) => knowledge = more,
            }
        }
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, link);
        let thread = thread.map_err(|error| Error::Internal(error.to_string()))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
