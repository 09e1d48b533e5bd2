//! Restores SSA form after a value has been given more than one definition.

use cortado_ir::{Block, Cfg, Function, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// The blocks, in reverse postorder, at whose start a value is live, given the blocks that use it and those that define
/// it (`is_source`).
pub fn live_region(cfg: &Cfg, users: impl IntoIterator<Item = Block>, is_source: impl Fn(Block) -> bool) -> Vec<Block> {
    let mut seen = FxHashSet::default();
    let mut work: Vec<Block> = users.into_iter().collect();
    while let Some(block) = work.pop() {
        if !is_source(block) && seen.insert(block) {
            work.extend(cfg.predecessors(block));
        }
    }
    let mut region: Vec<Block> = seen.into_iter().collect();
    region.sort_unstable_by_key(|&block| cfg.rank(block));
    region
}

/// Appends the arguments `passed(from)` to each edge into `merge`, for parameters that were just added to it.
pub fn extend_edges<'v>(function: &mut Function, cfg: &Cfg, merge: Block, passed: impl Fn(Block) -> &'v [Value]) {
    for (from, edge) in cfg.edges_into(merge) {
        function.blocks[from].exit.edges[edge].args.extend_from_slice(passed(from));
    }
}

/// The live-out values of `blocks`, each with the outside blocks that use it.
pub fn escaping(function: &Function, cfg: &Cfg, blocks: &FxHashSet<Block>) -> Vec<(Value, Vec<Block>)> {
    let defined: FxHashSet<Value> = blocks.iter().flat_map(|&block| function.defined_in(block)).collect();
    let outside = cfg.order.iter().filter(|block| !blocks.contains(block));
    let uses = outside.flat_map(|&block| function.used_in(block).map(move |value| (value, block)));
    let mut uses: Vec<(Value, Block)> = uses.filter(|(value, _)| defined.contains(value)).collect();
    uses.sort_unstable();
    uses.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|&(_, block)| block).collect())).collect()
}

/// Whether [`rebind`] can handle these values. None may be live into a landing, which cannot have parameters.
pub fn can_rebind(function: &Function, cfg: &Cfg, blocks: &FxHashSet<Block>, values: &[(Value, Vec<Block>)]) -> bool {
    let users = values.iter().flat_map(|(_, users)| users).copied();
    !live_region(cfg, users, |block| blocks.contains(&block)).into_iter().any(|block| function.is_landing(block))
}

/// Replaces `value` in the blocks `users` by its reaching definition, and adds block parameters where definitions
/// merge. `source` gives the definition at the end of each block that has one.
pub fn rebind(
    function: &mut Function,
    cfg: &Cfg,
    value: Value,
    users: &[Block],
    source: impl Fn(Block) -> Option<Value>,
) {
    let is_user = |block| cfg.reaches(block) && source(block).is_none();
    let region =
        live_region(cfg, users.iter().copied().filter(|&block| is_user(block)), |block| source(block).is_some());
    let mut current: FxHashMap<Block, Value> = FxHashMap::default();
    for &block in &region {
        current.extend(cfg.predecessors(block).iter().filter_map(|&from| Some((from, source(from)?))));
        let bound = match *cfg.predecessors(block) {
            [only] => current[&only],
            _ => function.add_param(block, function[value].ty),
        };
        current.insert(block, bound);
    }
    // Only the users are rewritten; the other blocks of the region just pass the value on.
    for block in users.chunk_by(Block::eq).map(|same| same[0]).filter(|&block| is_user(block)) {
        replace_uses(function, block, value, current[&block]);
    }
    for &merge in region.iter().filter(|&&block| cfg.predecessors(block).len() > 1) {
        extend_edges(function, cfg, merge, |from| std::slice::from_ref(&current[&from]));
    }
}

fn replace_uses(function: &mut Function, block: Block, old: Value, new: Value) {
    let rename = |used: &mut Value| *used = if *used == old { new } else { *used };
    let data = &mut function.blocks[block];
    data.insts.iter().for_each(|&inst| function.values[inst].args.iter_mut().for_each(rename));
    data.exit.uses_mut().for_each(rename);
}
