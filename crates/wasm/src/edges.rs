//! Inserts blocks on control-flow edges.

use cortado_ir::{Block, Edge, Exit, Function, Values};

/// Inserts an empty block on edge `index` of `from`. The edge's arguments move to that block's jump.
pub fn split_edge(function: &mut Function, from: Block, index: usize) -> Block {
    let between = function.add_block();
    let edge = std::mem::replace(&mut function.blocks[from].exit.edges[index], between.into());
    function.blocks[between].exit = Exit::jump(edge);
    between
}

/// Redirects the edges from the blocks in `group` to `merge` through one new block.
pub fn funnel(function: &mut Function, group: &[Block], merge: Block) {
    let funnel = function.add_block();
    function.blocks[funnel].is_rare = function[merge].is_rare;
    let params = function[merge].params.clone();
    let args: Values = params.iter().map(|&param| function.add_param(funnel, function[param].ty)).collect();
    function.blocks[funnel].exit = Exit::jump(Edge { target: merge, args });
    group.iter().for_each(|&from| function.redirect(from, merge, funnel));
}
