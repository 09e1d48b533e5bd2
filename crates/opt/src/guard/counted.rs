//! The likely receivers of a call, by a profile.

use std::cmp::Reverse;

use cortado_ir::{ClassId, Function, Inst, MethodId, Op, Profile, Program};

use crate::dispatch::{distinct, possible_targets};

const MAX_GUARDS: usize = 3;
/// The least share of a call's receivers for which a test pays.
const LEAST_SHARE: f32 = 0.2;
/// A call with no more targets is better expanded in full, which `inline` does.
const FEW_TARGETS: usize = 2;

/// A class of receiver, and the method that it selects.
type Guard = (ClassId, MethodId);

/// The receivers that are worth a test, if the instruction is a virtual call that ran at least `least_count` times.
pub fn likely_receivers(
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
