//! GraalVM's shared reachability metadata, which says what thousands of libraries look up.
//!
//! The release of the repository is fixed, so a build gives the same bytes on any machine that has it.

mod artifact;
mod repository;

use std::sync::OnceLock;

use anyhow::Result;
use cortado_classpath::{ClassPath, Input};
use cortado_link::MetadataFile;

use self::artifact::Artifact;
use self::repository::Repository;
use crate::Module;
use crate::cli::coordinates::Coordinates;
use crate::cli::{diagnostics, maven};

const REPOSITORY: &str = "org.graalvm.buildtools:graalvm-reachability-metadata:1.1.18:repository";
/// The source of a file is this, and then a library's coordinates.
const SOURCE: &str = "GraalVM's shared metadata for ";

/// The linker may start again, and Maven is asked only once.
static FOUND: OnceLock<Result<Vec<MetadataFile>>> = OnceLock::new();

/// The metadata for the libraries of the command's class path. There is none if Maven cannot supply it.
pub fn find(class_path: &ClassPath) -> Vec<MetadataFile> {
    FOUND.get_or_init(|| read(class_path)).as_ref().cloned().unwrap_or_default()
}

/// Whether a build has had to do without metadata that it has asked for.
#[cfg(feature = "run")]
pub fn has_failed() -> bool {
    FOUND.get().is_some_and(Result::is_err)
}

/// Says which metadata is in the module, or why there is none.
pub fn report(module: &Module) {
    let used: Vec<&str> = module.used_shared_metadata.iter().filter_map(|it| it.strip_prefix(SOURCE)).collect();
    match FOUND.get() {
        Some(Err(error)) if error.is::<maven::NotInstalled>() => {
            diagnostics::note("did without GraalVM's shared metadata, since there is no `mvn` on PATH to fetch it");
        }
        Some(Err(error)) => diagnostics::note(format_args!(
            "did without GraalVM's shared metadata; --no-shared-metadata saves the attempt to fetch it. {error:#}"
        )),
        _ if used.is_empty() => {}
        _ => diagnostics::note(format_args!("used {SOURCE}{}", used.join(", "))),
    }
}

fn read(class_path: &ClassPath) -> Result<Vec<MetadataFile>> {
    let mut artifacts = Vec::new();
    for jar in class_path.elements().iter().filter(|input| input.is_archive()) {
        artifacts.extend(Artifact::all_in(jar)?);
    }
    if artifacts.is_empty() {
        return Ok(Vec::new());
    }
    let archive = Input::open(maven::resolve_zip(&Coordinates::parse(REPOSITORY).expect("they are well formed"))?)?;
    let files = Repository::new(&archive)?.metadata_for(&artifacts)?.into_iter();
    let file = |(library, contents)| MetadataFile { source: format!("{SOURCE}{library}"), contents, is_shared: true };
    Ok(files.map(file).collect())
}
