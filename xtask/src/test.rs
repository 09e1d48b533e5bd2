//! `cargo xtask test`

use std::ffi::OsString;

use anyhow::Result;
use cortado_testkit::{Jdk, Program, chromium, workspace_dir};

use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    /// Arguments for `cargo test`, such as `--test programs language/`
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    cargo_args: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<()> {
    Jdk::installed()?;
    tools::install_node_modules()?;
    // A test would fetch them too, but a network fault is better reported once, and before the long build.
    for program in Program::all_in(&workspace_dir().join("tests").join("programs"))? {
        program.libraries()?;
    }

    // The tests link against a whole JDK, which is too slow without optimisation.
    let mut command = tools::cargo(&["test", "--release", "--workspace", "--no-fail-fast"]);
    command.args(&args.cargo_args);
    // No package manager that the project needs can supply a browser.
    let no_browser = chromium().err().filter(|_| args.cargo_args.is_empty());
    if no_browser.is_some() {
        command.args(["--", "--skip", "examples::", "--skip", "_in_chromium"]);
    }
    let result = tools::run(&mut command);
    for missing in
        Jdk::TESTED.into_iter().chain([Jdk::SAMPLED]).filter_map(|version| Jdk::find(version).err()).chain(no_browser)
    {
        eprintln!("warning: some tests were left out: {missing}");
    }
    result
}
