//! Makes deep recursion throw `StackOverflowError`, in a program that might catch it.
//!
//! A stack overflow in the engine is a trap that Wasm cannot catch, so the module must throw before it. The methods of
//! each cycle in the call graph pass one another an estimate of the stack in use, in bytes. It is a parameter and not a
//! global, so returns and exceptions have nothing to undo, and methods outside cycles pay nothing.

use cortado_ir::{
    Binary, Block, Condition, Exit, Function, MethodId, Op, Position, Program, Role, StackLimit, Type, Value,
};
use cranelift_entity::SecondaryMap;

use crate::cycles::{Cycles, Graph};
use crate::{Tuning, for_each_function};

/// A frame's estimated size is a fixed part, and a slot for each parameter and each value that outlives its block.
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
                Some((outer, _)) if is_loop_tail_call(program, method, callee) => inst.args.push(outer),
                Some((_, inner)) => inst.args.push(inner),
                None => inst.args.extend(cycles.of[callee].map(|_| zero)),
            }
        }
        function.clean();
    });
}

/// Whether a call is a loop's tail call of itself, which takes no stack.
fn is_loop_tail_call(program: &Program, caller: MethodId, callee: MethodId) -> bool {
    caller == callee && program[caller].role == Role::Loop
}

/// The graph of direct calls, without the calls of methods whose signatures are fixed.
fn call_graph(program: &Program) -> Graph<MethodId> {
    let mut is_pinned = SecondaryMap::new();
    let initializers = program.classes.values().filter_map(|class| Some(class.initializer?.method));
    initializers.chain(program.entry_points()).for_each(|method| is_pinned[method] = true);
    let mut graph = Graph::new();
    for (method, function) in program.functions() {
        let callees = function.insts().filter_map(|inst| if let Op::Call(id) = inst.op { Some(id) } else { None });
        graph[method] = callees.filter(|&id| !is_pinned[id] && !is_loop_tail_call(program, method, id)).collect();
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

/// Adds code that throws if the caller's depth `outer` exceeds `limit`, and returns the depth including this frame.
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
