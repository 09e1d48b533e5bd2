//! Where the verifier learns about classes other than the one that it checks.

use cortado_classfile::ClassFile;
use cortado_classpath::ClassPath;
use elsa::sync::FrozenMap;

/// A source of class files. Only their flags, supertypes and members' signatures are read; no code is run.
pub trait Hierarchy {
    /// The class with an internal name such as `java/lang/String`, or `None` if it is missing.
    fn class(&self, name: &str) -> Option<&ClassFile<'_>>;
}

/// A few classes that are already parsed. The search is linear.
impl Hierarchy for Vec<ClassFile<'_>> {
    fn class(&self, name: &str) -> Option<&ClassFile<'_>> {
        self.iter().find(|class| class.name == name)
    }
}

/// Classes by name.
impl<S: std::hash::BuildHasher> Hierarchy for std::collections::HashMap<String, ClassFile<'_>, S> {
    fn class(&self, name: &str) -> Option<&ClassFile<'_>> {
        self.get(name)
    }
}

/// One hierarchy, and then another.
impl<A: Hierarchy, B: Hierarchy> Hierarchy for (A, B) {
    fn class(&self, name: &str) -> Option<&ClassFile<'_>> {
        self.0.class(name).or_else(|| self.1.class(name))
    }
}

impl<H: Hierarchy + ?Sized> Hierarchy for &H {
    fn class(&self, name: &str) -> Option<&ClassFile<'_>> {
        H::class(self, name)
    }
}

/// The classes of a [`ClassPath`], each parsed once. Threads can share it.
///
/// A file that cannot be read, or that holds a class of another name, counts as missing: a JVM could not load it.
pub struct ClassPathHierarchy<'a> {
    class_path: &'a ClassPath,
    parsed: FrozenMap<String, Box<Option<ClassFile<'a>>>>,
}

impl<'a> ClassPathHierarchy<'a> {
    /// Reads nothing until a class is asked for.
    pub fn new(class_path: &'a ClassPath) -> Self {
        Self { class_path, parsed: FrozenMap::new() }
    }

    fn parse(&self, name: &str) -> Option<ClassFile<'a>> {
        let found = self.class_path.find_class(name).ok()??;
        ClassFile::parse(found.bytes).ok().filter(|class| class.name == name)
    }
}

impl Hierarchy for ClassPathHierarchy<'_> {
    fn class(&self, name: &str) -> Option<&ClassFile<'_>> {
        let known = self.parsed.get(name);
        known.unwrap_or_else(|| self.parsed.insert(name.to_owned(), Box::new(self.parse(name)))).as_ref()
    }
}
