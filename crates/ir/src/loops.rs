//! The natural loops of a reducible function.

use cranelift_entity::SecondaryMap;

use crate::{Block, Cfg};

/// The loop nesting forest. A loop is identified by its header block.
pub struct Loops {
    innermost: SecondaryMap<Block, Option<Block>>,
    outer: SecondaryMap<Block, Option<Block>>,
    depths: SecondaryMap<Block, u32>,
}

impl Loops {
    pub fn new(cfg: &Cfg) -> Self {
        let mut loops =
            Loops { innermost: SecondaryMap::new(), outer: SecondaryMap::new(), depths: SecondaryMap::new() };
        // Inner headers come later in the order, so going backwards each block is first claimed by its innermost loop.
        for &header in cfg.order.iter().rev().filter(|&&block| cfg.is_loop_header(block)) {
            loops.innermost[header] = Some(header);
            let mut work = cfg.latches(header).to_vec();
            while let Some(block) = work.pop() {
                match loops.around(block).last() {
                    None => {
                        loops.innermost[block] = Some(header);
                        work.extend(cfg.predecessors(block));
                    }
                    Some(inner) if inner != header => {
                        loops.outer[inner] = Some(header);
                        work.extend(cfg.predecessors(inner));
                    }
                    Some(_) => {}
                }
            }
        }
        for &header in cfg.order.iter().filter(|&&block| cfg.is_loop_header(block)) {
            loops.depths[header] = 1 + loops.outer[header].map_or(0, |outer| loops.depths[outer]);
        }
        loops
    }

    pub fn innermost(&self, block: Block) -> Option<Block> {
        self.innermost[block]
    }

    /// The parent of the loop with this header.
    pub fn outer(&self, header: Block) -> Option<Block> {
        self.outer[header]
    }

    /// The loops that contain `block`, innermost first.
    pub fn around(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        std::iter::successors(self.innermost[block], |&header| self.outer[header])
    }

    /// The blocks of each loop, those of inner loops included, in reverse postorder and so with the header first.
    pub fn bodies(&self, cfg: &Cfg) -> Vec<Vec<Block>> {
        let mut bodies: SecondaryMap<Block, Vec<Block>> = SecondaryMap::new();
        cfg.order.iter().for_each(|&block| self.around(block).for_each(|header| bodies[header].push(block)));
        bodies.values_mut().map(std::mem::take).filter(|body| !body.is_empty()).collect()
    }

    pub fn contains(&self, header: Block, block: Block) -> bool {
        let levels = self.depth(block).checked_sub(self.depths[header]);
        levels.is_some_and(|levels| self.around(block).nth(levels as usize) == Some(header))
    }

    pub fn depth(&self, block: Block) -> u32 {
        self.innermost[block].map_or(0, |header| self.depths[header])
    }
}
