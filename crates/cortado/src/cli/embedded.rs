//! What `run` and `serve` share: a program for the embedded engine, and what it is allowed to use.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use cortado_run::Rule;

use crate::cli::diagnostics::{self, WrongUsage};
use crate::cli::inputs::has_extension;
use crate::cli::module_cache::ModuleCache;
use crate::cli::program::{self, Host, Program};
use crate::cli::{cache, main_class};
use crate::{ClassPath, Error, Heap, Module, Options};

/// Goes into a command's arguments with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Grants {
    /// Let the program read and write under this folder
    #[arg(long = "dir", value_name = "DIR")]
    dirs: Vec<PathBuf>,

    /// Let the program look up, connect to and listen on a name, an address, a range such as 10.0.0.0/8, or '*'
    #[arg(long = "allow-net", value_name = "HOST[:PORT]")]
    pub network: Vec<Rule>,
}

/// What to build from inputs that are not built already.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Module,
    /// A component that runs `main` to its end, even if that starts a server.
    Command,
    /// A component that answers HTTP requests, if the program has a server.
    Handler,
}

/// The module or component, and the options with which to run it.
pub fn prepare(program: &Program, grants: Grants, kind: Kind) -> Result<(Vec<u8>, cortado_run::Options)> {
    let Program { inputs, flags, .. } = program;
    let mut options = cortado_run::Options::default();
    let bytes = match inputs.paths.iter().find(|path| has_extension(path, "wasm")) {
        Some(path) if inputs.paths.len() == 1 && flags.suit_a_module() => {
            options.max_memory = flags.max_heap.map(|bytes| bytes as usize);
            let bytes = read_module(path)?;
            ensure!(
                kind == Kind::Module || wasmparser::Parser::is_component(&bytes),
                "{} is a module, and only a component can use the network; build it with `--target component`",
                path.display()
            );
            bytes
        }
        Some(path) => bail!(WrongUsage(format!(
            "{} is built already, so it takes no build options and no other inputs\n\
             Arguments for the program go after `--`.",
            path.display()
        ))),
        None => recall_or_build(program, &grants, kind)?,
    };
    (options.dirs, options.network) = (grants.dirs, grants.network);
    options.program_folder = inputs.paths.first().and_then(|first| first.parent()).map(Path::to_owned);
    options.code_cache = cache::file("code", program.name());
    options.warn = Some(diagnostics::warning);
    Ok((bytes, options))
}

fn recall_or_build(program: &Program, grants: &Grants, kind: Kind) -> Result<Vec<u8>> {
    let start = SystemTime::now();
    let (class_path, mut options) = program.open(if kind == Kind::Module { Host::Wasi } else { Host::Component })?;
    if options.main_class.is_none() && options.wit.as_ref().is_some_and(|wit| !wit.serves_entry()) {
        // The world has no use for a main method, but nothing else can start the program here.
        options.main_class = main_class::choose(&class_path, None, false)?;
    }
    if kind == Kind::Command {
        options.world.get_or_insert_with(|| "wasi:cli/command".to_owned());
    }
    if !grants.network.is_empty() {
        // The flag shows that the program may open URLs that no constant names.
        options.properties.push(("cortado.link".to_owned(), "http-urls".to_owned()));
    }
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
        options.main_class.is_some() || options.wit.as_ref().is_some_and(|wit| wit.serves_entry()),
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
