//! Applies a recorded profile, which goes by names, to a linked program.

use std::collections::HashMap;

use cortado_ir::{ClassId, Counts, MethodId, Op, Profile, Program};
use cortado_record::{MethodName, Profile as Recorded};

/// If the profile has fewer calls and iterations in this program's methods, it is of another program.
const LEAST_WORK: f32 = 1e6;

/// `unchanged` lists the methods whose code is that of their class files. Returns `None` if the profile says too little.
pub fn resolve(recorded: &Recorded, program: &Program, unchanged: &[MethodId]) -> Option<Profile> {
    if recorded.methods.is_empty() {
        return None;
    }
    let classes: HashMap<&str, ClassId> = program.numbered.iter().map(|&id| (&*program[id].name, id)).collect();
    let mut profile = Profile::default();
    for &id in unchanged {
        let (method, class) = (&program[id], program[program[id].class].name.to_string());
        let name = MethodName { class, name: method.name.to_string(), descriptor: method.descriptor.to_string() };
        let counts = recorded.methods.get(&name).map(|counts| {
            let receivers = counts.receivers.iter();
            let receivers = receivers.filter_map(|((at, class), &count)| Some((*at, *classes.get(&**class)?, count)));
            let steps = counts.steps.iter().map(|(&offset, &count)| (offset, count));
            Counts { calls: counts.calls, steps: steps.collect(), receivers: receivers.collect() }
        });
        profile.methods[id] = Some(counts.unwrap_or_default());
    }
    let is_enough = profile.work() >= LEAST_WORK;
    count_lambdas(program, &mut profile);
    is_enough.then_some(profile)
}

/// The classes of lambdas have other names on a JVM, so each is taken to run as often as the method that it calls.
fn count_lambdas(program: &Program, profile: &mut Profile) {
    for (id, function) in program.functions().filter(|&(id, _)| program[program[id].class].is_lambda()) {
        let callees =
            function.insts().filter_map(|inst| if let Op::Call(callee) = inst.op { Some(callee) } else { None });
        // The others box and unbox, for many callers.
        let calls = callees.filter_map(|callee| profile.methods[callee].as_ref()).map(|counts| counts.calls).min();
        profile.methods[id] = calls.map(|calls| Counts { calls, ..Counts::default() });
    }
}
