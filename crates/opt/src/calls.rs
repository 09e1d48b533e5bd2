//! The call graph. A virtual call leads to its dispatch, and that to the targets, so that `n` calls of `toString` on
//! any of `m` classes make `n + m` edges and not `n * m`.

use std::ops::{Index, IndexMut};

use cortado_ir::{DispatchId, Function, MethodId, Op, Program};
use cranelift_entity::{EntityRef, SecondaryMap};

use crate::map_functions;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    Method(MethodId),
    Dispatch(DispatchId),
}

impl Node {
    /// The node that an instruction calls, or that a check calls when it fails.
    pub fn run_by(program: &Program, op: Op) -> Option<Node> {
        match op {
            Op::CallVirtual(dispatch) => Some(Node::Dispatch(dispatch)),
            _ => program.callee(op).map(Node::Method),
        }
    }

    /// The nodes that a clean function runs, with repeats.
    pub fn all_run_by(program: &Program, function: &Function) -> Vec<Node> {
        function.values.values().filter_map(|inst| Node::run_by(program, inst.op)).collect()
    }

    /// Like [`Node::run_by`], but ignores checks.
    pub fn called_by(program: &Program, op: Op) -> Option<Node> {
        Node::run_by(program, op).filter(|_| op.is_call())
    }
}

/// Methods take the even indices, and dispatches the odd ones.
impl EntityRef for Node {
    fn new(index: usize) -> Self {
        match index % 2 {
            0 => Node::Method(MethodId::new(index / 2)),
            _ => Node::Dispatch(DispatchId::new(index / 2)),
        }
    }

    fn index(self) -> usize {
        match self {
            Node::Method(method) => 2 * method.index(),
            Node::Dispatch(dispatch) => 2 * dispatch.index() + 1,
        }
    }
}

#[derive(Clone, Default)]
pub struct NodeMap<T: Clone + Default> {
    pub methods: SecondaryMap<MethodId, T>,
    pub dispatches: SecondaryMap<DispatchId, T>,
}

impl<T: Clone + Default> Index<Node> for NodeMap<T> {
    type Output = T;

    fn index(&self, node: Node) -> &T {
        match node {
            Node::Method(method) => &self.methods[method],
            Node::Dispatch(dispatch) => &self.dispatches[dispatch],
        }
    }
}

impl<T: Clone + Default> IndexMut<Node> for NodeMap<T> {
    fn index_mut(&mut self, node: Node) -> &mut T {
        match node {
            Node::Method(method) => &mut self.methods[method],
            Node::Dispatch(dispatch) => &mut self.dispatches[dispatch],
        }
    }
}

/// A search of the call graph for the methods that are reachable from the roots.
#[derive(Default)]
pub struct Search {
    is_found: NodeMap<bool>,
    /// The work list: reachable methods whose callees have not been passed to [`Search::follow`] yet.
    pub pending: Vec<MethodId>,
}

impl Search {
    pub fn new(program: &Program) -> Self {
        let mut search = Search::default();
        program.root_methods().for_each(|method| search.find(program, Node::Method(method)));
        search
    }

    /// Finishes the search, through the methods that `is_followed` accepts.
    pub fn complete(mut self, program: &Program, mut is_followed: impl FnMut(MethodId) -> bool) -> Self {
        let graph: SecondaryMap<MethodId, Vec<Node>> =
            map_functions(program, |_, function| Node::all_run_by(program, function)).into_iter().collect();
        while let Some(method) = self.pending.pop() {
            if is_followed(method) {
                self.follow(program, &graph[method]);
            }
        }
        self
    }

    /// Takes the nodes that a reachable method runs.
    pub fn follow(&mut self, program: &Program, callees: &[Node]) {
        callees.iter().for_each(|&node| self.find(program, node));
    }

    fn find(&mut self, program: &Program, node: Node) {
        match node {
            _ if std::mem::replace(&mut self.is_found[node], true) => {}
            Node::Method(method) => self.pending.push(method),
            Node::Dispatch(dispatch) => {
                program[dispatch].targets.iter().for_each(|&(_, target)| self.find(program, Node::Method(target)));
            }
        }
    }

    /// Removes the bodies of the unreachable methods.
    pub fn drop_others(self, program: &mut Program) {
        let others = program.methods.iter_mut().filter(|(id, _)| !self.is_found.methods[*id]);
        others.for_each(|(_, method)| method.body = None);
    }
}
