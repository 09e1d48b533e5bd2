//! Finds a Node that runs cortado's modules.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

const OLDEST_MAJOR: u32 = 24;

/// Node 24 or later: the one that `CORTADO_NODE` names, or else the one that `npm ci` installs, or else one on `PATH`.
pub fn node() -> Result<PathBuf> {
    let candidates = match env::var_os("CORTADO_NODE") {
        Some(chosen) => vec![chosen.into()],
        None => vec![crate::workspace_dir().join("node_modules/node/bin/node"), "node".into()],
    };
    let mut installed = candidates.into_iter().filter_map(|candidate: PathBuf| which::which(candidate).ok());
    installed.find(|node| major_version(node).is_some_and(|major| major >= OLDEST_MAJOR)).with_context(|| {
        format!("found no Node {OLDEST_MAJOR} or later; run `npm ci` in the repository, or set CORTADO_NODE to one")
    })
}

fn major_version(node: &Path) -> Option<u32> {
    let version = crate::stdout_of(Command::new(node).arg("--version")).ok()?;
    version.strip_prefix('v')?.split('.').next()?.parse().ok()
}
