//! Makes irreducible control flow reducible, since a Wasm loop has only one entry.
//!
//! A cycle with several entries gets a new header that takes a selector and all the entries' parameters, and switches
//! to the entry that was meant. No code is copied; each jump to an entry costs one more switch. Dominance survives:
//! whatever dominates one entry of a cycle from outside dominates them all.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, Cfg, Dominators, Edge, Exit, Function, Switch, Type, Value};

impl Function {
    /// Makes the function reducible. No landing may be shared yet, since a `Try` cannot pass a selector.
    pub fn reducify(&mut self) {
        let cfg = Cfg::new(self);
        if !cfg.has_loops() || Dominators::new(&cfg).is_reducible(&cfg) {
            return;
        }
        let mut regions = vec![cfg.order];
        while let Some(region) = regions.pop() {
            let cfg = Cfg::new(self);
            for mut cycle in cycles(self, &cfg, &region) {
                let members: FxHashSet<Block> = cycle.iter().copied().collect();
                let is_entry = |block: &Block| cfg.predecessors(*block).iter().any(|from| !members.contains(from));
                let entries: Vec<Block> = cycle.iter().copied().filter(is_entry).collect();
                match entries[..] {
                    [header] => cycle.retain(|&block| block != header),
                    _ => self.add_header(&entries),
                }
                regions.push(cycle);
            }
        }
    }

    fn add_header(&mut self, entries: &[Block]) {
        let header = self.add_block();
        let selector = self.add_param(header, Type::Int);
        let mut blank = vec![selector];
        let mut places = FxHashMap::default();
        let mut edges = Vec::new();
        for (index, &entry) in entries.iter().enumerate() {
            places.insert(entry, (self.int(index as i32), blank.len()));
            let types: Vec<Type> = self[entry].params.iter().map(|&param| self[param].ty).collect();
            blank.extend(types.iter().map(|&ty| self.zero(ty)));
            let params: Vec<Value> = types.iter().map(|&ty| self.add_param(header, ty)).collect();
            edges.push(Edge::new(entry, &params));
        }
        for edge in self.blocks.values_mut().flat_map(|block| &mut block.exit.edges) {
            if let Some(&(choice, offset)) = places.get(&edge.target) {
                let mut redirected = Edge::new(header, &blank);
                redirected.args[0] = choice;
                redirected.args[offset..][..edge.args.len()].copy_from_slice(&edge.args);
                *edge = redirected;
            }
        }
        self.blocks[header].exit = Exit::switch(selector, Switch::by_index(entries.len()), edges);
    }
}

/// The strongly connected components of `region` that have more than one block, by Kosaraju's algorithm.
fn cycles(function: &Function, cfg: &Cfg, region: &[Block]) -> Vec<Vec<Block>> {
    let mut unseen: FxHashSet<Block> = region.iter().copied().collect();
    let mut postorder = Vec::new();
    for &root in region {
        let mut path = Vec::from_iter(unseen.take(&root).map(|root| (root, function[root].exit.successors())));
        while let Some((block, successors)) = path.last_mut() {
            match successors.find(|successor| unseen.remove(successor)) {
                Some(next) => path.push((next, function[next].exit.successors())),
                None => {
                    postorder.push(*block);
                    path.pop();
                }
            }
        }
    }
    let mut unclaimed: FxHashSet<Block> = region.iter().copied().collect();
    let mut components = Vec::new();
    for root in postorder.into_iter().rev() {
        let mut component = Vec::from_iter(unclaimed.take(&root));
        let mut next = 0;
        while let Some(&block) = component.get(next) {
            component.extend(cfg.predecessors(block).iter().filter(|&from| unclaimed.remove(from)));
            next += 1;
        }
        if component.len() > 1 {
            components.push(component);
        }
    }
    components
}
