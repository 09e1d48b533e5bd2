//! Reshapes control flow to suit Wasm's branch instructions and V8's optimiser.

use cortado_ir::{Block, Cfg, Condition, Constant, ExitKind, Function, Op, Type};

use crate::edges::{funnel, split_edge};

/// The most forward edges that may enter one block.
const WIDEST_MERGE: usize = 256;

pub fn prepare(function: &mut Function) {
    for block in function.blocks.keys() {
        match function[block].exit.kind {
            ExitKind::Branch => branch_on_ints(function, block),
            ExitKind::Switch(_) => split_edges_with_arguments(function, block),
            _ => {}
        }
    }
    function.clean();
    funnel_wide_merges(function);
}

/// Branches on `x` in place of `x != 0` or `x == 0`, since Wasm's branches test an int for zero themselves.
fn branch_on_ints(function: &mut Function, block: Block) {
    while let Some(condition) = function[block].exit.arg
        && let (Op::Compare(test @ (Condition::Eq | Condition::Ne)), &[left, right]) =
            (function[condition].op, &function[condition].args[..])
        && function[left].ty == Type::Int
        && function.as_constant(right) == Some(Constant::Int(0))
    {
        let exit = &mut function.blocks[block].exit;
        exit.arg = Some(left);
        if test == Condition::Eq {
            exit.edges.swap(0, 1);
        }
    }
}

/// Gives each edge of a switch that has arguments a block for its moves, since `br_table` cannot set locals.
fn split_edges_with_arguments(function: &mut Function, block: Block) {
    for index in 0..function[block].exit.edges.len() {
        if !function[block].exit.edges[index].args.is_empty() {
            split_edge(function, block, index);
        }
    }
}

/// Splits each merge with very many predecessors into two levels. The memory that V8 needs to optimise a merge is the
/// number of its predecessors times the number of facts known in any of them, and V8 aborts if that is too much.
fn funnel_wide_merges(function: &mut Function) {
    if function.blocks.len() <= WIDEST_MERGE {
        return;
    }
    let cfg = Cfg::new(function);
    for &merge in &cfg.order {
        let entries = cfg.entries(merge);
        if entries.len() > WIDEST_MERGE && !function.is_landing(merge) {
            entries.chunks(WIDEST_MERGE).for_each(|group| funnel(function, group, merge));
        }
    }
}
