//! Makes Java's names from WIT's.
//!
//! A name that is taken gets underscores at its end. No name from WIT ends in one, so that takes nobody else's.

use std::collections::HashSet;
use std::fmt;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "assert", "boolean", "break", "byte", "case", "catch", "char", "class", "const", "continue", "default",
    "do", "double", "else", "enum", "extends", "false", "final", "finally", "float", "for", "goto", "if", "implements",
    "import", "instanceof", "int", "interface", "long", "native", "new", "null", "package", "private", "protected",
    "public", "return", "short", "static", "strictfp", "super", "switch", "synchronized", "this", "throw", "throws",
    "transient", "true", "try", "void", "volatile", "while", "yield",
];
const METHODS_OF_OBJECT: &[&str] =
    &["clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];
/// No file or folder on Windows may have one of these names, or `com` or `lpt` and a digit.
const DEVICES: &[&str] = &["aux", "con", "nul", "prn"];

/// The names that are taken in one scope.
#[derive(Clone, Default)]
pub struct Namespace {
    taken: HashSet<String>,
    /// Whether the names are also those of files, in which case may not count.
    names_files: bool,
}

impl Namespace {
    pub fn of_variables() -> Self {
        Namespace::default().with(KEYWORDS)
    }

    /// For methods, and for the components of records.
    pub fn of_methods() -> Self {
        Namespace::of_variables().with(METHODS_OF_OBJECT)
    }

    /// For classes, and for packages.
    pub fn of_files() -> Self {
        let ports: Vec<String> = (0..10).flat_map(|digit| [format!("com{digit}"), format!("lpt{digit}")]).collect();
        Namespace { taken: HashSet::new(), names_files: true }.with(DEVICES).with(ports)
    }

    pub fn with(mut self, reserved: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for name in reserved {
            self.taken.insert(self.key(name.as_ref()));
        }
        self
    }

    pub fn claim(&mut self, wish: impl Into<String>) -> String {
        let mut name = wish.into();
        while !self.taken.insert(self.key(&name)) {
            name.push('_');
        }
        name
    }

    pub fn contains(&self, name: &str) -> bool {
        self.taken.contains(&self.key(name))
    }

    fn key(&self, name: &str) -> String {
        if self.names_files { name.to_ascii_lowercase() } else { name.to_owned() }
    }
}

/// One segment of a package's name, for a name or a version.
pub fn package_segment(name: &str) -> String {
    let segment = name.to_ascii_lowercase().replace(['-', '.', '+'], "_");
    Namespace::of_files().with(KEYWORDS).claim(segment)
}

/// A top-level class or interface.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    pub package: String,
    pub name: String,
}

impl Class {
    /// Such as `java/util/List`.
    pub fn internal_name(&self) -> String {
        self.to_string().replace('.', "/")
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.package, self.name)
    }
}
