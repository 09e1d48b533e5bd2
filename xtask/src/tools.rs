//! Starts Cargo and npm.

use std::path::PathBuf;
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
    run(&mut cargo(&["build", "--release"]))?;
    Ok(target_dir().join("release").join("cortado").with_extension(env::consts::EXE_EXTENSION))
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

/// Installs Node and the JavaScript tools into `node_modules`, unless the lock file's versions are there already.
pub fn install_node_modules() -> Result<()> {
    let lock = fs::read(workspace_dir().join("package-lock.json"))?;
    let installed_lock = workspace_dir().join("node_modules").join(".xtask-lock.json");
    if fs::read(&installed_lock).ok().as_ref() != Some(&lock) {
        run(npm(&["ci", "--no-audit", "--no-fund"])?.stdout(io::stderr()))?;
        fs::write(installed_lock, lock)?;
    }
    Ok(())
}
