//! Makes deep recursion throw `StackOverflowError`, in a program that might catch it.
//!
//! An engine whose stack is full stops the module, so the module must stop first. The methods of each cycle in the call
//! graph pass one another an estimate of the bytes that their frames take. It is a parameter and not a global, so
//! nothing needs to be undone on a return or an exception, and a method outside every cycle is not changed at all.

use cortado_ir::{
    Binary, Block, Condition, Exit, Function, MethodId, Op, Position, Program, Role, StackLimit, Type, Value,
};
use cranelift_entity::SecondaryMap;

use crate::{Tuning, for_each_function};

/// A frame is taken to need this much, and a slot for each value that outlives its block.
const FRAME_BYTES: usize = 80;
const SLOT_BYTES: usize = 8;
/// Engines reuse slots, so the estimate for a large function would be far too high.
const MAX_FRAME_BYTES: usize = 2048;

type Graph = SecondaryMap<MethodId, Vec<MethodId>>;

pub fn limit_depth(program: &mut Program, _: Tuning) {
    let Some(limit) = program.stack_limit.take() else { return };
    program.release_hooks(&[limit.thrower]);
    let cycles = Cycles::find(program, &call_graph(program));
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
fn call_graph(program: &Program) -> Graph {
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

struct Cycles {
    /// For each method that can call itself, one that stands for its strongly connected component.
    of: SecondaryMap<MethodId, Option<MethodId>>,
    /// The methods that check the depth. Every cycle has one.
    is_head: SecondaryMap<MethodId, bool>,
}

impl Cycles {
    /// Kosaraju's algorithm. The heads are the targets of the back edges of its first search.
    fn find(program: &Program, graph: &Graph) -> Self {
        let mut cycles = Cycles { of: SecondaryMap::new(), is_head: SecondaryMap::new() };
        let mut callers = Graph::new();
        let mut is_finished: SecondaryMap<MethodId, bool> = SecondaryMap::new();
        let order = postorder(program, graph);
        for &method in &order {
            for &callee in &graph[method] {
                callers[callee].push(method);
                cycles.is_head[callee] |= !is_finished[callee];
            }
            is_finished[method] = true;
        }
        let mut is_placed: SecondaryMap<MethodId, bool> = SecondaryMap::new();
        for &root in order.iter().rev() {
            let mut work = vec![root];
            while let Some(method) = work.pop() {
                if !std::mem::replace(&mut is_placed[method], true) {
                    // The root of a component is a head exactly if the component has a cycle.
                    cycles.of[method] = cycles.is_head[root].then_some(root);
                    work.extend(&callers[method]);
                }
            }
        }
        cycles
    }
}

fn postorder(program: &Program, graph: &Graph) -> Vec<MethodId> {
    let (mut order, mut is_seen) = (Vec::new(), SecondaryMap::new());
    let mut work: Vec<(MethodId, bool)> = program.functions().map(|(method, _)| (method, false)).collect();
    while let Some((method, is_done)) = work.pop() {
        if is_done {
            order.push(method);
        } else if !std::mem::replace(&mut is_seen[method], true) {
            work.push((method, true));
            work.extend(graph[method].iter().map(|&callee| (callee, false)));
        }
    }
    order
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
