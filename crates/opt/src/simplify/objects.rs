//! Folds operations on objects, using the types of references and the build-time heap.

use std::ops::Range;

use cortado_ir::{ClassId, Condition, Constant, Kind, Op, Reference, Type, Value};

use super::{Outcome, Simplifier};
use crate::dispatch::only_target;
use crate::identity::boxed_value;

impl Simplifier<'_> {
    pub(super) fn object_operation(&mut self, value: Value) -> Outcome {
        let (program, inst) = (self.program, &self.function[value]);
        let Some(&subject) = inst.args.first() else {
            return match inst.op {
                Op::GetStatic(field) if !program[field].is_mutable => Outcome::Constant(program[field].value),
                _ => Outcome::Keep,
            };
        };
        let (ty, origin) = (self.type_of(subject), &self.function[self.function.uncast(subject)]);
        let object = self.function.as_constant(subject).and_then(Constant::object);
        let exact = ty.reference().filter(|reference| reference.exact).map(|reference| reference.class);
        let known = match inst.op {
            Op::NullCheck if ty == Type::Null => return Outcome::Fails,
            Op::NullCheck if ty.is_non_null() => return Outcome::Remove,
            Op::Narrow | Op::Cast(_) => return self.cast(value, subject, ty),
            Op::InstanceOf(class) => return self.instance_of(value, subject, ty, class),
            Op::CallVirtual(dispatch) => match only_target(program, dispatch, ty) {
                Some(only) => return self.change(value, Op::Call(only), &inst.args.clone()),
                None => None,
            },
            Op::ClassNumber => exact
                .and_then(|class| program[program.numbered_as(class)].number)
                .map(|number| Constant::Int(number as i32)),
            Op::GetClass if origin.op == Op::NewArray(Kind::Reference) => return Outcome::Replace(origin.args[1]),
            Op::GetClass => exact.and_then(|class| self.linked_mirror(class)),
            Op::GetField(field) if !program[field].is_mutable => {
                match boxed_value(program, self.function, subject, field) {
                    Some(number) => return Outcome::Replace(number),
                    None => object.and_then(|object| program.field_value(object, field)),
                }
            }
            Op::Length if matches!(origin.op, Op::Elements(_)) => return self.length(origin.args[0]),
            _ => None,
        };
        known.map_or(Outcome::Keep, Outcome::Constant)
    }

    /// The class object, if the analysis has made it part of the program.
    fn linked_mirror(&self, class: ClassId) -> Option<Constant> {
        let program = self.program;
        if program[class].is_reference_array() {
            return program[class].mirror.map(Constant::Object);
        }
        let mirror = program.heap[program.mirrors?].element(Kind::Reference, program[class].number? as usize);
        mirror.object().map(Constant::Object)
    }

    fn length(&self, array: Value) -> Outcome {
        let origin = &self.function[self.function.uncast(array)];
        match origin.op {
            Op::NewArray(_) => Outcome::Replace(origin.args[0]),
            Op::Const(Constant::Object(array)) => {
                let array = &self.program.heap[array];
                let length =
                    self.program[array.class].element_kind().map(|kind| Constant::Int(array.length(kind) as i32));
                length.map_or(Outcome::Keep, Outcome::Constant)
            }
            _ => Outcome::Keep,
        }
    }

    fn cast(&mut self, value: Value, subject: Value, ty: Type) -> Outcome {
        let Some(reference) = ty.reference() else { return Outcome::Replace(subject) };
        let inst = &self.function[value];
        let (op, narrowed) = (inst.op, self.program.meet(ty, inst.ty));
        match op {
            Op::Cast(class) if self.is_instance(reference, class) == Some(true) => {
                self.change(value, Op::Narrow, &[subject])
            }
            Op::Narrow if narrowed == self.function[subject].ty || self.is_constant(subject) => {
                Outcome::Replace(subject)
            }
            _ => {
                self.function.values[value].ty = narrowed;
                Outcome::Keep
            }
        }
    }

    fn instance_of(&mut self, value: Value, subject: Value, ty: Type, class: ClassId) -> Outcome {
        match ty.reference().map_or(Some(false), |reference| self.is_instance(reference, class)) {
            Some(true) => {
                let null = self.function.zero(Type::Null);
                self.change(value, Op::Compare(Condition::Ne), &[subject, null])
            }
            Some(false) => Outcome::Constant(false.into()),
            None => Outcome::Keep,
        }
    }

    /// `Some(true)` if all objects of this type are instances of `class`, and `Some(false)` if none is. In a closed
    /// world, the ranges of class numbers decide that.
    fn is_instance(&self, reference: Reference, class: ClassId) -> Option<bool> {
        let program = self.program;
        if reference.exact || program.is_subtype(reference.class, class) {
            return Some(program.is_subtype(reference.class, class));
        }
        let (own, tested) = (&program[program.numbered_as(reference.class)].numbers, &program[class].numbers);
        let next = |range: &Range<u32>| tested.get(tested.partition_point(|other| other.end <= range.start));
        let inside = |range| next(range).is_some_and(|outer| outer.start <= range.start && range.end <= outer.end);
        let meets = |range| next(range).is_some_and(|other| other.start < range.end);
        if own.iter().all(inside) { Some(true) } else { (!own.iter().any(meets)).then_some(false) }
    }
}
