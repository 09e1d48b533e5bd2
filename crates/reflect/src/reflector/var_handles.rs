//! Makes `VarHandle` objects. Each variable has one handle, of a class of its own.

use cortado_abi as abi;
use cortado_classfile::FieldType;
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, Kind, ObjectId};
use cortado_universe::{Fallible, optional};

use super::Reflector;
use crate::reflection::Variable;

impl Reflector<'_, '_> {
    pub fn handle(&mut self, variable: Variable) -> Fallible<ObjectId> {
        if let Some(&handle) = self.reflection.handles.get(&variable) {
            return Ok(handle);
        }
        let base = self.universe.class(abi::variable_handle::CLASS)?;
        let host = if let Variable::Field { field, .. } = variable { self.universe.program[field].class } else { base };
        let class = self.universe.define_hidden(host, "Handle", base, Vec::new());
        self.reflection.variables.insert(class, variable);
        let handle = objects::allocate(self.universe, class);
        let (coordinates, value) = self.variable_types(variable)?;
        let (coordinates, value) =
            (self.image.class_array(self.universe, &coordinates)?, self.image.mirror(self.universe, value)?);
        objects::set_named(self.universe, handle, abi::variable_handle::COORDINATES, coordinates)?;
        objects::set_named(self.universe, handle, abi::variable_handle::TYPE, Constant::Object(value))?;
        let is_read_only = variable.is_read_only(self.universe);
        objects::set_named(self.universe, handle, abi::variable_handle::IS_READ_ONLY, is_read_only.into())?;
        self.reflection.handles.insert(variable, handle);
        Ok(handle)
    }

    /// The types of a variable's coordinates, and of its value.
    pub fn variable_types(&mut self, variable: Variable) -> Fallible<(Vec<ClassId>, ClassId)> {
        let index = ClassId::of(Kind::Int);
        Ok(match variable {
            Variable::Field { field, holder, .. } => {
                let descriptor = self.universe.fields[field].descriptor.clone();
                let value = optional(self.universe.type_of(FieldType::parse(&descriptor)?))?.unwrap_or(ClassId::OBJECT);
                (Vec::from_iter(self.universe.program[field].slot.map(|_| holder)), value)
            }
            Variable::Element(array) => {
                (vec![array, index], self.universe.program[array].component().unwrap_or(ClassId::OBJECT))
            }
            Variable::View { container, kind, .. } => (vec![container, index], ClassId::of(kind)),
        })
    }
}
