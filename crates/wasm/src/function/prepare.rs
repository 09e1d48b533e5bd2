//! Reshapes a function so that each instruction has the operands of its Wasm code.
//!
//! The result is no longer valid IR: `New` takes the values of its fields, and a comparison with zero has one operand.

use cortado_ir::{Block, Cfg, Condition, Constant, ExitKind, Function, MethodId, Op, Type, Value};

use crate::Context;
use crate::delay::{Patience, delay_allocations};
use crate::edges::{funnel, split_edge};

const WIDEST_MERGE: usize = 256;
/// An operand of `struct.new` is smaller than a store, so these limits only keep the time linear.
const PATIENCE: Patience = Patience { objects: 256, stores: 256 };

pub fn prepare(context: Context<'_>, method: MethodId, function: &mut Function) {
    for (param, &ty) in function.params().to_vec().into_iter().zip(&context.program[method].params) {
        function.values[param].ty = ty;
    }
    delay_allocations(function, PATIENCE, None);
    for block in function.blocks.keys() {
        initialize_on_allocation(context, function, block);
        match function[block].exit.kind {
            ExitKind::Branch => branch_on_ints(function, block),
            ExitKind::Switch(_) => split_edges_with_arguments(function, block),
            _ => {}
        }
    }
    for value in function.values.keys() {
        let inst = &function[value];
        match (inst.op, &inst.args[..]) {
            (Op::Compare(Condition::Eq | Condition::Ne), &[left, right]) if is_testable_zero(function, right) => {
                function.values[value].args = [left][..].into();
            }
            // The class object is only needed on failure, and is found through the class.
            (Op::Cast(_), _) => function.values[value].args.truncate(1),
            _ => {}
        }
    }
    function.clean();
    funnel_wide_merges(function);
}

/// Leads the ways into a wide merge through narrower ones. To optimise a merge, V8 needs memory for each way in times
/// each thing that it has learnt on any of them, and it aborts the process if that is too much.
fn funnel_wide_merges(function: &mut Function) {
    if function.blocks.len() <= WIDEST_MERGE {
        return;
    }
    let cfg = Cfg::new(function);
    for &merge in &cfg.order {
        let mut forward = cfg.predecessors(merge).to_vec();
        forward.retain(|&from| !cfg.is_back_edge(from, merge));
        if forward.len() <= WIDEST_MERGE || function.is_landing(merge) {
            continue;
        }
        forward.chunks(WIDEST_MERGE).for_each(|group| funnel(function, group, merge));
    }
}

fn is_testable_zero(function: &Function, value: Value) -> bool {
    matches!(function.as_constant(value), Some(Constant::Int(0) | Constant::Long(0) | Constant::Null))
}

/// Makes the stores that directly follow a `New` its operands.
fn initialize_on_allocation(context: Context<'_>, function: &mut Function, block: Block) {
    let program = context.program;
    let mut placed: Vec<Value> = Vec::new();
    for value in std::mem::take(&mut function.blocks[block].insts) {
        match (function[value].op, &function[value].args[..]) {
            (Op::New(class), _) => {
                let number = function.int(program[class].number.unwrap_or_default() as i32);
                let zeros = context.fields_of(class).map(|field| function.zero(program[field].ty));
                function.values[value].args = [number].into_iter().chain(zeros).collect();
                placed.push(value);
            }
            (Op::SetField(field), &[object, stored])
                if placed.last() == Some(&object)
                    && object != stored
                    && let Op::New(class) = function[object].op =>
            {
                // On a path that cannot be taken, the object may be of a class without the field.
                if program.is_subtype(class, program[field].class) {
                    function.values[object].args[context.layout.index_of(field).unwrap_or_default() as usize] = stored;
                }
            }
            _ => placed.push(value),
        }
    }
    function.blocks[block].insts = placed;
}

/// Wasm branches on an int that is not zero, so a comparison of an int with zero is not needed.
fn branch_on_ints(function: &mut Function, block: Block) {
    while let Some(condition) = function[block].exit.arg
        && let (Op::Compare(test @ (Condition::Eq | Condition::Ne)), &[left, right]) =
            (function[condition].op, &function[condition].args[..])
        && function[left].ty == Type::Int
        && is_testable_zero(function, right)
    {
        let exit = &mut function.blocks[block].exit;
        exit.arg = Some(left);
        if test == Condition::Eq {
            exit.edges.swap(0, 1);
        }
    }
}

/// A branch table cannot set locals on its way.
fn split_edges_with_arguments(function: &mut Function, block: Block) {
    for index in 0..function[block].exit.edges.len() {
        if !function[block].exit.edges[index].args.is_empty() {
            split_edge(function, block, index);
        }
    }
}
