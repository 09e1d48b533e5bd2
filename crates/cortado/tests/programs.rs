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
const SAMPLE: [&str; 23] = [
    "Ciphers",
    "Introspection",
    "LambdaKinds",
    "AtomicsAndDates",
    "FormatSpecifiers",
    "HeapBuffers",
    "LookupsByName",
    "StringLoops",
    "BlockCiphers",
    "WordProducts",
    "Addresses",
    "DigestsAndUuids",
    "DirectBuffers",
    "FileOperations",
    "JdkFiles",
    "Logging",
    "Coordination",
    "MonitorsAndInitializers",
    "HandlesAndVarHandles",
    "ManyMembers",
    "PathsAndChannels",
    "Selectors",
    "SocketStreams",
];

/// These, and all of `libraries`, take so long to compile that they run only on Node, with the newest JDK.
const LARGE: [&str; 28] = [
    "AlgorithmsFromParts",
    "Archives",
    "BeanArchives",
    "Ciphers",
    "GsonOrders",
    "GuavaFutures",
    "GuavaTour",
    "H2Query",
    "Images",
    "InstalledFileSystems",
    "JacksonBind",
    "JdkClassBytes",
    "KotlinDispatchers",
    "KotlinTour",
    "LanguageMenu",
    "Logging",
    "ManagedBeans",
    "PackageFolders",
    "PreferenceFiles",
    "ResourceConnections",
    "ResourceLoaders",
    "RhinoEval",
    "SavedByAJvm",
    "ScalaTour",
    "SqlTypes",
    "XmlAndLogging",
    "XmlEngines",
    "XmlSchemas",
];

/// What also runs as a component, with the newest JDK: programs that use each part of the host.
const COMPONENTS: [(&str, &str); 7] = [
    ("DigestsAndUuids", "component"),
    ("DirectBuffers", "linear-component"),
    ("FileOperations", "component"),
    ("InterruptsAndDaemons", "linear-component"),
    ("MonitorsAndExit", "stress-component"),
    ("MonitorsAndInitializers", "stress-component"),
    ("StackWalkerCallers", "component"),
];

/// The most kilobytes that these modules may have at `-O2`, for Node and JDK 25. Each is about 5% above today's size.
const BUDGETS: [(&str, u64); 4] =
    [("GsonOrders", 1_110), ("GuavaTour", 820), ("H2Query", 11_000), ("JacksonBind", 2_640)];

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
        "sockets" => &[(Host::Wasmtime, "linear")],
        "library" | "platform" | "reflection" | "threads" => &[(Host::Node, "linear")],
        _ => &[],
    }
}

/// The hosts and variants of a program on one JDK.
fn builds(program: &Program, folder: &str, is_newest: bool, is_sampled: bool) -> Vec<(Host, &'static str)> {
    let (_, levels) = coverage(folder);
    let mut builds: Vec<_> = Host::ALL.into_iter().flat_map(|host| levels.iter().map(move |&it| (host, it))).collect();
    if is_newest {
        builds.extend(linear_coverage(folder));
        builds.extend(COMPONENTS.iter().filter(|(name, _)| *name == program.name).map(|it| (Host::Wasmtime, it.1)));
    }
    if is_sampled || LARGE.contains(&program.name.as_str()) || folder == "libraries" {
        builds.retain(|&build| build == (Host::Node, "O2") && (is_newest || is_sampled));
    }
    builds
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
            let is_newest = jdks.iter().all(|other| other.version <= jdk.version);
            let builds = builds(&program, &folder, is_newest, Some(jdk) == sampled);
            trials.extend(builds.into_iter().map(|(host, variant)| trial(&program, &folder, jdk, host, variant)));
        }
        if let Some(jdk) = jdks.last().filter(|_| levels.contains(&"O0")) {
            trials.push(trial(&program, &folder, jdk, Host::Node, "suspended"));
        }
    }
    ensure!(!trials.is_empty(), "there are no programs in {}", root.display());
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(program: &Program, folder: &str, jdk: &Jdk, host: Host, variant: &'static str) -> Trial {
    let name = format!("{folder}/{}::jdk{}::{host}::{variant}", program.name, jdk.version);
    let (program, jdk) = (program.clone(), jdk.clone());
    Trial::test(name, move || check(&program, &jdk, host, variant).map_err(|error| format!("{error:#}").into()))
}

fn check(program: &Program, jdk: &Jdk, host: Host, variant: &str) -> Result<()> {
    let expected = program.expected(jdk)?;
    let (built, scratch) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let module = built.path().join("program.wasm");

    let mut build = program.build(Path::new(CORTADO), jdk)?;
    let has_sockets = host == Host::Wasmtime && program.path.parent().is_some_and(|it| it.ends_with("sockets"));
    let target = if variant.ends_with("component") || has_sockets { "component" } else { host.target() };
    match variant {
        "component" => build.arg("-Dcortado.files.private=true"),
        "linear" | "linear-component" => build.arg("--heap=linear"),
        "stress" | "stress-component" => build.arg("--stress-heap"),
        // The program saves and restores its frames in the middle of every block.
        "suspended" => build.env("CORTADO_DEBUG", "stress-threads"),
        level => build.arg(format!("-{level}")),
    };
    build.env("CORTADO_CHECK_IR", "1").args(["--target", target, "-o"]).arg(&module);
    Outcome::of(&mut build)?.success().with_context(|| format!("{build:?}"))?;

    let mut run = match has_sockets {
        true => Host::on_loopback(Path::new(CORTADO), &module),
        false => host.command(Path::new(CORTADO), &module)?,
    };
    expected.check(&Outcome::of(run.current_dir(&scratch))?)?;
    if let Some((_, budget)) = BUDGETS.into_iter().find(|&(name, _)| name == program.name && jdk.version == 25) {
        let size = module.metadata()?.len() / 1000;
        ensure!(size <= budget, "the module has {size} kB, and its budget is {budget} kB; see `cortado size`");
    }
    Ok(())
}
