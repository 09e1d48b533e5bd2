//! Decides what each Java type is in JavaScript, and which conversions the module needs for it.

use cortado_abi::{self as abi, BoxNames};
use cortado_ir::api::{Callable, Crossing, Form, Slot};
use cortado_ir::{ClassId, Kind, Shape};
use cortado_universe::{DOM_STRING, Error};

use super::Glue;
use super::futures::is_promised;
use super::implementations::{Implementation, is_implementable};
use crate::exports::Direction;
use crate::generics::Generic;
use crate::members::{Described, function_of};

/// The boxes that JavaScript's booleans, numbers and bigints get where the type leaves a choice. The first that fits.
const NATURAL_BOXES: [Kind; 4] = [Kind::Boolean, Kind::Int, Kind::Double, Kind::Long];
/// Functional interfaces that mention each other are followed by recursion, so their number is limited.
const MAX_TYPES: usize = 10_000;

impl Glue<'_, '_> {
    /// Describes a function whose arguments cross in `direction`, and makes sure that they and its result can cross.
    pub(super) fn callable(
        &mut self,
        symbol: &str,
        described: &Described,
        direction: Direction,
    ) -> Result<Callable, Error> {
        let mut slot = |ty: &Generic, name: Option<String>, direction| {
            let is_nullable = self.universe.program[ty.class].kind() == Some(Kind::Reference);
            Ok::<_, Error>(Slot { name, ty: self.cross(ty.clone(), direction)?, is_nullable })
        };
        let params = described.params.iter().zip(&described.names).map(|(ty, name)| slot(ty, name.clone(), direction));
        let params = params.collect::<Result<_, _>>()?;
        let result = slot(&described.result, None, direction.reversed())?;
        Ok(Callable { symbol: symbol.to_owned(), params, result, is_async: false })
    }

    /// Makes sure that values of a type can cross in `direction`, and returns its index.
    pub(super) fn cross(&mut self, mut ty: Generic, direction: Direction) -> Result<usize, Error> {
        let function = function_of(self.universe, &ty)?;
        let is_promised = is_promised(self.universe, &ty);
        let is_implemented = direction == Direction::In && is_implementable(self.universe, ty.class);
        if function.is_none() && !is_promised && !is_implemented {
            ty = ty.class.into();
        }
        let class = ty.class;
        let entry = self.exports.types.entry(ty.clone());
        let index = entry.index();
        let directions = entry.or_default();
        if directions.contains(&direction) {
            return Ok(index);
        }
        directions.push(direction);
        if index == self.exports.api.types.len() {
            let (name, form) = (self.source_name(class), Form::Object(Box::default()));
            if index == MAX_TYPES {
                let problem = format!("more than {MAX_TYPES} types cross to JavaScript; export less");
                return Err(Error::Class { origin: name, problem });
            }
            self.exports.api.types.push(Crossing { name, form, supertypes: Vec::new() });
        }
        if is_promised {
            return self.cross_as_promise(&ty, index, direction).map(|()| index);
        }
        match self.value_form(class, index, direction)? {
            Some(form) => self.exports.api.types[index].form = form,
            None => self.cross_as_handle(&ty, index, direction, function)?,
        }
        Ok(index)
    }

    pub(super) fn cross_named(&mut self, name: &str, direction: Direction) -> Result<usize, Error> {
        let class = self.universe.class(name)?;
        self.cross(class.into(), direction)
    }

    /// The form of a type that JavaScript has values of its own for.
    fn value_form(&mut self, class: ClassId, index: usize, direction: Direction) -> Result<Option<Form>, Error> {
        let form = match (self.universe.program[class].shape, &*self.universe.program[class].name) {
            (Shape::Primitive(kind), _) => kind.map_or(Form::Void, Form::Primitive),
            (Shape::Array { component, kind: Kind::Reference }, _) => {
                Form::Array(self.cross(component.into(), direction)?)
            }
            (Shape::Array { kind, .. }, _) => Form::TypedArray(kind),
            (_, abi::string::CLASS | DOM_STRING) => {
                Form::String(self.cross(ClassId::array_of(Kind::Char).into(), direction)?)
            }
            _ if self.universe.is_view(class) => Form::Held,
            _ => match self.universe.unboxed(class) {
                Some(kind) => Form::Boxed(kind),
                None => return Ok(None),
            },
        };
        self.export_conversions(class, index, &form, direction)?;
        Ok(Some(form))
    }

    fn cross_as_handle(
        &mut self,
        ty: &Generic,
        index: usize,
        direction: Direction,
        function: Option<Described>,
    ) -> Result<(), Error> {
        let class = ty.class;
        self.export_test(class, index)?;
        let boxes = if direction == Direction::In { &NATURAL_BOXES[..] } else { &Kind::PRIMITIVES };
        let mut values = Vec::new();
        for name in boxes.iter().map(|&kind| BoxNames::of(kind).class).chain([abi::string::CLASS, abi::js_value::CLASS])
        {
            let value = self.universe.class(name)?;
            if self.universe.program.is_subtype(value, class) {
                values.push(self.cross(value.into(), direction)?);
                if direction == Direction::Out {
                    self.export_test(value, values[values.len() - 1])?;
                }
            }
        }
        let (mut implementation, mut call) = (Implementation::default(), None);
        match (function, direction) {
            (function, Direction::In) => implementation = self.implement(ty, index, function.as_ref())?,
            (Some(function), _) => call = Some(self.export_callback(&format!("call#{index}"), class, &function)?),
            (None, _) => {}
        }
        let Implementation { callback, methods } = implementation;
        if let Form::Object(handle) = &mut self.exports.api.types[index].form {
            match direction {
                Direction::In => (handle.takes, handle.callback, handle.methods) = (values, callback, methods),
                Direction::Out => (handle.gives, handle.call) = (values, call),
            }
        }
        Ok(())
    }

    fn source_name(&self, class: ClassId) -> String {
        let class = &self.universe.program[class];
        class.component().map_or_else(|| class.java_name(), |component| self.source_name(component) + "[]")
    }
}
