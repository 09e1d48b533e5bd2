//! `cortado run`: builds a program, or takes a module or a component, and runs it on the embedded engine.

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::ValueEnum;

use crate::cli::diagnostics::WrongUsage;
use crate::cli::embedded::{self, Grants, Kind};
use crate::cli::program::{self, Program};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub program: Program,

    /// What to build [default: wasi; component with --allow-net or a world]
    #[arg(long)]
    target: Option<Target>,

    #[command(flatten)]
    grants: Grants,

    /// Stop the program if it runs for longer, such as 30, 500ms or 2m. Compiling does not count
    #[arg(long, value_name = "TIME", value_parser = program::duration)]
    timeout: Option<Duration>,

    /// The arguments of main
    #[arg(last = true)]
    args: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A module for WASI preview 1
    Wasi,
    /// A component for WASI 0.2
    Component,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let needs_component = !args.grants.network.is_empty() || args.program.flags.name_a_world();
    let kind = match (args.target, needs_component) {
        (Some(Target::Wasi), true) => {
            bail!(WrongUsage("--allow-net and worlds are for `--target component`, not for `--target wasi`".to_owned()))
        }
        (Some(Target::Component), _) | (None, true) => Kind::Command,
        (_, false) => Kind::Module,
    };
    let (bytes, mut options) = embedded::prepare(&args.program, args.grants, kind)?;
    options.timeout = args.timeout;
    options.args = args.args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
    Ok(cortado_run::run(&bytes, &options)?.into())
}
