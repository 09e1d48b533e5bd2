//! Finds recursion: the strongly connected components of a call graph that have a cycle.

use cranelift_entity::{EntityRef, SecondaryMap};

/// The callees of each node.
pub type Graph<N> = SecondaryMap<N, Vec<N>>;

pub struct Cycles<N: EntityRef> {
    /// For each node that can call itself, one that stands for its strongly connected component.
    pub of: SecondaryMap<N, Option<N>>,
    /// Every cycle has at least one head.
    pub is_head: SecondaryMap<N, bool>,
}

impl<N: EntityRef> Cycles<N> {
    /// Kosaraju's algorithm. The heads are the targets of the back edges of its first search.
    pub fn find(nodes: impl Iterator<Item = N>, graph: &Graph<N>) -> Self {
        let mut cycles = Cycles { of: SecondaryMap::new(), is_head: SecondaryMap::new() };
        let mut callers = Graph::new();
        let mut is_finished: SecondaryMap<N, bool> = SecondaryMap::new();
        let order = postorder(nodes, graph);
        for &node in &order {
            for &callee in &graph[node] {
                callers[callee].push(node);
                cycles.is_head[callee] |= !is_finished[callee];
            }
            is_finished[node] = true;
        }
        let mut is_placed: SecondaryMap<N, bool> = SecondaryMap::new();
        for &root in order.iter().rev() {
            let mut work = vec![root];
            while let Some(node) = work.pop() {
                if !std::mem::replace(&mut is_placed[node], true) {
                    // The root of a component is a head exactly if the component has a cycle.
                    cycles.of[node] = cycles.is_head[root].then_some(root);
                    work.extend(&callers[node]);
                }
            }
        }
        cycles
    }
}

fn postorder<N: EntityRef>(nodes: impl Iterator<Item = N>, graph: &Graph<N>) -> Vec<N> {
    let (mut order, mut is_seen) = (Vec::new(), SecondaryMap::new());
    let mut work: Vec<(N, bool)> = nodes.map(|node| (node, false)).collect();
    while let Some((node, is_done)) = work.pop() {
        if is_done {
            order.push(node);
        } else if !std::mem::replace(&mut is_seen[node], true) {
            work.push((node, true));
            work.extend(graph[node].iter().map(|&callee| (callee, false)));
        }
    }
    order
}
