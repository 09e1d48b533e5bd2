//! `cargo xtask bench-interpreter`. The method is described in `docs/performance.md`.

use std::fs;
use std::iter::zip;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cortado_testkit::{Definer, Host, Jdk, Outcome, Program, stdout_of, workspace_dir};

use crate::size::Size;
use crate::{page, tools};

const MAX_SLOWDOWN: f64 = 5.0;
const MAX_KILOBYTES: f64 = 60.0;

#[derive(clap::Args)]
pub struct Args {
    /// The binary to measure [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    cortado: Option<PathBuf>,
}

struct Timing {
    kernel: String,
    result: String,
    nanoseconds: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let binary = args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(path.canonicalize()?))?;
    let (jdk, kernels) = (Jdk::newest()?, Program::open(&workspace_dir().join("xtask/interpreter/Kernels.java"))?);
    let classes = kernels.class_path(&jdk)?.remove(0);
    let hotspot = timings(Outcome::of(&mut kernels.java_with(&jdk, &["-Xint"])?)?)?;
    let slowdowns = |host: Host, heap: &str| -> Result<Vec<f64>> {
        let ours = timings(Definer::build(&binary, &jdk, host, &[&classes], &[heap])?.run(&classes, &kernels.name)?)?;
        ensure!(ours.iter().map(|it| &it.result).eq(hotspot.iter().map(|it| &it.result)), "the results differ");
        Ok(zip(ours, &hotspot).map(|(ours, theirs)| ours.nanoseconds / theirs.nanoseconds).collect())
    };
    let columns = [slowdowns(Host::Node, "--heap=gc")?, slowdowns(Host::Wasmtime, "--heap=linear")?];

    let mut text = format!("On {}.\n\n", page::machine(&jdk)?);
    text += "| Kernel | `java -Xint`, in ms | Node, over that | Wasmtime, over that |\n|---|---:|---:|---:|";
    for (row, Timing { kernel, nanoseconds, .. }) in hotspot.iter().enumerate() {
        text += &format!("\n| {kernel} | {:.0} | {:.1} | {:.1} |", nanoseconds / 1e6, columns[0][row], columns[1][row]);
    }
    let (slowest, size) = (columns.concat().into_iter().fold(0.0, f64::max), added_kilobytes(&binary, &jdk)?);
    text += "\n\n| Goal | Bound | Measured |\n|---|---:|---:|";
    text += &format!("\n| The slowest kernel's time, over `java -Xint` | At most {MAX_SLOWDOWN} | {slowest:.1} |");
    text += &format!("\n| What the interpreter adds, gzipped, in kB | At most {MAX_KILOBYTES} | {size:.1} |");
    println!("{text}");
    page::update(&workspace_dir().join("docs/performance.md"), "bench-interpreter", &text)?;
    ensure!(slowest <= MAX_SLOWDOWN && size <= MAX_KILOBYTES, "a goal is missed");
    Ok(())
}

fn timings(outcome: Outcome) -> Result<Vec<Timing>> {
    let parse = |line: &str| {
        let mut fields = line.split('\t');
        let (kernel, result) = (fields.next()?.to_owned(), fields.next()?.to_owned());
        Some(Timing { kernel, result, nanoseconds: fields.next()?.parse().ok()? })
    };
    outcome
        .success()?
        .text()
        .lines()
        .map(|line| parse(line).with_context(|| format!("`{line}` is no timing")))
        .collect()
}

/// The same program is built without a recording, and with one of a class that uses nothing.
fn added_kilobytes(binary: &Path, jdk: &Jdk) -> Result<f64> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("Empty.java"), "class Empty {}")?;
    stdout_of(jdk.tool("javac").current_dir(&scratch).arg("Empty.java"))?;
    let with = Definer::build(binary, jdk, Host::Node, &[&scratch], &[])?;
    stdout_of(Definer::program()?.build(binary, jdk)?.current_dir(&scratch).args(["-o", "without.wasm"]))?;
    let with = Size::of(with.folder(), &[Definer::MODULE])?.gzipped_bytes;
    Ok((with - Size::of(scratch.path(), &["without.wasm"])?.gzipped_bytes) as f64 / 1e3)
}
