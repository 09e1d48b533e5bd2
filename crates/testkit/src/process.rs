//! Runs other programs.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs a command that is expected to succeed, and returns what it printed to stdout.
pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed with {}\n{stdout}{stderr}", output.status);
    Ok(stdout)
}
