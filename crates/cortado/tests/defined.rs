//! Compares classes that are defined at run time with HotSpot.
//!
//! The programs of `tests/defined` define classes themselves, and are built with a recording. Those of the language's
//! folders under `tests/programs` are *guests*, which one module defines and runs.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow, ensure};
use cortado_testkit::{Definer, Host, Jdk, Outcome, Program, workspace_dir};
use libtest_mimic::{Arguments, Trial};

const CORTADO: &str = env!("CARGO_BIN_EXE_cortado");
const GUESTS: [&str; 5] =
    ["bytecode", "language", "pitfalls", "modern/PatternSwitches.java", "reflection/DynamicProxies.java"];
/// A recording only defines the guests, and so sees none of the proxies that they make of compiled interfaces.
const PROXIES: [&str; 3] = [
    "--reflect=java.lang.AutoCloseable&java.io.Closeable",
    "--reflect=java.util.Comparator",
    "--reflect=java.util.function.IntSupplier",
];
const MUTANTS: usize = 3000;

#[derive(Clone)]
struct Variant {
    jdk: Jdk,
    host: Host,
    heap: &'static str,
}

fn main() -> Result<ExitCode> {
    let variants = [
        Variant { jdk: Jdk::newest()?, host: Host::Node, heap: "--heap=gc" },
        Variant { jdk: Jdk::installed()?.remove(0), host: Host::Wasmtime, heap: "--heap=linear" },
    ];
    let programs = Program::all_in(&workspace_dir().join("tests/defined"))?;
    let mut trials = Vec::new();
    for variant in variants {
        trials.extend(guest_trials(&guests(&variant.jdk)?, &variant));
        for program in programs.iter().filter(|program| program.name != "Definer").cloned() {
            let check = if program.name == "Mutants" { check_mutants } else { check_program };
            trials.push(trial(&program.name.clone(), &variant, move |variant| check(&program, variant)));
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(name: &str, variant: &Variant, check: impl FnOnce(&Variant) -> Result<()> + Send + 'static) -> Trial {
    let (name, variant) = (format!("{name}::jdk{}::{}", variant.jdk.version, variant.host), variant.clone());
    Trial::test(name, move || check(&variant).map_err(|error| format!("{error:#}").into()))
}

fn guests(jdk: &Jdk) -> Result<Vec<Program>> {
    let mut guests = Vec::new();
    for name in GUESTS.into_iter().filter(|name| jdk.version >= 25 || !name.starts_with("modern")) {
        let path = workspace_dir().join("tests/programs").join(name);
        guests.extend(Program::all_in(&path)?);
        guests.extend(Program::all_jasmin_in(&path, Path::new(CORTADO))?);
    }
    Ok(guests)
}

fn guest_trials(guests: &[Program], variant: &Variant) -> Vec<Trial> {
    let (all, Variant { jdk, host, heap }) = (guests.to_vec(), variant.clone());
    let definer = Arc::new(LazyLock::new(move || {
        let folders = all.iter().map(|guest| Ok(guest.class_path(&jdk)?.remove(0))).collect::<Result<Vec<_>>>()?;
        Definer::build(Path::new(CORTADO), &jdk, host, &folders, &[&[heap][..], &PROXIES].concat())
    }));
    let trials = guests.iter().cloned().map(|guest| {
        let definer = Arc::clone(&definer);
        trial(&format!("guest/{}", guest.name), variant, move |Variant { jdk, .. }| {
            let definer = LazyLock::force(&definer).as_ref().map_err(|error| anyhow!("{error:#}"))?;
            guest.expected(jdk)?.check(&definer.run(&guest.class_path(jdk)?[0], &guest.name)?)
        })
    });
    trials.collect()
}

/// Records a run with these arguments, builds with these flags, and gives a function that makes the command to run.
fn build(
    program: &Program,
    variant: &Variant,
    arguments: &[&str],
    flags: &[&str],
) -> Result<impl Fn() -> Result<Command> + use<>> {
    let (cortado, host, folder) = (Path::new(CORTADO), variant.host, tempfile::tempdir()?);
    let mut record = program.cortado(cortado, "record", &variant.jdk)?;
    Outcome::of(record.arg("--no-profile").arg("--").args(arguments).current_dir(&folder))?.success()?;
    let mut build = program.build(cortado, &variant.jdk)?;
    build.args(["--recording", "recording", "--target", host.target(), variant.heap, "-o", "program.wasm"]);
    Outcome::of(build.args(flags).env("CORTADO_CHECK_IR", "1").current_dir(&folder))?.success()?;
    Ok(move || {
        let mut command = host.command(cortado, &folder.path().join("program.wasm"))?;
        command.current_dir(&folder);
        Ok(command)
    })
}

fn check_program(program: &Program, variant: &Variant) -> Result<()> {
    let launch = build(program, variant, &[], &[])?;
    program.expected(&variant.jdk)?.check(&Outcome::of(&mut launch()?)?)
}

/// HotSpot verifies, and so cannot be the judge. Each mutant must end in one of the ways that Java has.
fn check_mutants(program: &Program, variant: &Variant) -> Result<()> {
    // A damaged name may be that of a member outside the surface.
    let launch = build(program, variant, &["0", "1"], &["--on-miss=throw"])?;
    let mut verdicts = Vec::new();
    while verdicts.len() < MUTANTS {
        let range = [verdicts.len(), MUTANTS].map(|seed| seed.to_string());
        let text = Outcome::of(launch()?.args(range))?.success()?.text();
        ensure!(!text.is_empty(), "mutant {} has no verdict", verdicts.len());
        verdicts.extend(text.lines().map(str::to_owned));
    }
    let ends = ["refused", "unlinkable", "threw", "ran"];
    for (seed, verdict) in verdicts.iter().enumerate() {
        ensure!(ends.contains(&verdict.as_str()) || verdict == "loops", "mutant {seed}: {verdict}");
    }
    for end in ends {
        let count = verdicts.iter().filter(|verdict| *verdict == end).count();
        ensure!(count >= MUTANTS / 200, "only {count} mutants have the verdict `{end}`");
    }
    Ok(())
}
