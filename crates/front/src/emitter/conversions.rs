//! Converts a value from one type to another, as lambdas and handles do with their arguments and results.

use cortado_abi::{self as abi, BoxNames};
use cortado_ir::{ClassId, Exit, Kind, Op, Value};
use cortado_universe::Fallible;

use super::Emitter;

impl Emitter<'_, '_> {
    /// Converts by widening, boxing, unboxing or casting. Void becomes zero, and nothing is done for a void target.
    pub fn adapt(&mut self, value: Value, from: ClassId, to: ClassId) -> Fallible<Value> {
        let program = &self.universe.program;
        Ok(match (program[from].kind(), program[to].kind()) {
            _ if program.is_subtype(from, to) => value,
            (_, None) => value,
            (None, Some(kind)) => self.function.zero(kind.ty()),
            (Some(Kind::Reference), Some(Kind::Reference)) => self.cast(value, to)?,
            (Some(Kind::Reference), Some(kind)) => self.unbox(value, from, kind)?,
            (Some(kind), Some(Kind::Reference)) => {
                let names = BoxNames::of(kind);
                let boxed = self.call_known(names.value_of, &[value])?;
                let class = self.universe.class(names.class)?;
                self.adapt(boxed, class, to)?
            }
            (Some(_), Some(kind)) => self.convert(value, kind),
        })
    }

    fn unbox(&mut self, value: Value, from: ClassId, to: Kind) -> Fallible<Value> {
        let (unbox, kind) = match self.universe.unboxed(from) {
            Some(kind) => (BoxNames::of(kind).unbox, kind),
            None => (BoxNames::of(to).unbox_any, to),
        };
        let class = self.universe.class(unbox.class)?;
        let boxed = self.adapt(value, from, class)?;
        let unboxed = self.call_known(unbox, &[boxed])?;
        Ok(if kind == to { unboxed } else { self.convert(unboxed, to) })
    }

    /// Returns `value`, of type `from`, as the type `to`.
    pub fn return_as(&mut self, value: Value, from: ClassId, to: ClassId) -> Fallible<()> {
        let value = self.adapt(value, from, to)?;
        self.exit(Exit::ret((to != ClassId::VOID).then_some(value)));
        Ok(())
    }

    /// Turns an `Object` that should be of type `ty`, or of its box, into a value of that type.
    pub fn unbox_exactly(&mut self, value: Value, ty: ClassId) -> Fallible<Value> {
        let expected = match self.universe.program[ty].kind() {
            None => return Ok(value),
            Some(Kind::Reference) => ty,
            Some(kind) => self.universe.class(BoxNames::of(kind).class)?,
        };
        let value = self.cast(value, expected)?;
        self.adapt(value, expected, ty)
    }

    /// Converts as `asType` does.
    pub fn convert_implicitly(&mut self, value: Value, from: ClassId, to: ClassId) -> Fallible<Value> {
        let kinds = (self.universe.program[from].kind(), self.universe.program[to].kind());
        if kinds.0 != Some(Kind::Reference)
            || matches!(kinds.1, None | Some(Kind::Reference))
            || self.universe.unboxed(from).is_some()
        {
            return self.adapt(value, from, to);
        }
        let args = [value, self.mirror(to)?];
        let boxed = self.call_known(abi::converted_handle::IMPLICITLY, &args)?;
        self.unbox_exactly(boxed, to)
    }

    /// A new `Object[]` of these values, which have these types.
    pub fn boxed_array(&mut self, values: &[Value], types: &[ClassId]) -> Fallible<Value> {
        let length = self.int(values.len() as i32);
        let array = self.new_array(ClassId::array_of(Kind::Reference), length)?;
        let elements = self.elements(Kind::Reference, array);
        for (index, (&value, &ty)) in (0..).zip(values.iter().zip(types)) {
            let args = [elements, self.int(index), self.adapt(value, ty, ClassId::OBJECT)?];
            self.effect(Op::SetElement(Kind::Reference), &args);
        }
        Ok(array)
    }
}
