//! Tests for the likely receivers of a hot virtual call, and calls their methods directly.
//!
//! Those calls can then be inlined, with the receiver's exact class. Any other receiver takes the virtual call.

mod counted;
mod estimated;

use cortado_ir::{Block, Cfg, ClassId, Edge, Exit, Function, Inst, MethodId, Op, Program, Reference, Switch, Type};

use self::estimated::Estimates;
use crate::dispatch::add_arm;
use crate::inline::HOT;
use crate::{Goal, Tuning, for_each_function, profile};

pub fn guard_likely_receivers(program: &mut Program, tuning: Tuning) {
    if tuning.goal != Goal::Speed {
        return;
    }
    if let Some(least_count) = program.profile.as_ref().map(|profile| HOT * profile::unit(profile)) {
        for_each_function(program, |program, method, function| {
            let Some(profile) = program.profile.as_ref().filter(|profile| profile.of(method).is_some()) else { return };
            guard_calls(program, function, |function, _, call| {
                counted::likely_receivers(program, profile, function, call, least_count).unwrap_or_default()
            });
        });
    } else {
        let estimates = Estimates::new(program);
        for_each_function(program, |program, method, function| {
            let Some(is_hot) = estimates.hot_blocks(program, method, function) else { return };
            guard_calls(program, function, |function, block, call| {
                Vec::from_iter(is_hot[block].then(|| estimates.likely_receiver(program, function, call)).flatten())
            });
        });
    }
}

/// `choose` gives the classes to test for at an instruction of a block, each with the method that it selects.
fn guard_calls(
    program: &Program,
    function: &mut Function,
    choose: impl Fn(&Function, Block, &Inst) -> Vec<(ClassId, MethodId)>,
) {
    let cfg = Cfg::new(function);
    for &block in &cfg.order {
        for index in (0..function[block].insts.len()).rev() {
            let guards = choose(function, block, &function[function[block].insts[index]]);
            if !guards.is_empty() {
                guard(program, function, (block, index), cfg.landing(block), &guards);
            }
        }
    }
    function.clean();
}

/// Replaces the virtual call at `index` of `block`, whose exceptions go to `landing`.
fn guard(
    program: &Program,
    function: &mut Function,
    (block, index): (Block, usize),
    landing: Option<Block>,
    guards: &[(ClassId, MethodId)],
) {
    let call = function[function[block].insts[index]].clone();
    let rest = function.open(block, index, landing);
    let guarded = |&(class, target): &(ClassId, MethodId)| {
        let exact = Type::Ref(Reference { class, exact: true, nullable: false });
        add_arm(function, &Inst { op: Op::Call(target), ..call.clone() }, Some(exact), rest, landing)
    };
    let mut arms: Vec<Block> = guards.iter().map(guarded).collect();
    arms.push(add_arm(function, &call, None, rest, landing));
    let numbers = guards.iter().filter_map(|&(class, _)| program[class].number);
    let mut cases: Vec<(i32, u32)> = numbers.map(u32::cast_signed).zip(0..).collect();
    cases.sort_unstable();
    let number = function.append(block, Op::ClassNumber, &call.args[..1], Type::Int, call.position);
    let switch = Switch::with_default(cases, guards.len() as u32);
    function.blocks[block].exit = Exit::switch(number, switch, arms.into_iter().map(Edge::from));
}
