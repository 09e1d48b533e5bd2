//! Objects that stand for a piece of code. Each has a class of its own, so the analysis links that code only if the
//! program can reach the object.

use cortado_abi::{self as abi, MethodName, NO_ARG_CONSTRUCTOR};
use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_image::objects;
use cortado_ir::{ClassId, ObjectId, Role};
use cortado_universe::{Fallible, Source};

use super::Reflector;
use crate::reflection::Stub;

impl Reflector<'_, '_> {
    /// For an enum, a `ClassAction` that calls `values`.
    pub(super) fn enum_values(&mut self, class: ClassId) -> Fallible<Option<ObjectId>> {
        if !self.universe.classes[class].flags.contains(ClassFlags::ENUM) {
            return Ok(None);
        }
        let descriptor = format!("()[{}", self.universe.descriptor_of(class));
        let values = self
            .universe
            .declared_method(class, ("values", &descriptor))?
            .filter(|&values| self.universe.is_static(values));
        values.map(|values| self.class_action(class, Stub::Call(values))).transpose()
    }

    /// A `ClassAction` that makes an instance with the no-argument constructor, if there is one.
    pub fn factory(&mut self, class: ClassId) -> Fallible<Option<ObjectId>> {
        let constructor =
            self.universe.declared_method(class, NO_ARG_CONSTRUCTOR)?.filter(|_| self.universe.is_concrete(class));
        constructor.map(|constructor| self.class_action(class, Stub::New(class, Some(constructor)))).transpose()
    }

    /// A `ClassAction` that initialises the class, if that runs any code.
    pub fn initializer_action(&mut self, class: ClassId) -> Fallible<Option<ObjectId>> {
        self.universe.classes[class]
            .has_initializers
            .then(|| self.class_action(class, Stub::Initialize(class)))
            .transpose()
    }

    /// A `ClassAction` that makes an instance without a constructor.
    pub fn allocator_action(&mut self, class: ClassId) -> Fallible<ObjectId> {
        self.class_action(class, Stub::New(class, None))
    }

    pub(super) fn class_action(&mut self, class: ClassId, stub: Stub) -> Fallible<ObjectId> {
        self.stub_object(class, abi::class_action::RUN, stub)
    }

    /// The one instance of a new class, named after `host`, that overrides an abstract method with `stub`.
    pub(super) fn stub_object(&mut self, host: ClassId, overridden: MethodName, stub: Stub) -> Fallible<ObjectId> {
        let base = self.universe.class(overridden.class)?;
        let class = self.universe.define_hidden(host, "Action", base, Vec::new());
        // Programs never see these objects, so they need no class objects of their own.
        self.universe.program.classes[class].mirror = Some(self.image.mirror(self.universe, base)?);
        let source = Source::Stub(self.reflection.stubs.push(stub));
        let method = self.universe.define_method(class, overridden.signature(), MethodFlags::PUBLIC, source)?;
        self.universe.program.methods[method].role = Role::Cold;
        Ok(objects::allocate(self.universe, class))
    }
}
