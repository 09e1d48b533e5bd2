//! Finds the support for stack traces that a program needs, from the imports that it reaches.

use cortado_abi::{engine_services as engine, trace_builtins as builtins, trace_services as services};
use cortado_ir::{Fault, MethodId, Program};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;

use super::shadow;

pub struct Tracing {
    pub has_embedded_table: bool,
    pub has_side_table: bool,
    /// The methods during which the host may walk its stack.
    pub(super) by_host: Reach,
    /// The methods during which the program may read its shadow stack.
    pub(super) by_shadow: Reach,
}

/// Some methods, and all that may call them.
#[derive(Default)]
pub(super) struct Reach {
    is_member: SecondaryMap<MethodId, bool>,
    has_members: bool,
}

impl Tracing {
    /// Takes the reachable methods that the module defines, and those that it imports.
    pub fn new(program: &Program, functions: &[MethodId], imports: &[MethodId]) -> Self {
        let find = |module: &str, name: &str| {
            let is_named = |&id: &MethodId| {
                program[id].import.as_ref().is_some_and(|it| (&*it.module, &*it.name) == (module, name))
            };
            imports.iter().chain(functions).copied().find(is_named)
        };
        let walkers = [
            (services::MODULE, services::BACKTRACE),
            (services::MODULE, services::KEEP_STACK),
            (services::MODULE, services::READ_STACK),
            (engine::MODULE, engine::BACKTRACE),
        ];
        // Any import may call an export, whose trace then has the calls that led to the import.
        let walking = if walkers.iter().any(|(module, name)| find(module, name).is_some()) { imports } else { &[] };
        let reading = find(builtins::MODULE, builtins::SHADOW_SIZE);
        // A thrower can reach much through the scheduler, but asks for callers only if all exceptions do.
        let shadows_faults = find(builtins::MODULE, builtins::SHADOW_FAULTS).is_some();
        let throwers: Vec<MethodId> = program.faults.into_iter().flatten().filter(|_| !shadows_faults).collect();
        let askers: Vec<MethodId> = functions.iter().copied().filter(|method| !throwers.contains(method)).collect();
        Tracing {
            has_embedded_table: find(builtins::MODULE, builtins::TRACE_WORD).is_some(),
            has_side_table: find(services::MODULE, services::TRACE_TEXT).is_some(),
            by_host: Reach::new(program, functions, walking, None),
            by_shadow: Reach::new(program, &askers, reading.as_slice(), program.resumer()),
        }
    }

    /// Whether each check for this fault needs a call of its own, for traces to tell it from the others.
    pub fn tells_apart(&self, program: &Program, fault: Fault) -> bool {
        program.faults[fault as usize]
            .is_some_and(|thrower| self.by_host.contains(thrower) || self.is_shadowed(thrower))
    }

    /// Whether the calls of the method are kept on the shadow stack.
    pub fn is_shadowed(&self, method: MethodId) -> bool {
        self.by_shadow.contains(method)
    }

    pub fn shadow_bytes(&self) -> usize {
        if self.by_shadow.has_members { shadow::BYTES } else { 0 }
    }
}

impl Reach {
    /// Leaves out the callers of `bottom`, unless they have another way to a seed.
    fn new(program: &Program, functions: &[MethodId], seeds: &[MethodId], bottom: Option<MethodId>) -> Self {
        if seeds.is_empty() {
            return Reach::default();
        }
        let mut callers: SecondaryMap<MethodId, Vec<MethodId>> = SecondaryMap::new();
        let calls = functions.par_iter().flat_map_iter(|&caller| {
            let callees = program[caller].body.iter().flat_map(|function| program.callees(function));
            callees.filter(|&callee| Some(callee) != bottom).map(move |callee| (caller, callee))
        });
        calls.collect::<Vec<_>>().into_iter().for_each(|(caller, callee)| callers[callee].push(caller));
        let (mut is_member, mut work) = (SecondaryMap::new(), seeds.to_vec());
        while let Some(method) = work.pop() {
            is_member[method] = true;
            work.append(&mut callers[method]);
        }
        Reach { is_member, has_members: true }
    }

    pub fn contains(&self, method: MethodId) -> bool {
        self.is_member[method]
    }
}
