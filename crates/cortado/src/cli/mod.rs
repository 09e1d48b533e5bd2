//! The command line. Each subcommand is a module of [`commands`], with its `Args` and a `run` function.

mod api;
mod arguments;
mod cache;
mod class_archive;
mod classes;
mod commands;
mod coordinates;
mod diagnostics;
#[cfg(feature = "run")]
mod embedded;
mod inputs;
mod jar;
mod java_sources;
mod javac;
mod jvm;
mod main_class;
mod maven;
#[cfg(feature = "run")]
mod module_cache;
mod outputs;
mod program;
mod progress;
mod recorded_run;
mod shared_metadata;
mod sizes;
mod snapshot;
mod supervision;
mod text_files;
mod watch;

use std::process::ExitCode;
use std::{env, io};

use clap::Parser;

/// Compiles JVM bytecode to WebAssembly.
#[derive(Parser)]
#[command(name = "cortado", version, after_help = commands::examples::OVERVIEW)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Does what the process's arguments say.
pub fn main() -> ExitCode {
    match run() {
        Ok(status) => status,
        // The reader has seen enough, as in `cortado disasm app.jar | head`.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            diagnostics::error(format_args!("{error:#}"));
            ExitCode::from(if error.is::<diagnostics::WrongUsage>() { 2 } else { 1 })
        }
    }
}

fn run() -> anyhow::Result<ExitCode> {
    let command = Cli::parse_from(arguments::expand(env::args_os().collect())?).command;
    diagnostics::set_format(command.format());
    command.run()
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
