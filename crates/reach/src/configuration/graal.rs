//! Reads GraalVM's reachability metadata: `reachability-metadata.json`, and the `*-config.json` files before it.

use std::rc::Rc;

use cortado_abi::{CONSTRUCTOR, MemberKind};
use cortado_universe::{Error, Failure, Fallible};
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Configuration, RequestedText, matching_glob};
use crate::evidence::{Entry, Subject};
use crate::resources::secret_mark;

pub const METADATA_FOLDER: &str = "META-INF/native-image/";

/// Returns the paths that a regular expression in Java's syntax matches whole.
pub type RegexMatcher<'m> = dyn FnMut(&str, &[String]) -> Fallible<Vec<String>> + 'm;

impl Configuration {
    /// Reads one file of the [`METADATA_FOLDER`], unless its name is unknown. `source` names the file in messages, and
    /// `resources` are the paths that its patterns may match.
    pub fn add_metadata(
        &mut self,
        source: &str,
        contents: &[u8],
        resources: &[String],
        match_regex: &mut RegexMatcher<'_>,
    ) -> Result<(), Error> {
        let read: fn(&mut Reader<'_, '_>, &Value) -> Fallible<()> = match source.rsplit(['/', '\\']).next() {
            Some("reachability-metadata.json") => |reader, file| reader.current_format(file),
            Some("reflect-config.json" | "proxy-config.json" | "serialization-config.json") => |reader, file| {
                for list in [file, &file["types"], &file["lambdaCapturingTypes"], &file["proxies"]] {
                    reader.types(list);
                }
                Ok(())
            },
            Some("resource-config.json") => |reader, file| reader.older_resources(file),
            _ => return Ok(()),
        };
        let json = contents.strip_prefix("\u{feff}".as_bytes()).unwrap_or(contents);
        let file = serde_json::from_slice(json).map_err(|error| Failure::Malformed(error.to_string()));
        let mut reader = Reader { configuration: self, source: source.into(), resources, match_regex };
        file.and_then(|file| read(&mut reader, &file)).map_err(|failure| {
            let Failure::Malformed(problem) = failure else { return failure.into() };
            let problem = format!("{problem}; mend or remove this reachability metadata");
            Error::Class { origin: source.to_owned(), problem }
        })
    }
}

struct Reader<'r, 'm> {
    configuration: &'r mut Configuration,
    source: Rc<str>,
    resources: &'r [String],
    match_regex: &'r mut RegexMatcher<'m>,
}

impl Reader<'_, '_> {
    fn current_format(&mut self, file: &Value) -> Fallible<()> {
        self.types(&file["reflection"]);
        self.types(&file["serialization"]);
        self.resources(&file["resources"])?;
        texts(&file["bundles"], "name").for_each(|name| self.add_text(name, false));
        Ok(())
    }

    fn older_resources(&mut self, file: &Value) -> Fallible<()> {
        let (resources, before) = (&file["resources"], self.configuration.texts.len());
        [resources, &resources["includes"], &file["globs"]].into_iter().try_for_each(|list| self.resources(list))?;
        let mut included = self.configuration.texts.split_off(before);
        for pattern in texts(&resources["excludes"], "pattern") {
            let paths: Vec<String> = included.iter().map(|included| included.text.clone()).collect();
            let excluded: FxHashSet<String> = self.matching_pattern(&pattern, &paths)?.into_iter().collect();
            included.retain(|included| !excluded.contains(&included.text));
        }
        self.configuration.texts.extend(included);
        texts(&file["bundles"], "name").for_each(|name| self.add_text(name, false));
        Ok(())
    }

    fn resources(&mut self, list: &Value) -> Fallible<()> {
        texts(list, "bundle").for_each(|name| self.add_text(name, false));
        for glob in texts(list, "glob") {
            self.include(&glob, matching_glob(&glob, self.resources).map_err(Failure::Malformed)?);
        }
        for pattern in texts(list, "pattern") {
            let paths = self.matching_pattern(&pattern, self.resources)?;
            self.include(&pattern, paths);
        }
        Ok(())
    }

    /// A library's wildcard also matches the user's files. So it links a secret only if it spells out what marks the
    /// file as secret, or else the file's name.
    fn include(&mut self, pattern: &str, paths: Vec<String>) {
        let spelt = pattern.replace('\\', "");
        for path in paths {
            let is_named = secret_mark(&path).or(path.rsplit('/').next()).is_some_and(|name| spelt.contains(name));
            self.add_text(path, is_named);
        }
    }

    fn add_text(&mut self, text: String, allows_secrets: bool) {
        self.configuration.texts.push(RequestedText { text, source: self.source.clone(), allows_secrets });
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

    fn types(&mut self, list: &Value) {
        for entry in items(list) {
            let condition = [&entry["condition"]["typeReached"], &entry["condition"]["typeReachable"]];
            let (source, condition) = (self.source.clone(), condition.into_iter().find_map(internal_name));
            self.configuration.entries.extend(subject(entry).map(|subject| Entry { source, condition, subject }));
        }
    }
}

fn subject(entry: &Value) -> Option<Subject> {
    if let Some(interfaces) =
        [entry, &entry["interfaces"], &entry["type"]["proxy"]].into_iter().find_map(Value::as_array)
    {
        return Some(Subject::Proxy(interfaces.iter().filter_map(internal_name).collect()));
    }
    let name = internal_name(&entry["type"]).or_else(|| internal_name(&entry["name"]))?;
    let opens = |(key, value): (&String, &Value)| key.starts_with("all") && !key.ends_with("Classes") && value == true;
    let fields = texts(&entry["fields"], "name").map(|name| (MemberKind::Field, name));
    let methods = texts(&entry["methods"], "name");
    let methods =
        methods.map(|name| (if name == CONSTRUCTOR { MemberKind::Constructor } else { MemberKind::Method }, name));
    Some(Subject::Class {
        name,
        is_open: entry.as_object()?.iter().any(opens),
        members: fields.chain(methods).collect(),
    })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The value under `key` in each item of a list.
fn texts<'v>(list: &'v Value, key: &'v str) -> impl Iterator<Item = String> + 'v {
    items(list).filter_map(move |item| item[key].as_str().map(String::from))
}

fn internal_name(binary_name: &Value) -> Option<String> {
    binary_name.as_str().map(|name| name.replace('.', "/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RESOURCES: [&str; 4] = [".env", "a/draft.txt", "a/page.txt", "a/deep/page.txt"];

    /// The entries and then the texts, a line each.
    fn read(file: &str, json: &str) -> Result<Vec<String>, String> {
        let mut configuration = Configuration::default();
        let mut match_prefix = |regex: &str, paths: &[String]| -> Fallible<_> {
            Ok(paths.iter().filter(|path| path.starts_with(regex.trim_end_matches(".*"))).cloned().collect())
        };
        let outcome =
            configuration.add_metadata(file, json.as_bytes(), &RESOURCES.map(String::from), &mut match_prefix);
        outcome.map_err(|error| error.to_string())?;
        let entries = configuration.entries.into_iter().map(|entry| match entry.subject {
            Subject::Class { name, is_open, members } => format!("{name} {is_open} {members:?} {:?}", entry.condition),
            Subject::Proxy(names) => names.join("&"),
        });
        let texts = configuration.texts.into_iter().map(|it| it.text + if it.allows_secrets { " named" } else { "" });
        Ok(entries.chain(texts).collect())
    }

    #[test]
    fn table() {
        let (current, resources) = ("lib.jar!/reachability-metadata.json", "resource-config.json");
        for (file, json, expected) in [
            (current, r#"{"reflection": [{"type": "a.B", "allPublicMethods": true}]}"#, &["a/B true [] None"][..]),
            (current, r#"{"reflection": [{"type": {"proxy": ["a.I", "a.J"]}}]}"#, &["a/I&a/J"]),
            (
                "reflect-config.json",
                r#"[{"name": "a.B", "methods": [{"name": "<init>"}], "condition": {"typeReachable": "a.C"}}]"#,
                &[r#"a/B false [(Constructor, "<init>")] Some("a/C")"#],
            ),
            (current, r#"{"resources": [{"glob": "a/*.txt"}]}"#, &["a/draft.txt", "a/page.txt"]),
            (current, r#"{"resources": [{"glob": "*"}, {"glob": ".env"}]}"#, &[".env", ".env named"]),
            (
                resources,
                r#"{"resources": {"includes": [{"pattern": "app:/a/.*"}], "excludes": [{"pattern": "a/d.*"}]}}"#,
                &["a/page.txt"],
            ),
            (resources, r#"{"bundles": [{"name": "a.Messages"}]}"#, &["a.Messages"]),
            ("native-image.properties", "Args = --verbose", &[]),
        ] {
            assert_eq!(read(file, json).unwrap(), expected, "{json}");
        }
    }

    #[test]
    fn broken_json_names_its_file() {
        assert!(read("lib.jar!/reflect-config.json", "[{").unwrap_err().starts_with("lib.jar!/reflect-config.json: "));
    }
}
