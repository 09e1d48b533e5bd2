//! Decides what each Java type is in JavaScript, and which conversions the module needs for it.

use cortado_ir::api::{Callable, Crossing, Form, Slot};
use cortado_ir::{ClassId, Kind, Shape};

use super::generics::Generic;
use super::members::Described;
use crate::error::Error;
use crate::names::STRING;
use crate::synthesize::box_name;
use crate::world::{DOM_STRING, World};

pub const HELD: &str = "cortado/js/JsValue";

/// The boxes that JavaScript's booleans, numbers and bigints get where the type leaves a choice. The first that fits.
const NATURAL_BOXES: [Kind; 4] = [Kind::Boolean, Kind::Int, Kind::Double, Kind::Long];
/// Functional interfaces that mention each other are followed by recursion, so their number is limited.
const MAX_TYPES: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// From JavaScript to Java.
    In,
    Out,
}

impl Way {
    fn reversed(self) -> Way {
        if self == Way::In { Way::Out } else { Way::In }
    }
}

impl World<'_> {
    /// Describes a function whose arguments go `way`, and makes sure that they and its result can cross.
    pub(super) fn callable(&mut self, symbol: &str, described: &Described, way: Way) -> Result<Callable, Error> {
        let mut slot = |ty: &Generic, name: Option<String>, way| {
            let is_nullable = self.program[ty.class].kind() == Some(Kind::Reference);
            Ok::<_, Error>(Slot { name, ty: self.cross(ty.clone(), way)?, is_nullable })
        };
        let params = described.params.iter().zip(&described.names).map(|(ty, name)| slot(ty, name.clone(), way));
        let params = params.collect::<Result<_, _>>()?;
        let result = slot(&described.result, None, way.reversed())?;
        Ok(Callable { symbol: symbol.to_owned(), params, result, is_async: false })
    }

    /// Makes sure that values of a type can cross `way`, and gives its index.
    pub(super) fn cross(&mut self, mut ty: Generic, way: Way) -> Result<usize, Error> {
        let function = self.function_of(&ty)?;
        if function.is_none() {
            ty.arguments.clear();
        }
        let class = ty.class;
        let entry = self.boundary.types.entry(ty);
        let index = entry.index();
        let ways = entry.or_default();
        if ways.contains(&way) {
            return Ok(index);
        }
        ways.push(way);
        if index == self.boundary.api.types.len() {
            let (name, form) = (self.source_name(class), Form::Object(Box::default()));
            if index == MAX_TYPES {
                let problem = format!("more than {MAX_TYPES} types cross to JavaScript; export less");
                return Err(Error::Class { origin: name, problem });
            }
            self.boundary.api.types.push(Crossing { name, form, supertypes: Vec::new() });
        }
        match self.value_form(class, index, way)? {
            Some(form) => self.boundary.api.types[index].form = form,
            None => self.cross_as_handle(class, index, way, function)?,
        }
        Ok(index)
    }

    pub(super) fn cross_named(&mut self, name: &str, way: Way) -> Result<usize, Error> {
        let class = self.class(name)?;
        self.cross(class.into(), way)
    }

    /// The form of a type that JavaScript has values of its own for.
    fn value_form(&mut self, class: ClassId, index: usize, way: Way) -> Result<Option<Form>, Error> {
        let form = match (self.program[class].shape, &*self.program[class].name) {
            (Shape::Primitive(kind), _) => kind.map_or(Form::Void, Form::Primitive),
            (Shape::Array { component, kind: Kind::Reference }, _) => Form::Array(self.cross(component.into(), way)?),
            (Shape::Array { kind, .. }, _) => Form::TypedArray(kind),
            (_, STRING | DOM_STRING) => Form::String(self.cross(ClassId::array_of(Kind::Char).into(), way)?),
            (_, HELD) => Form::Held,
            _ => match self.unboxed(class) {
                Some(kind) => Form::Boxed(kind),
                None => return Ok(None),
            },
        };
        self.export_conversions(class, index, &form, way)?;
        Ok(Some(form))
    }

    fn cross_as_handle(
        &mut self,
        class: ClassId,
        index: usize,
        way: Way,
        function: Option<Described>,
    ) -> Result<(), Error> {
        self.export_test(class, index)?;
        let boxes = if way == Way::In { &NATURAL_BOXES[..] } else { &Kind::PRIMITIVES };
        let mut values = Vec::new();
        for name in boxes.iter().map(|&kind| box_name(kind)).chain([STRING, HELD].map(String::from)) {
            let value = self.class(&name)?;
            if self.program.is_subtype(value, class) {
                values.push(self.cross(value.into(), way)?);
                if way == Way::Out {
                    self.export_test(value, values[values.len() - 1])?;
                }
            }
        }
        let function = match (function, way) {
            (Some(function), Way::In) => Some(self.implement_by_callback(class, index, &function)?),
            (Some(function), Way::Out) => Some(self.export_call(&format!("call#{index}"), class, &function)?),
            (None, _) => None,
        };
        if let Form::Object(handle) = &mut self.boundary.api.types[index].form {
            match way {
                Way::In => (handle.takes, handle.callback) = (values, function),
                Way::Out => (handle.gives, handle.call) = (values, function),
            }
        }
        Ok(())
    }

    fn source_name(&self, class: ClassId) -> String {
        let class = &self.program[class];
        class.component().map_or_else(|| class.java_name(), |component| self.source_name(component) + "[]")
    }
}
