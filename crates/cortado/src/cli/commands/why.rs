//! `cortado why`: shows what makes a class, a member or a resource part of a program.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::ArgPredicate;

use crate::cli::program::{Host, Program};

#[derive(clap::Args)]
pub struct Args {
    /// A class, a member or a resource, such as java.util.HashMap, java.util.HashMap.resize or data/words.txt
    name: String,

    #[command(flatten)]
    pub program: Program,

    /// Where the module would run
    #[arg(long, default_value = "js", default_value_if("wit", ArgPredicate::IsPresent, "component"))]
    target: Host,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (class_path, options) = args.program.open(args.target)?;
    let steps = crate::compile::why(&class_path, &options, &args.name)?;
    let steps = steps.with_context(|| format!("the program does not reach {}", args.name))?;
    writeln!(io::stdout(), "{}", steps.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}
