//! Records the classes and members that events name.

use std::collections::BTreeSet;

use cortado_classfile::FieldType;
use cortado_classpath::Jdk;
use cortado_reach::is_in_api_package;

use super::classes::{Classes, parameter_names, type_name};
use super::event::{Origin, Site};
use crate::format::{Kind, Method, Recording, Type};

pub struct Reflection<'a> {
    classes: &'a Classes<'a>,
    recording: Recording,
    /// The names that were looked up in vain.
    failed: BTreeSet<String>,
    /// The classes that the run has loaded or run, whose literals show which of those names are code and not data.
    loaded: BTreeSet<String>,
}

impl<'a> Reflection<'a> {
    pub fn new(classes: &'a Classes<'a>) -> Self {
        Self { classes, recording: Recording::default(), failed: BTreeSet::new(), loaded: BTreeSet::new() }
    }

    /// `name` is in the form that `Class.forName` takes.
    pub fn find(&mut self, origin: Origin, name: &str) {
        let descriptor = name.replace('.', "/");
        let array = FieldType::parse(&descriptor).ok().filter(|parsed| parsed.dimensions > 0).map(type_name);
        let name = array.as_deref().unwrap_or(name);
        self.loaded.insert(name.to_owned());
        match (origin, self.classes.exists(element_name(name))) {
            (Origin::Setting, true) => self.recording.supplement.add(Kind::Factory, name),
            (Origin::Program, false) => _ = self.failed.insert(name.to_owned()),
            _ => self.add_type(origin, Type::Named(name.to_owned())),
        }
    }

    pub fn load(&mut self, origin: Origin, name: &str, site: &Site<'_>) {
        self.loaded.extend([name.to_owned(), site.class.to_owned()]);
        if self.classes.asks_loader(site, name) {
            self.find(origin, name);
        }
    }

    pub fn add_type(&mut self, origin: Origin, subject: Type) {
        if self.counts(origin, &subject) {
            self.recording.metadata.entry(subject);
        }
    }

    pub fn allocate(&mut self, origin: Origin, subject: Type) {
        if self.counts(origin, &subject) {
            self.recording.metadata.entry(subject).unsafe_allocated = true;
        }
    }

    pub fn serialize(&mut self, origin: Origin, subject: Type) {
        if self.counts(origin, &subject) {
            self.recording.metadata.entry(subject).serializable = true;
        }
    }

    /// A search that fails still needs the list of members.
    pub fn use_method(&mut self, origin: Origin, start: Type, name: &str, parameters: &str) {
        let holder_from = |start: &String| self.classes.method_holder(start, name, parameters).map(Type::Named);
        let holder = match &start {
            Type::Named(class) => holder_from(class),
            Type::Proxy { proxy } => proxy.iter().find_map(holder_from).filter(|_| name != "<init>"),
            Type::Lambda { lambda } => lambda.interfaces.iter().find_map(holder_from),
        };
        // A lambda's own methods are in no class file.
        let lambda = matches!(start, Type::Lambda { .. }).then(|| start.clone());
        self.add_type(origin, start);
        for holder in holder.into_iter().chain(lambda) {
            if self.counts(origin, &holder) {
                let method = Method { name: name.to_owned(), parameter_types: parameter_names(parameters) };
                self.recording.metadata.entry(holder).methods.insert(method);
            }
        }
    }

    pub fn use_field(&mut self, origin: Origin, start: Type, name: &str) {
        let holder = match &start {
            Type::Named(class) => self.classes.field_holder(class, name).map(Type::Named),
            Type::Lambda { .. } => Some(start.clone()),
            Type::Proxy { .. } => None,
        };
        self.add_type(origin, start);
        if let Some(holder) = holder.filter(|holder| self.counts(origin, holder)) {
            self.recording.metadata.entry(holder).add_field(name);
        }
    }

    /// A name that was not found may be the program's data. It is kept only if it is a literal of the program, or if it
    /// lies in one of the JDK's packages in which a module cannot tell an absent class from one that was not linked.
    pub fn finish(mut self, jdk: &Jdk) -> Recording {
        let failed: Vec<&String> = self.failed.iter().filter(|name| is_binary_name(name)).collect();
        if failed.is_empty() {
            return self.recording;
        }
        let literals: BTreeSet<String> = self.loaded.iter().flat_map(|class| self.classes.literals(class)).collect();
        let entries = jdk.entries();
        let packages: BTreeSet<&str> =
            entries.iter().filter_map(|it| Some(it.class_name()?.rsplit_once('/')?.0)).collect();
        for name in failed {
            let package = name.rsplit_once('.').map_or(String::new(), |(package, _)| package.replace('.', "/"));
            if literals.contains(name) || packages.contains(&*package) && may_be_unlisted(name) {
                self.recording.metadata.entry(Type::Named(name.clone()));
                self.recording.supplement.add(Kind::Absent, name);
            }
        }
        self.recording
    }

    /// Whether a module can have the type, and makes this lookup of it too.
    fn counts(&self, origin: Origin, subject: &Type) -> bool {
        let names: Vec<&str> = match subject {
            Type::Named(name) => vec![element_name(name)],
            Type::Proxy { proxy } => proxy.iter().map(String::as_str).collect(),
            Type::Lambda { lambda } => {
                lambda.interfaces.iter().chain([&lambda.declaring_class]).map(String::as_str).collect()
            }
        };
        names.iter().all(|name| self.classes.exists(name))
            && match origin {
                Origin::Program => true,
                Origin::Base => !names.iter().all(|name| self.classes.is_jdk(name)),
                Origin::Setting => false,
            }
    }
}

fn element_name(name: &str) -> &str {
    name.trim_end_matches("[]")
}

fn is_binary_name(name: &str) -> bool {
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    name.split('.').all(|part| !part.is_empty() && part.chars().all(is_letter))
}

/// A module keeps the names of the classes in the platform's API, except for anonymous ones.
fn may_be_unlisted(name: &str) -> bool {
    let is_anonymous = name.split('$').skip(1).any(|part| part.starts_with(|first: char| first.is_ascii_digit()));
    is_anonymous || !is_in_api_package(&name.replace('.', "/"))
}
