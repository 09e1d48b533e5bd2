//! The analysis's state for one method.

use std::rc::Rc;

use cortado_ir::{Block, ExitKind, Function, MethodId, Op, Value};
use cranelift_entity::{EntityRef, entity_impl};

use crate::fact::Fact;

/// A set of virtual calls with the same selector and receivers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GroupId(u32);
entity_impl!(GroupId);

/// An instruction, or a block's exit if the index is past its instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Site {
    pub method: MethodId,
    pub block: Block,
    pub index: u32,
}

/// The sites to evaluate again when a fact changes. Waking them empties the list, and each adds itself again.
#[derive(Clone, Default)]
pub struct Watchers(Vec<Site>);

impl Watchers {
    pub fn add(&mut self, site: Site) {
        if self.0.last() != Some(&site) {
            self.0.push(site);
        }
    }

    pub fn take(&mut self) -> Vec<Site> {
        std::mem::take(&mut self.0)
    }
}

#[derive(Clone)]
pub struct MethodFlow {
    pub function: Rc<Function>,
    pub facts: Vec<Fact>,
    pub blocks: Vec<BlockFlow>,
    /// Each use of a value, sorted by the value.
    pub uses: Vec<(Value, Block, u32)>,
    pub result: Fact,
    pub callers: Watchers,
    /// The groups of virtual calls that may run the method.
    pub groups: Vec<GroupId>,
    /// The lowest block that may have work left; `None` if the method is not queued.
    pub first_dirty: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct BlockFlow {
    pub is_reached: bool,
    /// How many of the block's instructions can complete.
    pub progress: u32,
    /// The first instruction to evaluate again.
    pub dirty: Option<u32>,
}

impl MethodFlow {
    pub fn new(function: Rc<Function>) -> Self {
        let mut uses = Vec::new();
        for (block, data) in function.blocks.iter() {
            for (index, &value) in (0..).zip(&data.insts) {
                uses.extend(function[value].args.iter().map(|&arg| (arg, block, index)));
            }
            uses.extend(data.exit.uses().map(|arg| (arg, block, data.insts.len() as u32)));
        }
        uses.sort_unstable();
        let facts = function
            .values
            .keys()
            .map(|value| function.as_constant(value).map_or(Fact::Never, Fact::Constant))
            .collect();
        let blocks = vec![BlockFlow::default(); function.blocks.len()];
        MethodFlow {
            function,
            facts,
            blocks,
            uses,
            result: Fact::Never,
            callers: Watchers::default(),
            groups: Vec::new(),
            first_dirty: None,
        }
    }

    pub fn uses_of(&self, value: Value) -> std::ops::Range<usize> {
        let start = self.uses.partition_point(|&(used, ..)| used < value);
        start..start + self.uses[start..].iter().take_while(|&&(used, ..)| used == value).count()
    }

    /// Marks an instruction as dirty. Returns whether the method must be queued.
    pub fn touch(&mut self, block: Block, index: u32) -> bool {
        let state = &mut self.blocks[block.index()];
        if !state.is_reached || index > state.progress {
            return false;
        }
        state.dirty = Some(state.dirty.map_or(index, |dirty| dirty.min(index)));
        let was_idle = self.first_dirty.is_none();
        self.first_dirty = Some(self.first_dirty.map_or(block.index(), |first| first.min(block.index())));
        was_idle
    }
}

/// The index of the parameter that every `return` returns, as in a method that checks its argument.
pub fn returned_parameter(function: &Function) -> Option<usize> {
    let source = |mut value: Value| {
        while function[value].op == Op::Narrow {
            value = function[value].args[0];
        }
        value
    };
    let exits = function.blocks.values().map(|block| &block.exit).filter(|exit| exit.kind == ExitKind::Return);
    let mut results = exits.filter_map(|exit| exit.arg).map(source);
    let first = results.next()?;
    function.params().iter().position(|&param| param == first).filter(|_| results.all(|result| result == first))
}
