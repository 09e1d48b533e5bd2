//! Reads GraalVM's reachability metadata: `reachability-metadata.json`, and the `*-config.json` files before it.

use cortado_classpath::ClassPath;
use regex_lite::Regex;
use serde_json::Value;

use super::Sort;
use super::requests::{Request, Requests, Subject, matching};
use crate::error::Error;
use crate::names::CONSTRUCTOR;

pub fn read(class_path: &ClassPath, requests: &mut Requests) -> Result<(), Error> {
    let paths = class_path.resources()?;
    for path in paths.iter().filter(|path| path.starts_with("META-INF/native-image/")) {
        let read: fn(&mut Reader<'_>, &Value) -> Result<(), String> = match path.rsplit('/').next() {
            Some("reachability-metadata.json") => |reader, file| reader.current_format(file),
            Some("reflect-config.json" | "proxy-config.json" | "serialization-config.json") => |reader, file| {
                for list in [file, &file["types"], &file["lambdaCapturingTypes"], &file["proxies"]] {
                    reader.types(list);
                }
                Ok(())
            },
            Some("resource-config.json") => |reader, file| reader.older_resources(file),
            _ => continue,
        };
        for found in class_path.find_resources(path) {
            let found = found?;
            let json = found.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(found.bytes);
            let file = serde_json::from_slice(json).map_err(|error| error.to_string());
            file.and_then(|file| read(&mut Reader { paths: &paths, requests }, &file)).map_err(|problem| {
                let problem = format!("{problem}; mend or remove this reachability metadata");
                Error::Class { origin: found.origin.to_string(), problem }
            })?;
        }
    }
    Ok(())
}

struct Reader<'r> {
    paths: &'r [String],
    requests: &'r mut Requests,
}

impl Reader<'_> {
    fn current_format(&mut self, file: &Value) -> Result<(), String> {
        self.types(&file["reflection"]);
        self.types(&file["serialization"]);
        self.resources(&file["resources"])?;
        self.requests.texts.extend(texts(&file["bundles"], "name"));
        Ok(())
    }

    fn older_resources(&mut self, file: &Value) -> Result<(), String> {
        let (resources, before) = (&file["resources"], self.requests.texts.len());
        [resources, &resources["includes"], &file["globs"]].into_iter().try_for_each(|list| self.resources(list))?;
        let mut included = self.requests.texts.split_off(before);
        for pattern in texts(&resources["excludes"], "pattern") {
            let excluded = regex(&pattern)?;
            included.retain(|path| !excluded.is_match(path));
        }
        self.requests.texts.extend(included.into_iter().chain(texts(&file["bundles"], "name")));
        Ok(())
    }

    fn resources(&mut self, list: &Value) -> Result<(), String> {
        self.requests.texts.extend(texts(list, "bundle"));
        for glob in texts(list, "glob") {
            self.requests.texts.extend(matching(&glob, self.paths)?.cloned());
        }
        for pattern in texts(list, "pattern") {
            let regex = regex(&pattern)?;
            self.requests.texts.extend(self.paths.iter().filter(|path| regex.is_match(path)).cloned());
        }
        Ok(())
    }

    fn types(&mut self, list: &Value) {
        for entry in items(list) {
            let condition = [&entry["condition"]["typeReached"], &entry["condition"]["typeReachable"]];
            let condition = condition.into_iter().find_map(Value::as_str).map(String::from);
            self.requests.pending.extend(subject(entry).map(|subject| Request { condition, subject }));
        }
    }
}

fn subject(entry: &Value) -> Option<Subject> {
    if let Some(interfaces) =
        [entry, &entry["interfaces"], &entry["type"]["proxy"]].into_iter().find_map(Value::as_array)
    {
        return Some(Subject::Proxy(interfaces.iter().filter_map(Value::as_str).map(String::from).collect()));
    }
    let name = entry["type"].as_str().or(entry["name"].as_str())?.to_owned();
    let opens = |(key, value): (&String, &Value)| key.starts_with("all") && !key.ends_with("Classes") && value == true;
    let fields = texts(&entry["fields"], "name").map(|name| (Sort::Fields, name));
    let methods = texts(&entry["methods"], "name");
    let methods = methods.map(|name| (if name == CONSTRUCTOR { Sort::Constructors } else { Sort::Methods }, name));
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

/// A Java pattern that must match a whole path. It may quote text between `\Q` and `\E`, and start with a module.
fn regex(pattern: &str) -> Result<Regex, String> {
    let mut pieces = pattern.split(r"\Q");
    let mut translated = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (quoted, rest) = piece.split_once(r"\E").unwrap_or((piece, ""));
        translated.extend([&regex_lite::escape(quoted.trim_start_matches('/')), rest]);
    }
    Regex::new(&format!("^(?:{translated})$")).map_err(|error| format!("the pattern `{pattern}`: {error}"))
}
