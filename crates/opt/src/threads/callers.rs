//! The transitive callers of a growing set of methods.

use cortado_ir::{Block, Cfg, Function, MethodId, Op, Program, Threads};

use crate::calls::{Node, NodeMap};
use crate::map_functions;

/// A set of methods that is closed under callers. A failed check does not count as a call, since it never returns.
#[derive(Clone, Default)]
pub struct Callers {
    is_member: NodeMap<bool>,
    /// Empty once the node is a member.
    callers: NodeMap<Vec<Node>>,
}

impl Callers {
    /// An empty set, which follows all calls.
    pub fn new(program: &Program) -> Self {
        Callers::following(program, |function| function.blocks.keys().collect())
    }

    /// The methods that may suspend.
    pub fn of_suspend(program: &Program, threads: &Threads) -> Self {
        let mut set = Callers::new(program);
        set.add(threads.suspend);
        set
    }

    /// An empty set, which follows only the calls in the `chosen` blocks of each function.
    pub fn following(program: &Program, chosen: impl Fn(&Function) -> Vec<Block> + Sync) -> Self {
        let mut set = Callers::default();
        for (method, callees) in map_functions(program, |_, function| callees_in(program, function, chosen(function))) {
            for callee in callees {
                let callers = &mut set.callers[callee];
                if callers.last() != Some(&Node::Method(method)) {
                    callers.push(Node::Method(method));
                }
            }
        }
        for (id, dispatch) in program.dispatches.iter() {
            dispatch.targets.iter().for_each(|&(_, target)| set.callers.methods[target].push(Node::Dispatch(id)));
        }
        set
    }

    /// Adds a method, and all that may call it.
    pub fn add(&mut self, method: MethodId) {
        let mut work = vec![Node::Method(method)];
        while let Some(node) = work.pop() {
            self.is_member[node] = true;
            work.append(&mut self.callers[node]);
        }
    }

    pub fn contains(&self, method: MethodId) -> bool {
        self.is_member.methods[method]
    }

    /// Whether an instruction may call a member.
    pub fn is_entered_by(&self, program: &Program, op: Op) -> bool {
        Node::called_by(program, op).is_some_and(|node| self.is_member[node])
    }
}

/// The nodes that these blocks call, with repeats.
pub fn callees_in(program: &Program, function: &Function, blocks: Vec<Block>) -> Vec<Node> {
    let insts = blocks.into_iter().flat_map(|block| &function[block].insts);
    insts.filter_map(|&value| Node::called_by(program, function[value].op)).collect()
}

/// The blocks that can lead to a normal return or a loop, and not only to an exception.
pub fn non_throwing_blocks(function: &Function) -> Vec<Block> {
    let cfg = Cfg::new(function);
    let doomed = cfg.doomed(function);
    // A function that always throws may still do its work first.
    cfg.order.into_iter().filter(|&block| !doomed[block] || doomed[Block::ENTRY]).collect()
}
