//! Algebraic identities of integers. Floating-point operations are only constant-folded.

use cortado_ir::{Binary, Condition, Constant, Kind, Op, Type, Unary, Value};
use smallvec::SmallVec;

use super::range::Range;
use super::{Outcome, Simplifier};

impl Simplifier<'_> {
    pub(super) fn arithmetic(&mut self, value: Value) -> Outcome {
        let inst = &self.function[value];
        let constants: Option<SmallVec<[Constant; 3]>> =
            inst.args.iter().map(|&arg| self.function.as_constant(arg)).collect();
        if let Some(result) = constants.and_then(|constants| inst.op.evaluate(&constants, inst.ty)) {
            return Outcome::Constant(result);
        }
        match (inst.op, &inst.args[..]) {
            (Op::Unary(unary), &[operand]) => self.unary(value, unary, operand),
            (Op::Binary(binary), &[left, right]) if !inst.ty.is_floating() => self.binary(value, binary, left, right),
            (Op::Compare(condition), &[left, right]) => self.compare(value, condition, left, right),
            (Op::Select, &[if_true, if_false, condition]) => self.select(value, if_true, if_false, condition),
            _ => Outcome::Keep,
        }
    }

    fn integer(&self, value: Value) -> Option<i64> {
        self.function.as_constant(value)?.integer()
    }

    fn integer_like(&mut self, model: Value, integer: i64) -> Value {
        let constant =
            if self.function[model].ty == Type::Int { Constant::Int(integer as i32) } else { Constant::Long(integer) };
        self.function.constant(constant, &self.program.heap)
    }

    fn unary(&mut self, value: Value, unary: Unary, operand: Value) -> Outcome {
        let inner = &self.function[operand];
        let undoes = inner.op == Op::Unary(unary) && self.function[inner.args[0]].ty == self.function[value].ty;
        match unary {
            Unary::ToByte if self.range(operand).is_within(Range::of_kind(Kind::Byte)) => Outcome::Replace(operand),
            Unary::ToShort if self.range(operand).is_within(Range::of_kind(Kind::Short)) => Outcome::Replace(operand),
            Unary::Reinterpret if undoes => Outcome::Replace(inner.args[0]),
            Unary::Convert if undoes && (inner.ty, self.function[value].ty) == (Type::Long, Type::Int) => {
                Outcome::Replace(inner.args[0])
            }
            _ => Outcome::Keep,
        }
    }

    fn binary(&mut self, value: Value, binary: Binary, left: Value, right: Value) -> Outcome {
        use Binary::*;
        let is_int = self.function[value].ty == Type::Int;
        let (range, inner) = (self.range(left), &self.function[left]);
        let (binary, integer) = match (binary, self.integer(right)) {
            _ if binary.is_commutative() && self.is_constant(left) => {
                return self.change(value, Op::Binary(binary), &[right, left]);
            }
            (Div | Rem, _) if is_int && range.low >= 0 && self.range(right).low >= 0 => {
                return self.change(
                    value,
                    Op::Binary(if binary == Div { DivUnsigned } else { RemUnsigned }),
                    &[left, right],
                );
            }
            (And | Or, None) if left == right => return Outcome::Replace(left),
            (Sub | Xor, None) if left == right => return Outcome::Constant(self.function[value].ty.zero()),
            (Sub, None) if inner.op == Op::Binary(Add) && inner.args[0] == right => {
                return Outcome::Replace(inner.args[1]);
            }
            (_, None) => return Outcome::Keep,
            (Add | Sub | Or | Xor | Shl | Shr | ShrUnsigned | RotateLeft, Some(0))
            | (Mul | Div | DivUnsigned, Some(1))
            | (And, Some(-1)) => {
                return Outcome::Replace(left);
            }
            (Mul | And, Some(0)) | (Or, Some(-1)) => return Outcome::Replace(right),
            (And, Some(mask))
                if is_int && is_power_of_two(mask + 1) && range.low >= 0 && i64::from(range.high) <= mask =>
            {
                return Outcome::Replace(left);
            }
            (Sub, Some(subtrahend)) => (Add, subtrahend.wrapping_neg()),
            (Mul, Some(factor)) if is_power_of_two(factor) => (Shl, factor.trailing_zeros().into()),
            (DivUnsigned, Some(divisor)) if is_power_of_two(divisor) => (ShrUnsigned, divisor.trailing_zeros().into()),
            (RemUnsigned, Some(divisor)) if is_power_of_two(divisor) => (And, divisor - 1),
            (Add | And | Or | Xor, Some(outer)) if inner.op == Op::Binary(binary) => {
                let Some(first) = self.integer(inner.args[1]) else { return Outcome::Keep };
                let base = inner.args[0];
                let both = binary.evaluate(Constant::Long(first), Constant::Long(outer));
                let both = self.integer_like(value, both.and_then(Constant::integer).unwrap_or_default());
                return self.change(value, Op::Binary(binary), &[base, both]);
            }
            _ => return Outcome::Keep,
        };
        let right = self.integer_like(value, integer);
        self.change(value, Op::Binary(binary), &[left, right])
    }

    fn compare(&mut self, value: Value, condition: Condition, left: Value, right: Value) -> Outcome {
        let outcome = match (condition, self.function[left].ty) {
            (Condition::Lt | Condition::Ge, Type::Int) => {
                self.is_below(left, right).map(|is_below| is_below == (condition == Condition::Lt))
            }
            _ => self.comparison(condition, left, right),
        };
        if let Some(holds) = outcome {
            return Outcome::Constant(holds.into());
        }
        if self.is_constant(left) && !self.is_constant(right) {
            return self.change(value, Op::Compare(condition.swapped()), &[right, left]);
        }
        let (inner, against) = (&self.function[left], self.function.as_constant(right).and_then(Constant::int));
        // Comparing a boolean with 0 or 1 gives that boolean or its negation.
        let repeats = match (condition, against) {
            _ if !self.range(left).is_within(Range { low: 0, high: 1 }) => return Outcome::Keep,
            (Condition::Ne, Some(0)) | (Condition::Eq, Some(1)) => true,
            (Condition::Eq, Some(0)) | (Condition::Ne, Some(1)) => false,
            _ => return Outcome::Keep,
        };
        match inner.op {
            _ if repeats => Outcome::Replace(left),
            Op::Compare(inner_condition) => match inner_condition.negated(self.function[inner.args[0]].ty) {
                Some(negated) => self.change(value, Op::Compare(negated), &inner.args.clone()),
                None => Outcome::Keep,
            },
            _ => Outcome::Keep,
        }
    }

    fn select(&mut self, value: Value, if_true: Value, if_false: Value, condition: Value) -> Outcome {
        let test = match (self.truth(condition), [if_true, if_false].map(|arm| self.function.as_constant(arm)?.int())) {
            _ if if_true == if_false => return Outcome::Replace(if_true),
            (Some(is_true), _) => return Outcome::Replace(if is_true { if_true } else { if_false }),
            (_, [Some(1), Some(0)]) => Condition::Ne,
            (_, [Some(0), Some(1)]) => Condition::Eq,
            _ => return Outcome::Keep,
        };
        let zero = self.function.int(0);
        self.change(value, Op::Compare(test), &[condition, zero])
    }
}

fn is_power_of_two(integer: i64) -> bool {
    integer > 0 && integer.count_ones() == 1
}
