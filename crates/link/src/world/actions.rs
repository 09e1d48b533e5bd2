//! Build-time objects that stand for a piece of code. Each has a class of its own, so the analysis links that code only
//! if the program can get hold of the object.

use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_ir::{ClassId, ObjectId, Op, Role, Type, Value};

use super::{Source, World};
use crate::emitter::Emitter;
use crate::error::Fallible;
use crate::names::{PLAIN_CONSTRUCTOR, Signature};

impl<'a> World<'a> {
    /// For an enum, an action that calls `values`.
    pub(super) fn enum_values(&mut self, class: ClassId) -> Fallible<Option<ObjectId>> {
        if !self.classes[class].flags.contains(ClassFlags::ENUM) {
            return Ok(None);
        }
        let descriptor = format!("()[{}", self.descriptor_of(class));
        let Some(values) =
            self.declared_method(class, ("values", &descriptor))?.filter(|&values| self.is_static(values))
        else {
            return Ok(None);
        };
        self.class_action(class, move |emitter| emitter.call_static(values, &[])).map(Some)
    }

    /// An action that makes an instance with the constructor that has no parameters, if there is one.
    pub fn factory(&mut self, class: ClassId) -> Fallible<Option<ObjectId>> {
        let Some(constructor) = self.declared_method(class, PLAIN_CONSTRUCTOR)?.filter(|_| self.is_concrete(class))
        else {
            return Ok(None);
        };
        let action = self.class_action(class, move |emitter| {
            emitter.initialize(class);
            let object = emitter.emit(Op::New(class), &[], Type::OBJECT);
            emitter.call_direct(constructor, &[object]);
            object
        });
        action.map(Some)
    }

    /// An action that initialises the class, if that runs any code.
    pub fn initializer_action(&mut self, class: ClassId) -> Fallible<Option<ObjectId>> {
        let write = move |emitter: &mut Emitter<'_, '_>| {
            emitter.initialize(class);
            emitter.null()
        };
        self.classes[class].has_initializers.then(|| self.class_action(class, write)).transpose()
    }

    /// A `ClassAction` whose `run` gives what `write` computes.
    pub fn class_action(
        &mut self,
        class: ClassId,
        write: impl Fn(&mut Emitter<'_, '_>) -> Value + 'static,
    ) -> Fallible<ObjectId> {
        self.singleton(class, "cortado/runtime/ClassAction", ("run", "()Ljava/lang/Object;"), move |emitter| {
            let result = write(emitter);
            emitter.ret(result);
            Ok(())
        })
    }

    /// The one instance of a new subclass of `base`, which overrides one method.
    pub fn singleton(
        &mut self,
        host: ClassId,
        base: &str,
        signature: Signature<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Fallible<ObjectId> {
        let base = self.class(base)?;
        let class = self.define_hidden(host, "Action", base, Vec::new());
        // Programs never see these objects, so they need no class objects of their own.
        self.program.classes[class].mirror = Some(self.mirror(base)?);
        let method = self.define_method(class, signature, MethodFlags::PUBLIC, Source::synthetic(recipe))?;
        self.program.methods[method].role = Role::Cold;
        Ok(self.allocate(class))
    }
}
