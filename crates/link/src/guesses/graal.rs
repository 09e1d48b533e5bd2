//! Reads GraalVM's reachability metadata: `reachability-metadata.json`, and the `*-config.json` files before it.

use cortado_abi::{self as abi, CONSTRUCTOR, MemberKind};
use cortado_ir::Constant;
use cortado_reach::secret_mark;
use cortado_universe::{Error, Failure, Fallible};
use serde_json::Value;

use super::requests::{Request, Requests, Subject, matching};
use crate::supplier::CodeSupplier;

/// Few enough that matching them stays within the interpreter's limit of steps.
const PATHS_PER_CALL: usize = 256;

pub fn read(world: &mut CodeSupplier<'_>, requests: &mut Requests) -> Result<(), Error> {
    let class_path = world.front.universe.class_path;
    let paths = class_path.resources()?;
    for path in paths.iter().filter(|path| path.starts_with("META-INF/native-image/")) {
        let read: fn(&mut Reader<'_, '_>, &Value) -> Fallible<()> = match path.rsplit('/').next() {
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
            let file = serde_json::from_slice(json).map_err(|error| Failure::Malformed(error.to_string()));
            let mut reader = Reader { world, paths: &paths, requests };
            file.and_then(|file| read(&mut reader, &file)).map_err(|failure| {
                let Failure::Malformed(problem) = failure else { return failure.into() };
                let problem = format!("{problem}; mend or remove this reachability metadata");
                Error::Class { origin: found.origin.to_string(), problem }
            })?;
        }
    }

    Ok(())
}

struct Reader<'r, 'a> {
    world: &'r mut CodeSupplier<'a>,
    paths: &'r [String],
    requests: &'r mut Requests,
}

impl Reader<'_, '_> {
    fn current_format(&mut self, file: &Value) -> Fallible<()> {
        self.types(&file["reflection"]);
        self.types(&file["serialization"]);
        self.resources(&file["resources"])?;
        self.requests.texts.extend(texts(&file["bundles"], "name"));
        Ok(())
    }

    fn older_resources(&mut self, file: &Value) -> Fallible<()> {
        let (resources, before) = (&file["resources"], self.requests.texts.len());
        [resources, &resources["includes"], &file["globs"]].into_iter().try_for_each(|list| self.resources(list))?;
        let mut included = self.requests.texts.split_off(before);
        for pattern in texts(&resources["excludes"], "pattern") {
            let excluded = matching_pattern(self.world, &pattern, &included)?;
            included.retain(|path| !excluded.contains(path));
        }
        self.requests.texts.extend(included.into_iter().chain(texts(&file["bundles"], "name")));
        Ok(())
    }

    fn resources(&mut self, list: &Value) -> Fallible<()> {
        self.requests.texts.extend(texts(list, "bundle"));
        for glob in texts(list, "glob") {
            self.include(&glob, matching(&glob, self.paths).map_err(Failure::Malformed)?.cloned().collect());
        }
        for pattern in texts(list, "pattern") {
            let paths = matching_pattern(self.world, &pattern, self.paths)?;
            self.include(&pattern, paths);
        }
        Ok(())
    }

    /// A library's wildcard also matches the user's files, so it does not link secrets.
    fn include(&mut self, pattern: &str, paths: Vec<String>) {
        for path in &paths {
            if secret_mark(path)
                .or(path.rsplit('/').next())
                .is_some_and(|name| pattern.replace('\\', "").contains(name))
            {
                self.world.front.image.catalog.request(path);
            }
        }
        self.requests.texts.extend(paths);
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

/// The paths that a pattern matches whole. The JDK's own `Pattern` is run for that, so the syntax is exactly Java's.
fn matching_pattern(world: &mut CodeSupplier<'_>, pattern: &str, paths: &[String]) -> Fallible<Vec<String>> {
    let is_module = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let regex = pattern.split_once(':').filter(|(module, _)| is_module(module)).map_or(pattern, |(_, rest)| rest);
    let regex =
        regex.strip_prefix(r"\Q/").map_or(regex.trim_start_matches('/').to_owned(), |rest| format!(r"\Q{rest}"));
    // GraalVM's agent writes hundreds of patterns that only quote a path.
    if let Some((path, "")) = regex.strip_prefix(r"\Q").and_then(|quoted| quoted.split_once(r"\E")) {
        return Ok(paths.iter().filter(|&known| known == path).cloned().collect());
    }
    let method = world.front.universe.known_method(abi::resource_patterns::MATCH)?;
    let regex = Constant::Object(world.front.image.symbol(&mut world.front.universe, &regex)?);
    let mut matched = Vec::new();
    // The empty batch only compiles the pattern.
    for batch in std::iter::once(&[][..]).chain(paths.chunks(PATHS_PER_CALL)) {
        let names = world.front.image.symbol_array(&mut world.front.universe, batch)?;
        let Some(Constant::Object(verdicts)) = world.evaluator.fold(&mut world.front, method, &[regex, names])? else {
            let problem = if batch.is_empty() { "is not a regular expression of Java" } else { "takes too long" };
            return Err(Failure::Malformed(format!("the pattern `{pattern}` {problem}")));
        };
        let verdicts = batch.iter().zip(&world.front.universe.program.heap[verdicts].data);
        matched.extend(verdicts.filter(|&(_, &verdict)| verdict != 0).map(|(path, _)| path.clone()));
    }
    Ok(matched)
}
