//! Writes the entry points of resumable code: those that the scheduler calls, and wrappers for those that the host
//! calls.

use cortado_ir::{
    Builder, Edge, Exit, FrameHooks, Function, Method, MethodId, Op, Program, SuspensionSite, Switch, Threads, Type,
    Value, Values,
};

use super::callers::Callers;
use super::sites::Sites;
use super::slots;

/// The first number of a call site. Site zero stands for a thread that has not started.
pub const FIRST_SITE: i32 = 1;

/// Writes the bodies of `suspend` and `resume`. `numbered` has each method's first site number and sites.
pub fn write_natives(program: &mut Program, threads: &Threads, numbered: &[(i32, &Sites)]) {
    let bodies = [suspend(threads), resume(program, threads, numbered)];
    for (method, mut body) in [threads.suspend, threads.resume].into_iter().zip(bodies) {
        body.clean();
        (program.methods[method].body, program.methods[method].import) = (Some(body), None);
    }
}

/// Starts unwinding by setting `site`. Any non-zero value will do, as each caller overwrites it with its own.
fn suspend(threads: &Threads) -> Function {
    let mut builder = Builder::new(threads.suspend, &[]);
    let site = builder.int(FIRST_SITE);
    builder.effect(Op::SetStatic(threads.site), &[site]);
    builder.exit(Exit::ret(None));
    builder.function
}

/// Calls the method that contains the current site, and keeps its result for that method's caller.
fn resume(program: &Program, threads: &Threads, numbered: &[(i32, &Sites)]) -> Function {
    let mut builder = Builder::new(threads.resume, &[]);
    let site = builder.emit(Op::GetStatic(threads.site), &[], Type::Int);
    let resumable = numbered.iter().filter(|(_, sites)| !sites.all.is_empty());
    let methods = [(0, threads.frames.begin)].into_iter().chain(resumable.map(|&(first, sites)| (first, sites.method)));
    write_cases(&mut builder, site, methods, |builder, method| {
        let args: Values = program[method].params.iter().map(|&ty| builder.function.zero(ty)).collect();
        let result = builder.emit(Op::Call(method), &args, program[method].result);
        if program[method].result != Type::Void {
            slots::put(&mut builder.function, builder.block, threads.frames.give, result);
        }
        builder.exit(Exit::ret(None));
    });
    builder.function
}

/// The sites that have frames in stack traces.
pub fn traced_sites(program: &Program, numbered: &[(i32, &Sites)]) -> Vec<SuspensionSite> {
    let traced = numbered.iter().flat_map(|&(first, &Sites { method, ref all })| {
        (first..).zip(all).filter_map(move |(number, site)| {
            let position = program.traced_position(program[method].body.as_ref()?, &site.call)?;
            Some(SuspensionSite { number, method, position })
        })
    });
    traced.collect()
}

/// Ends the current block with a switch over intervals, given by their starts, and has `write` fill a block for each.
fn write_cases<T>(
    builder: &mut Builder,
    selector: Value,
    cases: impl IntoIterator<Item = (i32, T)>,
    mut write: impl FnMut(&mut Builder, T),
) {
    let head = builder.block;
    let arms = cases.into_iter().map(|(start, case)| {
        let arm = builder.function.add_block();
        builder.block = arm;
        write(builder, case);
        (start, Edge::from(arm))
    });
    let (starts, edges): (Vec<i32>, Vec<Edge>) = arms.unzip();
    builder.function.blocks[head].exit = match edges[..] {
        [ref only] => Exit::jump(only.clone()),
        _ => Exit::switch(selector, Switch::new(starts.into_iter().zip(0..)), edges),
    };
}

/// Wraps the entry points that may suspend, so that they block in place: neither the host nor a failed check can be
/// suspended.
pub fn pin_entries(program: &mut Program, hooks: FrameHooks, suspending: &Callers) {
    let (mut roots, mut faults) = (std::mem::take(&mut program.roots), program.faults);
    let entries = roots.iter_mut().map(|root| &mut root.method).chain(faults.iter_mut().flatten());
    for entry in entries.filter(|entry| suspending.contains(**entry)) {
        let inner = *entry;
        *entry = add_variant(program, inner, "pinned", |program, method| pinned(program, hooks, method, inner));
    }
    (program.roots, program.faults) = (roots, faults);
}

fn pinned(program: &Program, hooks: FrameHooks, method: MethodId, inner: MethodId) -> Function {
    let mut builder = Builder::new(method, &program[inner].params);
    builder.effect(Op::Call(hooks.pin), &[]);
    let ((body, landing), done) = (builder.attempt(), builder.function.add_block());
    builder.block = body;
    let result = builder.emit(Op::Call(inner), &builder.params(), program[inner].result);
    builder.exit(Exit::jump(done));
    builder.block = done;
    builder.effect(Op::Call(hooks.adopt), &[]);
    builder.effect(Op::Call(hooks.unpin), &[]);
    builder.ret(result);
    builder.block = landing;
    let exception = builder.emit(Op::Caught, &[], Type::NON_NULL);
    builder.effect(Op::Call(hooks.unpin), &[]);
    builder.exit(Exit::throw(exception));
    builder.function.clean();
    builder.function
}

/// Adds a method with the signature of `model`.
pub fn add_variant(
    program: &mut Program,
    model: MethodId,
    suffix: &str,
    write: impl FnOnce(&Program, MethodId) -> Function,
) -> MethodId {
    let (body, model) = (Some(write(program, program.methods.next_key())), &program[model]);
    let (name, descriptor) = (format!("{}.{suffix}", model.name).into(), model.descriptor.clone());
    program.methods.push(Method { name, descriptor, params: model.params.clone(), body, import: None, ..*model })
}
