//! What users and libraries ask to have linked: `--reflect`, `--resource`, and GraalVM's reachability metadata.

mod flags;
mod graal;

use std::rc::Rc;

use glob::{MatchOptions, Pattern};

pub use self::graal::METADATA_FOLDER;
use crate::evidence::Entry;

#[derive(Default)]
pub struct Configuration {
    pub entries: Vec<Entry>,
    pub texts: Vec<RequestedText>,
}

/// The path of a resource, or the name of a bundle. It counts as a string literal.
pub struct RequestedText {
    pub text: String,
    /// The flag or the file that asks for it.
    pub source: Rc<str>,
    /// Whether the resource is to be linked even if it may hold secrets.
    pub allows_secrets: bool,
}

/// The paths that a glob matches, in which `*` stays within a segment and `**` stands for any number of them.
fn matching_glob(glob: &str, paths: &[String]) -> Result<Vec<String>, String> {
    let pattern = Pattern::new(glob.trim_start_matches('/')).map_err(|error| format!("`{glob}`: {}", error.msg))?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    Ok(paths.iter().filter(|path| pattern.matches_with(path, options)).cloned().collect())
}
