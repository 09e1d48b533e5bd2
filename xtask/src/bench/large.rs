//! Measures what the user of a large program waits for: the download, the build, the first line, and a run after an edit.

use std::fs;
use std::io::{BufRead, BufReader};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cortado_testkit::{Host, Outcome, Program};

use super::build::{Build, MODULE, Toolchain};

/// The programs of `tests/programs/apps` that are measured.
pub const NAMES: [&str; 4] = ["GsonOrders", "JacksonBind", "RhinoEval", "H2Query"];

pub struct Large {
    pub program: String,
    /// At `-Os`, as are the others.
    pub build: Build,
    /// With a recording and `--no-guess`.
    pub recorded_gzipped_bytes: usize,
    pub first_line: Times,
    pub run_after_edit: Times,
}

/// The shortest times of cortado's module or command, and of `java`.
pub struct Times {
    pub ours: Duration,
    pub java: Duration,
}

impl Large {
    pub fn measure(toolchain: &Toolchain, program: &Program, runs: NonZeroUsize) -> Result<Large> {
        eprintln!("large: {}", program.name);
        let folder = tempfile::tempdir()?;
        let (folder, jdk) = (folder.path(), &toolchain.jdk);
        let recording = folder.join("recording");
        Outcome::of(program.cortado(&toolchain.cortado, "record", jdk)?.arg("-o").arg(&recording))?.success()?;
        let recording = format!("--recording={}", recording.display());
        let recorded = checked_build(toolchain, program, &["-Os", "--no-guess", &recording], folder)?;
        let builds = (0..runs.get()).map(|_| checked_build(toolchain, program, &["-Os"], folder));
        let build = builds.collect::<Result<Vec<_>>>()?.into_iter().min_by(|a, b| a.ms.total_cmp(&b.ms));

        let first_line = Times::best_of(runs, |_| {
            let ours = time_to_first_line(&mut Host::Node.command(&toolchain.cortado, &folder.join(MODULE))?)?;
            Ok(Times { ours, java: time_to_first_line(&mut program.java(jdk)?)? })
        })?;
        // The first run fills cortado's caches.
        run_edited(toolchain, program, 0, folder)?;
        Ok(Large {
            program: program.name.clone(),
            build: build.context("nothing was built")?,
            recorded_gzipped_bytes: recorded.gzipped_bytes,
            first_line,
            run_after_edit: Times::best_of(runs, |run| run_edited(toolchain, program, run + 1, folder))?,
        })
    }
}

impl Times {
    fn best_of(runs: NonZeroUsize, mut measure: impl FnMut(usize) -> Result<Times>) -> Result<Times> {
        (1..runs.get()).try_fold(measure(0)?, |best, run| {
            let next = measure(run)?;
            Ok(Times { ours: best.ours.min(next.ours), java: best.java.min(next.java) })
        })
    }

    pub fn ratio(&self) -> f64 {
        self.ours.div_duration_f64(self.java)
    }
}

fn checked_build(toolchain: &Toolchain, program: &Program, flags: &[&str], folder: &Path) -> Result<Build> {
    let build = toolchain.build_with_cortado(program, Host::Node, flags, folder)?;
    let outcome = Outcome::of(&mut Host::Node.command(&toolchain.cortado, &folder.join(MODULE))?)?;
    program.expected(&toolchain.jdk)?.check(&outcome)?;
    Ok(build)
}

fn time_to_first_line(command: &mut Command) -> Result<Duration> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("it has no stdout")?).lines();
    lines.next().context("it printed nothing")??;
    let elapsed = started.elapsed();
    lines.try_for_each(|line| line.map(drop))?;
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(elapsed)
}

/// Runs the source file on both sides, with a statement at the start of `main` in which only `number` varies.
fn run_edited(toolchain: &Toolchain, program: &Program, number: usize, folder: &Path) -> Result<Times> {
    let text = fs::read_to_string(&program.path)?;
    let body = text.find("void main(").and_then(|main| Some(main + text[main..].find('{')? + 1));
    let (before, after) = text.split_at(body.context("it has no main method")?);
    let source = folder.join(format!("{}.java", program.name));
    fs::write(&source, format!(r#"{before} System.err.println("edit {number}");{after}"#))?;

    let (libraries, expected) = (std::env::join_paths(program.libraries()?)?, program.expected(&toolchain.jdk)?);
    let time = |command: &mut Command| {
        let outcome = Outcome::of(command.arg("--class-path").arg(&libraries).arg(&source))?;
        expected.check(&outcome).map(|()| outcome.elapsed)
    };
    // A cache of its own has no module from an earlier benchmark.
    let mut ours = Command::new(&toolchain.cortado);
    ours.env("XDG_CACHE_HOME", folder).arg("run").arg("--jdk").arg(&toolchain.jdk.home);
    Ok(Times { ours: time(&mut ours)?, java: time(&mut toolchain.jdk.tool("java"))? })
}
