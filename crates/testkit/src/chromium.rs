//! Finds the browser that tests drive.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// The one that `CORTADO_CHROMIUM` names, or else one on `PATH`.
pub fn chromium() -> Result<PathBuf> {
    let candidates = match env::var_os("CORTADO_CHROMIUM") {
        Some(chosen) => vec![chosen],
        None => ["chromium", "chromium-browser", "google-chrome", "chrome"].map(Into::into).to_vec(),
    };
    let found = candidates.into_iter().find_map(|candidate| which::which(candidate).ok());
    found.context("found no Chromium or Chrome on PATH; install one, or set CORTADO_CHROMIUM to one")
}
