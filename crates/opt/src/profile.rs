//! Guesses how big each method is and how often it runs.

use cortado_ir::{Block, Cfg, ExitKind, Function, Loops, MethodId, Op, Program, Role};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;

use crate::Tuning;

/// How often something runs, for one call of its function or for one run of the program.
pub type Frequency = f32;

const TRIPS_PER_LOOP: Frequency = 8.0;
/// How much less likely an edge is if it leaves a loop.
const EXIT_WEIGHT: Frequency = 0.15;
/// Methods that run more often than this are not told apart.
const MAX_FREQUENCY: Frequency = 512.0;

#[derive(Clone, Default)]
pub struct Summary {
    pub size: usize,
    pub has_loops: bool,
    /// Along the most frequent chain of calls that leads to it.
    pub frequency: Frequency,
    /// Whether some chain of calls leads to it through a loop or recursion.
    pub repeats: bool,
    /// The places in the program that may call it.
    pub callers: u32,
}

/// How often each block runs, taking all ways out of a branch as equally likely but those to an exception.
pub fn frequencies(function: &Function, cfg: &Cfg, loops: &Loops) -> SecondaryMap<Block, Frequency> {
    let doomed = cfg.doomed(function);
    let mut frequencies: SecondaryMap<Block, Frequency> = SecondaryMap::with_capacity(function.blocks.len());
    // No more can leave a loop than enters it.
    let mut inside: SecondaryMap<Block, Frequency> = SecondaryMap::new();
    frequencies[Block::ENTRY] = if doomed[Block::ENTRY] { 0.0 } else { 1.0 };
    for &block in &cfg.order {
        if cfg.is_loop_header(block) {
            inside[block] = frequencies[block];
            frequencies[block] *= TRIPS_PER_LOOP;
        }
        let exit = &function[block].exit;
        let left = |target| loops.around(block).take_while(|&header| !loops.contains(header, target)).last();
        let weight = |target| match left(target) {
            _ if doomed[target] || exit.kind == ExitKind::Try && function.is_landing(target) => 0.0,
            Some(_) => EXIT_WEIGHT,
            None => 1.0,
        };
        let total: Frequency = exit.successors().map(weight).sum();
        for target in exit.successors().filter(|&target| total > 0.0 && !cfg.is_back_edge(block, target)) {
            let share = frequencies[block] * weight(target) / total;
            frequencies[target] += left(target).map_or(share, |header| share.min(inside[header]));
        }
    }
    frequencies
}

/// Roughly the number of Wasm instructions that do work.
pub fn size(function: &Function) -> usize {
    let cost = |op| match op {
        Op::Alias | Op::Narrow | Op::Elements(_) | Op::Length | Op::Compare(_) => 0,
        Op::BoundsCheck | Op::Initialize(_) => 2,
        _ => 1,
    };
    function.insts().map(|inst| cost(inst.op) + inst.args.len() / 3).sum::<usize>() + function.blocks.len() - 1
}

pub fn summarize(program: &Program) -> SecondaryMap<MethodId, Summary> {
    let functions: Vec<_> = program.functions().collect();
    let surveyed: Vec<_> =
        functions.into_par_iter().map(|(method, function)| (method, survey(program, method, function))).collect();
    let mut summaries: SecondaryMap<MethodId, Summary> = SecondaryMap::new();
    let mut calls: SecondaryMap<MethodId, Vec<Call>> = SecondaryMap::new();
    for (method, (size, has_loops, own_calls)) in surveyed {
        (summaries[method].size, summaries[method].has_loops) = (size, has_loops);
        own_calls.iter().for_each(|call| summaries[call.callee].callers += 1);
        calls[method] = own_calls;
    }
    // The host may call an export other than the entry point any number of times.
    let entries = program.exports.iter().map(|&(_, callee)| match program[callee].role {
        Role::Cold => Call { callee, frequency: 1.0, repeats: false },
        _ => Call { callee, frequency: TRIPS_PER_LOOP, repeats: true },
    });
    let mut work: Vec<Call> = entries.collect();
    while let Some(Call { callee, frequency, repeats }) = work.pop() {
        let (frequency, repeats) = if program[callee].role == Role::Cold {
            (frequency.min(1.0), false)
        } else {
            (frequency.min(MAX_FREQUENCY), repeats)
        };
        let summary = &mut summaries[callee];
        // Only a doubling counts, so that each method is visited a few times at most.
        if frequency > 2.0 * summary.frequency || repeats && !summary.repeats {
            (summary.frequency, summary.repeats) = (frequency.max(summary.frequency), repeats || summary.repeats);
            let (frequency, repeats) = (summary.frequency, summary.repeats);
            let onward = calls[callee].iter().filter(|call| call.frequency > 0.0);
            work.extend(onward.map(|call| Call {
                frequency: (frequency * call.frequency).max(1.0 / MAX_FREQUENCY),
                repeats: repeats || call.repeats,
                ..*call
            }));
        }
    }
    summaries
}

/// Marks the methods that seldom run, so that they are compiled for size.
pub fn mark_cold(program: &mut Program, _: Tuning) {
    let summaries = summarize(program);
    for (id, method) in program.methods.iter_mut().filter(|(_, method)| method.role == Role::Ordinary) {
        if !summaries[id].repeats || summaries[id].frequency < 1.0 {
            method.role = Role::Cold;
        }
    }
}

#[derive(Clone, Copy)]
struct Call {
    callee: MethodId,
    frequency: Frequency,
    repeats: bool,
}

fn survey(program: &Program, method: MethodId, function: &Function) -> (usize, bool, Vec<Call>) {
    let cfg = Cfg::new(function);
    let loops = Loops::new(&cfg);
    let frequencies = frequencies(function, &cfg, &loops);
    let mut calls = Vec::new();
    for (block, data) in function.blocks.iter() {
        let call = |callee| {
            let frequency = frequencies[block] * if callee == method { TRIPS_PER_LOOP } else { 1.0 };
            Call { callee, frequency, repeats: callee == method || loops.depth(block) > 0 }
        };
        for op in data.insts.iter().map(|&value| function[value].op).filter(|op| op.is_call()) {
            calls.extend(program.callee(op).map(call));
            if let Op::CallVirtual(dispatch) = op {
                calls.extend(program[dispatch].targets.iter().map(|&(_, target)| call(target)));
            }
        }
    }
    (size(function), cfg.has_loops(), calls)
}
