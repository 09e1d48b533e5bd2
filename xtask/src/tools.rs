//! Starts Cargo and npm.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use cortado_testkit::{target_dir, workspace_dir};

/// A Cargo command in the repository's root.
pub fn cargo(args: &[&str]) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(workspace_dir()).args(args);
    cargo
}

/// Builds the `cortado` binary with optimisation, and gives its path.
pub fn build_cortado() -> Result<PathBuf> {
    // With the workspace's features, as for the tests. Any others would build Wasmtime a second time.
    run(&mut cargo(&["build", "--release", "--workspace", "--bin", "cortado"]))?;
    Ok(target_dir().join("release").join("cortado").with_extension(env::consts::EXE_EXTENSION))
}

#[derive(clap::Args)]
pub struct TestedBinary {
    /// The binary to test [default: build one]
    #[arg(long, value_name = "PATH")]
    cortado: Option<PathBuf>,
}

impl TestedBinary {
    pub fn path(&self) -> Result<PathBuf> {
        self.cortado.as_ref().map_or_else(build_cortado, |path| Ok(std::path::absolute(path)?))
    }
}

/// An npm command in the repository's root.
pub fn npm(args: &[&str]) -> Result<Command> {
    let mut npm = Command::new(which::which("npm").context("found no `npm` on PATH; install Node.js")?);
    npm.current_dir(workspace_dir()).args(args);
    Ok(npm)
}

/// Runs a command on our own standard streams.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(status.success(), "{command:?} failed with {status}");
    Ok(())
}

/// Installs Node and the JavaScript tools into `node_modules`.
pub fn install_node_modules() -> Result<()> {
    install_npm_packages(workspace_dir())
}

/// Installs the packages of a folder's lock file, unless those versions are there already.
pub fn install_npm_packages(folder: &Path) -> Result<()> {
    let lock = fs::read(folder.join("package-lock.json"))?;
    let installed_lock = folder.join("node_modules").join(".xtask-lock.json");
    if fs::read(&installed_lock).ok().as_ref() != Some(&lock) {
        run(npm(&["ci", "--no-audit", "--no-fund"])?.current_dir(folder).stdout(io::stderr()))?;
        fs::write(installed_lock, lock)?;
    }
    Ok(())
}
