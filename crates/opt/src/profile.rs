//! Each method's size and execution frequency, from a profile or else estimated.

use cortado_ir::{
    Block, Cfg, DispatchId, ExitKind, Function, Loops, MethodId, Op, Position, Profile, Program, Role, Value,
};
use cranelift_entity::SecondaryMap;

use crate::calls::{Node, NodeMap};
use crate::dispatch::distinct;
use crate::map_functions;

/// An estimated execution count: of a block per call of its function, or of a method per run of the program.
pub type Frequency = f32;

const ITERATIONS_PER_LOOP: Frequency = 8.0;
/// The weight of an edge that leaves a loop. An ordinary edge has the weight 1.
const EXIT_WEIGHT: Frequency = 0.15;
/// The weight of an edge that leads to a call of a cold method.
const RARE_WEIGHT: Frequency = 0.01;
/// The cap on a method's frequency.
const MAX_FREQUENCY: Frequency = 512.0;
const MAX_RECURSIVE_CLASSES: usize = 64;
/// With a profile, frequencies are scaled so that those of a whole run add up to this. What is below 1 is cold.
const PROFILED_WORK: Frequency = 1e5;
/// A method with no more calls than this gains nothing from an engine's recompiling it.
const FEW_CALLS: u64 = 2;

#[derive(Clone, Default)]
pub struct Summary {
    pub size: usize,
    pub has_loops: bool,
    /// The method's frequency along the hottest call chain that reaches it.
    pub frequency: Frequency,
    /// Whether some call chain reaches the method through a loop or recursion.
    pub repeats: bool,
    /// Whether a profile shows that no part of the method is worth optimising for speed.
    pub is_seldom_run: bool,
    /// The number of call sites that may call the method.
    pub callers: u32,
}

/// The count that has the frequency 1.
pub fn unit(profile: &Profile) -> f32 {
    (profile.work() / PROFILED_WORK).max(1.0)
}

/// The frequency of each block. Where nothing was counted, the edges of a branch are equally likely, unless they leave
/// a loop or lead to an exception or a cold method.
pub fn frequencies(program: &Program, function: &Function, cfg: &Cfg, loops: &Loops) -> SecondaryMap<Block, Frequency> {
    let doomed = cfg.doomed(function);
    let rare = rare_blocks(program, function, cfg, &doomed);
    let is_kernel = program[function.origins[Position::START].method].role == Role::Kernel;
    let mut frequencies: SecondaryMap<Block, Frequency> = SecondaryMap::with_capacity(function.blocks.len());
    // The frequency with which each loop is entered, which caps that of its exits.
    let mut inside: SecondaryMap<Block, Frequency> = SecondaryMap::new();
    frequencies[Block::ENTRY] = if doomed[Block::ENTRY] { 0.0 } else { 1.0 };
    for &block in &cfg.order {
        if cfg.is_loop_header(block) {
            inside[block] = frequencies[block];
            frequencies[block] *= ITERATIONS_PER_LOOP;
        }
        if let Some(counted) = program.profile.as_ref().and_then(|profile| counted_frequency(profile, function, block))
        {
            frequencies[block] = counted;
        }
        let exit = &function[block].exit;
        let left = |target| loops.around(block).take_while(|&header| !loops.contains(header, target)).last();
        let weight = |target| match left(target) {
            _ if doomed[target] || exit.kind == ExitKind::Try && function.is_landing(target) => 0.0,
            Some(_) => EXIT_WEIGHT,
            None if rare[target] && !cfg.is_back_edge(block, target) => RARE_WEIGHT,
            None => 1.0,
        };
        // Any case of an interpreter may be the hot one.
        let is_dispatch = is_kernel && matches!(exit.kind, ExitKind::Switch(_));
        let total: Frequency = if is_dispatch { 1.0 } else { exit.successors().map(weight).sum() };
        for target in exit.successors().filter(|&target| total > 0.0 && !cfg.is_back_edge(block, target)) {
            let share = frequencies[block] * weight(target) / total;
            frequencies[target] += left(target).map_or(share, |header| share.min(inside[header]));
        }
    }
    frequencies
}

/// Only calls and checks have exact offsets. One that was hoisted has the count of its loop, so the least is right.
fn counted_frequency(profile: &Profile, function: &Function, block: Block) -> Option<Frequency> {
    let insts = function[block].insts.iter().map(|&value| &function[value]);
    let exact = insts.filter(|inst| inst.op.is_call() || matches!(inst.op, Op::NullCheck | Op::BoundsCheck));
    exact.filter_map(|inst| profile.frequency(function, inst.position)).reduce(f32::min)
}

/// The blocks from which every path leads to a call of a cold method, or to an exception.
fn rare_blocks(
    program: &Program,
    function: &Function,
    cfg: &Cfg,
    doomed: &SecondaryMap<Block, bool>,
) -> SecondaryMap<Block, bool> {
    let is_cold = |&value: &Value| matches!(function[value].op, Op::Call(callee) if program[callee].role == Role::Cold);
    let mut rare = SecondaryMap::with_capacity(function.blocks.len());
    for &block in cfg.order.iter().rev() {
        let data = &function[block];
        let all_successors_rare = !data.exit.edges.is_empty() && data.exit.successors().all(|next| rare[next]);
        rare[block] = doomed[block] || all_successors_rare || data.insts.iter().any(is_cold);
    }
    rare
}

/// A function's size: roughly its number of Wasm instructions, not counting constants and accesses to locals.
pub fn size(function: &Function) -> usize {
    let cost = |op| match op {
        Op::Alias | Op::Narrow | Op::Elements(_) | Op::Length | Op::Compare(_) => 0,
        Op::BoundsCheck | Op::Initialize(_) => 2,
        _ => 1,
    };
    function.insts().map(|inst| cost(inst.op) + inst.args.len() / 3).sum::<usize>() + function.blocks.len() - 1
}

pub fn summarize(program: &Program) -> SecondaryMap<MethodId, Summary> {
    let surveyed = map_functions(program, |method, function| survey(program, method, function));
    let (mut summaries, mut calls): (NodeMap<Summary>, NodeMap<Vec<Call>>) = Default::default();
    for (method, (size, has_loops, own_calls)) in surveyed {
        (summaries.methods[method].size, summaries.methods[method].has_loops) = (size, has_loops);
        own_calls.iter().for_each(|call| summaries[call.callee].callers += 1);
        calls.methods[method] = own_calls;
    }
    for (id, dispatch) in program.dispatches.iter() {
        let (callers, targets) = (summaries.dispatches[id].callers, || distinct(&dispatch.targets));
        let targets = if callers > 0 { targets() } else { continue };
        targets.iter().for_each(|&target| summaries.methods[target].callers += callers);
        // A few unknown targets get most of the calls, so each is given more than an equal share.
        let frequency = (targets.len() as Frequency).sqrt().recip();
        let call = |target| Call { callee: Node::Method(target), frequency, repeats: false };
        // A profile tells which of the targets that a JVM has too are the hot ones.
        let is_unknown = |&target: &MethodId| program.profile.as_ref().is_none_or(|it| it.methods[target].is_none());
        calls.dispatches[id] = targets.into_iter().filter(is_unknown).map(call).collect();
    }
    spread_frequencies(program, &calls, &mut summaries);
    if let Some(profile) = &program.profile {
        let unit = unit(profile);
        for (method, summary) in summaries.methods.iter_mut() {
            summary.is_seldom_run = profile.of(method).map_or(summary.frequency, |it| it.peak() as f32 / unit) < 1.0;
        }
    }
    summaries.methods
}

/// Passes frequencies down the call graph, from the roots, the kernels and the methods that a profile has counted.
fn spread_frequencies(program: &Program, calls: &NodeMap<Vec<Call>>, summaries: &mut NodeMap<Summary>) {
    let is_cold = |node| matches!(node, Node::Method(method) if program[method].role == Role::Cold);
    // A root may be called any number of times, unless it is marked cold, as the linker marks the start.
    let entry = |method| Call { callee: Node::Method(method), frequency: ITERATIONS_PER_LOOP, repeats: true };
    let mut work: Vec<Call> = program.root_methods().map(entry).collect();
    let mut counted: NodeMap<Option<(Frequency, bool)>> = NodeMap::default();
    let (mut once, mut most) = (1.0, MAX_FREQUENCY);
    if let Some(profile) = &program.profile {
        (once, most) = (unit(profile).recip(), PROFILED_WORK);
        for (method, _) in program.functions() {
            // A method of the JDK may be hot without counts: HotSpot has an intrinsic for it, or the runtime calls it.
            let is_on_class_path = program[program[method].class].is_on_class_path;
            if let Some(counts) = profile.methods[method].as_ref().filter(|it| it.calls > 0 || is_on_class_path) {
                counted.methods[method] = Some((counts.calls as f32 * once, counts.calls > FEW_CALLS));
                work.push(entry(method));
            }
        }
    }
    for (method, _) in program.functions().filter(|&(method, _)| program[method].role == Role::Kernel) {
        counted.methods[method] = Some((MAX_FREQUENCY, true));
        work.push(entry(method));
    }
    while let Some(Call { callee, frequency, repeats }) = work.pop() {
        let estimate = if is_cold(callee) { (frequency.min(once), false) } else { (frequency.min(most), repeats) };
        let (frequency, repeats) = counted[callee].unwrap_or(estimate);
        let summary = &mut summaries[callee];
        // Propagate only when the frequency doubles, so that each method is visited a few times at most.
        if frequency > 2.0 * summary.frequency || repeats && !summary.repeats {
            (summary.frequency, summary.repeats) = (frequency.max(summary.frequency), repeats || summary.repeats);
            let (frequency, repeats) = (summary.frequency, summary.repeats);
            // Guesses at loops multiply along cycles of calls, until they would drown the counts.
            let limit = if program.profile.is_some() && counted[callee].is_none() { frequency } else { most };
            let onward = calls[callee].iter().filter(|call| call.frequency > 0.0);
            work.extend(onward.map(|call| Call {
                frequency: (frequency * call.frequency).min(limit).max(once / MAX_FREQUENCY),
                repeats: repeats || call.repeats,
                ..*call
            }));
        }
    }
}

#[derive(Clone, Copy)]
struct Call {
    callee: Node,
    frequency: Frequency,
    repeats: bool,
}

fn survey(program: &Program, method: MethodId, function: &Function) -> (usize, bool, Vec<Call>) {
    let cfg = Cfg::new(function);
    let loops = Loops::new(&cfg);
    let frequencies = frequencies(program, function, &cfg, &loops);
    let mut calls = Vec::new();
    for (block, data) in function.blocks.iter() {
        let call = |callee| {
            let is_recursive = match callee {
                Node::Method(callee) => callee == method,
                Node::Dispatch(dispatch) => may_recurse(program, dispatch, method),
            };
            let is_guessed = is_recursive && program.profile.is_none();
            let frequency = frequencies[block] * if is_guessed { ITERATIONS_PER_LOOP } else { 1.0 };
            Call { callee, frequency, repeats: is_recursive || loops.depth(block) > 0 }
        };
        calls.extend(data.insts.iter().filter_map(|&value| Node::called_by(program, function[value].op)).map(call));
    }
    (size(function), cfg.has_loops(), calls)
}

/// Whether a virtual call in `method` has few receiver classes and may select `method` itself, as in a tree walk.
fn may_recurse(program: &Program, dispatch: DispatchId, method: MethodId) -> bool {
    let targets = &program[dispatch].targets;
    targets.len() <= MAX_RECURSIVE_CLASSES && targets.iter().any(|&(_, target)| target == method)
}
