//! Builds a program with each compiler, and measures that.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use cortado_testkit::{Host, Jdk, Outcome, Program, node, workspace_dir};

use super::{Contender, reported_ms};
use crate::size::Size;

/// Both compilers are told to use these names.
pub const MODULE: &str = "program.wasm";
const LOADER: &str = "program.mjs";

/// The cost of a build, and the size of its output.
#[derive(Clone, Copy)]
pub struct Build {
    pub ms: f64,
    pub peak_memory: u64,
    /// The module and its loader together.
    pub bytes: usize,
    pub gzipped_bytes: usize,
}

/// The compilers.
pub struct Toolchain {
    pub cortado: PathBuf,
    pub jdk: Jdk,
    teavm: Program,
}

impl Toolchain {
    /// Fetches TeaVM, and compiles its driver.
    pub fn new(cortado: PathBuf, jdk: Jdk) -> Result<Toolchain> {
        let teavm = Program::open(&teavm_dir().join("TeaVmBuild.java"))?;
        teavm.class_path(&jdk)?;
        Ok(Toolchain { cortado, jdk, teavm })
    }

    /// Builds `program` into `folder` if the contender needs that, and returns the command that runs it.
    pub(super) fn prepare(
        &self,
        contender: Contender,
        program: &Program,
        folder: &Path,
    ) -> Result<(Option<Build>, Command)> {
        match contender {
            Contender::Cortado(host) => {
                let build = self.build_with_cortado(program, host, &[], folder)?;
                Ok((Some(build), host.command(&self.cortado, &folder.join(MODULE))?))
            }
            Contender::Linear => {
                let build = self.build_with_cortado(program, Host::Wasmtime, &["--heap=linear"], folder)?;
                Ok((Some(build), Host::Wasmtime.command(&self.cortado, &folder.join(MODULE))?))
            }
            Contender::Profiled(host) => {
                let (recording, heap) = (folder.join("recording"), if host == Host::Node { "gc" } else { "linear" });
                // An argument makes a workload take other input.
                let mut record = program.cortado(&self.cortado, "record", &self.jdk)?;
                Outcome::of(record.arg("-o").arg(&recording).args(["--", "other"]))?.success()?;
                let flags = ["--heap", heap, "--recording", &recording.to_string_lossy()];
                let build = self.build_with_cortado(program, host, &flags, folder)?;
                Ok((Some(build), host.command(&self.cortado, &folder.join(MODULE))?))
            }
            Contender::TeaVm { strict } => {
                let build = self.build_with_teavm(program, strict, "FULL", folder)?;
                let mut command = Command::new(node()?);
                command.arg(teavm_dir().join("run.mjs")).arg(folder);
                Ok((Some(build), command))
            }
            Contender::HotSpot => Ok((None, program.java(&self.jdk)?)),
        }
    }

    pub fn build_with_cortado(&self, program: &Program, host: Host, flags: &[&str], folder: &Path) -> Result<Build> {
        let mut command = program.build(&self.cortado, &self.jdk)?;
        command
            .env_remove("CORTADO_CHECK_IR")
            .args(flags)
            .args(["--target", host.target(), "-o"])
            .arg(folder.join(MODULE));
        let outcome = Outcome::of(&mut command)?.success()?;
        let files: &[&str] = if host == Host::Node { &[MODULE, LOADER] } else { &[MODULE] };
        Build::new(outcome.elapsed.as_secs_f64() * 1000.0, &outcome, folder, files)
    }

    pub fn build_with_teavm(&self, program: &Program, strict: bool, level: &str, folder: &Path) -> Result<Build> {
        let mut command = self.teavm.java(&self.jdk)?;
        command.arg(&program.name).arg(folder).arg(strict.to_string()).arg(level);
        command.args(program.class_path(&self.jdk)?).args(self.teavm.libraries()?);
        let outcome = Outcome::of(&mut command)?.success()?;
        Build::new(reported_ms(&outcome, "build_ms=")?, &outcome, folder, &[MODULE, LOADER])
    }
}

impl Build {
    fn new(ms: f64, outcome: &Outcome, folder: &Path, files: &[&str]) -> Result<Build> {
        let Size { bytes, gzipped_bytes } = Size::of(folder, files)?;
        Ok(Build { ms, peak_memory: outcome.peak_memory, bytes, gzipped_bytes })
    }
}

fn teavm_dir() -> PathBuf {
    workspace_dir().join("xtask").join("teavm")
}
