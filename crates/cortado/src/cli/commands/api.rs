//! `cortado api`: writes the JAR that a build tool needs on its class path.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::cli::api;
use crate::cli::outputs::Outputs;

#[derive(clap::Args)]
pub struct Args {
    /// The JAR to write
    #[arg(short, long, value_name = "FILE", default_value = "cortado-api.jar")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut outputs = Outputs::default();
    outputs.add(&args.output, api::jar()?)?;
    outputs.commit()?;
    Ok(ExitCode::SUCCESS)
}
