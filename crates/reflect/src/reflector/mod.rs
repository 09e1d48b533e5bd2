//! The operations that add reflection metadata to the build-time heap.

mod accessors;
mod annotations;
mod class_attributes;
mod listing;
mod members;
mod provided;
mod proxies;
mod stubs;
mod var_handles;

use cortado_abi::FieldName;
use cortado_image::{Image, Write, objects};
use cortado_ir::{ClassId, Constant, ObjectId};
use cortado_universe::{Error, Universe};

use crate::reflection::Reflection;

/// Borrows what those operations change.
pub struct Reflector<'r, 'a> {
    pub universe: &'r mut Universe<'a>,
    pub image: &'r mut Image,
    pub reflection: &'r mut Reflection,
}

impl Reflector<'_, '_> {
    pub fn update_mirror(&mut self, class: ClassId, field: FieldName, value: Constant) -> Result<(), Error> {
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
