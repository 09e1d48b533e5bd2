//! Inlines calls, from the callers down.
//!
//! A function takes in its callees as they were before the pass, is simplified, and looks at the calls that this has
//! brought in or made direct. So a callee is judged with the constants and types of the very place that calls it.
//! Functions are done in waves from the exports, so one that ends up inlined everywhere is never worked on.

use std::borrow::Cow;

use cortado_ir::{Block, Cfg, Function, Inst, Loops, MethodId, Op, Program, Role};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;

use crate::dispatch::{expand, possible_targets};
use crate::effects::Effects;
use crate::profile::{self, Frequency, Summary};
use crate::{Goal, Tuning, local};

const MAX_ROUNDS: usize = 12;
/// A function may grow by this much, and by its own size.
const MAX_GROWTH: usize = 500;
/// No function grows past this by inlining: engines take long over large ones, and allocate registers badly.
const MAX_SIZE: usize = 3000;
/// What a call may add to a hot function if it runs once for each call of that. It goes with the root of how often.
const WORTHWHILE: f32 = 14.0;
/// What is added to that if an argument is an object that inlining may dissolve, and for each that is a constant.
const NEW_OBJECT_BONUS: f32 = 24.0;
const CONSTANT_BONUS: f32 = 3.0;
/// No call counts as more frequent than this within its function.
const MAX_WEIGHT: Frequency = 25.0;
/// A function that runs this often, or more, is hot.
const HOT: Frequency = 16.0;
/// What a hot function may grow by to take in a callee that nothing else calls.
const SOLE_CALLEE: usize = 40;
/// What each case adds when a virtual call is expanded in place.
const CASE_SIZE: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Speed,
    /// Merges each method that has one caller into it, which copies nothing.
    SoleCallers,
}

pub fn inline_small(program: &mut Program, tuning: Tuning) {
    run(program, tuning, Aim::Speed);
}

pub fn inline_sole(program: &mut Program, tuning: Tuning) {
    run(program, tuning, Aim::SoleCallers);
}

fn run(program: &mut Program, tuning: Tuning, aim: Aim) {
    let inliner =
        Inliner { program, tuning, aim, summaries: profile::summarize(program), effects: Effects::new(program) };
    let mut is_due: SecondaryMap<MethodId, bool> = SecondaryMap::new();
    let mut done = Vec::new();
    let mut wave: Vec<MethodId> = program.exports.iter().map(|&(_, method)| method).collect();
    while !wave.is_empty() {
        wave.retain(|&method| !std::mem::replace(&mut is_due[method], true));
        let results: Vec<_> = wave.par_iter().map(|&method| (method, inliner.optimize(method))).collect();
        let functions =
            results.iter().filter_map(|(method, changed)| changed.as_ref().or(program[*method].body.as_ref()));
        wave = functions.flat_map(|function| program.callees(function)).filter(|&callee| !is_due[callee]).collect();
        done.extend(results);
    }
    program.methods.iter_mut().filter(|(id, _)| !is_due[*id]).for_each(|(_, method)| method.body = None);
    for (method, function) in done.into_iter().filter(|(_, function)| function.is_some()) {
        program.methods[method].body = function;
    }
}

struct Inliner<'a> {
    program: &'a Program,
    tuning: Tuning,
    aim: Aim,
    summaries: SecondaryMap<MethodId, Summary>,
    effects: Effects,
}

/// A call, and how often it runs for one call of its function.
struct Site<'f> {
    function: &'f Function,
    call: &'f Inst,
    caller: MethodId,
    frequency: Frequency,
}

enum Action<'a> {
    Inline(&'a Function),
    Expand(crate::dispatch::Targets),
}

impl<'a> Inliner<'a> {
    /// The method's new code, unless it stays as it is.
    fn optimize(&self, method: MethodId) -> Option<Function> {
        let mut function = Cow::Borrowed(self.program[method].body.as_ref()?);
        let limit = (2 * self.summaries[method].size + MAX_GROWTH).min(MAX_SIZE);
        let limit = if self.aim == Aim::SoleCallers { MAX_SIZE } else { limit };
        let mut is_tidy = true;
        for _ in 0..MAX_ROUNDS {
            let cfg = Cfg::new(&function);
            let actions = self.choose(method, &function, &cfg, limit.saturating_sub(profile::size(&function)));
            if actions.is_empty() && is_tidy {
                break;
            }
            let function = function.to_mut();
            for (block, index, action) in actions.into_iter().rev() {
                match action {
                    Action::Inline(callee) => function.inline(block, index, cfg.landing(block), callee, self.program),
                    Action::Expand(targets) => expand(function, (block, index), cfg.landing(block), &targets),
                }
            }
            is_tidy = !local::improve(self.program, &self.effects, function);
        }
        let Cow::Owned(mut function) = function else { return None };
        if !is_tidy {
            local::tidy(self.program, &self.effects, &mut function);
        }
        Some(function)
    }

    /// What to do, in the order of the code. The hottest calls get the `room` first.
    fn choose(
        &self,
        caller: MethodId,
        function: &Function,
        cfg: &Cfg,
        mut room: usize,
    ) -> Vec<(Block, usize, Action<'a>)> {
        let frequencies = profile::frequencies(function, cfg, &Loops::new(cfg));
        let mut chosen = Vec::new();
        for &block in &cfg.order {
            for (index, call) in function[block]
                .insts
                .iter()
                .map(|&value| &function[value])
                .enumerate()
                .filter(|(_, inst)| inst.op.is_call())
            {
                let site = Site { function, call, caller, frequency: frequencies[block] };
                chosen.extend(self.consider(&site).map(|(growth, action)| (block, index, growth, action)));
            }
        }
        chosen.sort_by(|a, b| frequencies[b.0].total_cmp(&frequencies[a.0]).then(a.2.cmp(&b.2)));
        chosen.retain(|&(_, _, growth, _)| room.checked_sub(growth).map(|left| room = left).is_some());
        chosen.sort_by_key(|&(block, index, ..)| (block, index));
        chosen.into_iter().map(|(block, index, _, action)| (block, index, action)).collect()
    }

    /// What is worth doing with a call, and how much that adds to the function.
    fn consider(&self, site: &Site<'_>) -> Option<(usize, Action<'a>)> {
        match site.call.op {
            Op::Call(callee) => {
                let (body, size) = (self.program[callee].body.as_ref()?, self.summaries[callee].size);
                let growth = size.saturating_sub(2 + site.call.args.len() / 2);
                let is_wanted = match self.aim {
                    Aim::Speed => growth as f32 <= self.allowance(site, callee),
                    Aim::SoleCallers => growth == 0 || self.is_worth_merging(site, callee, growth),
                };
                (is_wanted && !is_recursive(site, callee)).then_some((growth, Action::Inline(body)))
            }
            Op::CallVirtual(dispatch) if self.weight(site) > 0.0 => {
                let targets = possible_targets(self.program, dispatch, site.function[site.call.args[0]].ty);
                let growth = CASE_SIZE * targets.chunk_by(|a, b| a.1 == b.1).count();
                (growth > 0 && growth as f32 <= WORTHWHILE * self.weight(site))
                    .then_some((growth, Action::Expand(targets)))
            }
            _ => None,
        }
    }

    /// How much the speed of a call matters: 1 if it runs once for each call of a hot function.
    fn weight(&self, site: &Site<'_>) -> f32 {
        let caller = &self.summaries[site.caller];
        // An engine that compiles in tiers never leaves the slow tier in a function that is running. What a function
        // that runs once calls in its loops is therefore better left where it can be compiled again.
        let is_futile =
            self.tuning.goal == Goal::Size || !caller.repeats && (self.tuning.has_tiers || site.frequency <= 1.0);
        if is_futile { 0.0 } else { (site.frequency * (caller.frequency / HOT).min(1.0)).min(MAX_WEIGHT).sqrt() }
    }

    /// How much inlining `callee` here may add.
    fn allowance(&self, site: &Site<'_>, callee: MethodId) -> f32 {
        let args = || site.call.args.iter().map(|&arg| site.function[site.function.uncast(arg)].op);
        let bonus = if args().any(|op| matches!(op, Op::New(_))) { NEW_OBJECT_BONUS } else { 0.0 };
        let constants = args().filter(|op| matches!(op, Op::Const(_))).count() as f32;
        // A call costs little beside a loop.
        let base = if self.summaries[callee].has_loops { WORTHWHILE / 4.0 } else { WORTHWHILE };
        if self.program[callee].role == Role::Cold {
            0.0
        } else {
            (base + bonus + CONSTANT_BONUS * constants) * self.weight(site)
        }
    }

    fn is_worth_merging(&self, site: &Site<'_>, callee: MethodId, growth: usize) -> bool {
        let (program, summary) = (self.program, &self.summaries[callee]);
        let is_pinned =
            program.faults.contains(&Some(callee)) || program.exports.iter().any(|&(_, export)| export == callee);
        // A trivial callee is copied, and with it any call that it makes.
        let origin = site.function.origins[site.call.position].method;
        let is_sole = summary.callers == 1 && (origin == site.caller || self.summaries[origin].callers <= 1);
        let is_cold = !summary.repeats && !self.summaries[site.caller].repeats;
        let is_harmless = (is_cold || self.tuning.goal == Goal::Size) && !summary.has_loops;
        is_sole && !is_pinned && (is_harmless || self.weight(site) > 0.0 && growth <= SOLE_CALLEE)
    }
}

fn is_recursive(site: &Site<'_>, callee: MethodId) -> bool {
    let origins = &site.function.origins;
    std::iter::successors(Some(site.call.position), |&position| origins[position].caller)
        .any(|position| origins[position].method == callee)
}
