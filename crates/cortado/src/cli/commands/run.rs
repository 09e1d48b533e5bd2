//! `cortado run`: builds a program, or takes a module, and runs it on the embedded engine.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::cache;
use crate::cli::diagnostics::{self, WrongUsage};
use crate::cli::inputs::has_extension;
use crate::cli::module_cache::ModuleCache;
use crate::cli::program::{self, Host, Program};
use crate::{ClassPath, Error, Heap, Module, Options};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub program: Program,

    /// Let the program read and write under this folder
    #[arg(long = "dir", value_name = "DIR")]
    dirs: Vec<PathBuf>,

    /// Stop the program if it runs for longer, such as 30, 500ms or 2m. Compiling does not count
    #[arg(long, value_name = "TIME", value_parser = program::duration)]
    timeout: Option<Duration>,

    /// The arguments of main
    #[arg(last = true)]
    args: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Program { inputs, flags, .. } = &args.program;
    let mut options = cortado_run::Options::default();
    let module = match inputs.paths.iter().find(|path| has_extension(path, "wasm")) {
        Some(path) if inputs.paths.len() == 1 && flags.suit_a_module() => {
            options.max_memory = flags.max_heap.map(|bytes| bytes as usize);
            read_module(path)?
        }
        Some(path) => bail!(WrongUsage(format!(
            "{} is built already, so it takes no build options and no other inputs\n\
             Arguments for the program go after `--`.",
            path.display()
        ))),
        None => recall_or_build(&args.program)?,
    };

    options.timeout = args.timeout;
    options.args = args.args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
    options.dirs = args.dirs;
    options.program_folder = inputs.paths.first().and_then(|first| first.parent()).map(Path::to_owned);
    options.code_cache = cache::file("code", args.program.name());
    options.warn = Some(diagnostics::warning);
    Ok(cortado_run::run(&module, &options)?.into())
}

fn recall_or_build(program: &Program) -> Result<Vec<u8>> {
    let start = SystemTime::now();
    let (class_path, options) = program.open(Host::Wasi)?;
    let cache = ModuleCache::open(program, &class_path, &options);
    if let Some(module) = cache.as_ref().and_then(ModuleCache::recall) {
        return Ok(module);
    }
    let module = build(program, &class_path, options)?;
    _ = cache.map(|cache| cache.remember(&module, start));
    Ok(module.bytes)
}

fn build(program: &Program, class_path: &ClassPath, mut options: Options) -> Result<Module> {
    (options.is_embedded, options.main_only) = (true, true);
    ensure!(
        options.main_class.is_some(),
        "no main class: no input declares a main method, or has a manifest with a Main-Class"
    );
    // On Wasmtime, the linear heap is the faster one.
    let chosen_heap = program.flags.heap()?;
    options.heap = chosen_heap.unwrap_or(Heap::Linear);
    match program::compile(class_path, &options) {
        Err(error) if chosen_heap.is_none() && error.downcast_ref().is_some_and(Error::needs_gc_heap) => {
            options.heap = Heap::Gc;
            program::compile(class_path, &options)
        }
        module => module,
    }
}

fn read_module(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.starts_with(b"\0asm"), "{} is not a WebAssembly module", path.display());
    Ok(bytes)
}
