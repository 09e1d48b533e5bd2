//! The subcommands. A variant's doc comment is its help text.

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    /// An error is a fault in the input: it is printed with its causes, and the exit status is 1.
    pub fn run(self) -> Result<ExitCode> {
        match self {}
    }
}
