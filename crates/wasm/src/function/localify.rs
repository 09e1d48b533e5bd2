//! Gives a Wasm local to each value that needs one, reusing the locals of values that are dead.
//!
//! In SSA form, colouring values in dominance order needs no interference graph (Hack, "Register Allocation for
//! Programs in SSA Form", 2007). A block parameter and its arguments prefer one local, which makes most moves vanish.

use cortado_ir::{Block, Cfg, Edge, Function, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use wasm_encoder::ValType;

use super::stackify::Schedule;
use crate::analysis::live_in;
use crate::code::Symbol;
use crate::context::Context;
use crate::error::{Bug, bug};

pub struct Locals {
    pub of: SecondaryMap<Value, Option<u32>>,
    /// The parameters first, then the rest, grouped by type.
    pub types: Vec<ValType>,
}

impl Locals {
    /// The local of a value that must have one.
    pub fn holding(&self, value: Value) -> Result<u32, Bug> {
        self.of[value].ok_or_else(|| bug!("{value} has no local"))
    }

    /// The arguments of `edge` that are not yet in their parameter's local, by index, each with that local.
    pub fn moves(&self, edge: &Edge, function: &Function) -> impl DoubleEndedIterator<Item = (usize, u32)> {
        let pairs = edge.args.iter().zip(&function[edge.target].params).enumerate();
        pairs
            .filter_map(|(index, (&arg, &param))| Some((index, self.of[param].filter(|&to| self.of[arg] != Some(to))?)))
    }
}

/// For each block, the values in locals that are live on entry.
pub type Liveness = SecondaryMap<Block, Vec<Value>>;

/// `lasting` has values of the entry block that must keep their locals throughout the function.
pub fn liveness(function: &Function, cfg: &Cfg, schedule: &Schedule, lasting: &[Value]) -> Liveness {
    let mut live_in =
        live_in(function, cfg, |value| schedule.needs_local[value] && function.as_constant(value).is_none());
    if !lasting.is_empty() {
        cfg.order[1..].iter().for_each(|&block| live_in[block].extend(lasting));
    }
    live_in
}

pub fn localify<S: Symbol>(
    context: Context<'_, S>,
    function: &Function,
    cfg: &Cfg,
    schedule: &Schedule,
    live_in: &Liveness,
) -> Result<Locals, Bug> {
    let mut allocator = Allocator {
        context,
        function,
        locals: Locals { of: SecondaryMap::new(), types: Vec::new() },
        by_type: FxHashMap::default(),
        is_busy: Vec::new(),
        leaders: leaders(function, cfg),
        preferred: SecondaryMap::new(),
    };
    let mut last_use: SecondaryMap<Value, (Option<Block>, usize)> = SecondaryMap::new();
    for &block in &cfg.order {
        let data = &function[block];
        for (index, &value) in data.insts.iter().enumerate() {
            function[value].args.iter().for_each(|&arg| last_use[arg] = (Some(block), index));
        }
        // A handler may be entered from anywhere in the body.
        let onward = data.exit.successors().chain(cfg.landing(block)).flat_map(|next| live_in[next].iter().copied());
        data.exit.uses().chain(onward).for_each(|value| last_use[value] = (Some(block), usize::MAX));

        allocator.is_busy.fill(false);
        live_in[block].iter().for_each(|&value| allocator.set_busy(value, true));
        data.params.iter().try_for_each(|&param| allocator.assign(param))?;
        for &param in data.params.iter().filter(|&&param| last_use[param].0 != Some(block)) {
            allocator.set_busy(param, false);
        }
        for (index, &value) in data.insts.iter().enumerate() {
            for &arg in function[value].args.iter().filter(|&&arg| last_use[arg] == (Some(block), index)) {
                allocator.set_busy(arg, false);
            }
            if schedule.needs_local[value] {
                allocator.assign(value)?;
            }
        }
    }
    Ok(allocator.finish())
}

/// Groups each block parameter with its arguments, by union-find, and gives the leader of each value's group.
fn leaders(function: &Function, cfg: &Cfg) -> Vec<Value> {
    let mut leaders: Vec<Value> = function.values.keys().collect();
    let find = |leaders: &mut [Value], mut value: Value| {
        while leaders[value.as_u32() as usize] != value {
            let above = leaders[leaders[value.as_u32() as usize].as_u32() as usize];
            leaders[value.as_u32() as usize] = above;
            value = above;
        }
        value
    };
    for edge in cfg.order.iter().flat_map(|&block| &function[block].exit.edges) {
        for (&arg, &param) in edge.args.iter().zip(&function[edge.target].params) {
            if function.as_constant(arg).is_none() {
                let (arg, param) = (find(&mut leaders, arg), find(&mut leaders, param));
                leaders[arg.as_u32() as usize] = param;
            }
        }
    }
    function.values.keys().map(|value| find(&mut leaders, value)).collect()
}

struct Allocator<'a, S> {
    context: Context<'a, S>,
    function: &'a Function,
    locals: Locals,
    by_type: FxHashMap<ValType, Vec<u32>>,
    is_busy: Vec<bool>,
    leaders: Vec<Value>,
    /// For the leader of each group, the locals that its members have been given.
    preferred: SecondaryMap<Value, Vec<u32>>,
}

impl<S: Symbol> Allocator<'_, S> {
    fn set_busy(&mut self, value: Value, is_busy: bool) {
        if let Some(local) = self.locals.of[value] {
            self.is_busy[local as usize] = is_busy;
        }
    }

    fn assign(&mut self, value: Value) -> Result<(), Bug> {
        let ty = self.context.val_type(self.function[value].ty)?;
        let leader = self.leaders[value.as_u32() as usize];
        let of_type = self.by_type.entry(ty).or_default();
        let fits = |&local: &u32| !self.is_busy[local as usize] && self.locals.types[local as usize] == ty;
        let preferred = self.preferred[leader].iter().rev().copied().find(fits);
        // A local with a name holds only values of that name, so that the text form does not mislead.
        let is_named = self.context.options.names && self.function.names.contains_key(&value);
        let reused = preferred.or_else(|| of_type.iter().copied().find(fits).filter(|_| !is_named));
        let local = reused.unwrap_or_else(|| {
            self.locals.types.push(ty);
            self.is_busy.push(false);
            let local = self.locals.types.len() as u32 - 1;
            of_type.extend((!is_named).then_some(local));
            local
        });
        if preferred.is_none() {
            self.preferred[leader].push(local);
        }
        self.locals.of[value] = Some(local);
        self.is_busy[local as usize] = true;
        Ok(())
    }

    /// Sorts the locals by type, since their declarations are run-length encoded. One order in all functions compresses
    /// best.
    fn finish(self) -> Locals {
        let Locals { mut of, types } = self.locals;
        let mut order: Vec<usize> = (0..types.len()).collect();
        order[self.function.params().len()..].sort_by_key(|&local| types[local]);
        let mut renamed = vec![0; types.len()];
        (0..).zip(&order).for_each(|(new, &old)| renamed[old] = new);
        of.values_mut().flatten().for_each(|local| *local = renamed[*local as usize]);
        Locals { of, types: order.into_iter().map(|local| types[local]).collect() }
    }
}
