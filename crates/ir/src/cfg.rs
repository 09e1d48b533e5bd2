//! The control-flow graph of a function, and its dominators.

use std::ops::Range;

use cranelift_entity::{EntityRef, SecondaryMap};

use crate::{Block, ExitKind, Function};

const UNREACHED: u32 = u32::MAX;

/// The reachable blocks, and the edges between them.
pub struct Cfg {
    /// The blocks in reverse postorder: each comes before its successors, except along back edges.
    pub order: Vec<Block>,
    ranks: Vec<u32>,
    /// The edges, grouped by target: each one's source block, and its index among that block's edges.
    sources: Vec<Block>,
    indices: Vec<u32>,
    /// The offset of each block's group of edges, followed by the total number of edges.
    starts: Vec<u32>,
    landings: SecondaryMap<Block, Option<Block>>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let count = function.blocks.len();
        let mut ranks = vec![UNREACHED; count];
        let mut order = Vec::with_capacity(count);
        let mut path = vec![(Block::ENTRY, function[Block::ENTRY].exit.edges.iter())];
        while let Some((block, edges)) = path.last_mut() {
            match edges.next_back() {
                Some(edge) if ranks[edge.target.index()] == UNREACHED => {
                    ranks[edge.target.index()] = 0;
                    path.push((edge.target, function[edge.target].exit.edges.iter()));
                }
                Some(_) => {}
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();

        let mut starts = vec![0; count + 1];
        let mut landings = SecondaryMap::new();
        for (rank, &block) in order.iter().enumerate() {
            ranks[block.index()] = rank as u32;
            let exit = &function[block].exit;
            exit.successors().for_each(|successor| starts[successor.index()] += 1);
            if exit.kind == ExitKind::Try {
                landings[exit.edges[0].target] = Some(exit.edges[1].target);
            }
        }
        // Each group is filled from its end.
        (0..count).for_each(|index| starts[index + 1] += starts[index]);
        let total = starts[count] as usize;
        let (mut sources, mut indices) = (vec![Block::ENTRY; total], vec![0; total]);
        for &block in order.iter().rev() {
            for (index, edge) in function[block].exit.edges.iter().enumerate().rev() {
                let start = &mut starts[edge.target.index()];
                *start -= 1;
                (sources[*start as usize], indices[*start as usize]) = (block, index as u32);
            }
        }
        Cfg { order, ranks, sources, indices, starts, landings }
    }

    /// The block's index in [`Cfg::order`].
    #[inline]
    pub fn rank(&self, block: Block) -> u32 {
        self.ranks[block.index()]
    }

    pub fn reaches(&self, block: Block) -> bool {
        self.rank(block) != UNREACHED
    }

    /// One entry for each edge into the block, in reverse postorder.
    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.sources[self.group(block)]
    }

    /// The edges into the block, each as its source and its index among that source's edges.
    #[inline]
    pub fn edges_into(&self, block: Block) -> impl Iterator<Item = (Block, usize)> + '_ {
        self.group(block).map(|edge| (self.sources[edge], self.indices[edge] as usize))
    }

    #[inline]
    fn group(&self, block: Block) -> Range<usize> {
        self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize
    }

    /// The landing that handles the block's exceptions, if the block is the body of a `Try`.
    #[inline]
    pub fn landing(&self, block: Block) -> Option<Block> {
        self.landings[block]
    }

    #[inline]
    pub fn is_back_edge(&self, from: Block, to: Block) -> bool {
        self.rank(to) <= self.rank(from)
    }

    #[inline]
    pub fn is_loop_header(&self, block: Block) -> bool {
        self.predecessors(block).last().is_some_and(|&last| self.is_back_edge(last, block))
    }

    /// The predecessors along forward edges. For a loop header, they are the blocks that enter the loop.
    pub fn entries(&self, block: Block) -> &[Block] {
        let predecessors = self.predecessors(block);
        &predecessors[..predecessors.partition_point(|&from| !self.is_back_edge(from, block))]
    }

    /// The predecessors along back edges.
    pub fn latches(&self, header: Block) -> &[Block] {
        &self.predecessors(header)[self.entries(header).len()..]
    }

    /// For each block, whether every path from it ends in a throw or a trap without entering a loop.
    pub fn doomed(&self, function: &Function) -> SecondaryMap<Block, bool> {
        let mut doomed = SecondaryMap::with_capacity(self.ranks.len());
        for &block in self.order.iter().rev() {
            let exit = &function[block].exit;
            doomed[block] = exit.kind != ExitKind::Return && exit.successors().all(|successor| doomed[successor]);
        }
        doomed
    }

    pub fn has_loops(&self) -> bool {
        self.order.iter().any(|&block| self.is_loop_header(block))
    }
}

/// The dominator tree, by Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
pub struct Dominators {
    parents: Vec<Block>,
    /// Each block's interval in a preorder walk of the tree.
    spans: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Self {
        let count = cfg.ranks.len();
        let mut parents: Vec<Option<Block>> = vec![None; count];
        parents[0] = Some(Block::ENTRY);
        let (mut climbed, mut search) = (vec![0usize; count], 0);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &cfg.order[1..] {
                search += 1;
                let known = cfg.predecessors(block).iter().copied().filter(|from| parents[from.index()].is_some());
                let parent = known.reduce(|mut a, mut b| {
                    // Blocks that this search has visited are dominated by `a`, so each chain is climbed only once.
                    while a != b && climbed[b.index()] != search {
                        let deeper = if cfg.rank(a) > cfg.rank(b) { &mut a } else { &mut b };
                        climbed[deeper.index()] = search;
                        *deeper = parents[deeper.index()].unwrap_or(Block::ENTRY);
                    }
                    a
                });
                changed |= std::mem::replace(&mut parents[block.index()], parent) != parent;
            }
        }
        let parents: Vec<Block> = parents.into_iter().map(|parent| parent.unwrap_or(Block::ENTRY)).collect();

        let mut sizes = vec![1; count];
        for &block in cfg.order[1..].iter().rev() {
            sizes[parents[block.index()].index()] += sizes[block.index()];
        }
        // A block's span grows as its children are placed in it.
        let mut spans = vec![(0, 1); count];
        for &block in &cfg.order[1..] {
            let parent = &mut spans[parents[block.index()].index()];
            let start = parent.1;
            parent.1 += sizes[block.index()];
            spans[block.index()] = (start, start + 1);
        }
        for &block in &cfg.order {
            spans[block.index()].1 = spans[block.index()].0 + sizes[block.index()];
        }
        Dominators { parents, spans }
    }

    /// The immediate dominator; the entry is its own.
    #[inline]
    pub fn parent(&self, block: Block) -> Block {
        self.parents[block.index()]
    }

    /// Whether every path to `block` passes through `dominator`, which may be `block` itself.
    #[inline]
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        let (start, end) = self.spans[dominator.index()];
        (start..end).contains(&self.spans[block.index()].0)
    }

    /// The blocks in preorder of the tree, siblings in reverse postorder of the graph.
    pub fn preorder(&self, cfg: &Cfg) -> Vec<Block> {
        let mut blocks = vec![Block::ENTRY; cfg.order.len()];
        cfg.order.iter().for_each(|&block| blocks[self.spans[block.index()].0 as usize] = block);
        blocks
    }

    /// Whether every loop has one entry.
    pub(crate) fn is_reducible(&self, cfg: &Cfg) -> bool {
        let enters_properly = |to, from| !cfg.is_back_edge(from, to) || self.dominates(to, from);
        cfg.order.iter().all(|&to| cfg.predecessors(to).iter().all(|&from| enters_properly(to, from)))
    }
}
