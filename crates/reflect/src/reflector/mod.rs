//! The operations that add reflection metadata to the build-time heap.

mod accessors;
mod annotations;
mod class_attributes;
mod homes;
mod listing;
mod members;
mod packing;
mod provided;
mod proxies;
mod stubs;
mod var_handles;

use cortado_abi::{self as abi, FieldName};
use cortado_image::{Image, Write, objects};
use cortado_ir::{ClassId, Constant, ObjectId};
use cortado_universe::{Error, Universe};

use crate::reflection::{Asker, Reflection};

/// Borrows what those operations change.
pub struct Reflector<'r, 'a> {
    pub universe: &'r mut Universe<'a>,
    pub image: &'r mut Image,
    pub reflection: &'r mut Reflection,
}

impl Reflector<'_, '_> {
    /// Tells the runtime that a lookup of one of the class's serialization methods gives the true answer.
    pub fn mark_serial_hooks_listed(&mut self, class: ClassId) -> Result<(), Error> {
        self.update_mirror(class, abi::class::HAS_SERIAL_HOOKS_LISTED, true.into())
    }

    /// Sets the classes that `Class.forName` searches at run time.
    pub fn set_findable(&mut self, classes: &[ClassId]) -> Result<(), Error> {
        let array = self.image.class_array(self.universe, classes)?;
        self.set_static(abi::classes::LINKED, array)
    }

    /// Whether what this asker lists and grants goes into the member table.
    fn packs_for(&self, asker: Asker) -> bool {
        asker == Asker::Policy && self.reflection.packing.is_on
    }

    /// The first object with the same contents. The program must neither change it nor see its identity.
    fn share(&mut self, value: Constant) -> Constant {
        let Some(id) = value.object() else { return value };
        let object = &self.universe.program.heap[id];
        let contents = (object.class, object.fields[..].into(), object.data[..].into());
        Constant::Object(*self.reflection.shared.entry(contents).or_insert(id))
    }

    fn set_static(&mut self, field: FieldName, value: Constant) -> Result<(), Error> {
        let field = self.universe.known_field(field)?;
        self.image.set_static(self.universe, field, value);
        self.reflection.changes += 1;
        Ok(())
    }

    fn update_mirror(&mut self, class: ClassId, field: FieldName, value: Constant) -> Result<(), Error> {
        let mirror = self.image.mirror(self.universe, class)?;
        self.update(mirror, field, value)
    }

    /// Changes an object that the analysis may have seen already.
    fn update(&mut self, object: ObjectId, field: FieldName, value: Constant) -> Result<(), Error> {
        let field = objects::set_named(self.universe, object, field, value)?;
        self.image.log(Write::Field(object, field));
        self.reflection.changes += 1;
        Ok(())
    }
}
