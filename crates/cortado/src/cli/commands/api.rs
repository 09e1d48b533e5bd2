//! `cortado api`: writes the JAR that a build tool needs on its class path.

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::cli::outputs::Outputs;

#[derive(clap::Args)]
pub struct Args {
    /// The JAR to write
    #[arg(short, long, value_name = "FILE", default_value = "cortado-api.jar")]
    output: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in crate::cli::api::files() {
        jar.start_file(name, SimpleFileOptions::DEFAULT)?;
        jar.write_all(bytes)?;
    }
    let mut outputs = Outputs::default();
    outputs.add(&args.output, jar.finish()?.into_inner())?;
    outputs.commit()?;
    Ok(ExitCode::SUCCESS)
}
