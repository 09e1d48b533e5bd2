//! Top-down inlining: the passes `inline` and `inline-single`.
//!
//! Each round inlines callees as they were before the pass, simplifies the caller, and then considers the calls that
//! this has exposed or devirtualised. So nested calls are judged with the constants and types of their context.
//! Functions are processed in waves from the roots, so no time goes to one that ends up inlined everywhere. Sizes are
//! those of [`profile::size`]: roughly, Wasm instructions.

use std::borrow::Cow;

use cortado_ir::{Block, Cfg, DispatchId, Function, Inst, Loops, MethodId, Op, Program, Role};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::calls::{Node, Search};
use crate::dispatch::{Targets, expand, possible_targets};
use crate::effects::Effects;
use crate::identity::boxing_method;
use crate::profile::{self, Frequency, Summary};
use crate::{Goal, Tuning, local};

const MAX_ROUNDS: usize = 12;
/// Inlining may double a function's size, and add this much more.
const MAX_GROWTH: usize = 500;
/// Inlining stops at this size, since engines compile large functions slowly and allocate their registers badly.
const MAX_SIZE: usize = 3000;
/// The inlining budget for a call that runs once per call of a hot function. It scales with the square root of the
/// call's frequency.
const BASE_BUDGET: f32 = 14.0;
/// Extra budget if any argument is a new object, which may then stop escaping, and for each constant argument.
const NEW_OBJECT_BONUS: f32 = 24.0;
const CONSTANT_BONUS: f32 = 3.0;
/// The cap on a call's frequency relative to its function.
const MAX_WEIGHT: Frequency = 25.0;
/// With a profile, the frequency of a call that gets the base budget, and the cap on the factor for hotter ones. For V8,
/// more inlining makes libraries larger but no faster, since it does the rest. Wasmtime does none.
const COUNTED_BASE: Frequency = 64.0;
const MAX_COUNTED_FACTOR: f32 = 8.0;
const WASMTIME_FACTOR: f32 = 2.0;
/// The least frequency of a hot function.
pub const HOT: Frequency = 16.0;
/// The budget for inlining a callee that has no other caller into a hot function.
const SINGLE_CALLER_GROWTH: usize = 40;
/// The size of each case of a virtual call that is expanded in place.
const CASE_SIZE: usize = 5;
/// The size of hot code that a typical program has. If the estimate finds more, all budgets are scaled down, but by no
/// factor below `MIN_CONFIDENCE`.
const TYPICAL_HOT_SIZE: f32 = 6000.0;
const MIN_CONFIDENCE: f32 = 0.35;
/// A recursive method is inlined into itself as long as the next level adds no more than this size.
const RECURSION_GROWTH: usize = 130;
const MAX_RECURSION: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Speed,
    /// Inlines each method that has one caller, which duplicates no code.
    SingleCaller,
}

pub fn inline_small(program: &mut Program, tuning: Tuning) {
    run(program, tuning, Mode::Speed);
}

pub fn inline_single(program: &mut Program, tuning: Tuning) {
    run(program, tuning, Mode::SingleCaller);
}

fn run(program: &mut Program, tuning: Tuning, mode: Mode) {
    let inliner = Inliner::new(program, tuning, mode);
    let (mut search, mut done) = (Search::new(program), Vec::new());
    while !search.pending.is_empty() {
        let wave = std::mem::take(&mut search.pending);
        let optimize = |method: MethodId| {
            let changed = inliner.optimize(program, method);
            let callees = changed.as_ref().or(program[method].body.as_ref()).map(|it| Node::all_run_by(program, it));
            (method, changed, callees.unwrap_or_default())
        };
        for (method, changed, callees) in wave.into_par_iter().map(optimize).collect::<Vec<_>>() {
            search.follow(program, &callees);
            done.extend(changed.map(|function| (method, function)));
        }
    }
    search.drop_others(program);
    done.into_iter().for_each(|(method, function)| program.methods[method].body = Some(function));
}

pub struct Inliner {
    tuning: Tuning,
    mode: Mode,
    pub summaries: SecondaryMap<MethodId, Summary>,
    pub effects: Effects,
    /// The entry points, whose bodies stay even if every call of them is inlined.
    pinned: FxHashSet<MethodId>,
    /// The factor on all budgets, at most 1. The more code seems hot, the less likely it is that a given call is.
    confidence: f32,
}

/// A call site, with its frequency per call of its function.
struct Site<'p, 'f> {
    program: &'p Program,
    function: &'f Function,
    call: &'f Inst,
    caller: MethodId,
    frequency: Frequency,
}

/// The decision for the call at `index` of `block`, and the size that it adds to the function.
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
    pub fn new(program: &Program, tuning: Tuning, mode: Mode) -> Self {
        let summaries = profile::summarize(program);
        let hot = summaries.values().filter(|summary| summary.frequency >= HOT).map(|summary| summary.size);
        let confidence = (TYPICAL_HOT_SIZE / hot.sum::<usize>() as f32).sqrt().clamp(MIN_CONFIDENCE, 1.0);
        let pinned = program.entry_points().collect();
        Inliner { tuning, mode, summaries, effects: Effects::new(program), pinned, confidence }
    }

    /// The method's body after inlining; `None` if it does not change.
    pub fn optimize(&self, program: &Program, method: MethodId) -> Option<Function> {
        let mut function = Cow::Borrowed(program[method].body.as_ref()?);
        let limit = (2 * self.summaries[method].size + MAX_GROWTH).min(MAX_SIZE);
        let limit = if self.mode == Mode::SingleCaller || program.profile.is_some() { MAX_SIZE } else { limit };
        let mut is_simplified = true;
        for _ in 0..MAX_ROUNDS {
            let cfg = Cfg::new(&function);
            let choices = self.choose(program, method, &function, &cfg, limit.saturating_sub(profile::size(&function)));
            if choices.is_empty() && is_simplified {
                break;
            }
            let function = function.to_mut();
            for Choice { block, index, action, .. } in choices.into_iter().rev() {
                match action {
                    Action::Inline(callee) => function.inline(block, index, cfg.landing(block), callee, program),
                    Action::Expand(targets) => expand(function, (block, index), cfg.landing(block), &targets),
                }
            }
            is_simplified = !local::simplify_once(program, &self.effects, function);
        }
        let Cow::Owned(mut function) = function else { return None };
        if !is_simplified {
            local::simplify_fully(program, &self.effects, &mut function);
        }
        Some(function)
    }

    /// The decisions for one round, in code order. They add at most the size `room`, which goes to the hottest calls
    /// first.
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

    /// The profitable action for a call, if there is one, and the size that it adds.
    fn consider<'a>(&self, site: &Site<'a, '_>) -> Option<(usize, Action<'a>)> {
        match site.call.op {
            Op::Call(callee) => {
                let body = site.program[callee].body.as_ref()?;
                let growth = self.summaries[callee].size.saturating_sub(2 + site.call.args.len() / 2);
                let is_wanted = if callee == site.caller {
                    self.mode == Mode::Speed && self.is_worth_unrolling(site, body)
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
        let budget = BASE_BUDGET * self.weight(site);
        let (mut targets, mut growth) = (Targets::new(), 0);
        for case in possible_targets(site.program, dispatch, site.function[site.call.args[0]].ty) {
            growth += if targets.last().is_some_and(|last| last.1 == case.1) { 0 } else { CASE_SIZE };
            if growth as f32 > budget {
                return None;
            }
            targets.push(case);
        }
        (growth > 0).then_some((growth, Action::Expand(targets)))
    }

    fn is_worth_inlining(&self, site: &Site<'_, '_>, callee: MethodId, growth: usize) -> bool {
        let is_allowed = || growth as f32 <= self.budget(site, callee);
        // `simplify` can remove a call of `valueOf` but not its inlined cache look-up, so boxing is inlined late.
        let is_boxing = boxing_method(site.program, site.call.op).is_some();
        match self.mode {
            Mode::Speed => !is_boxing && is_allowed(),
            Mode::SingleCaller => {
                let is_free = growth == 0 && !(self.tuning.goal == Goal::Size && allocates(site.program, callee));
                is_free || is_boxing && is_allowed() || self.is_worth_inlining_single(site, callee, growth)
            }
        }
    }

    /// The factor on a call's budget: 1 if it runs once per call of a hot function, and 0 if its speed does not matter.
    fn weight(&self, site: &Site<'_, '_>) -> f32 {
        let caller = &self.summaries[site.caller];
        // V8 has no on-stack replacement for Wasm, so a function that runs once stays in the baseline tier. Its callees
        // are better left as functions, which can tier up.
        let is_futile =
            self.tuning.goal == Goal::Size || !caller.repeats && (self.tuning.has_tiers || site.frequency <= 1.0);
        if site.program.profile.is_some() {
            let frequency = site.frequency * caller.frequency;
            let factor = (frequency / COUNTED_BASE).sqrt().min(MAX_COUNTED_FACTOR);
            let for_engine = if self.tuning.has_tiers { 1.0 } else { WASMTIME_FACTOR };
            return if is_futile || frequency < 1.0 { 0.0 } else { factor * for_engine };
        }
        let frequency = (site.frequency * (caller.frequency / HOT).min(1.0)).min(MAX_WEIGHT);
        // The application's own loops are the best guess at where the time goes.
        let is_own_loop = site.frequency > 1.0 && site.program[site.program[site.caller].class].is_on_class_path;
        if is_futile {
            0.0
        } else {
            frequency.sqrt() * if is_own_loop { self.confidence.sqrt() } else { self.confidence }
        }
    }

    /// Whether to inline a method's own `body` at a recursive call, which saves a share of the recursion's calls.
    fn is_worth_unrolling(&self, site: &Site<'_, '_>, body: &Function) -> bool {
        let (summary, level) = (&self.summaries[site.caller], nesting(site, site.caller));
        let is_small = || {
            let calls = body.insts().filter(|inst| inst.op == site.call.op).count();
            calls.saturating_pow(level as u32).saturating_mul(summary.size) as f32
                <= RECURSION_GROWTH as f32 * self.confidence
        };
        let is_unrollable = !summary.has_loops && site.program[site.caller].role == Role::Ordinary;
        is_unrollable && (1..=MAX_RECURSION).contains(&level) && self.weight(site) > 0.0 && is_small()
    }

    /// The size that inlining `callee` at this site may add.
    fn budget(&self, site: &Site<'_, '_>, callee: MethodId) -> f32 {
        let args = || site.call.args.iter().map(|&arg| site.function[site.function.uncast(arg)].op);
        let bonus = if args().any(|op| matches!(op, Op::New(_))) { NEW_OBJECT_BONUS } else { 0.0 };
        let constants = args().filter(|op| matches!(op, Op::Const(_))).count() as f32;
        // The overhead of a call matters less if the callee has a loop.
        let base = if self.summaries[callee].has_loops { BASE_BUDGET / 4.0 } else { BASE_BUDGET };
        if site.program[callee].role == Role::Cold {
            0.0
        } else {
            (base + bonus + CONSTANT_BONUS * constants) * self.weight(site)
        }
    }

    fn is_worth_inlining_single(&self, site: &Site<'_, '_>, callee: MethodId, growth: usize) -> bool {
        let (summary, is_pinned) = (&self.summaries[callee], self.pinned.contains(&callee));
        // A call that came from an inlined method with several callers has been duplicated, whatever the count says.
        let origin = site.function.origins[site.call.position].method;
        let is_single = summary.callers == 1 && (origin == site.caller || self.summaries[origin].callers <= 1);
        let is_cold = !summary.repeats && !self.summaries[site.caller].repeats;
        let is_free = (is_cold
            || self.summaries[site.caller].is_seldom_run && summary.is_seldom_run
            || self.tuning.goal == Goal::Size)
            && !summary.has_loops;
        is_single && !is_pinned && (is_free || self.weight(site) > 0.0 && growth <= SINGLE_CALLER_GROWTH)
    }
}

/// Whether a method allocates an object, which takes more code than its size says.
fn allocates(program: &Program, method: MethodId) -> bool {
    program[method].body.iter().flat_map(Function::insts).any(|inst| matches!(inst.op, Op::New(_)))
}

/// How often `method` occurs in the call's inline stack, the function's own method included.
fn nesting(site: &Site<'_, '_>, method: MethodId) -> usize {
    let origins = &site.function.origins;
    let around = std::iter::successors(Some(site.call.position), |&position| origins[position].caller);
    around.filter(|&position| origins[position].method == method).count()
}
