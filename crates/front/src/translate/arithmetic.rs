//! Arithmetic and comparisons.

use cortado_abi as abi;
use cortado_classfile::{BinaryOp, NanOrder};
use cortado_ir::{Binary, Condition, Kind, Op, Type, Unary, Value};
use cortado_universe::Fallible;

use super::Translator;

/// The operands of `lcmp`, `fcmpl` and the like.
#[derive(Clone, Copy)]
pub struct Order {
    left: Value,
    right: Value,
    nan: Option<NanOrder>,
}

pub fn condition(condition: cortado_classfile::Condition) -> Condition {
    use cortado_classfile::Condition as Bytecode;
    match condition {
        Bytecode::Eq => Condition::Eq,
        Bytecode::Ne => Condition::Ne,
        Bytecode::Lt => Condition::Lt,
        Bytecode::Ge => Condition::Ge,
        Bytecode::Gt => Condition::Gt,
        Bytecode::Le => Condition::Le,
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type) -> Fallible<()> {
        let binary = match op {
            BinaryOp::Add => Binary::Add,
            BinaryOp::Sub => Binary::Sub,
            BinaryOp::Mul => Binary::Mul,
            BinaryOp::Div => Binary::Div,
            BinaryOp::Rem => Binary::Rem,
            BinaryOp::Shl => Binary::Shl,
            BinaryOp::Shr => Binary::Shr,
            BinaryOp::Ushr => Binary::ShrUnsigned,
            BinaryOp::And => Binary::And,
            BinaryOp::Or => Binary::Or,
            BinaryOp::Xor => Binary::Xor,
        };
        let is_shift = matches!(binary, Binary::Shl | Binary::Shr | Binary::ShrUnsigned);
        let mut right = self.pop(if is_shift { Type::Int } else { ty })?;
        let left = self.pop(ty)?;
        if is_shift && ty == Type::Long {
            right = self.emitter.convert(right, Kind::Long);
        }
        if binary.divides() && !ty.is_floating() {
            self.guard()?;
            self.emitter.effect(Op::ZeroCheck, &[right]);
        }
        let result = if binary == Binary::Rem && ty.is_floating() {
            let remainder = if ty == Type::Float { abi::remainders::OF_FLOATS } else { abi::remainders::OF_DOUBLES };
            self.emitter.call_known(remainder, &[left, right])?
        } else {
            self.emitter.binary(binary, left, right)
        };
        self.stack.push(result);
        Ok(())
    }

    pub(super) fn negate(&mut self, ty: Type) -> Fallible<()> {
        let (value, zero) = (self.pop(ty)?, self.emitter.function.zero(ty));
        let emitter = &mut self.emitter;
        self.stack.push(if ty.is_floating() {
            emitter.unary(Unary::Negate, value)
        } else {
            emitter.binary(Binary::Sub, zero, value)
        });
        Ok(())
    }

    /// Pushes -1, 0 or 1. Nearly always a branch follows, compares the operands itself, and leaves this dead.
    pub(super) fn order(&mut self, ty: Type, nan: Option<NanOrder>) -> Fallible<()> {
        let operands = self.pop_all(&[ty, ty])?;
        let order = Order { left: operands[0], right: operands[1], nan };
        let [above, below] = [Condition::Gt, Condition::Lt].map(|condition| {
            let (test, holds) = self.compare_order(condition, order);
            let one = self.emitter.int(1);
            if holds { test } else { self.emitter.binary(Binary::Xor, test, one) }
        });
        let result = self.emitter.binary(Binary::Sub, above, below);
        self.orders.insert(result, order);
        self.stack.push(result);
        Ok(())
    }

    /// Compares `value` with zero. Returns an IR comparison, and the truth value that it has when `condition` holds.
    pub(super) fn compare_with_zero(&mut self, condition: Condition, value: Value) -> (Value, bool) {
        let zero = self.emitter.int(0);
        self.compare_order(
            condition,
            self.orders.get(&value).copied().unwrap_or(Order { left: value, right: zero, nan: None }),
        )
    }

    fn compare_order(&mut self, condition: Condition, Order { left, right, nan }: Order) -> (Value, bool) {
        // The IR's orderings are false for NaN, so where NaN must pass, the opposite ordering must fail.
        let passes_nan = matches!(
            (nan, condition),
            (Some(NanOrder::Less), Condition::Lt | Condition::Le)
                | (Some(NanOrder::Greater), Condition::Gt | Condition::Ge)
        );
        let tested = condition.negated(Type::Int).filter(|_| passes_nan).unwrap_or(condition);
        (self.emitter.compare(tested, left, right), !passes_nan)
    }
}
