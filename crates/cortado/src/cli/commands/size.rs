//! `cortado size`: shows where a module's bytes go.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::ArgPredicate;

use crate::cli::outputs::Outputs;
use crate::cli::program::{self, Host, Program};
use crate::cli::sizes;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub program: Program,

    /// Where the module would run
    #[arg(long, default_value = "js", default_value_if("wit", ArgPredicate::IsPresent, "component"))]
    target: Host,

    /// The number of rows in each table
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Show what would go without the code of this class, or if this string or resource were no evidence
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,

    /// Write a treemap too, as one HTML file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (class_path, mut options) = args.program.open(args.target)?;
    options.is_measured = true;
    let whole = sizes::measure(&program::compile(&class_path, &options)?)?;
    if let Some(path) = &args.html {
        let mut outputs = Outputs::default();
        outputs.add(path, sizes::treemap(&whole.tree))?;
        outputs.commit()?;
    }
    let report = if args.without.is_empty() {
        sizes::tables(&whole, args.top)
    } else {
        options.left_out = args.without;
        sizes::savings(&whole, &sizes::measure(&crate::compile(&class_path, &options)?)?, args.top)
    };
    io::stdout().write_all(report.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
