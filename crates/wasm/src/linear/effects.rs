//! Finds the methods that can throw and those that can collect garbage, directly or through their callees.

use cortado_ir::{Cfg, ExitKind, MethodId, Program};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;

use super::runtime::Runtime;
use crate::survey::Survey;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Effect {
    pub throws: bool,
    /// Whether the method can collect at all, and so takes the top of the root stack as one more argument.
    pub uses_stack: bool,
    /// Whether the method can collect and then return normally. Most leaf methods allocate only the exception of a
    /// failed check, and a caller that does not catch it need not save its references.
    pub collects: bool,
}

pub struct Effects(SecondaryMap<MethodId, Effect>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Call {
    caller: MethodId,
    /// Whether the call is in the body of a `Try`.
    is_guarded: bool,
    /// Whether the caller can return normally after the call.
    can_return: bool,
}

impl Effects {
    pub fn new(program: &Program, survey: &Survey, runtime: &Runtime) -> Self {
        let mut effects: SecondaryMap<MethodId, Effect> = SecondaryMap::new();
        let mut calls: SecondaryMap<MethodId, Vec<Call>> = SecondaryMap::new();
        effects[runtime.stack_top] = Effect { throws: false, uses_stack: true, collects: true };
        let own: Vec<_> = survey.functions.par_iter().map(|&caller| own_effects(program, runtime, caller)).collect();
        for (&caller, (throws, own_calls)) in survey.functions.iter().zip(own) {
            effects[caller].throws = throws;
            for (callee, call) in own_calls {
                let calls = &mut calls[callee];
                calls.extend((calls.last() != Some(&call)).then_some(call));
            }
        }
        let mut work: Vec<MethodId> = survey.functions.iter().copied().chain([runtime.stack_top]).collect();
        while let Some(callee) = work.pop() {
            let inner = effects[callee];
            for &Call { caller, is_guarded, can_return } in &calls[callee] {
                let before = effects[caller];
                effects[caller] = Effect {
                    throws: before.throws || inner.throws && !is_guarded,
                    uses_stack: before.uses_stack || inner.uses_stack,
                    collects: before.collects || inner.collects && can_return || inner.uses_stack && is_guarded,
                };
                work.extend((effects[caller] != before).then_some(caller));
            }
        }
        Effects(effects)
    }

    pub fn of(&self, method: MethodId) -> Effect {
        self.0[method]
    }
}

/// Whether an exception that the method throws itself can leave it, and its calls, each after its callee.
fn own_effects(program: &Program, runtime: &Runtime, caller: MethodId) -> (bool, Vec<(MethodId, Call)>) {
    let (mut throws, mut calls) = (false, Vec::new());
    let Some(function) = &program[caller].body else { return (throws, calls) };
    let cfg = Cfg::new(function);
    let doomed = cfg.doomed(function);
    for &block in &cfg.order {
        let is_guarded = cfg.landing(block).is_some();
        throws |= function[block].exit.kind == ExitKind::Throw && !is_guarded;
        for op in function[block].insts.iter().map(|&value| function[value].op) {
            let call = Call { caller, is_guarded, can_return: !doomed[block] && op.fault().is_none() };
            calls.extend(runtime.callee(program, op).map(|callee| (callee, call)));
        }
    }
    (throws, calls)
}
