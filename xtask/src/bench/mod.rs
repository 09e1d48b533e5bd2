//! `cargo xtask bench`. The method is described in `docs/performance.md`.

mod build;
mod chart;
mod goals;
mod large;
mod libraries;
mod report;
mod sizes;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use cortado_testkit::{Expected, Host, Jdk, Outcome, Program, workspace_dir};
use tempfile::TempDir;

use self::build::{Build, Toolchain};
use self::large::Large;
use self::sizes::Sizes;
use crate::{page, tools};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of one-file programs that print `best_ms=N` to stderr, in place of the project's own
    folder: Option<PathBuf>,

    /// Time the workloads on real libraries, in place of all else
    #[arg(long, conflicts_with = "folder")]
    libraries: bool,

    /// Measure only the program of this name
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,

    /// The Markdown file to put the results in [default: docs/performance.md, if all our programs are measured]
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,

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
    /// With the linear heap, on Wasmtime.
    Linear,
    /// With a profile of other input than is timed, and on Wasmtime with the linear heap.
    Profiled(Host),
    TeaVm {
        strict: bool,
    },
    HotSpot,
}

impl Contender {
    /// Those that time the small programs.
    const ALL: [Contender; 6] = [
        Contender::Cortado(Host::Node),
        Contender::TeaVm { strict: true },
        Contender::TeaVm { strict: false },
        Contender::Cortado(Host::Wasmtime),
        Contender::Linear,
        Contender::HotSpot,
    ];

    fn name(self) -> &'static str {
        match self {
            Contender::Cortado(Host::Node) => "cortado",
            Contender::Cortado(Host::Wasmtime) => "cortado, Wasmtime",
            Contender::Linear => "Linear, Wasmtime",
            Contender::Profiled(Host::Node) => "With a profile",
            Contender::Profiled(Host::Wasmtime) => "Linear, Wasmtime, with a profile",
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

/// One program's results.
struct Row {
    program: String,
    results: Vec<(Contender, Result<Figures>)>,
}

impl Row {
    fn figures(&self, contender: Contender) -> Option<&Figures> {
        self.results.iter().find(|(other, _)| *other == contender)?.1.as_ref().ok()
    }
}

struct Results {
    programs: Vec<Row>,
    sizes: Vec<Sizes>,
    large: Vec<Large>,
}

pub fn run(args: &Args) -> Result<()> {
    let [programs, small, apps] = args.programs()?;
    tools::install_node_modules()?;
    let cortado = tools::build_cortado()?;
    let toolchain = Toolchain::new(cortado, args.jdk.map_or_else(Jdk::newest, Jdk::find)?)?;

    let is_whole = args.folder.is_none() && args.only.is_empty();
    let page = args.page.clone().or_else(|| is_whole.then(|| workspace_dir().join("docs/performance.md")));
    if args.libraries {
        let table = libraries::run(&toolchain, &programs, args.runs)?;
        let report = format!("{}\n\n{table}", setting(&toolchain.jdk, args.runs)?);
        println!("{report}");
        return page.map_or(Ok(()), |page| page::update(&page, "bench --libraries", &report));
    }

    let sizes = small.iter().map(|program| Sizes::measure(&toolchain, program)).collect::<Result<_>>()?;
    let large = apps.iter().map(|program| Large::measure(&toolchain, program, args.runs)).collect::<Result<_>>()?;
    let programs = programs
        .iter()
        .map(|program| measure(&toolchain, program, &Contender::ALL, args.runs, Repeat::BuildAndRun))
        .collect();
    let results = Results { programs, sizes, large };
    let report = format!("{}\n{}", setting(&toolchain.jdk, args.runs)?, report::markdown(&results));
    println!("{report}");

    let ours_ran = |row: &Row| {
        Host::ALL.map(Contender::Cortado).into_iter().chain([Contender::Linear]).all(|ours| row.figures(ours).is_some())
    };
    ensure!(results.programs.iter().all(ours_ran), "cortado failed on some programs");
    page.map_or(Ok(()), |page| publish(&page, &report, &results))
}

/// Puts the report into `page`, and writes the chart beside it.
fn publish(page: &Path, report: &str, results: &Results) -> Result<()> {
    let chart = page.with_extension("svg");
    let image = format!("![A chart of the run times]({})", chart.file_name().unwrap_or_default().display());
    page::update(page, "bench", &format!("{image}\n\n{report}"))?;
    Ok(fs::write(chart, chart::svg(&results.programs.iter().collect::<Vec<_>>()))?)
}

impl Args {
    /// The programs to time, the small programs whose size is measured, and the large ones.
    fn programs(&self) -> Result<[Vec<Program>; 3]> {
        let app = |name| Program::open(&workspace_dir().join(format!("tests/programs/apps/{name}.java")));
        let apps = large::NAMES.into_iter().map(app).collect::<Result<_>>()?;
        let own = |folder| Program::all_in(&workspace_dir().join(folder));
        let mut groups = match &self.folder {
            Some(folder) => [Program::all_in(folder)?, Vec::new(), Vec::new()],
            None if self.libraries => [own("xtask/workloads")?, Vec::new(), Vec::new()],
            None => [own("tests/programs/bench")?, own("tests/programs/size")?, apps],
        };
        for name in &self.only {
            ensure!(groups.iter().flatten().any(|program| program.name == *name), "there is no program {name}");
        }
        for group in &mut groups {
            group.retain(|program| self.only.is_empty() || self.only.contains(&program.name));
        }
        ensure!(groups.iter().any(|group| !group.is_empty()), "there is no .java file in that folder");
        Ok(groups)
    }
}

/// What each of several runs does again.
#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    BuildAndRun,
    Run,
}

/// The contenders take turns, so that a slow spell of the machine does not fall on one alone.
fn measure(
    toolchain: &Toolchain,
    program: &Program,
    contenders: &[Contender],
    runs: NonZeroUsize,
    repeat: Repeat,
) -> Row {
    let (expected, mut kept) = (program.expected(&toolchain.jdk), Vec::<Built>::new());
    let mut attempt = |contender| {
        let expected = expected.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let earlier = kept.extract_if(.., |built| built.contender == contender).next();
        let mut built = earlier.map_or_else(|| Built::new(toolchain, program, contender), Ok)?;
        let figures = built.run(expected);
        kept.extend((repeat == Repeat::Run).then_some(built));
        figures
    };
    eprintln!("bench: {}", program.name);
    let mut results: Vec<_> = contenders.iter().map(|&contender| (contender, attempt(contender))).collect();
    for _ in 1..runs.get() {
        for (contender, result) in &mut results {
            if let Ok(best) = *result {
                *result = attempt(*contender).map(|next| best.or_faster(next));
            }
        }
    }
    Row { program: program.name.clone(), results }
}

/// A program that one contender has built.
struct Built {
    contender: Contender,
    build: Option<Build>,
    command: Command,
    _folder: TempDir,
}

impl Built {
    fn new(toolchain: &Toolchain, program: &Program, contender: Contender) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let (build, command) = toolchain.prepare(contender, program, folder.path()).context("the build failed")?;
        Ok(Built { contender, build, command, _folder: folder })
    }

    fn run(&mut self, expected: &Expected) -> Result<Figures> {
        let scratch = tempfile::tempdir()?;
        let outcome = Outcome::of(self.command.current_dir(&scratch))?;
        expected.check(&outcome)?;
        Ok(Figures { build: self.build, run_ms: reported_ms(&outcome, "best_ms=")? })
    }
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
    Ok(format!("Measured on {}; the best of {runs}.", page::machine(jdk)?))
}
