//! Encodes one instruction whose operands are where its form wants them.

use cortado_ir::{Binary, Block, Condition, Constant, Fault, Memory, Op, Type, Value};
use wasm_encoder::BlockType;

use super::arithmetic;
use super::emit::{Emitter, Plan};
use super::forms::Form;
use crate::Engine;
use crate::analysis::Heat;
use crate::code::{Code, Global};
use crate::gc::Helper;

impl Emitter<'_> {
    pub(super) fn push(&mut self, value: Value, block: Block) {
        push(&mut self.code, self.plan, value, block);
    }

    pub(super) fn instruction(&mut self, value: Value, form: Form, block: Block) {
        let (context, plan, code) = (self.context, self.plan, &mut self.code);
        let inst = &plan.function[value];
        let first = inst.args.first().map_or(Type::Void, |&arg| plan.function[arg].ty);
        let local = inst.args.first().and_then(|&arg| plan.locals.of[arg]).unwrap_or_default();
        let reread = |code: &mut Code| inst.args.iter().for_each(|&arg| push(code, plan, arg, block));
        match (inst.op, form) {
            (Op::Unary(unary), _) => arithmetic::unary(code.op(), unary, first, inst.ty),
            (Op::Binary(_), Form::Rereading) => self.divide(value, block),
            (Op::Binary(binary), _) => arithmetic::binary(code.op(), binary, inst.ty),
            (Op::Compare(condition), _) => {
                arithmetic::compare(code.op(), self.flipped[value].unwrap_or(condition), first, inst.args.len());
            }
            (Op::CompareUnsigned(condition), _) => {
                arithmetic::compare_unsigned(code.op(), self.flipped[value].unwrap_or(condition));
            }
            (Op::Select, _) => match context.layout.val_type(inst.ty).filter(|ty| ty.is_reference()) {
                Some(ty) => _ = code.op().typed_select(ty),
                None => _ = code.op().select(),
            },
            (Op::NullCheck, Form::Passing) => _ = code.op().br_on_null(self.depth - 1),
            (Op::NullCheck | Op::ZeroCheck, _) => {
                let fault = if inst.op == Op::NullCheck { Fault::NullPointer } else { Fault::DivisionByZero };
                arithmetic::compare(code.op(), Condition::Eq, first, 1);
                context.fail_if(code, fault, |_| {});
            }
            (Op::BoundsCheck, Form::Outlined) => _ = code.help(Helper::CheckIndex),
            (Op::BoundsCheck, _) => {
                let mut op = code.op();
                // V8 drops its own check of the access if ours has tested the very same condition.
                _ = if context.options.engine == Engine::V8 { op.i32_lt_u().i32_eqz() } else { op.i32_ge_u() };
                context.fail_if(code, Fault::Index, reread);
            }
            (Op::SizeCheck, _) => {
                code.op().i32_const(0).i32_lt_s();
                context.fail_if(code, Fault::ArraySize, reread);
            }
            (Op::InstanceOf(class), Form::Plain) => context.test_non_null(code, class),
            (Op::InstanceOf(class), Form::Outlined) => _ = code.help(Helper::IsInstance(class)),
            (Op::InstanceOf(class), _) => context.test_nullable(code, local, class, false),
            (Op::Cast(class), Form::Outlined) => _ = code.help(Helper::Cast(class)),
            (Op::Cast(class), _) => context.checked_cast(code, local, class),
            (Op::GetStatic(field), _) => _ = code.get(Global::Static(field)),
            (Op::SetStatic(field), _) => _ = code.set(Global::Static(field)),
            (Op::Call(method), _) => {
                code.call(method);
                if inst.ty == Type::Void && context.program[method].result != Type::Void {
                    code.op().drop();
                }
            }
            (Op::Initialize(class), _) => {
                if let Some(initializer) = context.program[class].initializer {
                    code.get(Global::Static(initializer.started)).op().i32_eqz().if_(BlockType::Empty);
                    code.call(initializer.method).op().end();
                }
            }
            (Op::Memory(Memory::Load(kind)), _) => arithmetic::load(code.op(), kind, 0),
            (Op::Memory(Memory::LoadAt(kind, offset)), _) => arithmetic::load(code.op(), kind, offset),
            (Op::Memory(Memory::Store(kind)), _) => arithmetic::store(code.op(), kind, 0),
            (Op::Memory(Memory::StoreAt(kind, offset)), _) => arithmetic::store(code.op(), kind, offset),
            (Op::Memory(Memory::Copy), _) => _ = code.op().memory_copy(0, 0),
            (Op::Memory(Memory::Fill), _) => _ = code.op().memory_fill(0),
            (Op::Memory(Memory::Grow), _) => _ = code.op().memory_grow(0),
            (Op::Memory(Memory::Base), _) => _ = code.op().i32_const(context.memory_base() as i32),
            _ => context.heap_operation(code, inst, plan.function),
        }
    }

    /// A division by -1 is a negation, which cannot trap.
    fn divide(&mut self, value: Value, block: Block) {
        let inst = &self.plan.function[value];
        let (dividend, divisor, ty) = (inst.args[0], inst.args[1], inst.ty);
        self.push(divisor, block);
        self.code.constant(if ty == Type::Int { Constant::Int(-1) } else { Constant::Long(-1) }, false);
        arithmetic::compare(self.code.op(), Condition::Eq, ty, 2);
        self.code.op().if_(self.context.layout.val_type(ty).map_or(BlockType::Empty, BlockType::Result));
        self.code.constant(ty.zero(), false);
        self.push(dividend, block);
        arithmetic::binary(self.code.op(), Binary::Sub, ty);
        self.code.op().else_();
        self.push(dividend, block);
        self.push(divisor, block);
        arithmetic::binary(self.code.op(), Binary::Div, ty);
        self.code.op().end();
    }
}

fn push(code: &mut Code, plan: &Plan<'_>, value: Value, block: Block) {
    match plan.function.as_constant(value) {
        Some(constant) => _ = code.constant(constant, plan.forms.heat(block) == Heat::InLoop),
        None => _ = code.op().local_get(plan.locals.of[value].unwrap_or_default()),
    }
}
