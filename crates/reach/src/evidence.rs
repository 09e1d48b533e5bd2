//! What the linker has seen of the program so far. It only ever grows.

use std::rc::Rc;

use cortado_abi::{Demands, MemberKind};
use cortado_ir::{ClassId, MethodId, ObjectId};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::configuration::{Entry, Subject};
use crate::reason::{Site, TextSource};

#[derive(Default)]
pub struct Evidence {
    pub demands: Demands,
    /// The classes whose class objects the program holds.
    pub held: Vec<HeldClass>,
    /// What `--reflect` and reachability metadata ask for, once its condition holds.
    pub entries: Vec<Entry>,
    /// The constant member names that the program looks up in classes that are not constants.
    pub sought: Vec<(MemberKind, String)>,
    /// Each array that a method fills with several interface literals.
    pub interface_lists: IndexMap<Vec<ClassId>, MethodId, FxBuildHasher>,
    /// The interface literals that a method adds to a list of computed interfaces.
    pub added_interfaces: IndexMap<Vec<ClassId>, MethodId, FxBuildHasher>,
    /// The internal names of the classes that the user's own class files refer to.
    pub used_by_user: FxHashSet<String>,
    /// Whether the program has an instance of one of the [`XML_FACTORIES`](crate::XML_FACTORIES).
    pub has_xml_factory: bool,
    /// The user's system properties, and the class path's string literals and linked resources, in the order found.
    texts: Vec<(TextSource, Box<[u8]>)>,
    strings: FxHashMap<Rc<str>, ObjectId>,
    class_literals: IndexMap<ClassId, Vec<ClassLiteral>, FxBuildHasher>,
}

#[derive(Clone, Copy)]
pub struct HeldClass {
    pub class: ClassId,
    pub is_instantiated: bool,
    /// Whether the program initialises the class without any reflection.
    pub is_initialized: bool,
}

/// One use of a class literal outside `java.base`.
pub struct ClassLiteral {
    pub site: Site,
    pub is_in_user_code: bool,
    /// Whether the class object is passed on, and not only compared or queried.
    pub escapes: bool,
    /// The constants of the same method.
    pub neighbours: Rc<FxHashSet<ObjectId>>,
}

impl Evidence {
    /// Adds a string literal of the class path. The JDK's own strings are no evidence.
    pub fn add_string(&mut self, object: ObjectId, text: &str) {
        let text: Rc<str> = text.into();
        self.texts.push((TextSource::String(object, text.clone()), text.as_bytes().into()));
        self.strings.insert(text, object);
    }

    /// Adds a linked resource of the class path, whose bytes are the array `contents`.
    pub fn add_resource(&mut self, contents: ObjectId, path: &str, bytes: &[u8]) {
        self.texts.push((TextSource::Resource(contents, path.into()), bytes.into()));
    }

    /// Adds a system property that the user has set, whose value may name a class to load.
    pub fn add_property(&mut self, key: &str, value: &str) {
        self.texts.push((TextSource::Property(key.into(), value.into()), value.as_bytes().into()));
    }

    pub fn add_class_literal(&mut self, class: ClassId, literal: ClassLiteral) {
        self.class_literals.entry(class).or_default().push(literal);
    }

    /// Whether `--reflect` names any class.
    pub fn has_open_entries(&self) -> bool {
        self.entries.iter().any(|entry| matches!(entry.subject, Subject::Open(_)))
    }

    pub(crate) fn texts(&self) -> &[(TextSource, Box<[u8]>)] {
        &self.texts
    }

    /// The string literal with this text.
    pub(crate) fn string(&self, text: &str) -> Option<ObjectId> {
        self.strings.get(text).copied()
    }

    pub(crate) fn class_literals(&self, class: ClassId) -> &[ClassLiteral] {
        self.class_literals.get(&class).map_or(&[], Vec::as_slice)
    }

    /// The place of the first literal for this class.
    pub(crate) fn literal_site(&self, class: ClassId) -> Option<Site> {
        self.class_literals(class).first().map(|literal| literal.site)
    }

    /// Each class that has a literal, with the place of the first.
    pub(crate) fn literal_sites(&self) -> impl Iterator<Item = (ClassId, Site)> {
        self.class_literals.iter().map(|(&class, literals)| (class, literals[0].site))
    }

    pub(crate) fn has_literal(&self, class: ClassId) -> bool {
        self.class_literals.contains_key(&class)
    }
}
