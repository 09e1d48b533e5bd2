//! Instruction selection: chooses a form of Wasm code for each IR instruction, which says where its operands must be.

use cortado_ir::{Binary, Block, Cfg, Condition, Constant, Fault, Function, Inst, MethodId, Op, Type, Value};
use cranelift_entity::SecondaryMap;

use crate::analysis::{Heat, heats};
use crate::code::Symbol;
use crate::context::Context;
use crate::options::Engine;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    /// Takes all operands from the stack.
    #[default]
    Stack,
    /// Takes the first operand from the stack. The others are constants or in locals, and the code may not need them.
    FirstOnStack,
    /// Takes nothing from the stack. The operands are constants or in locals.
    Locals,
    /// A comparison that is encoded as the opposite comparison and `i32.eqz`. Takes both operands from the stack.
    DoubleNegation,
    /// A comparison with null that is fused with the `FailIf` after it, into a branch to the function's shared block
    /// that throws. Takes the reference from the stack, and leaves it there.
    BranchIfNull,
    /// The same pair as a call of a shared function, so that stack traces can tell it from other checks.
    CallIfNull,
    /// Has no code, because it is fused with the instruction before it.
    Fused,
}

impl Form {
    /// The operands that the code takes from the stack, and those that it may read from locals.
    pub fn split_operands(self, inst: &Inst) -> (&[Value], &[Value]) {
        match self {
            Form::Stack | Form::DoubleNegation => (&inst.args, &[]),
            Form::FirstOnStack | Form::BranchIfNull | Form::CallIfNull => inst.args.split_at(1),
            Form::Locals => (&[], &inst.args),
            Form::Fused => (&[], &[]),
        }
    }
}

pub struct Selection {
    pub forms: SecondaryMap<Value, Form>,
    pub heats: SecondaryMap<Block, Heat>,
    /// Whether any instruction has the form [`Form::BranchIfNull`].
    pub branches_if_null: bool,
}

pub fn select<S: Symbol>(context: Context<'_, S>, method: MethodId, function: &Function, cfg: &Cfg) -> Selection {
    let heats = heats(context.program, method, function, cfg, context.options.compact);
    let mut forms = SecondaryMap::with_capacity(function.values.len());
    let mut branches_if_null = false;
    for &block in &cfg.order {
        let null_check = form_of_null_checks(context, heats[block], cfg.landing(block).is_some());
        let is_tuned_for_v8 = context.options.engine == Engine::V8 && heats[block] != Heat::Cold;
        let mut previous = None;
        for &value in &function[block].insts {
            let inst = &function[value];
            forms[value] = form_of(context, inst, function, heats[block]);
            // `checks` puts each condition directly before its `FailIf`, which is its only use.
            match (inst.op, previous.replace(value).filter(|condition| inst.args.first() == Some(condition))) {
                // A fused check leaves its operand on the stack, but a call would turn null into just an `Object`.
                (Op::FailIf(Fault::NullPointer), Some(condition))
                    if null_check == Some(Form::CallIfNull)
                        && function[function[condition].args[0]].ty == Type::Null => {}
                (Op::FailIf(Fault::NullPointer), Some(condition)) if let Some(form) = null_check => {
                    (forms[condition], forms[value]) = (form, Form::Fused);
                    branches_if_null |= form == Form::BranchIfNull;
                }
                // V8 drops its own bounds check of the access only if ours has tested `index < length` too.
                (Op::FailIf(Fault::Index), Some(condition)) if is_tuned_for_v8 => {
                    forms[condition] = Form::DoubleNegation;
                }
                _ => {}
            }
        }
    }
    Selection { forms, heats, branches_if_null }
}

/// The fused form for the null checks of a block, unless each is to be an `if` of its own.
fn form_of_null_checks<S: Symbol>(context: Context<'_, S>, heat: Heat, is_guarded: bool) -> Option<Form> {
    let Context { program, survey, .. } = context;
    if !survey.tracing.tells_apart(program, Fault::NullPointer) {
        // The shared block that throws lies outside every `try_table`.
        return (!is_guarded).then_some(Form::BranchIfNull);
    }
    // A call would have to write the shadow stack even when the check passes.
    let is_shadowed = program.faults[Fault::NullPointer as usize].is_some_and(|it| survey.tracing.is_shadowed(it));
    (heat == Heat::Cold && !is_shadowed).then_some(Form::CallIfNull)
}

fn form_of<S: Symbol>(context: Context<'_, S>, inst: &Inst, function: &Function, heat: Heat) -> Form {
    let second = || function.as_constant(inst.args[1]);
    match inst.op {
        Op::FailIf(_) => Form::FirstOnStack,
        // Wasm has `eqz` and `ref.is_null`.
        Op::Compare(Condition::Eq | Condition::Ne) => match second() {
            Some(Constant::Int(0) | Constant::Long(0) | Constant::Null) => Form::FirstOnStack,
            _ => Form::Stack,
        },
        // Dividing the least integer by -1 overflows in Java but traps in Wasm, so the divisor must be tested.
        Op::Binary(Binary::Div) if matches!(inst.ty, Type::Int | Type::Long) => {
            let is_safe = second().and_then(Constant::integer).is_some_and(|divisor| divisor != -1);
            if is_safe { Form::Stack } else { Form::Locals }
        }
        _ if context.heap.references().is_some_and(|it| it.reads_local(inst, function, heat)) => Form::Locals,
        _ => Form::Stack,
    }
}
