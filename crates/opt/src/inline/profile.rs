//! Guesses how big each method is and how often it runs.

use cortado_ir::{Block, Cfg, Function, Loops, MethodId, Op, Program, Role};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;

/// Roughly, how many loops a piece of code runs inside. Zero is once or rarely.
pub type Heat = u32;

const MAX_HEAT: Heat = 3;

#[derive(Clone, Default)]
pub struct Summary {
    pub size: usize,
    pub has_loops: bool,
    pub heat: Heat,
    /// The places in the program that may call it.
    pub callers: u32,
}

/// How often each block runs for one call of its function; `None` for one on the way to an exception.
pub fn block_heats(function: &Function, cfg: &Cfg) -> SecondaryMap<Block, Option<Heat>> {
    let (loops, doomed) = (Loops::new(cfg), cfg.doomed(function));
    let mut heats: SecondaryMap<Block, Option<Heat>> = SecondaryMap::new();
    for &block in &cfg.order {
        let is_handler = function.is_landing(block)
            || block != Block::ENTRY && cfg.predecessors(block).iter().all(|&from| heats[from].is_none());
        heats[block] = (!doomed[block] && !is_handler).then(|| loops.depth(block));
    }
    heats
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
        functions.into_par_iter().map(|(method, function)| (method, survey(program, function))).collect();
    let mut summaries: SecondaryMap<MethodId, Summary> = SecondaryMap::new();
    let mut calls: SecondaryMap<MethodId, Calls> = SecondaryMap::new();
    for (method, (size, has_loops, own_calls)) in surveyed {
        (summaries[method].size, summaries[method].has_loops) = (size, has_loops);
        own_calls.iter().for_each(|&(callee, _)| summaries[callee].callers += 1);
        calls[method] = own_calls;
    }
    // The host may call an export other than the entry point any number of times.
    let mut work: Vec<(MethodId, Heat)> =
        program.exports.iter().map(|&(_, method)| (method, (program[method].role != Role::Cold).into())).collect();
    let mut is_visited: SecondaryMap<MethodId, bool> = SecondaryMap::new();
    while let Some((method, heat)) = work.pop() {
        let heat = if program[method].role == Role::Cold { 0 } else { heat.min(MAX_HEAT) };
        if !std::mem::replace(&mut is_visited[method], true) || heat > summaries[method].heat {
            summaries[method].heat = heat;
            // Recursion repeats as a loop does.
            let own = heat + Heat::from(calls[method].iter().any(|&(callee, _)| callee == method));
            work.extend(calls[method].iter().filter_map(|&(callee, site)| Some((callee, own + site?))));
        }
    }
    summaries
}

type Calls = Vec<(MethodId, Option<Heat>)>;

fn survey(program: &Program, function: &Function) -> (usize, bool, Calls) {
    let cfg = Cfg::new(function);
    let heats = block_heats(function, &cfg);
    let mut calls = Vec::new();
    for (block, data) in function.blocks.iter() {
        for op in data.insts.iter().map(|&value| function[value].op).filter(|op| op.is_call()) {
            calls.extend(program.callee(op).map(|callee| (callee, heats[block])));
            if let Op::CallVirtual(dispatch) = op {
                calls.extend(program[dispatch].targets.iter().map(|&(_, target)| (target, heats[block])));
            }
        }
    }
    (size(function), cfg.has_loops(), calls)
}
