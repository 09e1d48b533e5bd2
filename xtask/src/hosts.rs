//! `cargo xtask hosts`: installs the runtimes that are too large for CI, and runs all of `tests/hosts`.

use std::process::Command;

use anyhow::Result;
use cortado_testkit::{Jdk, Program, chromium, firefox, node, workspace_dir};

use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    /// The hosts and bundlers to try, such as `deno` or `webpack` [default: all]
    names: Vec<String>,

    #[command(flatten)]
    cortado: tools::TestedBinary,
}

pub fn run(args: &Args) -> Result<()> {
    let cortado = args.cortado.path()?;
    let folder = workspace_dir().join("tests").join("hosts");
    tools::install_node_modules()?;
    tools::install_npm_packages(&folder.join("runtimes"))?;
    let service = Program::open(&workspace_dir().join("tests/http/JsonService.java"))?;
    let libraries = std::env::join_paths(service.libraries()?)?;
    for heap in ["gc", "linear"] {
        println!("--heap {heap}");
        let mut driver = Command::new(node()?);
        driver.env("JAVA_HOME", Jdk::newest()?.home).env("CORTADO_LIBRARIES", &libraries);
        // Only the trials that need a browser fail without it.
        driver.envs(chromium().map(|path| ("CORTADO_CHROMIUM", path)));
        driver.envs(firefox().map(|path| ("CORTADO_FIREFOX", path)));
        tools::run(driver.arg(folder.join("run.mjs")).arg(&cortado).arg(heap).args(&args.names))?;
    }
    Ok(())
}
