//! Turns virtual calls into switches on the receiver's class number, and direct calls.
//!
//! A call with few targets is expanded in place, where they can be inlined. Any other calls a dispatcher: a function
//! that holds the switch and ends in tail calls. So there are no vtables, and every target keeps a signature of its
//! own.

use std::cmp::Reverse;

use cortado_ir::{
    Block, Builder, Dispatch, DispatchId, Edge, Exit, Function, Inst, Method, MethodId, Op, Program, Role, Switch,
    Type, Value,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::threads::Callers;
use crate::{Tuning, for_each_function};

pub type Targets = Vec<(u32, MethodId)>;

/// The targets that a receiver of this type can select.
pub fn possible_targets(
    program: &Program,
    dispatch: DispatchId,
    receiver: Type,
) -> impl Iterator<Item = (u32, MethodId)> {
    let (targets, reference) = (&program[dispatch].targets, receiver.reference());
    let class = reference.map(|reference| &program[program.numbered_as(reference.class)]);
    let is_exact = reference.is_some_and(|reference| reference.exact);
    let only = class.and_then(|class| class.number).filter(|_| is_exact).map(|number| number..number + 1);
    let ranges = class.filter(|_| !is_exact).into_iter().flat_map(|class| class.numbers.iter().cloned()).chain(only);
    ranges.flat_map(move |range| {
        let from = &targets[targets.partition_point(|&(number, _)| number < range.start)..];
        from.iter().copied().take_while(move |&(number, _)| number < range.end)
    })
}

/// The method that every receiver of this type selects, if there is one.
pub fn only_target(program: &Program, dispatch: DispatchId, receiver: Type) -> Option<MethodId> {
    let mut targets = possible_targets(program, dispatch, receiver).map(|(_, method)| method);
    let first = targets.next()?;
    targets.all(|method| method == first).then_some(first)
}

/// The distinct methods of `targets`, in order of first appearance.
pub fn distinct(targets: &[(u32, MethodId)]) -> Vec<MethodId> {
    let mut seen = FxHashSet::default();
    targets.iter().map(|&(_, method)| method).filter(|&method| seen.insert(method)).collect()
}

/// Replaces the virtual call at `index` of `block`, whose exceptions go to `landing`, by a switch over `targets`.
pub fn expand(function: &mut Function, (block, index): (Block, usize), landing: Option<Block>, targets: &Targets) {
    let call = function[function[block].insts[index]].clone();
    let rest = function.open(block, index, landing);
    let methods = distinct(targets);
    let arm = |&method| add_arm(function, &Inst { op: Op::Call(method), ..call.clone() }, None, rest, landing);
    let arms: Vec<Block> = methods.iter().map(arm).collect();
    let number = function.append(block, Op::ClassNumber, &call.args[..1], Type::Int, call.position);
    function.blocks[block].exit = switch(number, targets, &methods, arms);
}

/// Adds a block that makes `call` and passes its result on to `rest`. There the receiver has the type `narrowed`.
pub fn add_arm(
    function: &mut Function,
    call: &Inst,
    narrowed: Option<Type>,
    rest: Block,
    landing: Option<Block>,
) -> Block {
    let (arm, mut args) = (function.add_block(), call.args.clone());
    if let Some(ty) = narrowed {
        args[0] = function.append(arm, Op::Narrow, &args[..1], ty, call.position);
    }
    let result = function.append(arm, call.op, &args, call.ty, call.position);
    function.blocks[arm].exit = Exit::jump(Edge::new(rest, &[result][..usize::from(call.ty != Type::Void)]));
    landing.into_iter().for_each(|landing| _ = function.guard(arm, landing));
    arm
}

/// A switch from class numbers to `arms`. Numbers outside `targets` cannot occur, so they join a neighbouring interval.
fn switch(number: Value, targets: &Targets, methods: &[MethodId], arms: Vec<Block>) -> Exit {
    let edges: FxHashMap<MethodId, u32> = methods.iter().copied().zip(0..).collect();
    let switch = Switch::new(targets.iter().map(|(number, method)| (*number as i32, edges[method])));
    Exit::switch(number, switch, arms.into_iter().map(Edge::from))
}

pub fn add_dispatchers(program: &mut Program, _: Tuning) {
    let calls = program.functions().flat_map(|(_, function)| function.insts());
    let mut used: Vec<DispatchId> =
        calls.filter_map(|inst| if let Op::CallVirtual(id) = inst.op { Some(id) } else { None }).collect();
    used.sort_unstable_by_key(|&id| (Reverse(program[id].targets.len()), id));
    used.dedup();

    // A call that cannot suspend must not share the dispatcher of one that can, which would make its caller resumable.
    let suspending = program.threads.as_ref().map(|threads| Callers::of_suspend(program, threads));
    let suspends =
        |program: &Program, id| suspending.as_ref().is_some_and(|it| it.is_entered_by(program, Op::CallVirtual(id)));

    // A dispatcher can serve any dispatch with a subset of its cases, so each is indexed by all its cases.
    let mut by_case: FxHashMap<(u32, MethodId), Vec<DispatchId>> = FxHashMap::default();
    let mut dispatchers: SecondaryMap<DispatchId, Option<MethodId>> = SecondaryMap::new();
    for id in used {
        let Dispatch { targets } = program[id].clone();
        let covers = |&&wider: &&DispatchId| {
            suspends(program, wider) == suspends(program, id)
                && targets.iter().all(|case| program[wider].targets.binary_search(case).is_ok())
        };
        let wider = by_case.get(&targets[0]).and_then(|candidates| candidates.iter().rfind(covers)).copied();
        dispatchers[id] = wider.and_then(|wider| dispatchers[wider]).or_else(|| {
            targets.iter().for_each(|&case| by_case.entry(case).or_default().push(id));
            Some(dispatcher(program, &targets))
        });
    }
    for_each_function(program, |_, _, function| {
        for inst in function.values.values_mut() {
            if let Op::CallVirtual(id) = inst.op {
                inst.op = dispatchers[id].map_or(inst.op, Op::Call);
            }
        }
    });
}

fn dispatcher(program: &mut Program, targets: &Targets) -> MethodId {
    let methods = distinct(targets);
    let first = &program[methods[0]];
    let (mut params, mut result, mut class) = (first.params.clone(), first.result, first.class);
    for other in methods[1..].iter().map(|&method| &program[method]) {
        params.iter_mut().zip(&other.params).for_each(|(param, &ty)| *param = program.join(*param, ty));
        (result, class) = (program.join(result, other.result), program.common_supertype(class, other.class));
    }
    // If each target needs a more precise receiver anyway, callers are spared a cast to the common type.
    let class_of = |ty: Type| ty.reference().map(|reference| reference.class);
    if methods.iter().all(|&method| class_of(program[method].params[0]) != class_of(params[0])) {
        params[0] = program.join(params[0], Type::NON_NULL);
    }
    let id = program.methods.next_key();
    let mut builder = Builder::new(id, &params);
    let args = builder.params();
    let number = builder.emit(Op::ClassNumber, &args[..1], Type::Int);
    let arms: Vec<Block> = methods.iter().map(|_| builder.function.add_block()).collect();
    builder.exit(switch(number, targets, &methods, arms.clone()));
    for (&method, arm) in methods.iter().zip(arms) {
        builder.block = arm;
        let value = builder.emit(Op::Call(method), &args, program[method].result);
        builder.ret(value);
    }
    let (name, descriptor) = (format!("{}.dispatch", first.name).into(), first.descriptor.clone());
    program.methods.push(Method {
        class,
        name,
        descriptor,
        params,
        result,
        body: Some(builder.function),
        import: None,
        role: Role::Dispatcher,
    })
}
