//! `cortado run`: builds a program, or takes a module, and runs it on the embedded engine.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use cortado::{Error, Heap};

use crate::inputs::has_extension;
use crate::program::{self, Flags, Host, Program};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: Program,

    /// Let the program read and write under this folder
    #[arg(long = "dir", value_name = "DIR")]
    dirs: Vec<PathBuf>,

    /// The arguments of main
    #[arg(last = true)]
    args: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Program { inputs, flags } = &args.program;
    let module = match inputs.paths.iter().find(|path| has_extension(path, "wasm")) {
        Some(path) if inputs.paths.len() == 1 && *flags == Flags::default() => read_module(path)?,
        Some(path) => {
            let path = path.display();
            eprintln!("error: {path} is built already, so it takes no build options and no other inputs");
            eprintln!("Arguments for the program go after `--`.");
            return Ok(ExitCode::from(2));
        }
        None => {
            let (class_path, mut options) = args.program.open(Host::Wasi)?;
            options.traces_from_host = true;
            ensure!(
                options.main_class.is_some(),
                "no main class: no input declares a main method, or has a manifest with a Main-Class"
            );
            // On Wasmtime, the linear heap is the faster one.
            options.heap = flags.heap().unwrap_or(Heap::Linear);
            match program::compile(&class_path, &options) {
                Err(error) if flags.heap().is_none() && error.downcast_ref().is_some_and(Error::needs_gc_heap) => {
                    options.heap = Heap::Gc;
                    program::compile(&class_path, &options)?.bytes
                }
                module => module?.bytes,
            }
        }
    };

    let mut options = cortado_run::Options::default();
    options.args = args.args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
    options.dirs = args.dirs;
    Ok(cortado_run::run(&module, &options)?.into())
}

fn read_module(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.starts_with(b"\0asm"), "{} is not a WebAssembly module", path.display());
    Ok(bytes)
}
