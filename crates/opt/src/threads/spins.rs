//! Adds a tick, which yields now and then, to each loop that may be spin-waiting for another thread.
//!
//! A loop can observe other threads only by polling a volatile field, an atomic access or a monitor, and one that polls
//! the clock is waiting too. A counted or iterator loop ends by itself, so it gets a tick only if a polled value can
//! end it sooner. The JDK's loops get none: they park, or call `Thread.onSpinWait`.

use cortado_ir::{Cfg, Loops, Op, Program, Threads, Value};
use rustc_hash::FxHashSet;

use super::callers::{Callers, non_throwing_blocks};
use super::hooks::insert_call;
use super::loops::Loop;
use crate::for_each_function;

pub fn add_ticks(program: &mut Program, threads: &Threads) {
    let mut listeners = Callers::following(program, non_throwing_blocks);
    for (method, function) in program.functions() {
        if threads.listeners.contains(&method) || function.insts().any(|inst| polls_directly(program, threads, inst.op))
        {
            listeners.add(method);
        }
    }
    for_each_function(program, |program, method, function| {
        if !program[program[method].class].is_on_class_path {
            return;
        }
        let cfg = Cfg::new(function);
        let polls = |op| {
            !matches!(op, Op::Initialize(_)) && listeners.is_entered_by(program, op)
                || polls_directly(program, threads, op)
        };
        for body in Loops::new(&cfg).bodies(&cfg) {
            if may_spin(&Loop::new(program, function, &cfg, &body), polls) {
                insert_call(function, (body[0], 0), threads.locking.tick, &[]);
            }
        }
        for &block in cfg.order.iter().filter(|_| threads.is_stressed) {
            let middle = (function[block].insts.len() / 2).max(function.is_landing(block).into());
            insert_call(function, (block, middle), threads.locking.tick, &[]);
        }
    });
}

fn polls_directly(program: &Program, threads: &Threads, op: Op) -> bool {
    match op {
        Op::GetField(field) | Op::GetStatic(field) => program[field].is_mutable && threads.volatile.contains(&field),
        _ => op == Op::MonitorEnter,
    }
}

/// `polls` says whether an operation can observe another thread or the clock.
fn may_spin(candidate: &Loop<'_>, polls: impl Fn(Op) -> bool) -> bool {
    let (bounds, others): (Vec<Value>, Vec<Value>) =
        candidate.exit_conditions().partition(|&condition| candidate.is_bound(condition));
    if bounds.is_empty() {
        others.is_empty() || candidate.insts().any(|value| polls(candidate.function[value].op))
    } else {
        // Virtual calls do not count, since some implementation of a method like `equals` always polls.
        depends_on(candidate, others, |op| !matches!(op, Op::CallVirtual(_)) && polls(op))
    }
}

/// Whether the loop computes one of these values from the result of such an operation.
fn depends_on(candidate: &Loop<'_>, mut work: Vec<Value>, is_source: impl Fn(Op) -> bool) -> bool {
    let mut unseen: FxHashSet<Value> = candidate.insts().collect();
    while let Some(value) = work.pop() {
        let inst = &candidate.function[value];
        if unseen.remove(&value) {
            if is_source(inst.op) {
                return true;
            }
            work.extend(&inst.args);
        }
    }
    false
}
