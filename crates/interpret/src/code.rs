//! A function in the form that the interpreter runs: one flat list of steps.
//!
//! Every value has a slot in a frame. The commonest operations have steps of their own with their slots inline, so that
//! running them touches nothing of the IR.

use cortado_ir::{
    Binary, Block, Cfg, ClassId, Condition, Constant, DispatchId, Edge, ExitKind, FieldId, Function, Kind, MethodId,
    Op, Value,
};
use cranelift_entity::{EntityRef, SecondaryMap};

use crate::shortcut::Shortcut;

/// The placeholder result of a void instruction.
pub const NOTHING: Constant = Constant::Int(0);

pub struct Code {
    pub shortcut: Option<Shortcut>,
    /// A new frame, which has the constants.
    pub frame: Box<[Constant]>,
    pub steps: Vec<Step>,
    pub blocks: SecondaryMap<Block, Start>,
}

#[derive(Clone, Copy, Default)]
pub struct Start {
    /// The index of the block's first step.
    pub step: u32,
    /// What running the block counts for in the budget.
    pub cost: u32,
    /// Where its exceptions go.
    pub landing: Option<Block>,
}

/// The first slot is that of the result, if there is one.
#[derive(Clone, Copy)]
pub enum Step {
    Binary(Value, Binary, Value, Value),
    Compare(Value, Condition, Value, Value),
    Copy(Value, Value),
    GetField(Value, FieldId, Value),
    Length(Value, Value),
    GetElement(Value, Kind, Value, Value),
    /// The first slot names the instruction, which is run in full if the check fails.
    NullCheck(Value, Value),
    BoundsCheck(Value, Value, Value),
    Initialize(ClassId),
    GetStatic(Value, FieldId),
    Call(Value, MethodId),
    CallVirtual(Value, DispatchId),
    /// Any other instruction.
    Other(Value),
    Jump(Block),
    /// Goes to one of two blocks that have no parameters.
    Branch(Value, Block, Block),
    Return(Option<Value>),
    /// Any other exit.
    Exit,
}

impl Code {
    pub fn new(function: &Function, shortcut: Option<Shortcut>) -> Self {
        let mut frame: Vec<_> = function.values.keys().map(|it| function.as_constant(it).unwrap_or(NOTHING)).collect();
        let (cfg, mut steps, mut blocks) = (Cfg::new(function), Vec::new(), SecondaryMap::new());
        for (block, data) in function.blocks.iter() {
            let (step, cost) = (steps.len() as u32, data.insts.len() as u32 + 1);
            blocks[block] = Start { step, cost, landing: cfg.landing(block) };
            steps.extend(data.insts.iter().filter_map(|&value| step_of(function, value)));
            let exit = match (&data.exit.kind, data.exit.arg, &data.exit.edges[..]) {
                (ExitKind::Jump | ExitKind::Try, _, [edge, ..]) => {
                    pass_arguments(function, edge, &mut frame, &mut steps);
                    Step::Jump(edge.target)
                }
                (ExitKind::Branch, Some(condition), [one, other]) if one.args.is_empty() && other.args.is_empty() => {
                    Step::Branch(condition, one.target, other.target)
                }
                (ExitKind::Return, result, _) => Step::Return(result),
                _ => Step::Exit,
            };
            steps.push(exit);
        }
        Code { shortcut, frame: frame.into(), steps, blocks }
    }
}

fn step_of(function: &Function, value: Value) -> Option<Step> {
    Some(match (function[value].op, &function[value].args[..]) {
        (Op::Binary(binary), &[left, right]) => Step::Binary(value, binary, left, right),
        (Op::Compare(condition), &[left, right]) => Step::Compare(value, condition, left, right),
        (Op::Narrow | Op::Elements(_), &[source, ..]) => Step::Copy(value, source),
        (Op::GetField(field), &[object]) => Step::GetField(value, field, object),
        (Op::ArrayLength | Op::Length, &[array]) => Step::Length(value, array),
        (Op::GetElement(kind), &[array, index]) => Step::GetElement(value, kind, array, index),
        (Op::NullCheck, &[object]) => Step::NullCheck(value, object),
        (Op::BoundsCheck, &[index, length]) => Step::BoundsCheck(value, index, length),
        (Op::Call(method), _) => Step::Call(value, method),
        (Op::CallVirtual(selector), _) => Step::CallVirtual(value, selector),
        (Op::Initialize(class), _) => Step::Initialize(class),
        (Op::GetStatic(field), _) => Step::GetStatic(value, field),
        (Op::Caught | Op::MonitorEnter | Op::MonitorExit, _) => return None,
        _ => Step::Other(value),
    })
}

/// Adds the copies into the target's parameters. An argument that may be one of those is first saved in a new slot.
fn pass_arguments(function: &Function, edge: &Edge, frame: &mut Vec<Constant>, steps: &mut Vec<Step>) {
    let mut copies = Vec::new();
    for (&param, &arg) in function[edge.target].params.iter().zip(&edge.args).filter(|(param, arg)| param != arg) {
        let mut source = arg;
        if function[arg].op == Op::Param && !function.params().contains(&arg) {
            source = Value::new(frame.len());
            frame.push(NOTHING);
            steps.push(Step::Copy(source, arg));
        }
        copies.push(Step::Copy(param, source));
    }
    steps.extend(copies);
}
