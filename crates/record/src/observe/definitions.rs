//! The classes that a program has defined, and the compiled types that they inherit from.

use std::collections::{BTreeSet, HashMap};

use cortado_classfile::ClassFile;

use crate::format::Type;

/// By internal name. Several loaders may each have a class of one name.
pub struct Definitions<'d>(HashMap<&'d str, Vec<&'d ClassFile<'d>>>);

impl<'d> Definitions<'d> {
    pub fn new(files: &'d [ClassFile<'d>]) -> Self {
        let mut by_name: HashMap<&str, Vec<&ClassFile<'_>>> = HashMap::new();
        files.iter().for_each(|file| by_name.entry(&file.name).or_default().push(file));
        Self(by_name)
    }

    pub fn files(&self) -> impl Iterator<Item = &'d ClassFile<'d>> {
        self.0.values().flatten().copied()
    }

    pub fn named(&self, name: &str) -> &[&'d ClassFile<'d>] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The defined classes of this name with their defined supertypes, and the names of their other direct supertypes.
    pub fn ancestry(&self, name: &str) -> (Vec<&'d ClassFile<'d>>, Vec<&'d str>) {
        let mut defined = self.named(name).to_vec();
        let (mut compiled, mut seen, mut next) = (Vec::new(), BTreeSet::new(), 0);
        while let Some(&file) = defined.get(next) {
            next += 1;
            for above in supertypes(file).filter(|&above| seen.insert(above)) {
                match self.named(above) {
                    [] => compiled.push(above),
                    files => defined.extend(files),
                }
            }
        }
        (defined, compiled)
    }

    /// The compiled types in which a search goes on, if it starts in a defined class that lacks the member.
    pub fn compiled_above(&self, start: &Type, declares: impl Fn(&ClassFile<'_>) -> bool) -> Vec<Type> {
        let Type::Named(name) = start else { return Vec::new() };
        // The name of a hidden class ends in a slash and an address.
        let name = name.split('/').next().unwrap_or(name).replace('.', "/");
        let is_inherited = !self.named(&name).iter().all(|file| declares(file));
        let compiled = if is_inherited { self.ancestry(&name).1 } else { Vec::new() };
        compiled.into_iter().map(|above| Type::Named(above.replace('/', "."))).collect()
    }
}

pub fn supertypes<'f>(file: &'f ClassFile<'_>) -> impl Iterator<Item = &'f str> {
    file.super_name.iter().chain(&file.interfaces).map(|name| &**name)
}
