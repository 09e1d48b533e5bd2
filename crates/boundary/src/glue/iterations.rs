//! Iterators, streams and iterables, which cross lazily. The runtime turns each into functions and back, and those
//! cross as any functional interface does.

use cortado_abi::{self as abi, BoxNames, MethodName, java_iteration, js_iteration};
use cortado_ir::api::Form;
use cortado_ir::{ClassId, Kind};
use cortado_universe::{Error, Universe};

use super::Glue;
use crate::exports::Direction;
use crate::generics::Generic;

#[derive(Clone, Copy)]
pub struct Iteration {
    /// Turns a value into functions.
    open: MethodName,
    /// Makes a value of functions.
    make: MethodName,
    /// The elements' type, if that is primitive.
    kind: Option<Kind>,
}

const ITERATIONS: [Iteration; 6] = [
    Iteration { open: java_iteration::OPENER_OF, make: js_iteration::ITERABLE, kind: None },
    Iteration { open: java_iteration::OF_ITERATOR, make: js_iteration::ITERATOR, kind: None },
    Iteration { open: java_iteration::OF_STREAM, make: js_iteration::STREAM, kind: None },
    Iteration { open: java_iteration::OF_STREAM, make: js_iteration::INT_STREAM, kind: Some(Kind::Int) },
    Iteration { open: java_iteration::OF_STREAM, make: js_iteration::LONG_STREAM, kind: Some(Kind::Long) },
    Iteration { open: java_iteration::OF_STREAM, make: js_iteration::DOUBLE_STREAM, kind: Some(Kind::Double) },
];

impl Iteration {
    pub fn of(universe: &Universe<'_>, class: ClassId) -> Option<Iteration> {
        let result = format!("){}", universe.descriptor_of(class));
        ITERATIONS.into_iter().find(|iteration| iteration.make.descriptor.ends_with(&result))
    }
}

impl Glue<'_, '_> {
    /// Exports `get#TYPE(value)`, which gives an object that is all the functions, or else `new#TYPE(functions...)`.
    pub(super) fn cross_lazily(
        &mut self,
        ty: &Generic,
        index: usize,
        iteration: Iteration,
        direction: Direction,
    ) -> Result<Form, Error> {
        match direction {
            Direction::In => self.export_known(&format!("new#{index}"), iteration.make)?,
            Direction::Out => self.export_known(&format!("get#{index}"), iteration.open)?,
        }
        let boxed = iteration.kind.map(|kind| self.universe.class(BoxNames::of(kind).class)).transpose()?;
        let item = boxed.map_or(ty.argument(0), Generic::from);
        let element = self.slot(&item, direction)?;
        let current = self.universe.class(abi::current::CLASS)?;
        if &*self.universe.program[ty.class].name == abi::iterable::CLASS {
            let iterator = Generic::applied(self.universe.class(abi::iterator::CLASS)?, item);
            let opener = self.cross(Generic::applied(current, iterator).copying(), direction)?;
            return Ok(Form::Iterable { element, opener });
        }
        let current = self.cross(Generic::applied(current, item).copying(), direction)?;
        Ok(Form::Iterator { element, stepper: self.cross_named(abi::stepper::CLASS, direction)?, current })
    }
}
