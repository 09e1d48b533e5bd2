//! Arithmetic, comparisons and conversions, lane by lane.

use cortado_ir::{Binary, Condition, Constant, Half, Inst, Lanes, Op, Type, Unary, Value, Vector};

use super::{Form, Vectorizer};
use crate::counted::Linear;

impl Vectorizer<'_> {
    pub(super) fn operation(&mut self, inst: &Inst) -> Option<Form> {
        match (inst.op, &inst.args[..]) {
            (Op::Unary(unary), &[operand]) => self.unary(unary, operand, inst.ty).map(Form::Each),
            (Op::Binary(binary), &[left, right]) if self.partial(left).or(self.partial(right)).is_some() => {
                self.accumulate(binary, left, right)
            }
            (Op::Binary(binary), &[left, right]) => self.binary(binary, left, right).map(Form::Each),
            (Op::Compare(condition), &[left, right]) => self.compare(condition, left, right),
            (Op::Select, &[if_true, if_false, condition]) => self.select(if_true, if_false, condition),
            _ => None,
        }
    }

    /// The vector with the values that `value` has in the current iterations.
    pub(super) fn vector(&mut self, value: Value) -> Option<Value> {
        let lanes = self.lanes(self.ty(value))?;
        let vector = match (self.prologue.linear(value), self.forms.get(&value)) {
            (_, Some(&Form::Each(vector))) => return Some(vector),
            (Some(Linear { first, stride: 0 }), _) => return Some(self.splat(first, lanes)),
            (Some(linear), _) if lanes == Lanes::I32 => {
                let (stride, first) = (self.prologue.function.int(linear.stride), self.first_lane(linear));
                let factors = [self.before(Vector::Indices, &[]), self.splat(stride, lanes)];
                let offsets = self.before(Vector::Binary(Binary::Mul, lanes), &factors);
                let firsts = self.apply(Vector::Splat(lanes), &[first]);
                let vector = self.apply(Vector::Binary(Binary::Add, lanes), &[firsts, offsets]);
                self.forms.insert(value, Form::Each(vector));
                vector
            }
            (_, Some(&Form::Mask(mask, compared))) if compared.size() == lanes.size() => {
                let distance = self.prologue.function.int(31);
                self.apply(Vector::Binary(Binary::ShrUnsigned, lanes), &[mask, distance])
            }
            _ => return None,
        };
        Some(vector)
    }

    /// The value of a linear int in the first of the current iterations.
    pub(super) fn first_lane(&mut self, linear: Linear) -> Value {
        let stride = self.prologue.function.int(linear.stride);
        let distance = self.emit(Op::Binary(Binary::Mul), &[self.done, stride], Type::Int);
        self.emit(Op::Binary(Binary::Add), &[distance, linear.first], Type::Int)
    }

    pub(super) fn splat(&mut self, invariant: Value, lanes: Lanes) -> Value {
        let known = self.splats.get(&invariant).copied();
        let splat = known.unwrap_or_else(|| self.before(Vector::Splat(lanes), &[invariant]));
        *self.splats.entry(invariant).or_insert(splat)
    }

    /// Appends an operation to the prologue.
    fn before(&mut self, vector: Vector, args: &[Value]) -> Value {
        self.prologue.emit(Op::Vector(vector), args, vector.result())
    }

    /// Whether the lanes have all the bits of their values.
    pub(super) fn is_exact(&self) -> bool {
        self.ints == Lanes::I32
    }

    fn unary(&mut self, unary: Unary, operand: Value, ty: Type) -> Option<Value> {
        use Lanes::*;
        let (from, to, vector) = (self.lanes(self.ty(operand))?, self.lanes(ty)?, self.vector(operand)?);
        Some(match (unary, from, to) {
            (Unary::ToByte, I8, _) | (Unary::ToShort, I8 | I16, _) => vector,
            (Unary::ToByte | Unary::ToShort, ..) => {
                let kept = if unary == Unary::ToByte { 1 } else { 2 };
                let distance = self.prologue.function.int(8 * (from.size() as i32 - kept));
                let raised = self.apply(Vector::Binary(Binary::Shl, from), &[vector, distance]);
                self.apply(Vector::Binary(Binary::Shr, from), &[raised, distance])
            }
            _ if !self.is_exact() => return None,
            (Unary::Reinterpret, ..) => vector,
            (Unary::Convert, I32, I64) => self.apply(Vector::SignExtend(I32, Half::Low), &[vector]),
            (Unary::Convert, I32 | F32 | F64, I32 | F32 | F64) => self.apply(Vector::Convert(from, to), &[vector]),
            (Unary::Negate | Unary::Abs | Unary::Sqrt | Unary::Floor | Unary::Ceil | Unary::Nearest, F32 | F64, _) => {
                self.apply(Vector::Unary(unary, from), &[vector])
            }
            _ => return None,
        })
    }

    fn binary(&mut self, binary: Binary, left: Value, right: Value) -> Option<Value> {
        use Binary::*;
        use Lanes::*;
        let lanes = self.lanes(self.ty(left))?;
        let right = match (binary, lanes) {
            // Wasm cannot multiply bytes, and most processors multiply longs faster one by one.
            (Add | Sub | And | Or | Xor, _) | (Mul, I16 | I32) | (Mul | Div | Min | Max, F32 | F64) => {
                self.vector(right)?
            }
            (Shl, I8 | I16) => {
                let distance = self.prologue.function.as_constant(right).and_then(Constant::int)?;
                (0..8 * lanes.size() as i32).contains(&distance).then_some(right)?
            }
            (Shl | Shr | ShrUnsigned, I32) => self.prologue.invariant(right)?,
            (Shl | Shr | ShrUnsigned, I64) => {
                let distance = self.prologue.invariant(right)?;
                self.prologue.emit(Op::Unary(Unary::Convert), &[distance], Type::Int)
            }
            _ => return None,
        };
        let left = self.vector(left)?;
        Some(self.apply(Vector::Binary(binary, lanes), &[left, right]))
    }

    fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Option<Form> {
        let lanes = self.lanes(self.ty(left)).filter(|_| self.is_exact())?;
        let operands = [self.vector(left)?, self.vector(right)?];
        Some(Form::Mask(self.apply(Vector::Compare(condition, lanes), &operands), lanes))
    }

    pub(super) fn select(&mut self, if_true: Value, if_false: Value, condition: Value) -> Option<Form> {
        if let Some(binary) = self.extremum(if_true, if_false, condition) {
            if self.partial(if_true).or(self.partial(if_false)).is_some() {
                return self.accumulate(binary, if_true, if_false);
            }
            let operands = [self.vector(if_true)?, self.vector(if_false)?];
            return Some(Form::Each(self.apply(Vector::Binary(binary, Lanes::I32), &operands)));
        }
        let mask = self.mask(condition, self.lanes(self.ty(if_true))?)?;
        if let Some((if_true, if_false)) = self.partial(if_true).zip(self.partial(if_false)) {
            return self.blend_partials(if_true, if_false, mask);
        }
        let operands = [self.vector(if_true)?, self.vector(if_false)?, mask];
        Some(Form::Each(self.apply(Vector::Blend, &operands)))
    }

    /// `Min` or `Max`, if that is what a choice between two ints computes.
    fn extremum(&self, if_true: Value, if_false: Value, condition: Value) -> Option<Binary> {
        let test = &self.prologue.function[condition];
        let condition = match test.op {
            _ if self.ty(if_true) != Type::Int || !self.is_exact() => return None,
            Op::Compare(condition) if test.args[..] == [if_true, if_false] => condition,
            Op::Compare(condition) if test.args[..] == [if_false, if_true] => condition.swapped(),
            _ => return None,
        };
        match condition {
            Condition::Lt | Condition::Le => Some(Binary::Min),
            Condition::Gt | Condition::Ge => Some(Binary::Max),
            Condition::Eq | Condition::Ne => None,
        }
    }

    /// A condition as a mask for these lanes.
    fn mask(&mut self, condition: Value, lanes: Lanes) -> Option<Value> {
        let zero = self.prologue.function.int(0);
        let form = self.forms.get(&condition).copied().filter(|form| matches!(form, Form::Mask(..)));
        match form.or_else(|| self.compare(Condition::Ne, condition, zero))? {
            Form::Mask(mask, compared) if compared.size() == lanes.size() => Some(mask),
            Form::Mask(mask, compared) if compared.size() < lanes.size() => {
                Some(self.apply(Vector::SignExtend(Lanes::I32, Half::Low), &[mask]))
            }
            _ => None,
        }
    }
}
