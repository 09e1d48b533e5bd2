//! `cargo xtask bench-boundary`. The method is described in `docs/performance.md`.

use std::collections::HashMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cortado_testkit::{Jdk, node, stdout_of, workspace_dir};

use crate::{page, tools};

/// The label of each row, and the name of its figure in `measure.mjs`.
const TIMES: [(&str, &str); 11] = [
    ("A million calls with numbers", "calls"),
    ("The same as bare Wasm calls", "bareCalls"),
    ("10,000 records to Java", "recordsIn"),
    ("10,000 records from Java", "recordsOut"),
    ("`JSON.stringify` and `JSON.parse` of them", "json"),
    ("4 MB of bytes to Java", "bytesIn"),
    ("4 MB of bytes from Java", "bytesOut"),
    ("4 million ASCII characters to Java", "asciiIn"),
    ("4 million ASCII characters from Java", "asciiOut"),
    ("4 million characters beyond Latin-1 to Java", "wideIn"),
    ("4 million characters beyond Latin-1 from Java", "wideOut"),
];

/// The label of each goal, the figures that it adds up, the one that it divides them by, and the most that may give.
const GOALS: [(&str, &[&str], &str, f64); 2] = [
    ("Calls over bare calls", &["calls"], "bareCalls", 2.0),
    ("Records both ways over JSON", &["recordsIn", "recordsOut"], "json", 1.0),
];

#[derive(clap::Args)]
pub struct Args {
    /// How many rounds to run, in each of which every task runs three times. The fastest counts
    #[arg(long, default_value = "12")]
    runs: NonZeroUsize,

    /// The binary to measure [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    cortado: Option<PathBuf>,
}

/// Milliseconds, by the name of the task.
type Figures = HashMap<String, f64>;

pub fn run(args: &Args) -> Result<()> {
    let binary = args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(path.canonicalize()?))?;
    let jdk = Jdk::newest()?;
    let heaps = [measure(&binary, &jdk, "gc", args.runs)?, measure(&binary, &jdk, "linear", args.runs)?];
    let sum = |figures: &Figures, names: &[&str]| names.iter().map(|&name| figures[name]).sum::<f64>();
    let mut text = format!("On {}.\n\n| Time in ms | WasmGC | Linear heap |\n|---|---:|---:|", page::machine(&jdk)?);
    for (label, name) in TIMES {
        text += &format!("\n| {label} | {:.1} | {:.1} |", heaps[0][name], heaps[1][name]);
    }
    text += "\n\n| Goal | At most | WasmGC | Linear heap |\n|---|---:|---:|---:|";
    let mut missed = Vec::new();
    for (label, names, base, most) in GOALS {
        let [gc, linear] = heaps.each_ref().map(|figures| sum(figures, names) / figures[base]);
        text += &format!("\n| {label} | {most:.2} | {gc:.2} | {linear:.2} |");
        missed.extend((gc.max(linear) > most).then_some(label));
    }
    println!("{text}");
    page::update(&workspace_dir().join("docs/performance.md"), "bench-boundary", &text)?;
    ensure!(missed.is_empty(), "these goals are missed: {}", missed.join("; "));
    Ok(())
}

fn measure(binary: &Path, jdk: &Jdk, heap: &str, runs: NonZeroUsize) -> Result<Figures> {
    let (sources, scratch) = (workspace_dir().join("xtask/boundary"), tempfile::tempdir()?);
    let mut build = Command::new(binary);
    build.current_dir(&scratch).env("JAVA_HOME", &jdk.home).args(["build", "--heap", heap]);
    tools::run(build.arg(sources.join("Boundary.java")))?;
    fs::copy(sources.join("measure.mjs"), scratch.path().join("measure.mjs"))?;
    let mut script = Command::new(node()?);
    let printed = stdout_of(script.current_dir(&scratch).args(["measure.mjs", "./Boundary.mjs", &runs.to_string()]))?;
    let figure = |line: &str| {
        let (name, time) = line.split_once(' ').with_context(|| format!("measure.mjs has printed `{line}`"))?;
        Ok((name.to_owned(), time.parse()?))
    };
    printed.lines().map(figure).collect()
}
