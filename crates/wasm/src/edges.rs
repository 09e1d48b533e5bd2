//! Puts new blocks on the edges of a function, for code that belongs to one way alone.

use cortado_ir::{Block, Edge, Exit, Function, Values};

/// Leads the edge of this index through a new block, which then passes its arguments.
pub fn split_edge(function: &mut Function, from: Block, index: usize) -> Block {
    let between = function.add_block();
    let edge = std::mem::replace(&mut function.blocks[from].exit.edges[index], between.into());
    function.blocks[between].exit = Exit::jump(edge);
    between
}

/// Leads the edges from these blocks to `merge` through one new block.
pub fn funnel(function: &mut Function, group: &[Block], merge: Block) {
    let funnel = function.add_block();
    function.blocks[funnel].is_rare = function[merge].is_rare;
    let params = function[merge].params.clone();
    let args: Values = params.iter().map(|&param| function.add_param(funnel, function[param].ty)).collect();
    function.blocks[funnel].exit = Exit::jump(Edge { target: merge, args });
    group.iter().for_each(|&from| function.redirect(from, merge, funnel));
}
