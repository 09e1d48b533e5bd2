//! The Java packages of a world, and the names of their classes.

use std::collections::BTreeMap;

use super::names::{Class, Namespace, package_segment};

/// The first segments of the other packages that generated code names.
const FOREIGN_ROOTS: [&str; 2] = ["java", "cortado"];
/// The variables of the methods that convert values. Each would hide a package of its name (JLS 6.4.2).
const CODEC_VARIABLES: [&str; 7] = ["address", "call", "elements", "i", "length", "payload", "value"];

#[derive(Default)]
pub struct Packages {
    classes: BTreeMap<String, Namespace>,
}

impl Packages {
    /// Adds a package whose name is made of WIT's names.
    pub fn add(&mut self, path: &[String]) -> String {
        let mut segments: Vec<String> = path.iter().map(|name| package_segment(name)).collect();
        segments[0] = Namespace::default().with(FOREIGN_ROOTS).with(CODEC_VARIABLES).claim(&segments[0]);
        let name = Namespace::default().with(self.classes.keys()).claim(segments.join("."));
        self.classes.insert(name.clone(), Namespace::of_files());
        name
    }

    pub fn add_class(&mut self, package: &str, wish: String) -> Class {
        let name = self.classes.get_mut(package).expect("it was added").claim(wish);
        Class { package: package.to_owned(), name }
    }

    pub fn has_class(&self, package: &str, name: &str) -> bool {
        self.classes[package].contains(name)
    }

    /// The first segments of all packages that generated code may name.
    pub fn roots(&self) -> impl Iterator<Item = &str> {
        self.classes.keys().filter_map(|name| name.split('.').next()).chain(FOREIGN_ROOTS)
    }
}
