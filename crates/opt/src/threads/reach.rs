//! The methods from which a growing set of others can be reached.

use cortado_ir::{Block, Cfg, DispatchId, Function, MethodId, Op, Program};
use cranelift_entity::SecondaryMap;

/// Virtual calls are nodes of their own, so that `n` calls of `m` targets cost `n + m`.
#[derive(Clone, Copy, PartialEq)]
enum Node {
    Method(MethodId),
    Dispatch(DispatchId),
}

#[derive(Clone, Default)]
struct State {
    is_member: bool,
    callers: Vec<Node>,
}

/// The call that a failed check makes does not count: it never comes back to the check.
#[derive(Default)]
pub struct Reach {
    methods: SecondaryMap<MethodId, State>,
    dispatches: SecondaryMap<DispatchId, State>,
}

impl Reach {
    /// An empty set, which follows all calls.
    pub fn new(program: &Program) -> Self {
        Reach::following(program, |function| function.blocks.keys().collect())
    }

    /// An empty set, which follows only the calls in the `chosen` blocks of each function.
    pub fn following(program: &Program, chosen: impl Fn(&Function) -> Vec<Block>) -> Self {
        let mut reach = Reach::default();
        for (method, function) in program.functions() {
            let insts = chosen(function).into_iter().flat_map(|block| &function[block].insts);
            for callee in insts.filter_map(|&value| node(program, function[value].op)) {
                let callers = &mut reach.state(callee).callers;
                if callers.last() != Some(&Node::Method(method)) {
                    callers.push(Node::Method(method));
                }
            }
        }
        for (id, dispatch) in program.dispatches.iter() {
            dispatch.targets.iter().for_each(|&(_, target)| reach.methods[target].callers.push(Node::Dispatch(id)));
        }
        reach
    }

    /// Adds a method, and all that may call it.
    pub fn add(&mut self, method: MethodId) {
        let mut work = vec![Node::Method(method)];
        while let Some(node) = work.pop() {
            let state = self.state(node);
            state.is_member = true;
            work.append(&mut state.callers);
        }
    }

    pub fn contains(&self, method: MethodId) -> bool {
        self.methods[method].is_member
    }

    /// Whether an instruction may call a member.
    pub fn is_entered_by(&self, program: &Program, op: Op) -> bool {
        node(program, op).is_some_and(|node| match node {
            Node::Method(method) => self.contains(method),
            Node::Dispatch(dispatch) => self.dispatches[dispatch].is_member,
        })
    }

    fn state(&mut self, node: Node) -> &mut State {
        match node {
            Node::Method(method) => &mut self.methods[method],
            Node::Dispatch(dispatch) => &mut self.dispatches[dispatch],
        }
    }
}

fn node(program: &Program, op: Op) -> Option<Node> {
    match op {
        Op::CallVirtual(dispatch) => Some(Node::Dispatch(dispatch)),
        _ => program.callee(op).filter(|_| op.is_call()).map(Node::Method),
    }
}

/// The blocks that are not merely on the way to an exception.
pub fn hopeful_blocks(function: &Function) -> Vec<Block> {
    let cfg = Cfg::new(function);
    let doomed = cfg.doomed(function);
    // A function that always throws may still do its work first.
    cfg.order.into_iter().filter(|&block| !doomed[block] || doomed[Block::ENTRY]).collect()
}
