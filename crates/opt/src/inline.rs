//! Inlines calls, from the callers down.
//!
//! A function takes in its callees as they were before the pass, is simplified, and looks at the calls that this has
//! brought in or made direct. So a callee is judged with the constants and types of the very place that calls it.
//! Functions are done in waves from the roots, so one that ends up inlined everywhere is never worked on.

use std::borrow::Cow;

use cortado_ir::{Block, Cfg, DispatchId, Function, Inst, Loops, MethodId, Op, Program, Role};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::calls::Search;
use crate::dispatch::{Targets, expand, possible_targets};
use crate::effects::Effects;
use crate::identity::boxing;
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
pub const HOT: Frequency = 16.0;
/// What a hot function may grow by to take in a callee that nothing else calls.
const SINGLE_CALLER_GROWTH: usize = 40;
/// What each case adds when a virtual call is expanded in place.
const CASE_SIZE: usize = 5;
/// So much code may really be hot. Where more seems so, all calls count for less, but for no less than this share.
const PLAUSIBLE_HOT_SIZE: f32 = 6000.0;
const MIN_CONFIDENCE: f32 = 0.35;
/// A recursive method takes in copies of itself for as long as a level of them adds no more than this.
const RECURSION_GROWTH: usize = 130;
const MAX_RECURSION: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Speed,
    /// Inlines each method that has one caller, which duplicates no code.
    SingleCaller,
}

pub fn inline_small(program: &mut Program, tuning: Tuning) {
    run(program, tuning, Aim::Speed);
}

pub fn inline_single(program: &mut Program, tuning: Tuning) {
    run(program, tuning, Aim::SingleCaller);
}

fn run(program: &mut Program, tuning: Tuning, aim: Aim) {
    let inliner = Inliner::new(program, tuning, aim);
    let (mut search, mut done) = (Search::new(program), Vec::new());
    while !search.due.is_empty() {
        let wave = std::mem::take(&mut search.due);
        let results: Vec<_> = wave.into_par_iter().map(|method| (method, inliner.optimize(program, method))).collect();
        let functions =
            results.iter().filter_map(|(method, changed)| changed.as_ref().or(program[*method].body.as_ref()));
        functions.for_each(|function| search.follow(program, function));
        done.extend(results);
    }
    search.drop_others(program);
    for (method, function) in done.into_iter().filter(|(_, function)| function.is_some()) {
        program.methods[method].body = function;
    }
}

pub struct Inliner {
    tuning: Tuning,
    aim: Aim,
    pub summaries: SecondaryMap<MethodId, Summary>,
    pub effects: Effects,
    /// The methods that are called from outside the IR, and so stay whatever is inlined.
    pinned: FxHashSet<MethodId>,
    /// From 1 down: the more code seems hot, the less likely it is that any one call is.
    confidence: f32,
}

/// A call, and how often it runs for one call of its function.
struct Site<'p, 'f> {
    program: &'p Program,
    function: &'f Function,
    call: &'f Inst,
    caller: MethodId,
    frequency: Frequency,
}

/// What to do with the call at `index` of `block`, and how much that adds to the function.
struct Choice<'a> {
    block: Block,
    index: usize,
    growth: usize,
    action: Action<'a>,
}

enum Action<'a> {
    Inline(&'a Function),
    Expand(Targets),
}

impl Inliner {
    pub fn new(program: &Program, tuning: Tuning, aim: Aim) -> Self {
        let summaries = profile::summarize(program);
        let hot = summaries.values().filter(|summary| summary.frequency >= HOT).map(|summary| summary.size);
        let confidence = (PLAUSIBLE_HOT_SIZE / hot.sum::<usize>() as f32).sqrt().clamp(MIN_CONFIDENCE, 1.0);
        let pinned = program.entry_points().collect();
        Inliner { tuning, aim, summaries, effects: Effects::new(program), pinned, confidence }
    }

    /// The method's new code, unless it stays as it is.
    pub fn optimize(&self, program: &Program, method: MethodId) -> Option<Function> {
        let mut function = Cow::Borrowed(program[method].body.as_ref()?);
        let limit = (2 * self.summaries[method].size + MAX_GROWTH).min(MAX_SIZE);
        let limit = if self.aim == Aim::SingleCaller { MAX_SIZE } else { limit };
        let mut is_tidy = true;
        for _ in 0..MAX_ROUNDS {
            let cfg = Cfg::new(&function);
            let choices = self.choose(program, method, &function, &cfg, limit.saturating_sub(profile::size(&function)));
            if choices.is_empty() && is_tidy {
                break;
            }
            let function = function.to_mut();
            for Choice { block, index, action, .. } in choices.into_iter().rev() {
                match action {
                    Action::Inline(callee) => function.inline(block, index, cfg.landing(block), callee, program),
                    Action::Expand(targets) => expand(function, (block, index), cfg.landing(block), &targets),
                }
            }
            is_tidy = !local::improve(program, &self.effects, function);
        }
        let Cow::Owned(mut function) = function else { return None };
        if !is_tidy {
            local::tidy(program, &self.effects, &mut function);
        }
        Some(function)
    }

    /// What to do, in the order of the code. The hottest calls get the `room` first.
    fn choose<'a>(
        &self,
        program: &'a Program,
        caller: MethodId,
        function: &Function,
        cfg: &Cfg,
        mut room: usize,
    ) -> Vec<Choice<'a>> {
        let frequencies = profile::frequencies(program, function, cfg, &Loops::new(cfg));
        let mut chosen = Vec::new();
        for &block in &cfg.order {
            let insts = function[block].insts.iter().map(|&value| &function[value]);
            for (index, call) in insts.enumerate().filter(|(_, inst)| inst.op.is_call()) {
                let site = Site { program, function, call, caller, frequency: frequencies[block] };
                chosen.extend(self.consider(&site).map(|(growth, action)| Choice { block, index, growth, action }));
            }
        }
        chosen.sort_by(|a, b| frequencies[b.block].total_cmp(&frequencies[a.block]).then(a.growth.cmp(&b.growth)));
        chosen.retain(|choice| room.checked_sub(choice.growth).map(|left| room = left).is_some());
        chosen.sort_by_key(|choice| (choice.block, choice.index));
        chosen
    }

    /// What is worth doing with a call, and how much that adds to the function.
    fn consider<'a>(&self, site: &Site<'a, '_>) -> Option<(usize, Action<'a>)> {
        match site.call.op {
            Op::Call(callee) => {
                let body = site.program[callee].body.as_ref()?;
                let growth = self.summaries[callee].size.saturating_sub(2 + site.call.args.len() / 2);
                let is_wanted = if callee == site.caller {
                    self.aim == Aim::Speed && self.is_worth_unrolling(site, body)
                } else {
                    self.is_worth_inlining(site, callee, growth) && nesting(site, callee) == 0
                };
                is_wanted.then_some((growth, Action::Inline(body)))
            }
            Op::CallVirtual(dispatch) => self.consider_expanding(site, dispatch),
            _ => None,
        }
    }

    fn consider_expanding<'a>(&self, site: &Site<'a, '_>, dispatch: DispatchId) -> Option<(usize, Action<'a>)> {
        let allowance = WORTHWHILE * self.weight(site);
        let (mut targets, mut growth) = (Targets::new(), 0);
        for case in possible_targets(site.program, dispatch, site.function[site.call.args[0]].ty) {
            growth += if targets.last().is_some_and(|last| last.1 == case.1) { 0 } else { CASE_SIZE };
            if growth as f32 > allowance {
                return None;
            }
            targets.push(case);
        }
        (growth > 0).then_some((growth, Action::Expand(targets)))
    }

    fn is_worth_inlining(&self, site: &Site<'_, '_>, callee: MethodId, growth: usize) -> bool {
        let is_allowed = || growth as f32 <= self.allowance(site, callee);
        // The simplifier sees through a call that boxes but not through the cache behind it, so that call waits.
        let is_boxing = boxing(site.program, site.call.op).is_some();
        match self.aim {
            Aim::Speed => !is_boxing && is_allowed(),
            Aim::SingleCaller => {
                growth == 0 || is_boxing && is_allowed() || self.is_worth_inlining_single(site, callee, growth)
            }
        }
    }

    /// How much the speed of a call matters: 1 if it runs once for each call of a hot function.
    fn weight(&self, site: &Site<'_, '_>) -> f32 {
        let caller = &self.summaries[site.caller];
        // An engine that compiles in tiers never leaves the slow tier in a function that is running. What a function
        // that runs once calls in its loops is therefore better left where it can be compiled again.
        let is_futile =
            self.tuning.goal == Goal::Size || !caller.repeats && (self.tuning.has_tiers || site.frequency <= 1.0);
        let frequency = (site.frequency * (caller.frequency / HOT).min(1.0)).min(MAX_WEIGHT);
        // The application's own loops are the best guess at where the time goes.
        let is_own_loop = site.frequency > 1.0 && site.program[site.program[site.caller].class].is_application;
        if is_futile {
            0.0
        } else {
            frequency.sqrt() * if is_own_loop { self.confidence.sqrt() } else { self.confidence }
        }
    }

    /// Whether a method should take in a copy of its own `body`, which saves a share of all calls in a recursion.
    fn is_worth_unrolling(&self, site: &Site<'_, '_>, body: &Function) -> bool {
        let (summary, level) = (&self.summaries[site.caller], nesting(site, site.caller));
        let is_small = || {
            let calls = body.insts().filter(|inst| inst.op == site.call.op).count();
            calls.saturating_pow(level as u32).saturating_mul(summary.size) as f32
                <= RECURSION_GROWTH as f32 * self.confidence
        };
        let is_plain = !summary.has_loops && site.program[site.caller].role == Role::Ordinary;
        is_plain && (1..=MAX_RECURSION).contains(&level) && self.weight(site) > 0.0 && is_small()
    }

    /// How much inlining `callee` here may add.
    fn allowance(&self, site: &Site<'_, '_>, callee: MethodId) -> f32 {
        let args = || site.call.args.iter().map(|&arg| site.function[site.function.uncast(arg)].op);
        let bonus = if args().any(|op| matches!(op, Op::New(_))) { NEW_OBJECT_BONUS } else { 0.0 };
        let constants = args().filter(|op| matches!(op, Op::Const(_))).count() as f32;
        // A call costs little beside a loop.
        let base = if self.summaries[callee].has_loops { WORTHWHILE / 4.0 } else { WORTHWHILE };
        if site.program[callee].role == Role::Cold {
            0.0
        } else {
            (base + bonus + CONSTANT_BONUS * constants) * self.weight(site)
        }
    }

    fn is_worth_inlining_single(&self, site: &Site<'_, '_>, callee: MethodId, growth: usize) -> bool {
        let (summary, is_pinned) = (&self.summaries[callee], self.pinned.contains(&callee));
        // A trivial callee is copied, and with it any call that it makes.
        let origin = site.function.origins[site.call.position].method;
        let is_single = summary.callers == 1 && (origin == site.caller || self.summaries[origin].callers <= 1);
        let is_cold = !summary.repeats && !self.summaries[site.caller].repeats;
        let is_harmless = (is_cold || self.tuning.goal == Goal::Size) && !summary.has_loops;
        is_single && !is_pinned && (is_harmless || self.weight(site) > 0.0 && growth <= SINGLE_CALLER_GROWTH)
    }
}

/// How many of the methods that the call lies in, the function's own and those inlined there, are `method`.
fn nesting(site: &Site<'_, '_>, method: MethodId) -> usize {
    let origins = &site.function.origins;
    let around = std::iter::successors(Some(site.call.position), |&position| origins[position].caller);
    around.filter(|&position| origins[position].method == method).count()
}
