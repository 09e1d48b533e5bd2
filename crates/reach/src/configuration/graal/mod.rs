//! Reads GraalVM's reachability metadata: `reachability-metadata.json`, and the `*-config.json` files before it.

mod json;
mod resources;
mod types;

use std::rc::Rc;

use cortado_classfile::ClassFlags;
use cortado_universe::{Error, Failure, Fallible};
use serde_json::Value;

use self::json::{condition, items, parse};
use self::resources::{RegexMatcher, ResourceReader};
use super::{Conditional, Configuration, Entry, Subject};
use crate::jdk_api::is_in_api_package;

pub const METADATA_FOLDER: &str = "META-INF/native-image/";
const CURRENT_FORMAT: &str = "reachability-metadata.json";

/// A file of metadata that is not on the class path.
#[derive(Clone, Debug)]
pub struct MetadataFile {
    /// What messages call it.
    pub source: String,
    /// The text of a `reachability-metadata.json`.
    pub contents: Vec<u8>,
    /// Whether it comes from GraalVM's shared repository.
    pub is_shared: bool,
}

/// What reading metadata needs to know of the program's class path and JDK.
pub struct Surroundings<'s> {
    /// The paths that patterns of resources may match.
    pub resources: &'s [String],
    pub match_regex: &'s mut RegexMatcher<'s>,
    /// The flags of the JDK's class of this internal name, if it has one.
    pub jdk_flags: &'s dyn Fn(&str) -> Option<ClassFlags>,
}

impl Configuration {
    /// Reads one file of a JAR's [`METADATA_FOLDER`], unless its name is unknown. `path` ends in that name.
    pub fn add_bundled_metadata(
        &mut self,
        path: &str,
        contents: &[u8],
        surroundings: &mut Surroundings<'_>,
    ) -> Result<(), Error> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        Reader { configuration: self, source: path.into(), is_shared: false, surroundings }.read(name, contents)
    }

    pub fn add_metadata(&mut self, file: &MetadataFile, surroundings: &mut Surroundings<'_>) -> Result<(), Error> {
        let MetadataFile { source, contents, is_shared } = file;
        Reader { configuration: self, source: source.as_str().into(), is_shared: *is_shared, surroundings }
            .read(CURRENT_FORMAT, contents)
    }
}

struct Reader<'r, 's> {
    configuration: &'r mut Configuration,
    source: Rc<str>,
    is_shared: bool,
    surroundings: &'r mut Surroundings<'s>,
}

impl<'s> Reader<'_, 's> {
    fn read(&mut self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let read_format: fn(&mut Self, &Value) -> Fallible<()> = match name {
            CURRENT_FORMAT => Self::current_format,
            "reflect-config.json" | "proxy-config.json" => Self::older_types,
            "serialization-config.json" => Self::older_serialization,
            "resource-config.json" => Self::older_resources,
            _ => return Ok(()),
        };
        parse(contents).and_then(|file| read_format(self, &file)).map_err(|failure| {
            let Failure::Malformed(problem) = failure else { return failure.into() };
            let problem = format!("{problem}; mend or remove this reachability metadata");
            Error::Class { origin: self.source.to_string(), problem }
        })
    }

    fn current_format(&mut self, file: &Value) -> Fallible<()> {
        if !file.is_object() {
            return Err(Failure::Malformed("it is no object; a list of classes belongs in reflect-config.json".into()));
        }
        self.add_entries(&file["reflection"], types::reflected);
        self.add_entries(&file["serialization"], types::serialized);
        let texts = self.resource_reader().current_format(file)?;
        self.configuration.texts.extend(texts);
        Ok(())
    }

    fn older_types(&mut self, file: &Value) -> Fallible<()> {
        self.add_entries(file, types::reflected);
        Ok(())
    }

    fn older_serialization(&mut self, file: &Value) -> Fallible<()> {
        for list in [file, &file["types"], &file["proxies"]] {
            self.add_entries(list, types::serialized);
        }
        self.add_entries(&file["lambdaCapturingTypes"], types::lambda_host);
        self.add_entries(&file["lambdaCapturingTypes"], types::serialized_lambdas);
        Ok(())
    }

    fn older_resources(&mut self, file: &Value) -> Fallible<()> {
        let texts = self.resource_reader().older_format(file)?;
        self.configuration.texts.extend(texts);
        Ok(())
    }

    fn resource_reader(&mut self) -> ResourceReader<'_, 's> {
        let Surroundings { resources, match_regex, .. } = self.surroundings;
        ResourceReader { source: self.source.clone(), is_shared: self.is_shared, resources, match_regex: *match_regex }
    }

    fn add_entries(&mut self, list: &Value, subject_of: fn(&Value) -> Option<Subject>) {
        for item in items(list) {
            if let Some(subject) = subject_of(item).and_then(|subject| self.without_noise(item, subject)) {
                let request = Entry { source: self.source.clone(), is_shared: self.is_shared, subject };
                self.configuration.entries.push(Conditional { condition: condition(item), request });
            }
        }
    }

    /// The shared metadata was traced from tests on a JVM. So it also has what the JDK's internals and its native code
    /// look up, which the runtime replaces, and the getters of those of the JDK's objects that served as sample data.
    fn without_noise(&self, item: &Value, mut subject: Subject) -> Option<Subject> {
        if let Subject::Class(name, uses) = &mut subject
            && self.is_shared
            && let Some(flags) = (self.surroundings.jdk_flags)(name)
        {
            if item["jniAccessible"] == true || !is_in_api_package(name) {
                return None;
            }
            uses.members.retain(|member| flags.contains(ClassFlags::INTERFACE) || !member.name.starts_with("get"));
        }
        Some(subject)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RESOURCES: [&str; 5] = [".env", "a/draft.txt", "a/page.txt", "a/deep/page.txt", "b/[1].txt"];
    const SHARED: &str = "shared";

    /// The entries and then the texts that apply if only the class `a/Reached` is reached, a line each.
    fn read(file: &str, json: &str) -> Result<Vec<String>, String> {
        let mut configuration = Configuration::default();
        let surroundings = &mut Surroundings {
            resources: &RESOURCES.map(String::from),
            match_regex: &mut |regex, paths| {
                Ok(paths.iter().filter(|path| path.starts_with(regex.trim_end_matches(".*"))).cloned().collect())
            },
            jdk_flags: &|name| match name {
                "java/util/List" => Some(ClassFlags::INTERFACE),
                _ => (name.starts_with("java/") || name.starts_with("sun/")).then_some(ClassFlags::PUBLIC),
            },
        };
        let shared = MetadataFile { source: SHARED.into(), contents: json.into(), is_shared: true };
        let outcome = match file {
            SHARED => configuration.add_metadata(&shared, surroundings),
            _ => configuration.add_bundled_metadata(file, json.as_bytes(), surroundings),
        };
        outcome.map_err(|error| error.to_string())?;
        let (entries, texts) = configuration.take_applicable(|name| name == "a/Reached");
        let entries = entries.into_iter().map(|entry| match entry.subject {
            Subject::Class(name, uses) => {
                let members: String = uses.members.iter().map(|member| format!(" {}", member.name)).collect();
                name + &members + if uses.is_serialized { " serialized" } else { "" }
            }
            Subject::Lambdas { host, .. } => format!("lambdas of {host}"),
            Subject::Proxy(names) => names.join("&"),
            Subject::Open(_) => unreachable!("metadata opens no class"),
        });
        let texts = texts.into_iter().map(|it| it.text + if it.allows_secrets { " named" } else { "" });
        Ok(entries.chain(texts).collect())
    }

    #[test]
    fn table() {
        let (current, resources) = ("lib.jar!/reachability-metadata.json", "resource-config.json");
        let in_jdk = r#"{"reflection": [{"type": "java.util.Date"}, {"type": "sun.Impl"},
            {"type": "java.lang.Long", "jniAccessible": true}, {"type": "a.B", "jniAccessible": true}]}"#;
        for (file, json, expected) in [
            (
                current,
                r#"{"reflection": [{"type": "a.B"}, {"type": {"proxy": ["a.I", "a.J"]}}]}"#,
                &["a/B", "a/I&a/J"][..],
            ),
            (current, r#"{"serialization": [{"type": "a.B"}]}"#, &["a/B serialized"]),
            (
                "reflect-config.json",
                r#"[{"name": "a.B", "condition": {"typeReachable": "a.Reached"}},
                    {"name": "a.C", "condition": {"typeReached": "a.Other"}}]"#,
                &["a/B"],
            ),
            ("proxy-config.json", r#"[["a.I"], {"interfaces": ["a.J"]}]"#, &["a/I", "a/J"]),
            (
                "serialization-config.json",
                r#"{"types": [{"name": "a.B"}], "lambdaCapturingTypes": [{"name": "a.C"}]}"#,
                &["a/B serialized", "a/C $deserializeLambda$", "lambdas of a/C"],
            ),
            (current, in_jdk, &["java/util/Date", "sun/Impl", "java/lang/Long", "a/B"]),
            (SHARED, in_jdk, &["java/util/Date", "a/B"]),
            (
                SHARED,
                r#"{"reflection": [{"type": "java.util.Date", "methods": [{"name": "getDay"}, {"name": "parse"}]},
                    {"type": "java.util.List", "methods": [{"name": "getFirst"}]}]}"#,
                &["java/util/Date parse", "java/util/List getFirst"],
            ),
            (current, r#"{"resources": [{"glob": "a/*.txt"}]}"#, &["a/draft.txt", "a/page.txt"]),
            (current, r#"{"resources": [{"glob": "*"}, {"glob": ".env"}]}"#, &[".env", ".env named"]),
            (
                current,
                r#"{"resources": [{"glob": "b/[1]*"}, {"glob": "a/B.class"}]}"#,
                &["b/[1].txt", "a/B.class named"],
            ),
            (current, r#"{"resources": [{"glob": "a/*", "condition": {"typeReached": "a.Other"}}]}"#, &[]),
            (SHARED, r#"{"resources": [{"glob": ".env"}, {"glob": "x.dat", "module": "java.base"}]}"#, &[".env"]),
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
        assert!(read(CURRENT_FORMAT, r#"[{"name": "a.B"}]"#).unwrap_err().contains("belongs in reflect-config.json"));
        assert!(matches!(parse(b"\xff\xfe[\0]\0"), Err(Failure::Malformed(problem)) if problem.contains("UTF-8")));
    }
}
