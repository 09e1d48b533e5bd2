//! A builder that appends instructions to a function.

use crate::{
    Binary, Block, Condition, Constant, Exit, Function, Kind, MethodId, Op, Position, Type, Unary, Value, Values,
};

/// A function under construction, and the place where the next instruction goes.
pub struct Builder {
    pub function: Function,
    pub block: Block,
    pub position: Position,
}

impl Builder {
    pub fn new(method: MethodId, params: &[Type]) -> Self {
        Builder { function: Function::new(method, params), block: Block::ENTRY, position: Position::START }
    }

    pub fn params(&self) -> Values {
        self.function.params().into()
    }

    pub fn ty(&self, value: Value) -> Type {
        self.function[value].ty
    }

    pub fn emit(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.function.append(self.block, op, args, ty, self.position)
    }

    pub fn effect(&mut self, op: Op, args: &[Value]) {
        self.emit(op, args, Type::Void);
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.function.int(value)
    }

    pub fn null(&mut self) -> Value {
        self.function.typed_constant(Constant::Null, Type::Null)
    }

    pub fn unary(&mut self, unary: Unary, operand: Value) -> Value {
        self.emit(Op::Unary(unary), &[operand], self.ty(operand))
    }

    pub fn binary(&mut self, binary: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(binary), &[left, right], self.ty(left))
    }

    pub fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
        self.emit(Op::Compare(condition), &[left, right], Type::Int)
    }

    /// Java's primitive conversion to `kind`; to a boolean it keeps the lowest bit, as `putfield` does.
    pub fn convert(&mut self, mut value: Value, kind: Kind) -> Value {
        if kind != Kind::Reference && self.ty(value) != kind.ty() {
            value = self.emit(Op::Unary(Unary::Convert), &[value], kind.ty());
        }
        let mut mask = |bits| {
            let bits = self.int(bits);
            self.binary(Binary::And, value, bits)
        };
        match kind {
            Kind::Boolean => mask(1),
            Kind::Char => mask(0xffff),
            Kind::Byte => self.unary(Unary::ToByte, value),
            Kind::Short => self.unary(Unary::ToShort, value),
            _ => value,
        }
    }

    /// The element storage of an array, which must not be null.
    pub fn elements(&mut self, kind: Kind, array: Value) -> Value {
        self.emit(Op::Elements(kind), &[array], Type::Elements(kind))
    }

    /// The element storage of an array, after the null and bounds checks for an access at `index`.
    pub fn checked_elements(&mut self, kind: Kind, array: Value, index: Value) -> Value {
        self.effect(Op::NullCheck, &[array]);
        let elements = self.elements(kind, array);
        let length = self.emit(Op::Length, &[elements], Type::Int);
        self.effect(Op::BoundsCheck, &[index, length]);
        elements
    }

    /// Ends the current block.
    pub fn exit(&mut self, exit: Exit) {
        self.function.blocks[self.block].exit = exit;
    }

    /// Returns `value`, or nothing if it is the result of a void call.
    pub fn ret(&mut self, value: Value) {
        self.exit(Exit::ret((self.ty(value) != Type::Void).then_some(value)));
    }

    /// Emits `if (condition) { leave }`, where `leave` must end its block, and continues after it.
    pub fn leave_if(&mut self, condition: Value, leave: impl FnOnce(&mut Self)) {
        let (taken, rest) = self.branch(condition);
        self.block = taken;
        leave(self);
        self.block = rest;
    }

    /// Ends the current block with a branch, and returns its two new targets: for true and for false.
    pub fn branch(&mut self, condition: Value) -> (Block, Block) {
        let (if_true, if_false) = (self.function.add_block(), self.function.add_block());
        self.exit(Exit::branch(condition, if_true, if_false));
        (if_true, if_false)
    }

    /// Ends the current block with a `Try`, and returns its new body and landing.
    pub fn attempt(&mut self) -> (Block, Block) {
        let (body, landing) = (self.function.add_block(), self.function.add_block());
        self.exit(Exit::attempt(body, landing));
        (body, landing)
    }
}
