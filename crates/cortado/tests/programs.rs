//! Builds and runs every program under `tests/programs`, and compares its output and exit status with HotSpot's.
//!
//! Each combination is a test with a name like `language/FloatEdges::jdk25::node::O2`, so any part of the name filters:
//! `cargo xtask test --test programs FloatEdges::jdk25`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cortado_testkit::{Host, Jdk, Outcome, Program, workspace_dir};
use libtest_mimic::{Arguments, Trial};

const CORTADO: &str = env!("CARGO_BIN_EXE_cortado");

/// What runs on JDK 21, and there on Node alone: the programs that lean most on the JDK's internals.
const SAMPLE: [&str; 16] = [
    "Ciphers",
    "Introspection",
    "LambdaKinds",
    "AtomicsAndDates",
    "FormatSpecifiers",
    "HeapBuffers",
    "LookupsByName",
    "Addresses",
    "DigestsAndUuids",
    "DirectBuffers",
    "FileOperations",
    "Logging",
    "Coordination",
    "MonitorsAndInitializers",
    "HandlesAndVarHandles",
    "PathsAndChannels",
];

/// These, and all of `libraries`, take so long to compile that they run only on Node, with the newest JDK.
const LARGE: [&str; 17] = [
    "Archives",
    "Ciphers",
    "GsonOrders",
    "GuavaFutures",
    "GuavaTour",
    "H2Query",
    "Images",
    "JacksonBind",
    "KotlinDispatchers",
    "KotlinTour",
    "Logging",
    "RhinoEval",
    "ScalaTour",
    "SqlTypes",
    "XmlAndLogging",
    "XmlEngines",
    "XmlSchemas",
];

/// The oldest JDK that the programs of a folder run on, and the optimisation levels that they are built at.
fn coverage(folder: &str) -> (u32, &'static [&'static str]) {
    match folder {
        "bytecode" | "language" | "pitfalls" => (17, &["O2", "O0"]),
        "size" => (17, &["O2", "Os"]),
        "modern" => (25, &["O2"]),
        "heap" => (17, &[]),
        _ => (17, &["O2"]),
    }
}

/// The builds with the linear heap, which are made with the newest JDK only.
fn linear_coverage(folder: &str) -> &'static [(Host, &'static str)] {
    match folder {
        "bytecode" | "language" | "pitfalls" | "heap" => &[(Host::Wasmtime, "linear"), (Host::Node, "stress")],
        "library" | "platform" | "reflection" | "threads" => &[(Host::Node, "linear")],
        _ => &[],
    }
}

fn flag(variant: &str) -> String {
    match variant {
        "linear" => "--heap=linear".to_owned(),
        "stress" => "--stress-heap".to_owned(),
        level => format!("-{level}"),
    }
}

fn main() -> Result<ExitCode> {
    let root = workspace_dir().join("tests").join("programs");
    let (jdks, sampled) = (Jdk::installed()?, Jdk::sampled()?);
    let mut trials = Vec::new();
    let mut programs = Program::all_in(&root)?;
    programs.extend(Program::all_jasmin_in(&root, Path::new(CORTADO))?);
    programs.extend(Program::all_of_other_languages_in(&root)?);
    for program in programs {
        let folder = program.path.strip_prefix(&root)?.iter().next().unwrap_or_default().to_string_lossy();
        let (oldest_jdk, levels) = coverage(&folder);
        let sampled = sampled.as_ref().filter(|_| SAMPLE.contains(&program.name.as_str()));
        for jdk in jdks.iter().chain(sampled).filter(|jdk| jdk.version >= oldest_jdk) {
            let plain = Host::ALL.into_iter().flat_map(|host| levels.iter().map(move |&level| (host, level)));
            let is_newest = jdks.iter().all(|other| other.version <= jdk.version);
            let all = plain.chain(linear_coverage(&folder).iter().copied().filter(|_| is_newest));
            let is_large = LARGE.contains(&program.name.as_str()) || folder == "libraries";
            let is_wanted = |&build: &(Host, &str)| match (is_large, Some(jdk) == sampled) {
                (false, false) => true,
                (_, is_sampled) => build == (Host::Node, "O2") && (is_newest || is_sampled),
            };
            for (host, level) in all.filter(is_wanted) {
                let name = format!("{folder}/{}::jdk{}::{host}::{level}", program.name, jdk.version);
                let (program, jdk) = (program.clone(), jdk.clone());
                let test = move || check(&program, &jdk, host, level).map_err(|error| format!("{error:#}").into());
                trials.push(Trial::test(name, test));
            }
        }
        if let Some(jdk) = jdks.last().filter(|_| levels.contains(&"O0")).cloned() {
            let name = format!("{folder}/{}::jdk{}::node::suspended", program.name, jdk.version);
            trials.push(Trial::test(name, move || {
                check_suspended(&program, &jdk).map_err(|error| format!("{error:#}").into())
            }));
        }
    }
    ensure!(!trials.is_empty(), "there are no programs in {}", root.display());
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn check(program: &Program, jdk: &Jdk, host: Host, level: &str) -> Result<()> {
    let expected = program.expected(jdk)?;
    let (built, scratch) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let module = built.path().join("program.wasm");

    let mut build = program.build(Path::new(CORTADO), jdk)?;
    build.env("CORTADO_CHECK_IR", "1").args([&flag(level), "--target", host.target(), "-o"]).arg(&module);
    Outcome::of(&mut build)?.success().with_context(|| format!("{build:?}"))?;

    expected.check(&Outcome::of(host.command(Path::new(CORTADO), &module)?.current_dir(&scratch))?)
}

/// Has the program save and restore its frames in the middle of every block.
fn check_suspended(program: &Program, jdk: &Jdk) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let module = folder.path().join("program.wasm");
    let mut build = program.build(Path::new(CORTADO), jdk)?;
    build.env("CORTADO_CHECK_IR", "1").env("CORTADO_DEBUG", "stress-threads").arg("-o").arg(&module);
    Outcome::of(&mut build)?.success().with_context(|| format!("{build:?}"))?;
    program.expected(jdk)?.check(&Outcome::of(Host::Node.command(Path::new(CORTADO), &module)?.current_dir(&folder))?)
}
