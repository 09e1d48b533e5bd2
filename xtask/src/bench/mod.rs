//! `cargo xtask bench`. The method is described in `docs/performance.md`.

mod build;
mod report;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use cortado_testkit::{Expected, Host, Jdk, Outcome, Program, stdout_of, workspace_dir};

use self::build::{Build, Toolchain};
use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of one-file programs that print `best_ms=N` to stderr [default: tests/programs/bench]
    folder: Option<PathBuf>,

    /// How often each build and each run is repeated. The fastest counts
    #[arg(long, default_value = "3")]
    runs: NonZeroUsize,

    /// The feature release of the JDK to use [default: the newest of those that the tests use]
    #[arg(long, value_name = "VERSION")]
    jdk: Option<u32>,
}

/// A compiler with its settings, and the engine that runs its output.
#[derive(Clone, Copy, PartialEq)]
enum Contender {
    Cortado(Host),
    TeaVm { strict: bool },
    HotSpot,
}

impl Contender {
    const ALL: [Contender; 5] = [
        Contender::Cortado(Host::Node),
        Contender::TeaVm { strict: true },
        Contender::TeaVm { strict: false },
        Contender::Cortado(Host::Wasmtime),
        Contender::HotSpot,
    ];

    fn name(self) -> &'static str {
        match self {
            Contender::Cortado(Host::Node) => "cortado",
            Contender::Cortado(Host::Wasmtime) => "cortado, Wasmtime",
            Contender::TeaVm { strict: true } => "TeaVM strict",
            Contender::TeaVm { strict: false } => "TeaVM unchecked",
            Contender::HotSpot => "HotSpot",
        }
    }
}

/// What one contender did with one program.
#[derive(Clone, Copy)]
struct Figures {
    /// HotSpot builds nothing.
    build: Option<Build>,
    run_ms: f64,
}

/// One program's results, in the order of [`Contender::ALL`].
struct Row {
    program: String,
    results: [Result<Figures>; 5],
}

pub fn run(args: &Args) -> Result<()> {
    let folder = args.folder.clone().unwrap_or_else(|| workspace_dir().join("tests/programs/bench"));
    let programs = Program::all_in(&folder)?;
    ensure!(!programs.is_empty(), "there is no .java file in {}", folder.display());
    tools::install_node_modules()?;
    let cortado = tools::build_cortado()?;
    let toolchain = Toolchain::new(cortado, args.jdk.map_or_else(Jdk::newest, Jdk::find)?)?;

    let rows: Vec<Row> = programs.iter().map(|program| measure(&toolchain, program, args.runs)).collect();
    println!("{}\n{}", setting(&toolchain.jdk, args.runs)?, report::markdown(&rows));

    let mut results = rows.iter().flat_map(|row| Contender::ALL.iter().zip(&row.results));
    let ours_failed = results.any(|(contender, result)| matches!(contender, Contender::Cortado(_)) && result.is_err());
    ensure!(!ours_failed, "cortado failed on some programs");
    Ok(())
}

/// The contenders take turns, so that a slow spell of the machine does not fall on one alone.
fn measure(toolchain: &Toolchain, program: &Program, runs: NonZeroUsize) -> Row {
    let expected = program.expected(&toolchain.jdk);
    let attempt = |contender| match &expected {
        Ok(expected) => measure_once(toolchain, program, expected, contender),
        Err(error) => Err(anyhow!("{error:#}")),
    };
    eprintln!("bench: {}", program.name);
    let mut results = Contender::ALL.map(attempt);
    for _ in 1..runs.get() {
        for (contender, result) in Contender::ALL.into_iter().zip(&mut results) {
            if let Ok(best) = *result {
                *result = attempt(contender).map(|next| best.or_faster(next));
            }
        }
    }
    Row { program: program.name.clone(), results }
}

fn measure_once(
    toolchain: &Toolchain,
    program: &Program,
    expected: &Expected,
    contender: Contender,
) -> Result<Figures> {
    let (built, scratch) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let (build, mut command) = toolchain.prepare(contender, program, built.path()).context("the build failed")?;
    let outcome = Outcome::of(command.current_dir(&scratch))?;
    expected.check(&outcome)?;
    Ok(Figures { build, run_ms: reported_ms(&outcome, "best_ms=")? })
}

impl Figures {
    fn or_faster(self, other: Figures) -> Figures {
        let builds = self.build.into_iter().chain(other.build);
        Figures { build: builds.min_by(|a, b| a.ms.total_cmp(&b.ms)), run_ms: self.run_ms.min(other.run_ms) }
    }
}

/// A time that a process measured itself and printed to stderr. It is at least 1, so that ratios exist.
fn reported_ms(outcome: &Outcome, label: &str) -> Result<f64> {
    let number = outcome.stderr.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    number.map(|ms: f64| ms.max(1.0)).with_context(|| format!("it printed no {label}N to stderr"))
}

/// A line on the machine and the versions.
fn setting(jdk: &Jdk, runs: NonZeroUsize) -> Result<String> {
    let script = r#"`${os.cpus()[0]?.model} (${os.type()}), Node ${process.versions.node}`"#;
    let machine = stdout_of(Command::new(cortado_testkit::node()?).args(["--print", script]))?;
    let cores = thread::available_parallelism()?;
    Ok(format!("Measured on {cores} cores of {}, JDK {}; the best of {runs}.", machine.trim(), jdk.release))
}
