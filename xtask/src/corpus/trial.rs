//! Builds one program, runs it on Node, and compares the run with HotSpot's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cortado_testkit::{Host, Jdk, Outcome, Program};

use crate::size::Size;

const MODULE: &str = "program.wasm";
const LOADER: &str = "program.mjs";

/// How each program is built.
pub struct Setup {
    pub cortado: PathBuf,
    pub jdk: Jdk,
    pub records: bool,
    pub flags: Vec<String>,
}

/// What became of one program.
pub struct Trial {
    /// `None` if the build failed.
    pub build: Option<Build>,
    /// One line that says what went wrong.
    pub failure: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Build {
    /// The module and its loader together.
    pub size: Size,
    /// Unlike the elapsed time, this hardly depends on the number of cores or on their other work.
    pub cpu_time: Duration,
}

impl Setup {
    /// Leaves the module in `folder`, with a log and a working folder for each step.
    pub fn attempt(&self, program: &Program, folder: &Path) -> Result<Trial> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        let (build, result) = match self.build(program, folder) {
            Ok(build) => (Some(build), self.run(program, folder)),
            Err(error) => (None, Err(error)),
        };
        let failure = result.err().map(|error| format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" "));
        Ok(Trial { build, failure })
    }

    fn build(&self, program: &Program, folder: &Path) -> Result<Build> {
        let mut build = program.build(&self.cortado, &self.jdk)?;
        if self.records {
            let recording = folder.join("recording");
            let mut record = program.cortado(&self.cortado, "record", &self.jdk)?;
            succeeded(step("record", record.arg("-o").arg(&recording), folder)?).context("the recording fails")?;
            build.arg("--recording").arg(recording);
        }
        if !self.flags.iter().any(|flag| flag.starts_with("-O")) {
            build.arg("-Os");
        }
        build.args(["--target", Host::Node.target(), "-o"]).arg(folder.join(MODULE)).args(&self.flags);
        let outcome = succeeded(step("build", &mut build, folder)?).context("the build fails")?;
        Ok(Build { size: Size::of(folder, &[MODULE, LOADER])?, cpu_time: outcome.cpu_time })
    }

    fn run(&self, program: &Program, folder: &Path) -> Result<()> {
        // Every program of the corpus ends with the status 0 on HotSpot.
        let outcome = succeeded(step("run", &mut Host::Node.command(&self.cortado, &folder.join(MODULE))?, folder)?)?;
        program.expected(&self.jdk)?.check(&outcome)
    }
}

/// Runs a command in the new folder `NAME`, and writes it and its output to `NAME.log`.
fn step(name: &str, command: &mut Command, folder: &Path) -> Result<Outcome> {
    let directory = folder.join(name);
    fs::create_dir_all(&directory)?;
    let outcome = Outcome::of(command.current_dir(&directory))?;
    fs::write(directory.with_extension("log"), format!("{command:?}\n{}{}", outcome.text(), outcome.stderr))?;
    Ok(outcome)
}

fn succeeded(outcome: Outcome) -> Result<Outcome> {
    if outcome.status != 0 {
        bail!(cause(&outcome.stderr).map_or_else(|| format!("exit status {}", outcome.status), String::from));
    }
    Ok(outcome)
}

/// The line of an error output that says most: the root cause of an exception, or the compiler's error.
fn cause(stderr: &str) -> Option<&str> {
    let after = |prefix| stderr.lines().rev().find_map(|line| line.strip_prefix(prefix));
    let last = || stderr.lines().rfind(|line| line.starts_with(|first: char| !first.is_whitespace()));
    ["error: ", "Caused by: ", "Exception in thread \"main\" "].into_iter().find_map(after).or_else(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_found_among_warnings_and_frames() {
        let thrown = "WARN no logger\nException in thread \"main\" a.Outer\n\tat a.B.c(B.java:1)\n";
        assert_eq!(cause(thrown), Some("a.Outer"));
        assert_eq!(cause(&format!("{thrown}Caused by: a.Middle\nCaused by: a.Root\n\t... 3 more\n")), Some("a.Root"));
        assert_eq!(cause("warning: a class is missing\nerror: no main class\nhelp: name one\n"), Some("no main class"));
        assert_eq!(cause("starting\nstopped\n  here\n"), Some("stopped"));
        assert_eq!(cause(""), None);
    }
}
