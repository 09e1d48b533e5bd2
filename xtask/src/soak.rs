//! `cargo xtask soak`: `cortado serve` under many requests, some of which fail.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use cortado_testkit::{Jdk, Program, soak, workspace_dir};

use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    /// How many requests to send
    #[arg(long, default_value = "100000")]
    requests: usize,

    /// The binary to test [default: a fresh release build]
    #[arg(long, value_name = "FILE")]
    cortado: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let binary = args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(path.canonicalize()?))?;
    let program = Program::open(&workspace_dir().join("tests/serving/Faulty.java"))?;
    let server = soak::start(&mut program.cortado(&binary, "serve", &Jdk::newest()?)?)?;
    let started = Instant::now();
    let memory: Vec<_> = soak::run(&server, args.requests)?.iter().map(|bytes| bytes >> 20).collect();
    println!("{} requests in {:.0?}, each with the right response", args.requests, started.elapsed());
    println!("The server's memory after each tenth, in MiB: {memory:?}");
    Ok(())
}
