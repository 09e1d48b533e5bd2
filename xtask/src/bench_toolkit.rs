//! `cargo xtask bench-toolkit`. The method is described in `docs/toolkit-performance.md`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use anyhow::{Result, ensure};
use cortado_testkit::{Jdk, Outcome, Program, workspace_dir};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::tools;

/// The input and the outputs, in a scratch folder.
const INPUT: &str = "java.base.jar";
const OUR_OUTPUT: &str = "cortado.jar";
const ASM_OUTPUT: &str = "asm.jar";

#[derive(clap::Args)]
pub struct Args {
    /// How often each command is run. The fastest counts
    #[arg(long, default_value = "5")]
    runs: NonZeroUsize,

    /// The binary to measure [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    cortado: Option<PathBuf>,
}

/// Two commands that do the same job.
struct Contest {
    job: &'static str,
    peer: &'static str,
    commands: [Command; 2],
}

pub fn run(args: &Args) -> Result<()> {
    let binary = args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(path.canonicalize()?))?;
    let (jdk, scratch) = (Jdk::find(25)?, tempfile::tempdir()?);
    let classes = write_java_base(&jdk, &scratch.path().join(INPUT))?;
    let cortado = |args: &[&str]| {
        let mut command = Command::new(&binary);
        command.current_dir(&scratch).env("JAVA_HOME", &jdk.home).args(args);
        command
    };
    let java = |name: &str, args: &[&str]| -> Result<Command> {
        let mut command = Program::open(&workspace_dir().join("xtask/toolkit").join(name))?.java(&jdk)?;
        command.args(args);
        Ok(command)
    };
    let mut javap = jdk.tool("javap");
    javap.args(["-c", "-p", "--module", "java.base"]).args(&classes);
    let contests = [
        Contest { job: "`disasm`", peer: "`javap -c -p`", commands: [cortado(&["disasm", INPUT]), javap] },
        Contest {
            job: "`verify`",
            peer: "`ClassFile.verify`",
            commands: [cortado(&["verify", INPUT]), java("JdkVerify.java", &[INPUT])?],
        },
        Contest {
            job: "`frames --recompute`",
            peer: "ASM's `COMPUTE_FRAMES`",
            commands: [
                cortado(&["frames", INPUT, "--recompute", "--store", "-o", OUR_OUTPUT]),
                java("AsmFrames.java", &[INPUT, ASM_OUTPUT])?,
            ],
        },
    ];

    let (cores, count) = (thread::available_parallelism()?, classes.len());
    println!("The {count} classes of java.base in JDK {}, on {cores} cores; the best of {}.\n", jdk.release, args.runs);
    println!("| Job | Peer | cortado, CPU | Peer, CPU | Ratio | cortado, wall | Peer, wall | Ratio |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for contest in contests {
        println!("{}", measure(contest, scratch.path(), args.runs)?);
    }
    for output in [OUR_OUTPUT, ASM_OUTPUT] {
        let verdict = Outcome::of(&mut cortado(&["verify", output]))?.success()?.text();
        ensure!(verdict.starts_with(&format!("{count} valid")), "{output} is incomplete: {verdict}");
    }
    Ok(())
}

/// Writes the module's classes to a stored JAR, and returns their names.
fn write_java_base(jdk: &Jdk, path: &Path) -> Result<Vec<String>> {
    let image = cortado_classpath::Jdk::locate(Some(&jdk.home))?;
    let mut jar = ZipWriter::new(BufWriter::new(File::create(path)?));
    let mut names = Vec::new();
    for entry in image.entries().iter().filter(|entry| entry.module() == Some("java.base")) {
        if let Some(name) = entry.class_name().filter(|&name| name != "module-info") {
            names.push(name.to_owned());
            jar.start_file(entry.name(), SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored))?;
            jar.write_all(entry.read()?.bytes)?;
        }
    }
    jar.finish()?.flush()?;
    Ok(names)
}

/// One row of the table. The two take turns, so that a slow spell of the machine does not fall on one alone.
fn measure(Contest { job, peer, mut commands }: Contest, folder: &Path, runs: NonZeroUsize) -> Result<String> {
    let (mut wall, mut cpu) = ([f64::INFINITY; 2], [f64::INFINITY; 2]);
    for _ in 0..runs.get() {
        for (side, command) in commands.iter_mut().enumerate() {
            let outcome = Outcome::of(command.current_dir(folder))?.success()?;
            wall[side] = wall[side].min(outcome.elapsed.as_secs_f64());
            cpu[side] = cpu[side].min(outcome.cpu_time.as_secs_f64());
        }
    }
    let cells = |[ours, theirs]: [f64; 2]| format!("{ours:.2} s | {theirs:.2} s | {:.1}", theirs / ours);
    Ok(format!("| {job} | {peer} | {} | {} |", cells(cpu), cells(wall)))
}
