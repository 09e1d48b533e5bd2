//! What users and libraries ask to have linked: `--reflect`, `--resource`, and GraalVM's reachability metadata.

mod entry;
mod flags;
mod graal;

use std::rc::Rc;

use glob::{MatchOptions, Pattern};

pub use self::entry::{Entry, MemberName, Subject, Uses};
pub use self::flags::opened_classes;
pub use self::graal::{METADATA_FOLDER, MetadataFile, Surroundings};

/// The requests that have not been applied yet.
#[derive(Default)]
pub struct Configuration {
    entries: Vec<Conditional<Entry>>,
    texts: Vec<Conditional<RequestedText>>,
}

struct Conditional<T> {
    /// The request applies once the program initialises the class of this internal name, or a subtype of it.
    condition: Option<String>,
    request: T,
}

/// A text that counts as a string literal, such as the path of a resource or the name of a bundle.
pub struct RequestedText {
    pub text: String,
    /// The flag or the file that asks for it.
    pub source: Rc<str>,
    /// Whether a resource of this path is to be linked even if it may hold secrets.
    pub allows_secrets: bool,
}

impl Configuration {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.texts.is_empty()
    }

    pub fn add_text(&mut self, text: RequestedText) {
        self.texts.push(Conditional { condition: None, request: text });
    }

    /// Removes the requests whose conditions hold, and returns them.
    pub fn take_applicable(&mut self, is_reached: impl Fn(&str) -> bool) -> (Vec<Entry>, Vec<RequestedText>) {
        (take_applicable(&mut self.entries, &is_reached), take_applicable(&mut self.texts, &is_reached))
    }
}

fn take_applicable<T>(pending: &mut Vec<Conditional<T>>, is_reached: &impl Fn(&str) -> bool) -> Vec<T> {
    pending.extract_if(.., |it| it.condition.as_deref().is_none_or(is_reached)).map(|it| it.request).collect()
}

/// The paths that a glob matches, in which `*` stays within a segment and `**` stands for any number of them.
fn matching_glob(glob: &str, paths: &[String]) -> Result<Vec<String>, String> {
    let pattern = Pattern::new(glob.trim_start_matches('/')).map_err(|error| format!("`{glob}`: {}", error.msg))?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    Ok(paths.iter().filter(|path| pattern.matches_with(path, options)).cloned().collect())
}
