//! A module that runs other programs by defining their classes, and so by interpreting them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::{Host, Jdk, Outcome, Program, workspace_dir};

/// A build of `tests/defined/Definer.java`.
pub struct Definer {
    cortado: PathBuf,
    host: Host,
    folder: TempDir,
}

impl Definer {
    /// The module's file in the [folder](Self::folder).
    pub const MODULE: &str = "definer.wasm";

    /// The source, which also runs on HotSpot.
    pub fn program() -> Result<Program> {
        Program::open(&workspace_dir().join("tests/defined/Definer.java"))
    }

    /// Records the definition of all classes in these folders, and builds with that recording and these flags.
    pub fn build(cortado: &Path, jdk: &Jdk, host: Host, folders: &[impl AsRef<Path>], flags: &[&str]) -> Result<Self> {
        let (program, folder) = (Self::program()?, tempfile::tempdir()?);
        let mut record = program.cortado(cortado, "record", jdk)?;
        record.args(["--no-profile", "--", "--load"]).args(folders.iter().map(AsRef::as_ref));
        Outcome::of(record.current_dir(&folder))?.success().context("the recording fails")?;
        let mut build = program.build(cortado, jdk)?;
        build.args(["--recording", "recording", "--target", host.target(), "-o", Self::MODULE]).args(flags);
        Outcome::of(build.env("CORTADO_CHECK_IR", "1").current_dir(&folder))?.success().context("the build fails")?;
        Ok(Definer { cortado: cortado.to_owned(), host, folder })
    }

    /// Where the recording and the build are.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs the program whose classes lie in a folder, and are of the unnamed package.
    pub fn run(&self, classes: &Path, main_class: &str) -> Result<Outcome> {
        let mut command = self.host.command(&self.cortado, &self.folder().join(Self::MODULE))?;
        let mut outcome = Outcome::of(command.current_dir(classes).arg(main_class))?;
        outcome.stdout = without_loader_hashes(&outcome.text()).into_bytes();
        Ok(outcome)
    }
}

/// A message names a program's own loader with its identity hash, and the application's without one.
fn without_loader_hashes(text: &str) -> String {
    let mut parts = text.split("loader 'app' @");
    let first = parts.next().into_iter();
    let others = parts.map(|part| part.trim_start_matches(|unit: char| unit.is_ascii_hexdigit()));
    first.chain(others).collect::<Vec<_>>().join("loader 'app'")
}
