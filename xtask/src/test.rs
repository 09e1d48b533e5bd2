//! `cargo xtask test`

use std::ffi::OsString;

use anyhow::Result;
use cortado_testkit::{Jdk, Program, chromium, firefox, workspace_dir};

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
    let mut missing_browsers = Vec::new();
    if args.cargo_args.is_empty() {
        command.arg("--");
        for (browser, tests) in [(chromium(), &["examples::", "_in_chromium"][..]), (firefox(), &["_in_firefox"])] {
            if let Err(missing) = browser {
                command.args(tests.iter().flat_map(|name| ["--skip", name]));
                missing_browsers.push(missing);
            }
        }
    }
    let result = tools::run(&mut command);
    let missing_jdks = Jdk::TESTED.into_iter().chain([Jdk::SAMPLED]).filter_map(|version| Jdk::find(version).err());
    for missing in missing_jdks.chain(missing_browsers) {
        eprintln!("warning: some tests were left out: {missing}");
    }
    result
}
