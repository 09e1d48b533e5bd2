//! `cargo xtask components`: runs components on jco, and on a Wasmtime with its default settings.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cortado_testkit::{Jdk, Outcome, Program, node, target_dir, workspace_dir};

use crate::tools;

/// Between them, these use the standard streams, files, clocks, random numbers, threads and an exit status.
const PROGRAMS: [&str; 6] = [
    "size/Hello",
    "language/MonitorsAndExit",
    "library/StandardInput",
    "platform/DigestsAndUuids",
    "platform/FileOperations",
    "threads/WaitAndNotify",
];

#[derive(clap::Args)]
pub struct Args {
    /// Programs under tests/programs, such as `size/Hello` [default: a sample]
    names: Vec<String>,

    #[command(flatten)]
    cortado: tools::TestedBinary,
}

pub fn run(args: &Args) -> Result<()> {
    let (cortado, jdk) = (args.cortado.path()?, Jdk::newest()?);
    let folder = workspace_dir().join("tests").join("components");
    tools::install_node_modules()?;
    let python = install_wasmtime(&folder)?;
    let hosts =
        [("jco", [node()?, folder.join("run-command.mjs")]), ("wasmtime", [python, folder.join("run_command.py")])];
    for name in if args.names.is_empty() { PROGRAMS.map(String::from).to_vec() } else { args.names.clone() } {
        let program = Program::open(&workspace_dir().join(format!("tests/programs/{name}.java")))?;
        for heap in ["gc", "linear"] {
            let built = tempfile::tempdir()?;
            let component = built.path().join("program.wasm");
            let mut build = program.build(&cortado, &jdk)?;
            build.args(["--target=component", "-Dcortado.files.private=true", "--heap", heap, "-o"]).arg(&component);
            tools::run(&mut build)?;
            for (host, [interpreter, script]) in &hosts {
                let (trial, scratch) = (format!("{name} with --heap {heap} on {host}"), tempfile::tempdir()?);
                let outcome = Outcome::of(Command::new(interpreter).arg(script).arg(&component).current_dir(&scratch))?;
                program.expected(&jdk)?.check(&outcome).with_context(|| trial.clone())?;
                println!("ok: {trial}");
            }
        }
    }
    Ok(())
}

/// Installs the package into a virtual environment, and gives that environment's Python.
fn install_wasmtime(folder: &Path) -> Result<PathBuf> {
    let environment = target_dir().join("components").join("venv");
    let python = environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        tools::run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    }
    let mut pip = Command::new(&python);
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"]);
    tools::run(pip.arg(folder.join("requirements.txt")))?;
    Ok(python)
}
