//! Encodes one instruction, whose operands are where its form wants them.

use cortado_ir::{Binary, Block, Condition, Constant, Fault, Inst, Memory, MethodId, Op, Type, Value};
use wasm_encoder::BlockType;

use super::emit::Emitter;
use super::select::Form;
use super::{arithmetic, vectors};
use crate::analysis::Heat;
use crate::code::{Global, Relocation, Symbol, push_number};
use crate::error::{Bug, bug};
use crate::traces::{Call, shadow};

impl<S: Symbol> Emitter<'_, S> {
    pub(super) fn instruction(&mut self, value: Value, block: Block) -> Result<(), Bug> {
        let (context, plan, code) = (self.context, self.plan, &mut self.code);
        let (inst, form) = (&plan.function[value], plan.selection.forms[value]);
        let first = inst.args.first().map_or(Type::Void, |&arg| plan.function[arg].ty);
        match (inst.op, form) {
            (_, Form::Fused) => {}
            // The shared block that throws is the outermost one.
            (_, Form::BranchIfNull) => context.references()?.emit_branch_if_null(code, self.depth - 1),
            (_, Form::CallIfNull) => {
                let call = self.call_from(inst, self.thrower(Fault::NullPointer)?);
                self.mark_site(call);
                context.references()?.emit_null_check(&mut self.code, first);
            }
            (Op::Unary(unary), _) => arithmetic::unary(code.op(), unary, first, inst.ty)?,
            (Op::Binary(_), Form::Locals) => self.divide(inst, block)?,
            (Op::Binary(binary), _) => arithmetic::binary(code.op(), binary, inst.ty)?,
            (Op::Compare(condition), _) => self.compare(self.negated[value].unwrap_or(condition), first, form)?,
            (Op::CompareUnsigned(Condition::Ge), Form::DoubleNegation) => _ = code.op().i32_lt_u().i32_eqz(),
            (Op::CompareUnsigned(condition), _) => {
                arithmetic::compare_unsigned(code.op(), self.negated[value].unwrap_or(condition));
            }
            (Op::Select, _) => match context.val_type(inst.ty)? {
                ty if ty.is_reference() => _ = code.op().typed_select(ty),
                _ => _ = code.op().select(),
            },
            (Op::Vector(vector), _) => vectors::operation(code.op(), vector)?,
            (Op::FailIf(fault), _) => {
                code.op().if_(BlockType::Empty);
                self.throw(fault, Some(inst))?;
                self.code.op().end();
            }
            (Op::CallIf(method), _) => {
                code.op().if_(BlockType::Empty);
                self.call(inst, method, Heat::Cold);
                self.code.op().end();
            }
            (Op::Call(method), _) => {
                self.call(inst, method, plan.selection.heats[block]);
                if inst.ty == Type::Void && context.program[method].result != Type::Void {
                    self.code.op().drop();
                }
            }
            (Op::GetStatic(field), _) => _ = code.get(Global::Static(field)),
            (Op::SetStatic(field), _) => _ = code.set(Global::Static(field)),
            (Op::Memory(Memory::Load(kind)), _) => arithmetic::load(code.op(), kind, 0),
            (Op::Memory(Memory::LoadAt(kind, offset)), _) => arithmetic::load(code.op(), kind, offset),
            (Op::Memory(Memory::Store(kind)), _) => arithmetic::store(code.op(), kind, 0),
            (Op::Memory(Memory::StoreAt(kind, offset)), _) => arithmetic::store(code.op(), kind, offset),
            (Op::Memory(Memory::LoadVector(offset)), _) => _ = code.op().v128_load(arithmetic::at(offset)),
            (Op::Memory(Memory::StoreVector(offset)), _) => _ = code.op().v128_store(arithmetic::at(offset)),
            (Op::Memory(Memory::Copy), _) => _ = code.op().memory_copy(0, 0),
            (Op::Memory(Memory::Fill), _) => _ = code.op().memory_fill(0),
            (Op::Memory(Memory::CopyPacked), _) => _ = code.relocation(Relocation::CopyFromPackedData),
            (Op::Memory(Memory::Grow), _) => _ = code.op().memory_grow(0),
            (Op::Memory(Memory::Base), _) => _ = code.op().i32_const(context.memory_base() as i32),
            _ => {
                let local = (form == Form::Locals).then(|| plan.locals.holding(inst.args[0])).transpose()?;
                context.references()?.emit(code, inst, plan.function, local)?;
            }
        }
        Ok(())
    }

    /// Pushes a constant, or a value that is in a local.
    pub(super) fn push(&mut self, value: Value, block: Block) -> Result<(), Bug> {
        self.push_at(value, self.plan.selection.heats[block])
    }

    fn push_at(&mut self, value: Value, heat: Heat) -> Result<(), Bug> {
        match self.plan.function.as_constant(value) {
            Some(constant) => return self.constant(constant, heat),
            None => self.code.op().local_get(self.plan.locals.holding(value)?),
        };
        Ok(())
    }

    pub(super) fn constant(&mut self, constant: Constant, heat: Heat) -> Result<(), Bug> {
        match push_number(constant) {
            Some(instruction) => _ = self.code.instruction(&instruction),
            None => self.context.references()?.emit_constant(&mut self.code, constant, heat == Heat::Hot),
        }
        Ok(())
    }

    /// Calls the method that throws `fault`, for this `FailIf` or else for all the null checks of the function.
    pub(super) fn throw(&mut self, fault: Fault, check: Option<&Inst>) -> Result<(), Bug> {
        let thrower = self.thrower(fault)?;
        if let Some(check) = check {
            check.args[1..].iter().try_for_each(|&arg| self.push_at(arg, Heat::Cold))?;
            self.call(check, thrower, Heat::Cold);
        } else {
            self.code.call(thrower);
        }
        self.code.op().unreachable();
        Ok(())
    }

    fn thrower(&self, fault: Fault) -> Result<MethodId, Bug> {
        self.context.program.faults[fault as usize].ok_or_else(|| bug!("{fault:?} has no thrower"))
    }

    /// Encodes the call that `inst` makes, with what stack traces need to know of it.
    fn call(&mut self, inst: &Inst, callee: MethodId, heat: Heat) {
        let call = self.call_from(inst, callee);
        if let Some((local, frame)) = self.shadow_local.zip(self.context.traces.shadow_frame(call)) {
            shadow::note(self.context, &mut self.code, local, frame, heat == Heat::Cold);
        }
        self.mark_site(call);
        self.code.call(callee);
    }

    pub(super) fn call_from(&self, inst: &Inst, callee: MethodId) -> Call {
        Call { method: self.method, position: self.context.program.traced_position(self.plan.function, inst), callee }
    }

    pub(super) fn mark_site(&mut self, call: Call) {
        if let Some(frame) = self.context.traces.host_frame(call) {
            self.code.relocation(Relocation::Site { frame, is_guarded: self.is_guarded });
        }
    }

    fn compare(&mut self, condition: Condition, ty: Type, form: Form) -> Result<(), Bug> {
        match (form, ty) {
            (Form::FirstOnStack, Type::Int) => _ = self.code.op().i32_eqz(),
            (Form::FirstOnStack, Type::Long) => _ = self.code.op().i64_eqz(),
            (Form::FirstOnStack, _) => _ = self.code.op().ref_is_null(),
            _ if ty.is_reference() => self.context.references()?.emit_equals(&mut self.code),
            _ => return arithmetic::compare(self.code.op(), condition, ty),
        }
        if condition == Condition::Ne {
            self.code.op().i32_eqz();
        }
        Ok(())
    }

    /// Encodes `divisor == -1 ? 0 - dividend : dividend / divisor`, which cannot trap on overflow.
    fn divide(&mut self, inst: &Inst, block: Block) -> Result<(), Bug> {
        let (dividend, divisor, ty) = (inst.args[0], inst.args[1], inst.ty);
        self.push(divisor, block)?;
        self.constant(if ty == Type::Int { Constant::Int(-1) } else { Constant::Long(-1) }, Heat::Cold)?;
        arithmetic::compare(self.code.op(), Condition::Eq, ty)?;
        self.code.op().if_(BlockType::Result(self.context.val_type(ty)?));
        self.constant(ty.zero(), Heat::Cold)?;
        self.push(dividend, block)?;
        arithmetic::binary(self.code.op(), Binary::Sub, ty)?;
        self.code.op().else_();
        self.push(dividend, block)?;
        self.push(divisor, block)?;
        arithmetic::binary(self.code.op(), Binary::Div, ty)?;
        self.code.op().end();
        Ok(())
    }
}
