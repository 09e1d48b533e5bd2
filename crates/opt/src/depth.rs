//! Makes deep recursion throw `StackOverflowError`, in a program that might catch it.
//!
//! An engine whose stack is full stops the module, so the module must stop first. The methods of each cycle in the call
//! graph pass one another an estimate of the bytes that their frames take. It is a parameter and not a global, so
//! nothing needs to be undone on a return or an exception, and a method outside every cycle is not changed at all.

use cortado_ir::{
    Binary, Block, Condition, Exit, Function, MethodId, Op, Position, Program, Role, StackLimit, Type, Value,
};
use cranelift_entity::SecondaryMap;

use crate::cycles::{Cycles, Graph};
use crate::{Tuning, for_each_function};

/// A frame is taken to need this much, and a slot for each value that outlives its block.
const FRAME_BYTES: usize = 80;
const SLOT_BYTES: usize = 8;
/// Engines reuse slots, so the estimate for a large function would be far too high.
const MAX_FRAME_BYTES: usize = 2048;

pub fn limit_depth(program: &mut Program, _: Tuning) {
    let Some(limit) = program.stack_limit.take() else { return };
    program.release_hooks(&[limit.thrower]);
    let cycles = Cycles::find(program.functions().map(|(method, _)| method), &call_graph(program));
    for (_, method) in program.methods.iter_mut().filter(|(id, _)| cycles.of[*id].is_some()) {
        method.params.push(Type::Int);
    }
    for_each_function(program, |program, method, function| {
        let depths = cycles.of[method].map(|_| {
            let outer = function.add_param(Block::ENTRY, Type::Int);
            let size = frame_bytes(function);
            (outer, add_prologue(function, outer, size, cycles.is_head[method].then_some(limit)))
        });
        let zero = function.int(0);
        for inst in function.values.values_mut() {
            let Op::Call(callee) = inst.op else { continue };
            match depths.filter(|_| cycles.of[callee] == cycles.of[method]) {
                Some((outer, _)) if goes_round(program, method, callee) => inst.args.push(outer),
                Some((_, inner)) => inst.args.push(inner),
                None => inst.args.extend(cycles.of[callee].map(|_| zero)),
            }
        }
        function.clean();
    });
}

/// Whether a call is a loop's tail call of itself, which takes no stack.
fn goes_round(program: &Program, caller: MethodId, callee: MethodId) -> bool {
    caller == callee && program[caller].role == Role::Loop
}

/// The direct calls, less those of methods whose signatures others count on.
fn call_graph(program: &Program) -> Graph<MethodId> {
    let mut is_pinned = SecondaryMap::new();
    let initializers = program.classes.values().filter_map(|class| Some(class.initializer?.method));
    initializers.chain(program.entry_points()).for_each(|method| is_pinned[method] = true);
    let mut graph = Graph::new();
    for (method, function) in program.functions() {
        let callees = function.insts().filter_map(|inst| if let Op::Call(id) = inst.op { Some(id) } else { None });
        graph[method] = callees.filter(|&id| !is_pinned[id] && !goes_round(program, method, id)).collect();
    }
    graph
}

fn frame_bytes(function: &Function) -> usize {
    let (mut homes, mut slots) = (function.homes(), function.params().len());
    for block in function.blocks.keys() {
        slots += function.used_in(block).filter(|&value| homes[value].take_if(|home| *home != block).is_some()).count();
    }
    (FRAME_BYTES + SLOT_BYTES * slots).min(MAX_FRAME_BYTES)
}

/// Gives the depth with this frame, and throws first if the depth without it is over the limit.
fn add_prologue(function: &mut Function, outer: Value, size: usize, limit: Option<StackLimit>) -> Value {
    let body = function.split(Block::ENTRY, 0);
    let sum = [outer, function.int(size as i32)];
    let inner = function.append(Block::ENTRY, Op::Binary(Binary::Add), &sum, Type::Int, Position::START);
    function.blocks[Block::ENTRY].exit = match limit {
        None => Exit::jump(body),
        Some(StackLimit { bytes, thrower }) => {
            let (overflow, compared) = (function.add_block(), [outer, function.int(bytes)]);
            function.append(overflow, Op::Call(thrower), &[], Type::Void, Position::START);
            let is_over =
                function.append(Block::ENTRY, Op::Compare(Condition::Gt), &compared, Type::Int, Position::START);
            Exit::branch(is_over, overflow, body)
        }
    };
    inner
}
