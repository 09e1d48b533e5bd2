//! Reshapes a function so that each instruction has the operands of its Wasm code.
//!
//! The result is no longer valid IR: `New` takes the values of its fields, and a comparison with zero has one operand.

use cortado_ir::{Block, Cfg, Condition, Constant, Edge, Exit, ExitKind, Function, MethodId, Op, Type, Value, Values};
use smallvec::SmallVec;

use crate::Context;

const WIDEST_MERGE: usize = 256;

pub fn prepare(context: Context<'_>, method: MethodId, function: &mut Function) {
    for (param, &ty) in function.params().to_vec().into_iter().zip(&context.program[method].params) {
        function.values[param].ty = ty;
    }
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

/// Leads the edges from these blocks to `merge` through one new block.
pub fn funnel(function: &mut Function, group: &[Block], merge: Block) {
    let funnel = function.add_block();
    function.blocks[funnel].is_rare = function[merge].is_rare;
    let params = function[merge].params.clone();
    let args: Values = params.iter().map(|&param| function.add_param(funnel, function[param].ty)).collect();
    function.blocks[funnel].exit = Exit::jump(Edge { target: merge, args });
    for &from in group {
        let edges = function.blocks[from].exit.edges.iter_mut();
        edges.filter(|edge| edge.target == merge).for_each(|edge| edge.target = funnel);
    }
}

fn is_testable_zero(function: &Function, value: Value) -> bool {
    matches!(function.as_constant(value), Some(Constant::Int(0) | Constant::Long(0) | Constant::Null))
}

/// Delays each `New` to its first use that is not a store into it, and makes those stores its operands. Nothing can
/// see the object before that use, not even a handler, since a body's values do not reach its landing.
fn initialize_on_allocation(context: Context<'_>, function: &mut Function, block: Block) {
    let insts = std::mem::take(&mut function.blocks[block].insts);
    let mut delayed: SmallVec<[Value; 4]> = SmallVec::new();
    let mut placed = Vec::with_capacity(insts.len());
    for value in insts {
        let (op, args) = (function[value].op, function[value].args.clone());
        let initializes = matches!(op, Op::SetField(_)) && args[0] != args[1];
        for &arg in &args[usize::from(initializes)..] {
            placed.extend(delayed.iter().position(|&new| new == arg).map(|index| delayed.remove(index)));
        }
        match op {
            Op::New(class) => {
                let number = function.int(context.program[class].number.unwrap_or_default() as i32);
                let zeros = context.fields_of(class).map(|field| function.zero(context.program[field].ty));
                function.values[value].args = [number].into_iter().chain(zeros).collect();
                delayed.push(value);
            }
            Op::SetField(field) if delayed.contains(&args[0]) => {
                let index = context.layout.index_of(field).unwrap_or_default() as usize;
                // On a path that cannot be taken, the object may be of a class without the field.
                let Op::New(class) = function[args[0]].op else { continue };
                if context.program.is_subtype(class, context.program[field].class) {
                    function.values[args[0]].args[index] = args[1];
                }
            }
            _ => placed.push(value),
        }
    }
    placed.extend(delayed);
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
            let between = function.add_block();
            let edge = std::mem::replace(&mut function.blocks[block].exit.edges[index], between.into());
            function.blocks[between].exit = Exit::jump(edge);
        }
    }
}
