//! `@FILE`, for more arguments than a command line can hold.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use crate::cli::text_files::TextFile;

/// It comes straight after the subcommand, where it cannot be an option's value such as `@scope/package`.
const POSITION: usize = 2;

/// Puts the lines of the file in the place of `@FILE`, unless an input has that very name.
pub fn expand(mut arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    let candidate = arguments.get(POSITION).filter(|argument| !Path::new(argument).exists());
    if let Some(path) = candidate.and_then(|argument| argument.to_str()?.strip_prefix('@')) {
        let text = TextFile::read(Path::new(path))?.text;
        let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        arguments.splice(POSITION..=POSITION, lines.map(OsString::from));
    }
    Ok(arguments)
}
