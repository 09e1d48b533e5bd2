//! Chooses between the fast and the small code for an instruction, and says where each wants its operands.

use cortado_ir::{Binary, Block, Cfg, Constant, Function, Inst, MethodId, Op, Type};
use cranelift_entity::SecondaryMap;

use crate::Context;
use crate::analysis::{Heat, heats};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Takes its operands from the stack.
    Plain,
    /// The same, by calling a helper.
    Outlined,
    /// Takes its operands from the stack, and reads them again from locals.
    Rereading,
    /// Leaves its operand on the stack.
    Passing,
}

pub struct Forms<'a> {
    context: Context<'a>,
    heats: SecondaryMap<Block, Heat>,
    is_guarded: SecondaryMap<Block, bool>,
}

impl<'a> Forms<'a> {
    pub fn new(context: Context<'a>, method: MethodId, function: &Function, cfg: &Cfg) -> Self {
        let heats = heats(function, cfg, context.program[method].role, context.options.compact);
        let mut is_guarded = SecondaryMap::new();
        cfg.order.iter().for_each(|&block| is_guarded[block] = cfg.landing(block).is_some());
        Forms { context, heats, is_guarded }
    }

    pub fn heat(&self, block: Block) -> Heat {
        self.heats[block]
    }

    pub fn of(&self, inst: &Inst, block: Block, function: &Function) -> Form {
        let heat = self.heats[block];
        let constant = |index: usize| function.as_constant(inst.args[index]);
        match inst.op {
            // The shared block that throws lies outside every `try_table`, and has no line.
            Op::NullCheck if !self.is_guarded[block] && !self.context.survey.tracing.has_table => Form::Passing,
            Op::BoundsCheck if heat == Heat::Cold => Form::Outlined,
            Op::BoundsCheck | Op::SizeCheck => Form::Rereading,
            Op::InstanceOf(class) if self.context.tests_by_struct(class) || function[inst.args[0]].ty.is_non_null() => {
                Form::Plain
            }
            Op::InstanceOf(_) | Op::Cast(_) if heat == Heat::InLoop && constant(0).is_none() => Form::Rereading,
            Op::InstanceOf(_) | Op::Cast(_) => Form::Outlined,
            // Wasm traps where Java overflows: the least integer over -1.
            Op::Binary(Binary::Div) if matches!(inst.ty, Type::Int | Type::Long) => {
                let is_safe = constant(1).and_then(Constant::integer).is_some_and(|divisor| divisor != -1);
                if is_safe { Form::Plain } else { Form::Rereading }
            }
            _ => Form::Plain,
        }
    }

    /// How many of the instruction's operands, from the first, it takes from the stack.
    pub fn stacked(inst: &Inst, form: Form) -> usize {
        match (inst.op, form) {
            (Op::InstanceOf(_) | Op::Cast(_) | Op::Binary(_), Form::Rereading) => 0,
            _ => inst.args.len(),
        }
    }
}
