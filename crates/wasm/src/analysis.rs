//! Block frequencies and liveness, which several stages need.

use cortado_ir::{Block, Cfg, Function, Loops, MethodId, Program, Role, Value};
use cranelift_entity::SecondaryMap;

/// How often a block is expected to run. A cold block is compiled for size, the others for speed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    #[default]
    Cold,
    Warm,
    Hot,
}

/// A block outside loops is cold if its method is, or if it leads only to an exception. So is any rare block, and
/// `is_compact` makes all cold.
///
/// With a profile, the methods that are not cold are few and known to be hot.
pub fn heats(
    program: &Program,
    method: MethodId,
    function: &Function,
    cfg: &Cfg,
    is_compact: bool,
) -> SecondaryMap<Block, Heat> {
    let (role, is_counted) = (program[method].role, program.profile.is_some());
    // A profile has no counts for a method whose loops hardly ran.
    let is_idle = program.profile.as_ref().and_then(|it| it.methods[method].as_ref()).is_some_and(|it| it.calls == 0);
    let is_compact = is_compact || is_idle && role == Role::Cold;
    let (loops, doomed) = (Loops::new(cfg), cfg.doomed(function));
    let mut heats = SecondaryMap::new();
    for &block in &cfg.order {
        heats[block] = match loops.depth(block) {
            _ if is_compact || function[block].is_rare => Heat::Cold,
            0 if role == Role::Cold || doomed[block] => Heat::Cold,
            0 if !is_counted => Heat::Warm,
            _ => Heat::Hot,
        };
    }
    heats
}

/// For each block, the values that are live on entry and satisfy `is_tracked`, in ascending order.
///
/// It walks up from each use to the definition, so the time is proportional to the size of the result.
pub fn live_in(function: &Function, cfg: &Cfg, is_tracked: impl Fn(Value) -> bool) -> SecondaryMap<Block, Vec<Value>> {
    let mut homes: SecondaryMap<Value, Option<Block>> = SecondaryMap::new();
    let mut uses = Vec::new();
    for &block in &cfg.order {
        function.defined_in(block).for_each(|value| homes[value] = Some(block));
        let operands = function.used_in(block);
        uses.extend(
            operands.filter(|&value| is_tracked(value) && homes[value] != Some(block)).map(|value| (value, block)),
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
                // A value that a landing uses is live throughout each `Try` body that can throw to it.
                if function.is_landing(block) {
                    work.extend(cfg.predecessors(block).iter().map(|&from| function[from].exit.edges[0].target));
                }
            }
        }
    }
    live_in
}
