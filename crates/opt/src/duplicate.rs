//! Copies the blocks of a loop.

use cortado_ir::{Block, Cfg, Exit, ExitKind, Function, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rebind::{can_rebind, escaping, rebind};

/// A copy of one iteration. Its back edges lead to the original header, and its exits to where the original's do.
pub struct Duplicate {
    pub blocks: FxHashMap<Block, Block>,
    pub values: FxHashMap<Value, Value>,
    escaping: Vec<(Value, Vec<Block>)>,
}

impl Duplicate {
    /// Takes a loop with its header first. Gives `None` if a landing outside it uses one of its values, or if the body of
    /// one of its `Try`s lies outside it, since neither can merge two versions.
    pub fn new(function: &mut Function, cfg: &Cfg, body: &[Block]) -> Option<Self> {
        let members: FxHashSet<Block> = body.iter().copied().collect();
        let escaping = escaping(function, cfg, &members);
        let leaves = |exit: &Exit| exit.kind == ExitKind::Try && !members.contains(&exit.edges[0].target);
        if body.iter().any(|&block| leaves(&function[block].exit)) || !can_rebind(function, cfg, &members, &escaping) {
            return None;
        }
        let blocks: FxHashMap<Block, Block> = body.iter().map(|&block| (block, function.add_block())).collect();
        let defined: Vec<Value> = body.iter().flat_map(|&block| function.defined_in(block)).collect();
        let values: FxHashMap<Value, Value> =
            defined.iter().map(|&value| (value, function.values.push(function[value].clone()))).collect();
        let rename = |value: &mut Value| *value = values.get(value).copied().unwrap_or(*value);
        defined.iter().for_each(|value| function.values[values[value]].args.iter_mut().for_each(rename));
        for &block in body {
            let mut copy = function[block].clone();
            copy.params.iter_mut().chain(&mut copy.insts).chain(copy.exit.uses_mut()).for_each(rename);
            for edge in copy.exit.edges.iter_mut().filter(|edge| edge.target != body[0]) {
                edge.target = blocks.get(&edge.target).copied().unwrap_or(edge.target);
            }
            function.blocks[blocks[&block]] = copy;
        }
        Some(Duplicate { blocks, values, escaping })
    }

    /// Once the copy is reachable, lets the code after the loop use the values of whichever version it comes from.
    pub fn merge_results(self, function: &mut Function) {
        let (cfg, copies) = (Cfg::new(function), self.blocks.values().copied().collect::<FxHashSet<Block>>());
        for (value, users) in &self.escaping {
            let source = |block| {
                let original = self.blocks.contains_key(&block).then_some(*value);
                original.or_else(|| copies.contains(&block).then(|| self.values[value]))
            };
            rebind(function, &cfg, *value, users, source);
        }
    }
}
