//! Measures the smallest output of each compiler, and what `wasm-opt` can still take off ours.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cortado_testkit::{Host, Outcome, Program};

use super::build::{Build, MODULE, Toolchain};
use crate::tools;

const BINARYEN: &str = "--package=binaryen@132.0.0";
/// What the modules use. With more, `wasm-opt` might write what engines do not run.
const FEATURES: [&str; 7] =
    ["gc", "reference-types", "exception-handling", "tail-call", "bulk-memory", "nontrapping-float-to-int", "sign-ext"];
const TEAVM_LEVELS: [&str; 3] = ["SIMPLE", "ADVANCED", "FULL"];

/// One program's sizes, in bytes.
pub struct Sizes {
    pub program: String,
    pub module: u64,
    pub after_wasm_opt: u64,
    /// These two are of a module and its loader, gzipped.
    pub gzipped: usize,
    pub teavm_gzipped: usize,
}

impl Sizes {
    pub fn measure(toolchain: &Toolchain, program: &Program) -> Result<Sizes> {
        eprintln!("size: {}", program.name);
        let folder = tempfile::tempdir()?;
        let ours = toolchain.build_with_cortado(program, Host::Node, &["-Os"], folder.path())?;
        let module = folder.path().join(MODULE);
        let teavm = |level| toolchain.build_with_teavm(program, false, level, tempfile::tempdir()?.path());
        let theirs = TEAVM_LEVELS.into_iter().map(teavm).collect::<Result<Vec<Build>>>()?;
        Ok(Sizes {
            program: program.name.clone(),
            module: fs::metadata(&module)?.len(),
            after_wasm_opt: shrunk_size(&module)?,
            gzipped: ours.gzipped_bytes,
            teavm_gzipped: theirs.iter().map(|build| build.gzipped_bytes).min().unwrap_or_default(),
        })
    }

    /// The share of the module that `wasm-opt` takes off, in percent.
    pub fn slack(&self) -> f64 {
        100.0 * (1.0 - self.after_wasm_opt as f64 / self.module as f64)
    }
}

fn shrunk_size(module: &Path) -> Result<u64> {
    let shrunk = module.with_extension("shrunk.wasm");
    let mut command = tools::npm(&["exec", "--yes", BINARYEN, "--", "wasm-opt", "-Oz"])?;
    command.args(FEATURES.map(|feature| format!("--enable-{feature}"))).arg(module).arg("-o").arg(&shrunk);
    Outcome::of(&mut command)?.success()?;
    Ok(fs::metadata(shrunk)?.len())
}
