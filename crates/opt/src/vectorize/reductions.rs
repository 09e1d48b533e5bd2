//! Reductions of integers. Each lane accumulates its share of the iterations, and the lanes are combined at the end.

use cortado_ir::{Binary, Condition, Op, Type, Value, Vector};

use super::{Form, Vectorizer};

/// A parameter of the loop, combined with values that do not depend on it. Nothing else may be computed from one.
#[derive(Clone, Copy)]
pub struct Partial {
    pub vector: Value,
    param: Value,
    /// An operation that is associative and commutative, or `None` before the first.
    combiner: Option<Binary>,
}

impl Vectorizer<'_> {
    /// Takes a parameter of the loop for a reduction, unless it is a counter.
    pub(super) fn carry(&mut self, param: Value) -> Option<()> {
        if self.prologue.linear(param).is_none() {
            let is_integer = self.is_exact() && matches!(self.ty(param), Type::Int | Type::Long);
            let vector = is_integer.then(|| self.prologue.function.add_param(self.block, Type::Vector))?;
            self.forms.insert(param, Form::Partial(Partial { vector, param, combiner: None }));
        }
        Some(())
    }

    pub(super) fn partial(&self, value: Value) -> Option<Partial> {
        match self.forms.get(&value) {
            Some(&Form::Partial(partial)) => Some(partial),
            _ => None,
        }
    }

    /// One of the operands is a [`Partial`].
    pub(super) fn accumulate(&mut self, binary: Binary, left: Value, right: Value) -> Option<Form> {
        use Binary::*;
        let (partial, other, combiner) = match (binary, self.partial(left)) {
            (Sub, partial) => (partial?, right, Add),
            (Add | And | Or | Xor | Min | Max, Some(partial)) => (partial, right, binary),
            (Add | And | Or | Xor | Min | Max, None) => (self.partial(right)?, left, binary),
            _ => return None,
        };
        if partial.combiner.is_some_and(|earlier| earlier != combiner) {
            return None;
        }
        let (lanes, other) = (self.lanes(self.ty(other))?, self.vector(other)?);
        let vector = self.apply(Vector::Binary(binary, lanes), &[partial.vector, other]);
        Some(Form::Partial(Partial { vector, combiner: Some(combiner), ..partial }))
    }

    pub(super) fn blend_partials(&mut self, if_true: Partial, if_false: Partial, mask: Value) -> Option<Form> {
        let combiner = if_true.combiner.or(if_false.combiner);
        let are_alike = if_true.param == if_false.param && combiner == if_false.combiner.or(if_true.combiner);
        let vector = are_alike.then(|| self.apply(Vector::Blend, &[if_true.vector, if_false.vector, mask]))?;
        Some(Form::Partial(Partial { vector, combiner, ..if_true }))
    }

    /// The reduction that `param` is, given the value that the loop passes back to it.
    pub(super) fn reduction(&self, param: Value, next: Value) -> Option<Partial> {
        self.partial(next).filter(|partial| partial.param == param)
    }

    /// The vector with which a reduction begins. The total includes `start`, which a sum or a parity must count once.
    pub(super) fn identity(&mut self, partial: Partial, start: Value) -> Option<Value> {
        let ty = self.ty(start);
        let counts_twice = matches!(partial.combiner?, Binary::Add | Binary::Xor);
        let each = if counts_twice { self.prologue.function.zero(ty) } else { start };
        Some(self.splat(each, self.lanes(ty)?))
    }

    /// Combines `start` and the lanes, after the loop.
    pub(super) fn total(&mut self, partial: Partial, start: Value) -> Option<Value> {
        let (ty, combiner) = (self.ty(start), partial.combiner?);
        let (lanes, prologue) = (self.lanes(ty)?, &mut self.prologue);
        Some((0..self.width as u32).fold(start, |total, index| {
            let lane = prologue.emit(Op::Vector(Vector::Extract(lanes, index)), &[partial.vector], ty);
            let condition = match combiner {
                Binary::Min => Condition::Lt,
                Binary::Max => Condition::Gt,
                _ => return prologue.binary(combiner, total, lane),
            };
            let wins = prologue.compare(condition, lane, total);
            prologue.emit(Op::Select, &[lane, total, wins], ty)
        }))
    }
}
