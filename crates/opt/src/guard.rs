//! Tests for the receivers that a profile has seen at a hot virtual call, and calls their methods directly.
//!
//! Those calls can then be inlined, with the receiver's exact class. Any other receiver takes the virtual call.

use std::cmp::Reverse;

use cortado_ir::{
    Block, Cfg, ClassId, Edge, Exit, Function, Inst, MethodId, Op, Profile, Program, Reference, Switch, Type,
};

use crate::dispatch::{distinct, possible_targets};
use crate::inline::HOT;
use crate::profile;
use crate::{Goal, Tuning, for_each_function};

const MAX_GUARDS: usize = 3;
/// The least share of a call's receivers for which a test pays.
const LEAST_SHARE: f32 = 0.2;
/// A call with no more targets is better expanded in full, which `inline` does.
const FEW_TARGETS: usize = 2;

/// A class of receiver, and the method that it selects.
type Guard = (ClassId, MethodId);

pub fn guard_likely_receivers(program: &mut Program, tuning: Tuning) {
    let Some(unit) = program.profile.as_ref().filter(|_| tuning.goal == Goal::Speed).map(profile::unit) else {
        return;
    };
    for_each_function(program, |program, method, function| {
        let Some(profile) = program.profile.as_ref().filter(|profile| profile.of(method).is_some()) else { return };
        let cfg = Cfg::new(function);
        for &block in &cfg.order {
            for index in (0..function[block].insts.len()).rev() {
                let call = &function[function[block].insts[index]];
                let guards = likely_receivers(program, profile, function, call, HOT * unit).unwrap_or_default();
                if !guards.is_empty() {
                    guard(program, function, (block, index), cfg.landing(block), &guards);
                }
            }
        }
        function.clean();
    });
}

/// The receivers that are worth a test, if the instruction is a virtual call that ran at least `least_count` times.
fn likely_receivers(
    program: &Program,
    profile: &Profile,
    function: &Function,
    call: &Inst,
    least_count: f32,
) -> Option<Vec<Guard>> {
    let (Op::CallVirtual(dispatch), origin) = (call.op, function.origins[call.position]) else { return None };
    let counts = profile.of(origin.method)?;
    let total = Some(counts.at(origin.offset) as f32).filter(|&total| total >= least_count)?;
    let targets: Vec<_> = possible_targets(program, dispatch, function[call.args[0]].ty).collect();
    let seen = || counts.receivers.iter().filter(|&&(offset, ..)| offset == origin.offset);
    // The calls without a recorded receiver are mostly of lambdas, which share them as they do all their calls.
    let unseen = total - seen().map(|&(.., count)| count as f32).sum::<f32>();
    let calls_of_lambda = |class: ClassId, target| {
        profile.of(target).filter(|_| program[class].is_lambda()).map_or(0.0, |counts| counts.calls as f32)
    };
    let cases = || targets.iter().map(|&(number, target)| (program.numbered[number as usize], target));
    let of_lambdas = cases().map(|(class, target)| calls_of_lambda(class, target)).sum::<f32>().max(unseen).max(1.0);
    let count = |(class, target): Guard| {
        let recorded = seen().find(|&&(_, receiver, _)| receiver == class);
        recorded.map_or_else(|| unseen * calls_of_lambda(class, target) / of_lambdas, |&(.., count)| count as f32)
    };
    // All arrays of references have one number, so a test of that does not tell the class.
    let is_likely = |&case: &Guard| count(case) >= LEAST_SHARE * total && !program[case.0].is_reference_array();
    let mut likely: Vec<Guard> = cases().filter(is_likely).collect();
    likely.sort_by_key(|&case| Reverse(count(case) as u64));
    likely.truncate(MAX_GUARDS);
    (distinct(&targets).len() > FEW_TARGETS).then_some(likely)
}

/// Replaces the virtual call at `index` of `block`, whose exceptions go to `landing`.
fn guard(
    program: &Program,
    function: &mut Function,
    (block, index): (Block, usize),
    landing: Option<Block>,
    guards: &[Guard],
) {
    let call = function[function[block].insts[index]].clone();
    let rest = function.open(block, index, landing);
    let arms = guards.iter().map(Some).chain([None]).map(|guard| {
        let (arm, mut args) = (function.add_block(), call.args.clone());
        if let Some(&(class, _)) = guard {
            let exact = Type::Ref(Reference { class, exact: true, nullable: false });
            args[0] = function.append(arm, Op::Narrow, &args[..1], exact, call.position);
        }
        let op = guard.map_or(call.op, |&(_, target)| Op::Call(target));
        let result = function.append(arm, op, &args, call.ty, call.position);
        function.blocks[arm].exit = Exit::jump(Edge::new(rest, &[result][..usize::from(call.ty != Type::Void)]));
        landing.into_iter().for_each(|landing| _ = function.guard(arm, landing));
        Edge::from(arm)
    });
    let arms: Vec<Edge> = arms.collect();
    let numbers = guards.iter().filter_map(|&(class, _)| program[class].number);
    let mut cases: Vec<(i32, u32)> = numbers.map(u32::cast_signed).zip(0..).collect();
    cases.sort_unstable();
    let number = function.append(block, Op::ClassNumber, &call.args[..1], Type::Int, call.position);
    function.blocks[block].exit = Exit::switch(number, Switch::with_default(cases, guards.len() as u32), arms);
}
