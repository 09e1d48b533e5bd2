//! Links JVM classes into a closed program in SSA form.
//!
//! This crate is the loop that drives the linker's other crates, which `docs/architecture.md` lists. The loop is
//! sequential, so every index, and hence the module, is the same from one build to the next.

mod ahead;
mod causes;
mod guesses;
mod hooks;
mod inner_jars;
mod jdk_files;
mod limits;
mod linker;
mod missing;
mod options;
mod refusals;
mod supplier;
mod surface;
mod traces;
mod why;

use std::ops::Range;

pub use cortado_boundary::{ComponentKind, Implementation, LinearHeap, Traces};
use cortado_classpath::ClassPath;
use cortado_ir::api::Api;
use cortado_ir::{MethodId, ObjectId, Program, Remarks};
pub use cortado_reach::MetadataFile;
pub use cortado_universe::Error;

use self::linker::{Finished, link_program};
pub use self::missing::MissingReference;
use self::missing::missing_references;
pub use self::options::Options;
pub use self::surface::RecordedSurface;
use self::why::explain;

/// Class loading and the interpreter recurse, each to a fixed limit.
const STACK_SIZE: usize = 256 << 20;

pub struct Linked {
    /// Only what can run has code, and all its types are as precise as the analysis could make them.
    pub program: Program,
    /// The reachable places that throw because something is missing.
    pub missing: Vec<MissingReference>,
    /// The classes and members that the runtime's patches expect, but that this JDK does not have.
    pub unmatched_patches: Vec<String>,
    pub api: Api,
    /// The user's Java method behind each export to a WASI host, and behind each import, as `MODULE::NAME`.
    pub origins: Vec<(String, String)>,
    /// With [`Options::explains_objects`], the evidence for each range of objects, in ascending order.
    pub evidence: Vec<(Range<ObjectId>, String)>,
    /// The sources of the shared metadata that applies to the program.
    pub used_shared_metadata: Vec<String>,
    /// What stack traces need to know of the bytecode.
    pub remarks: Remarks,
    /// The reachable methods that have the code that a JVM runs for them.
    pub unchanged: Vec<MethodId>,
}

pub fn link(class_path: &ClassPath, options: &Options) -> Result<Linked, Error> {
    on_large_stack(|| {
        let extended = inner_jars::extend(class_path, options)?;
        let class_path = extended.as_ref().unwrap_or(class_path);
        let Finished { front, mut api, origins, remarks, used_shared_metadata, causes } =
            link_program(class_path, options)?;
        let (missing, unmatched_patches) = (missing_references(&front), front.universe.unmatched_patches_so_far()?);
        api.warnings.extend(refusals::warning(&front));
        let reachable = front.universe.program.functions().map(|(method, _)| method);
        let unchanged = reachable.filter(|&method| front.universe.has_own_bytecode(method)).collect();
        let program = front.universe.program;
        let evidence = if options.explains_objects { causes.evidence_for_objects(&program) } else { Vec::new() };
        Ok(Linked {
            program,
            evidence,
            missing,
            unmatched_patches,
            api,
            origins,
            remarks,
            used_shared_metadata,
            unchanged,
        })
    })
}

/// The steps by which the program comes to hold a class, a member or a resource, with the reason for each guess on the
/// way; `None` if it does not hold it.
pub fn why(class_path: &ClassPath, options: &Options, name: &str) -> Result<Option<Vec<String>>, Error> {
    let extended = inner_jars::extend(class_path, options)?;
    let class_path = extended.as_ref().unwrap_or(class_path);
    on_large_stack(|| link_program(class_path, options).map(|linked| explain(&linked.front, &linked.causes, name)))
}

fn on_large_stack<T: Send>(run: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, run);
        let thread = thread.map_err(|error| Error::Internal(error.to_string()))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
