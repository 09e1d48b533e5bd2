//! The part of a recording that GraalVM's `reachability-metadata.json` can express, in version 1.2.0 of its schema.
//!
//! Only what a run can add has a field here. All else is kept as it was read, so entries that were added by hand survive.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::CUT_OFF;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    /// By type, and then by the text of their other keys, such as a condition.
    types: BTreeMap<(Type, String), Entry>,
    /// By their text.
    resources: BTreeMap<String, Value>,
    rest: Map<String, Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object")]
struct File {
    #[serde(flatten)]
    rest: Map<String, Value>,
    #[serde(default)]
    reflection: Vec<Entry>,
    #[serde(default)]
    resources: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    #[serde(rename = "type")]
    subject: Type,
    #[serde(flatten)]
    rest: Map<String, Value>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub serializable: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsafe_allocated: bool,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    fields: BTreeSet<Field>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub methods: BTreeSet<Method>,
}

/// Classes go by their binary names, with `[]` for each dimension of an array.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected the name of a type, a proxy or a lambda")]
pub enum Type {
    Named(String),
    Lambda { lambda: Lambda },
    Proxy { proxy: Vec<String> },
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Lambda {
    pub declaring_class: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    declaring_method: Option<Method>,
    pub interfaces: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Method {
    pub name: String,
    /// Without them, the name stands for all its overloads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parameter_types: Option<Vec<String>>,
}

impl Metadata {
    pub fn parse(text: &str) -> Result<Self, String> {
        let file: File = serde_json::from_str(text).map_err(|error| match error.is_eof() {
            true => CUT_OFF.to_owned(),
            false => format!("is not reachability metadata: {error}; mend it, or record again into an empty folder"),
        })?;
        let mut metadata = Self { rest: file.rest, ..Self::default() };
        file.reflection.into_iter().for_each(|entry| metadata.add_entry(entry));
        file.resources.into_iter().for_each(|resource| metadata.add_resource_entry(resource));
        Ok(metadata)
    }

    pub fn merge(&mut self, other: Self) {
        other.types.into_values().for_each(|entry| self.add_entry(entry));
        self.resources.extend(other.resources);
        self.rest.extend(other.rest);
    }

    /// The entry of a type that has no condition. It is added if there is none.
    pub fn entry(&mut self, subject: Type) -> &mut Entry {
        self.entry_with(subject, Map::new())
    }

    /// The names of the types that are no proxies or lambdas.
    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.types.keys().filter_map(|(subject, _)| match subject {
            Type::Named(name) => Some(name.trim_end_matches("[]")),
            Type::Lambda { .. } | Type::Proxy { .. } => None,
        })
    }

    pub fn add_resource(&mut self, path: &str) {
        self.add_resource_entry(resource_entry(path));
    }

    pub fn remove_resource(&mut self, path: &str) {
        self.resources.remove(&resource_entry(path).to_string());
    }

    /// The paths that the globs stand for if they have no wildcards.
    pub fn resource_paths(&self) -> impl Iterator<Item = String> {
        let globs = self.resources.values().filter_map(|resource| resource["glob"].as_str());
        globs.map(|glob| glob.replace(r"\*", "*").replace(r"\\", r"\"))
    }

    pub fn add_bundle(&mut self, base_name: &str) {
        self.add_resource_entry(Value::from_iter([("bundle", base_name)]));
    }

    fn add_resource_entry(&mut self, resource: Value) {
        self.resources.insert(resource.to_string(), resource);
    }

    fn add_entry(&mut self, entry: Entry) {
        let merged = self.entry_with(entry.subject, entry.rest);
        merged.serializable |= entry.serializable;
        merged.unsafe_allocated |= entry.unsafe_allocated;
        merged.fields.extend(entry.fields);
        merged.methods.extend(entry.methods);
    }

    fn entry_with(&mut self, subject: Type, rest: Map<String, Value>) -> &mut Entry {
        let key = (subject.clone(), Value::from(rest.clone()).to_string());
        self.types.entry(key).or_insert_with(|| Entry {
            subject,
            rest,
            serializable: false,
            unsafe_allocated: false,
            fields: BTreeSet::new(),
            methods: BTreeSet::new(),
        })
    }
}

fn resource_entry(path: &str) -> Value {
    Value::from_iter([("glob", path.replace('\\', r"\\").replace('*', r"\*"))])
}

impl fmt::Display for Metadata {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = File {
            rest: self.rest.clone(),
            reflection: self.types.values().cloned().collect(),
            resources: self.resources.values().cloned().collect(),
        };
        writeln!(f, "{}", serde_json::to_string_pretty(&file).expect("all keys are strings"))
    }
}

impl Entry {
    pub fn add_field(&mut self, name: &str) {
        self.fields.insert(Field { name: name.to_owned() });
    }
}

impl Type {
    pub fn lambda(declaring_class: String, interfaces: Vec<String>) -> Self {
        Self::Lambda { lambda: Lambda { declaring_class, declaring_method: None, interfaces } }
    }
}
