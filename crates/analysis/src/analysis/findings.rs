//! What the analysis has found so far, for those who decide what else to link.

use cortado_ir::{ClassId, Constant, FieldId, MethodId, ObjectId};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Analysis;
use crate::fact::Fact;
use crate::supplier::Supplier;

/// The string literals that are part of the program, in the order in which they were found.
#[derive(Default)]
pub struct Literals {
    pub all: IndexSet<ObjectId, FxBuildHasher>,
    /// The literals that the class path or the command line has, and not only the JDK.
    pub of_application: IndexSet<ObjectId, FxBuildHasher>,
    /// The names that the application looks up as constants, or that flags, metadata and recordings ask for.
    pub requested: IndexSet<ObjectId, FxBuildHasher>,
    /// Those names, and the literals of the JDK alone.
    pub requested_or_of_jdk: IndexSet<ObjectId, FxBuildHasher>,
}

impl<'a, S: Supplier<'a>> Analysis<S> {
    pub fn is_reached(&self, method: MethodId) -> bool {
        self.methods[method].is_some()
    }

    /// The reachable methods, in the order in which they were found.
    pub fn reached(&self) -> &[MethodId] {
        &self.reached
    }

    pub fn is_instantiated(&self, class: ClassId) -> bool {
        self.heap.classes[class].is_instantiated
    }

    pub fn has_instantiated_subtype(&self, class: ClassId) -> bool {
        !self.heap.classes[class].instances.is_empty()
    }

    /// Whether a build-time object is part of the program.
    pub fn is_included(&self, object: ObjectId) -> bool {
        self.heap.is_included[object]
    }

    /// The build-time instances of exactly this class that are part of the program.
    pub fn objects_of(&self, class: ClassId) -> &[ObjectId] {
        &self.heap.classes[class].objects
    }

    /// Whether code may store to the field in an object that exists already.
    pub fn is_updated(&self, field: FieldId) -> bool {
        self.heap.fields[field].updates != Fact::Never
    }

    pub fn literals(&self) -> &Literals {
        &self.literals
    }

    /// Makes a build-time object part of the program. Returns whether it was not before.
    pub fn add_object(&mut self, object: ObjectId) -> bool {
        let is_new = !self.is_included(object);
        self.include(Fact::Constant(Constant::Object(object)));
        is_new
    }

    /// Counts a string among the literals, whether or not the program holds it.
    pub fn add_literal(&mut self, string: ObjectId) {
        self.literals.all.insert(string);
        let image = self.supplier.image();
        let (is_applications, is_requested) = (image.is_application_literal(string), image.is_lookup_name(string));
        self.literals.of_application.extend(is_applications.then_some(string));
        self.literals.requested.extend(is_requested.then_some(string));
        self.literals.requested_or_of_jdk.extend((is_requested || !is_applications).then_some(string));
    }
}
