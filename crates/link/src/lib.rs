//! Links JVM classes into a closed program in SSA form.
//!
//! `flow` follows the program from its entry point and asks for the rest as it goes: `world` loads classes and
//! resolves members, `translate` and `synthesize` write the code of methods, and `interpret` runs class initialisers
//! at build time. Linking is sequential, so every index and hence the module is the same from one build to the next.

mod boundary;
mod emitter;
mod error;
mod flow;
mod interpret;
mod names;
mod reflect;
mod synthesize;
mod translate;
mod why;
mod world;

use cortado_classpath::ClassPath;
use cortado_ir::Program;

pub use crate::boundary::LinearHeap;
pub use crate::error::Error;
pub use crate::flow::Hole;
pub use crate::why::why;
pub use crate::world::Traces;
use crate::world::World;

/// Class loading and the interpreter recurse, each to a fixed limit.
const STACK_SIZE: usize = 256 << 20;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// An internal name, such as `com/example/Main`. A library has none.
    pub main_class: Option<String>,
    /// The classes to export, besides what annotations ask for.
    pub exports: Vec<String>,
    /// Whether `@Export` is ignored.
    pub main_only: bool,
    /// Whether a loader converts the values of imports and exports.
    pub for_javascript: bool,
    pub properties: Vec<(String, String)>,
    /// Patterns of classes, and globs of resources, to link although the program gives no sign of needing them.
    pub reflect: Vec<String>,
    pub resources: Vec<String>,
    pub enable_assertions: bool,
    pub traces: Traces,
    /// Set if objects live in linear memory, and not in the engine's heap.
    pub linear_heap: Option<LinearHeap>,
    /// Keep the names of local variables.
    pub names: bool,
    /// Say on stderr why code that was tried at build time is left for run time.
    pub trace: bool,
    /// Give the program threads, and have it suspend as often as it can.
    pub stress_threads: bool,
    /// Class files to use in place of the embedded runtime.
    pub runtime: Option<Vec<Vec<u8>>>,
}

pub struct Linked {
    /// Only what can run has code, and all its types are as precise as the analysis could make them.
    pub program: Program,
    /// The reachable places that throw because something is missing.
    pub holes: Vec<Hole>,
    /// The classes and members that the runtime's patches expect, but that this JDK does not have.
    pub unmatched_patches: Vec<String>,
    pub api: cortado_ir::api::Api,
}

pub fn link(class_path: &ClassPath, options: &Options) -> Result<Linked, Error> {
    let link = || {
        let (mut has_threads, mut changed_finals) = (options.stress_threads, Vec::new());
        loop {
            let mut world = World::new(class_path, options, has_threads)?;
            world.ledger.changed_finals.extend(changed_finals.iter().cloned());
            world.read_flags()?;
            world.enable_traces()?;
            world.open_boundary()?;
            world.link_collector()?;
            match flow::analyze(world)? {
                Ok(linked) => return Ok(linked),
                // Threads need other patches.
                Err(flow::Restart::Threads) => has_threads = true,
                Err(flow::Restart::ChangedFinals(fields)) => changed_finals.extend(fields),
            }
        }
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, link);
        let thread = thread.map_err(|error| Error::Internal(error.to_string()))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The members that the runtime replaces or refers to, but that this JDK does not have.
pub fn unmatched_patches(class_path: &ClassPath) -> Result<Vec<String>, Error> {
    let unmatched = |has_threads| World::new(class_path, &Options::default(), has_threads)?.unmatched_patches();
    Ok([unmatched(false)?, unmatched(true)?].concat())
}
