//! Finds the *sites* of a function, the calls at which it may be suspended, and the values that are live across each.

use cortado_ir::{Block, Cfg, Exit, ExitKind, Function, Inst, Loops, MethodId, Program, Type, Value};
use cranelift_entity::SecondaryMap;

use super::callers::Callers;
use super::elements::Owners;
use crate::rebind::live_region;

/// One step of restoring a frame, on the path from the function's entry to a site.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// Enter the loop of this header.
    Loop(Block),
    /// Take a value from the frame.
    Load(Value),
    /// Get an array's storage from the array.
    Derive { storage: Value, owner: Value },
}

pub struct Site {
    pub call: Inst,
    /// The block that ends with the call.
    pub block: Block,
    /// The block after the call. Its parameter, if it has one, is the call's result.
    pub rest: Block,
    pub landing: Option<Block>,
    /// The loops around the site and the values that are live across it, in the order of dominance.
    pub path: Vec<Step>,
}

pub struct Sites {
    pub method: MethodId,
    /// Sorted by their paths.
    pub all: Vec<Site>,
}

impl Sites {
    /// Finds the sites, and splits blocks so that each site ends one.
    pub fn cut(
        program: &Program,
        suspending: &Callers,
        method: MethodId,
        function: &mut Function,
        owners: &Owners,
    ) -> Self {
        let cfg = Cfg::new(function);
        let mut all = Vec::new();
        for &block in &cfg.order {
            let landing = cfg.landing(block);
            let is_site = |function: &mut Function, index: usize| {
                let is_last = landing.is_none() && index + 1 == function[block].insts.len();
                suspending.is_entered_by(program, function[function[block].insts[index]].op)
                    && !(is_last && try_tail_call(program, method, function, block))
            };
            let indices: Vec<usize> =
                (0..function[block].insts.len()).filter(|&index| is_site(function, index)).collect();
            let first = all.len();
            for &index in indices.iter().rev() {
                let site = Site::cut(function, block, index, landing);
                // The split has moved the next site of this block into a new block.
                if let Some(later) = all[first..].last_mut().map(|later: &mut Site| &mut later.block) {
                    *later = if landing.is_some() { function[site.rest].exit.edges[0].target } else { site.rest };
                }
                all.push(site);
            }
        }
        if !all.is_empty() {
            find_paths(function, owners, &mut all);
            all.sort_by(|a, b| a.path.cmp(&b.path));
        }
        Sites { method, all }
    }
}

impl Site {
    fn cut(function: &mut Function, block: Block, index: usize, landing: Option<Block>) -> Self {
        let call = function[function[block].insts[index]].clone();
        let rest = function.open(block, index, landing);
        let result = function.append(block, call.op, &call.args, call.ty, call.position);
        function.blocks[block].exit = Exit::jump(super::slots::passing(function, rest, result));
        Site { call, block, rest, landing, path: Vec::new() }
    }
}

/// Returns whether the last call of `block` is in tail position, and so needs no saved frame: on resumption its result
/// or exception can go straight to this function's caller.
fn try_tail_call(program: &Program, method: MethodId, function: &mut Function, block: Block) -> bool {
    let (exit, call) = (&function[block].exit, function[block].insts.last().copied());
    // Stack traces would lack the frame.
    if call.is_some_and(|call| program.traced_position(function, &function[call]).is_some()) {
        return false;
    }
    match exit.kind {
        ExitKind::Return => exit.arg.is_none() || exit.arg == call,
        ExitKind::Jump => {
            let (edge, next) = (&exit.edges[0], &function[exit.edges[0].target]);
            let is_result =
                |returned| next.params.iter().zip(&edge.args).any(|(&to, &from)| to == returned && Some(from) == call);
            next.insts.is_empty() && next.exit.kind == ExitKind::Return && next.exit.arg.is_none_or(is_result)
        }
        // The callee returns only when it suspends, so return a dummy value.
        ExitKind::Unreachable => {
            function.blocks[block].exit = super::slots::return_dummy(function, program[method].result);
            true
        }
        _ => false,
    }
}

fn find_paths(function: &Function, owners: &Owners, sites: &mut [Site]) {
    let cfg = Cfg::new(function);
    let mut homes: SecondaryMap<Value, Option<Block>> = SecondaryMap::new();
    let mut users: SecondaryMap<Value, Vec<Block>> = SecondaryMap::new();
    for &block in &cfg.order {
        function.defined_in(block).for_each(|value| homes[value] = Some(block));
        // An array counts as live wherever its element storage is.
        for value in function.used_in(block).flat_map(|value| [Some(value), owners[value]]).flatten() {
            if homes[value].is_some_and(|home| home != block) && users[value].last() != Some(&block) {
                users[value].push(block);
            }
        }
    }
    let mut site_before: SecondaryMap<Block, Option<usize>> = SecondaryMap::new();
    sites.iter().enumerate().for_each(|(index, site)| site_before[site.rest] = Some(index));

    // Steps sort by block. Within one, entering its loop comes first, and element storage after the arrays.
    let mut steps: Vec<Vec<(u32, Step)>> = vec![Vec::new(); sites.len()];
    for (value, users) in users.iter() {
        let Some(home) = homes[value].filter(|_| !users.is_empty()) else { continue };
        let step = owners[value].map_or(Step::Load(value), |owner| Step::Derive { storage: value, owner });
        debug_assert_eq!(matches!(function[value].ty, Type::Elements(_)), owners[value].is_some());
        let region = live_region(&cfg, users.iter().copied(), |block| block == home);
        region
            .into_iter()
            .filter_map(|block| site_before[block])
            .for_each(|site| steps[site].push((cfg.rank(home), step)));
    }
    let loops = Loops::new(&cfg);
    for (site, mut steps) in sites.iter_mut().zip(steps) {
        steps.extend(loops.around(site.rest).map(|header| (cfg.rank(header), Step::Loop(header))));
        steps.sort_unstable();
        site.path = steps.into_iter().map(|(_, step)| step).collect();
    }
}
