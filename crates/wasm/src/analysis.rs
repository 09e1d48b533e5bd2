//! What the stages of both heap models need to know of a function's blocks.

use cortado_ir::{Block, Cfg, Function, Loops, Role, Value};
use cranelift_entity::SecondaryMap;

/// How much the speed of a block counts against its size.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    #[default]
    Cold,
    Warm,
    InLoop,
}

pub fn heats(function: &Function, cfg: &Cfg, role: Role, is_compact: bool) -> SecondaryMap<Block, Heat> {
    let (loops, doomed) = (Loops::new(cfg), cfg.doomed(function));
    let mut heats = SecondaryMap::new();
    for &block in &cfg.order {
        heats[block] = match loops.depth(block) {
            _ if is_compact => Heat::Cold,
            0 if role == Role::Cold || doomed[block] => Heat::Cold,
            0 => Heat::Warm,
            _ => Heat::InLoop,
        };
    }
    heats
}

/// The stored values that are live at the start of each block, found by walking up from each use to the definition.
pub fn live_in(function: &Function, cfg: &Cfg, is_stored: impl Fn(Value) -> bool) -> SecondaryMap<Block, Vec<Value>> {
    let mut homes: SecondaryMap<Value, Option<Block>> = SecondaryMap::new();
    let mut uses = Vec::new();
    for &block in &cfg.order {
        function.defined_in(block).for_each(|value| homes[value] = Some(block));
        let operands = function.used_in(block);
        uses.extend(
            operands.filter(|&value| is_stored(value) && homes[value] != Some(block)).map(|value| (value, block)),
        );
    }
    uses.sort_unstable();
    let mut live_in: SecondaryMap<Block, Vec<Value>> = SecondaryMap::new();
    let mut work = Vec::new();
    for (value, block) in uses {
        work.push(block);
        while let Some(block) = work.pop() {
            if homes[value] != Some(block) && live_in[block].last() != Some(&value) {
                live_in[block].push(value);
                work.extend(cfg.predecessors(block));
                // What a landing needs must outlive each body that leads there.
                if function.is_landing(block) {
                    work.extend(cfg.predecessors(block).iter().map(|&from| function[from].exit.edges[0].target));
                }
            }
        }
    }
    live_in
}
