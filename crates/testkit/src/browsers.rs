//! Finds the browsers that tests drive.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// The one that `CORTADO_CHROMIUM` names, or else one on `PATH`.
pub fn chromium() -> Result<PathBuf> {
    find("Chromium or Chrome", "CORTADO_CHROMIUM", &["chromium", "chromium-browser", "google-chrome", "chrome"])
}

/// The one that `CORTADO_FIREFOX` names, or else one on `PATH`.
pub fn firefox() -> Result<PathBuf> {
    find("Firefox", "CORTADO_FIREFOX", &["firefox-esr", "firefox"])
}

fn find(browser: &str, variable: &str, commands: &[&str]) -> Result<PathBuf> {
    let candidates = match env::var_os(variable) {
        Some(chosen) => vec![chosen],
        None => commands.iter().map(Into::into).collect(),
    };
    let found = candidates.into_iter().find_map(|candidate| which::which(candidate).ok());
    found.with_context(|| format!("found no {browser} on PATH; install one, or set {variable} to one"))
}
