//! Reads the entries for resources and bundles.

use std::rc::Rc;

use cortado_universe::{Failure, Fallible};
use glob::Pattern;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::json::{condition, items};
use crate::configuration::{Conditional, RequestedText, matching_glob};
use crate::resources::is_native_library;
use crate::resources::secret_mark;

/// Returns the paths that a regular expression in Java's syntax matches whole.
pub type RegexMatcher<'m> = dyn FnMut(&str, &[String]) -> Fallible<Vec<String>> + 'm;

type Texts = Vec<Conditional<RequestedText>>;

pub struct ResourceReader<'r, 'm> {
    pub source: Rc<str>,
    pub is_shared: bool,
    pub resources: &'r [String],
    pub match_regex: &'r mut RegexMatcher<'m>,
}

impl ResourceReader<'_, '_> {
    pub fn current_format(&mut self, file: &Value) -> Fallible<Texts> {
        let mut texts = self.included(&[&file["resources"]])?;
        texts.extend(self.bundles(file));
        Ok(texts)
    }

    pub fn older_format(&mut self, file: &Value) -> Fallible<Texts> {
        let resources = &file["resources"];
        let mut texts = self.included(&[resources, &resources["includes"], &file["globs"]])?;
        for pattern in items(&resources["excludes"]).filter_map(|item| item["pattern"].as_str()) {
            let paths: Vec<String> = texts.iter().map(|included| included.request.text.clone()).collect();
            let excluded: FxHashSet<String> = self.matching_pattern(pattern, &paths)?.into_iter().collect();
            texts.retain(|included| !excluded.contains(&included.request.text));
        }
        texts.extend(self.bundles(file));
        Ok(texts)
    }

    fn bundles(&self, file: &Value) -> impl Iterator<Item = Conditional<RequestedText>> {
        items(&file["bundles"]).filter_map(|item| Some(self.text(item, item["name"].as_str()?.to_owned(), false)))
    }

    fn included(&mut self, lists: &[&Value]) -> Fallible<Texts> {
        let mut texts = Vec::new();
        for item in lists.iter().copied().flat_map(items) {
            // In the shared metadata these are what the JDK reads for itself, which the runtime links where needed.
            if self.is_shared && item["module"].is_string() {
                continue;
            }
            texts.extend(item["bundle"].as_str().map(|name| self.text(item, name.to_owned(), false)));
            let (pattern, paths) = match (item["glob"].as_str(), item["pattern"].as_str()) {
                (Some(glob), _) => (glob, self.matching_glob(glob)?),
                (None, Some(pattern)) => (pattern, self.matching_pattern(pattern, self.resources)?),
                (None, None) => continue,
            };
            for path in paths.into_iter().filter(|path| !(self.is_shared && is_native_library(path))) {
                let allows_secrets = !self.is_shared && spells_out(pattern, &path);
                texts.push(self.text(item, path, allows_secrets));
            }
        }
        Ok(texts)
    }

    fn text(&self, item: &Value, text: String, allows_secrets: bool) -> Conditional<RequestedText> {
        let request = RequestedText { text, source: self.source.clone(), allows_secrets };
        Conditional { condition: condition(item), request }
    }

    /// Only `*` is special in GraalVM's globs, and a backslash escapes it. A plain path may name a folder or a class file.
    fn matching_glob(&self, glob: &str) -> Fallible<Vec<String>> {
        let (mut plain, mut pattern, mut has_wildcard) = (String::new(), String::new(), false);
        let mut letters = glob.trim_start_matches('/').chars();
        while let Some(letter) = letters.next() {
            if letter == '*' {
                has_wildcard = true;
                pattern.push(letter);
            } else {
                let letter = if letter == '\\' { letters.next().unwrap_or(letter) } else { letter };
                plain.push(letter);
                pattern += &Pattern::escape(&letter.to_string());
            }
        }
        if has_wildcard { matching_glob(&pattern, self.resources).map_err(Failure::Malformed) } else { Ok(vec![plain]) }
    }

    /// A pattern may start with a module's name and a colon, and with a slash.
    fn matching_pattern(&mut self, pattern: &str, paths: &[String]) -> Fallible<Vec<String>> {
        let is_module = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
        let regex = pattern.split_once(':').filter(|(module, _)| is_module(module)).map_or(pattern, |(_, rest)| rest);
        let regex =
            regex.strip_prefix(r"\Q/").map_or(regex.trim_start_matches('/').to_owned(), |rest| format!(r"\Q{rest}"));
        // GraalVM's agent writes hundreds of patterns that only quote a path.
        if let Some((path, "")) = regex.strip_prefix(r"\Q").and_then(|quoted| quoted.split_once(r"\E")) {
            return Ok(paths.iter().filter(|&known| known == path).cloned().collect());
        }
        (self.match_regex)(&regex, paths).map_err(|failure| match failure {
            Failure::Malformed(problem) => Failure::Malformed(format!("the pattern `{pattern}` {problem}")),
            failure => failure,
        })
    }
}

/// A library's wildcard also matches the user's files. So a pattern links a secret only if it spells out what marks the
/// file as secret, or else the file's name.
fn spells_out(pattern: &str, path: &str) -> bool {
    secret_mark(path).or(path.rsplit('/').next()).is_some_and(|name| pattern.replace('\\', "").contains(name))
}
