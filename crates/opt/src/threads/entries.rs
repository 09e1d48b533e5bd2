//! Writes the entry points of resumable code: those that the scheduler calls, and wrappers for those that the host
//! calls.

use cortado_ir::{
    Binary, Builder, Edge, EntryHooks, Exit, Function, Method, MethodId, Op, Program, Switch, Threads, Type, Unary,
    Value, Values, hook_index,
};

use super::callers::Callers;

/// `resume` finds a method by two switches, of which the second takes this many bits of the number. The tables of the
/// second switches are then all alike, and compress to nearly nothing.
const INNER_BITS: i32 = 6;

/// Writes the bodies of `suspend` and `resume`. `resumable` has the methods in the order of their numbers.
pub fn write_natives(program: &mut Program, threads: &Threads, resumable: &[MethodId]) {
    let bodies = [suspend(threads), resume(program, threads, resumable)];
    for (method, mut body) in [threads.suspend, threads.resume].into_iter().zip(bodies) {
        body.clean();
        (program.methods[method].body, program.methods[method].import) = (Some(body), None);
    }
}

fn suspend(threads: &Threads) -> Function {
    let mut builder = Builder::new(threads.suspend, &[]);
    builder.effect(Op::Call(threads.entries.start_saving), &[]);
    builder.exit(Exit::ret(None));
    builder.function
}

/// Calls the method whose frame is to be restored.
fn resume(program: &Program, threads: &Threads, resumable: &[MethodId]) -> Function {
    let mut builder = Builder::new(threads.resume, &[]);
    let number = builder.emit(Op::GetStatic(threads.switching), &[], Type::Int);
    let (bits, mask) = (builder.int(INNER_BITS), builder.int((1 << INNER_BITS) - 1));
    let group = builder.emit(Op::Binary(Binary::Shr), &[number, bits], Type::Int);
    let place = builder.emit(Op::Binary(Binary::And), &[number, mask], Type::Int);
    let methods = [&[threads.entries.begin], resumable].concat();
    write_cases(&mut builder, group, methods.chunks(1 << INNER_BITS), |builder, methods| {
        write_cases(builder, place, methods, |builder, &method| resume_method(builder, program, threads, method));
    });
    builder.function
}

/// Calls a method with dummy arguments, and keeps its result for its caller.
fn resume_method(builder: &mut Builder, program: &Program, threads: &Threads, method: MethodId) {
    let args: Values = program[method].params.iter().map(|&ty| builder.function.zero(ty)).collect();
    let ty = program[method].result;
    let result = builder.emit(Op::Call(method), &args, ty);
    if ty != Type::Void {
        let given = match ty {
            Type::Float => builder.emit(Op::Unary(Unary::Reinterpret), &[result], Type::Int),
            Type::Double => builder.emit(Op::Unary(Unary::Reinterpret), &[result], Type::Long),
            _ => result,
        };
        builder.effect(Op::Call(threads.entries.give[hook_index(ty)]), &[given]);
    }
    builder.exit(Exit::ret(None));
}

/// Ends the current block with a switch over the indices of `cases`, and has `write` fill a block for each.
fn write_cases<T>(
    builder: &mut Builder,
    selector: Value,
    cases: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Builder, T),
) {
    let head = builder.block;
    let arms = cases.into_iter().map(|case| {
        let arm = builder.function.add_block();
        builder.block = arm;
        write(builder, case);
        Edge::from(arm)
    });
    let edges: Vec<Edge> = arms.collect();
    builder.function.blocks[head].exit = match edges[..] {
        [ref only] => Exit::jump(only.clone()),
        _ => Exit::switch(selector, Switch::by_index(edges.len()), edges),
    };
}

/// Wraps the entry points that may suspend, so that they block in place: neither the host nor a failed check can be
/// suspended.
pub fn pin_entries(program: &mut Program, hooks: EntryHooks, suspending: &Callers) {
    let (mut roots, mut faults) = (std::mem::take(&mut program.roots), program.faults);
    let entries = roots.iter_mut().map(|root| &mut root.method).chain(faults.iter_mut().flatten());
    for entry in entries.filter(|entry| suspending.contains(**entry)) {
        let inner = *entry;
        *entry = add_variant(program, inner, "pinned", |program, method| pinned(program, hooks, method, inner));
    }
    (program.roots, program.faults) = (roots, faults);
}

fn pinned(program: &Program, hooks: EntryHooks, method: MethodId, inner: MethodId) -> Function {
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
