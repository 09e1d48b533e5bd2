//! Derives facts from instructions and branches, and uses them to decide comparisons.

use cortado_ir::{Condition, Op, Reference, Type, Value};

use super::Simplifier;
use super::range::Range;
use crate::identity::are_distinct_objects;

impl Simplifier<'_> {
    pub(super) fn type_of(&self, value: Value) -> Type {
        let own = self.function[value].ty;
        if !own.is_reference() {
            return own;
        }
        self.known.ty(self.function.uncast(value)).map_or(own, |known| self.program.meet(own, known))
    }

    fn narrow(&mut self, value: Value, ty: Type) {
        let ty = self.program.meet(self.type_of(value), ty);
        self.known.narrow(self.function.uncast(value), ty);
    }

    /// `Some(true)` if an int is known to be non-zero, and `Some(false)` if it is known to be zero.
    pub(super) fn truth(&self, value: Value) -> Option<bool> {
        let (range, inst) = (self.range(value), &self.function[value]);
        match inst.op {
            _ if range.low > 0 || range.high < 0 => Some(true),
            _ if range.low == range.high => Some(false),
            Op::Compare(condition) => self.comparison(condition, inst.args[0], inst.args[1]),
            _ => None,
        }
    }

    /// Records the facts that hold after an instruction has completed without throwing.
    pub(super) fn learn(&mut self, value: Value) {
        let inst = &self.function[value];
        match (inst.op, &inst.args[..]) {
            (Op::NullCheck, &[checked]) => self.narrow(checked, Type::NON_NULL),
            (Op::Cast(_) | Op::Narrow, &[checked, ..]) => self.narrow(checked, inst.ty),
            (Op::SizeCheck, &[length]) => self.known.bound(length, Range::NATURAL),
            (Op::BoundsCheck, &[index, length]) => {
                self.known.bound(index, Range::NATURAL);
                self.assume_comparison(Condition::Lt, index, length, true);
            }
            _ if inst.ty == Type::Int => self.known.bound(value, self.defined_range(value)),
            _ => {}
        }
    }

    /// Records that a branch's `condition` is non-zero (`is_true`) or zero.
    pub(super) fn assume(&mut self, condition: Value, is_true: bool) {
        let range = self.range(condition);
        self.known.bound(condition, if is_true { range.without(0) } else { Range::point(0) });
        let inst = &self.function[condition];
        match (inst.op, &inst.args[..]) {
            (Op::Compare(test), &[left, right]) => self.assume_comparison(test, left, right, is_true),
            (Op::InstanceOf(class), &[object]) if is_true => {
                self.narrow(object, Type::Ref(Reference::subtype_of(class).non_null()))
            }
            _ => {}
        }
    }

    fn assume_comparison(&mut self, condition: Condition, left: Value, right: Value, holds: bool) {
        let ty = self.function[left].ty;
        self.known.relate(condition, self.function.uncast(left), self.function.uncast(right), ty, holds);
        let Some(condition) = (if holds { Some(condition) } else { condition.negated(ty) }) else { return };
        match (ty, condition) {
            (Type::Int, _) => {
                let (left_range, right_range) = (self.range(left), self.range(right));
                self.known.bound(left, left_range.satisfying(condition, right_range));
                self.known.bound(right, right_range.satisfying(condition.swapped(), left_range));
            }
            (Type::Ref(_), Condition::Ne) if self.function[right].ty == Type::Null => self.narrow(left, Type::NON_NULL),
            _ => {}
        }
    }

    /// The outcome of a comparison, if it is known.
    pub(super) fn comparison(&self, condition: Condition, left: Value, right: Value) -> Option<bool> {
        let ty = self.function[left].ty;
        let (bare_left, bare_right) = (self.function.uncast(left), self.function.uncast(right));
        if bare_left == bare_right && !ty.is_floating() {
            return Some(matches!(condition, Condition::Eq | Condition::Le | Condition::Ge));
        }
        let by_values = match ty {
            Type::Int => self.range(left).compare(condition, self.range(right)),
            _ if ty.is_reference() && self.are_distinct(left, right) => Some(condition == Condition::Ne),
            _ => None,
        };
        by_values.or_else(|| self.known.relation(condition, bare_left, bare_right, ty))
    }

    fn are_distinct(&self, left: Value, right: Value) -> bool {
        match (self.type_of(left), self.type_of(right)) {
            (Type::Null, other) | (other, Type::Null) => other.is_non_null(),
            (Type::Ref(a), Type::Ref(b)) if !(a.nullable && b.nullable) && a.exact && b.exact && a.class != b.class => {
                true
            }
            _ => are_distinct_objects(self.function, left, right),
        }
    }
}
