//! Removes the methods that nothing calls, the fields that nothing reads, and unused parameters and results.

use cortado_ir::{Block, ExitKind, FieldId, Function, MethodId, Op, Program, Type, Value};
use cranelift_entity::SecondaryMap;

use crate::calls::Search;
use crate::{Tuning, for_each_function, map_functions};

/// Each round can expose more dead code, but little is found after this many.
const ROUNDS: usize = 3;

pub fn prune(program: &mut Program, _: Tuning) {
    for _ in 0..ROUNDS {
        drop_uncalled(program);
        let usage = Usage::new(program);
        let mut has_changed = false;
        for (id, field) in program.fields.iter_mut().filter(|(_, field)| !field.is_retaining) {
            has_changed |= std::mem::replace(&mut field.is_read, usage.is_read[id]) != field.is_read;
        }
        for (id, method) in program.methods.iter_mut().filter(|(id, _)| usage.is_trimmed(*id)) {
            let mut is_used = usage.params[id].iter();
            method.params.retain(|_| is_used.next() == Some(&true));
            method.result = if usage.is_result_used[id] { method.result } else { Type::Void };
            has_changed = true;
        }
        if !has_changed {
            break;
        }
        for_each_function(program, |_, method, function| usage.apply(method, function));
    }
    drop_uncalled(program);
}

pub fn drop_uncalled(program: &mut Program) {
    Search::new(program).complete(program, |_| true).drop_others(program);
}

struct Usage {
    /// The fields whose stores are needed.
    is_read: SecondaryMap<FieldId, bool>,
    /// For each method, which of its parameters are used. Empty if its signature is fixed.
    params: SecondaryMap<MethodId, Vec<bool>>,
    is_result_used: SecondaryMap<MethodId, bool>,
}

impl Usage {
    fn new(program: &Program) -> Self {
        let mut usage =
            Usage { is_read: SecondaryMap::new(), params: SecondaryMap::new(), is_result_used: SecondaryMap::new() };
        program.fields.iter().for_each(|(id, field)| usage.is_read[id] = field.is_retaining);
        // The signatures of entry points and of the targets of virtual calls are fixed.
        let mut pinned: Vec<MethodId> = program.entry_points().collect();
        let mut is_dispatched = SecondaryMap::new();
        for (method, (params, ops)) in map_functions(program, |method, function| uses_in(program, method, function)) {
            usage.params[method] = params;
            for op in ops {
                match op {
                    Op::GetField(field) | Op::GetStatic(field) => usage.is_read[field] = true,
                    Op::Initialize(class) => {
                        program[class].initializer.into_iter().for_each(|it| usage.is_read[it.started] = true)
                    }
                    Op::Call(callee) => usage.is_result_used[callee] = true,
                    Op::CallVirtual(dispatch) if !std::mem::replace(&mut is_dispatched[dispatch], true) => {
                        pinned.extend(program[dispatch].targets.iter().map(|&(_, target)| target));
                    }
                    _ => {}
                }
            }
        }
        pinned.into_iter().for_each(|method| (usage.params[method], usage.is_result_used[method]) = (Vec::new(), true));
        for (id, method) in program.methods.iter() {
            usage.is_result_used[id] |= method.body.is_none() || method.result == Type::Void;
        }
        usage
    }

    fn is_trimmed(&self, method: MethodId) -> bool {
        !self.is_result_used[method] || self.params[method].contains(&false)
    }

    fn apply(&self, method: MethodId, function: &mut Function) {
        let mut has_changed = self.is_trimmed(method);
        if has_changed {
            let mut is_used = self.params[method].iter();
            function.blocks[Block::ENTRY].params.retain(|_| is_used.next() == Some(&true));
            let exits = function.blocks.values_mut().map(|block| &mut block.exit);
            exits
                .filter(|exit| exit.kind == ExitKind::Return && !self.is_result_used[method])
                .for_each(|exit| exit.arg = None);
        }
        for value in function.values.keys() {
            match function[value].op {
                Op::SetField(field) | Op::SetStatic(field) if !self.is_read[field] => function.remove(value),
                Op::Call(callee) if self.is_trimmed(callee) => {
                    let (inst, mut is_used) = (&mut function.values[value], self.params[callee].iter());
                    inst.args.retain(|_| is_used.next() == Some(&true));
                    inst.ty = if self.is_result_used[callee] { inst.ty } else { Type::Void };
                }
                _ => continue,
            }
            has_changed = true;
        }
        if has_changed {
            function.clean();
        }
    }
}

/// Which parameters a function uses, and its operations that use a field, a result or the targets of a dispatch.
fn uses_in(program: &Program, method: MethodId, function: &Function) -> (Vec<bool>, Vec<Op>) {
    let mut is_used: SecondaryMap<Value, bool> = SecondaryMap::with_capacity(function.values.len());
    function.uses().for_each(|value| is_used[value] = true);
    let mut params: Vec<bool> = function.params().iter().map(|&param| is_used[param]).collect();
    // A constructor keeps its receiver, since load forwarding takes the first argument to be the new object.
    if let Some(receiver) = params.first_mut().filter(|_| program[method].is_constructor()) {
        *receiver = true;
    }
    let ops = function.values.iter().filter(|&(value, inst)| match inst.op {
        Op::Call(_) => is_used[value],
        op => matches!(op, Op::GetField(_) | Op::GetStatic(_) | Op::Initialize(_) | Op::CallVirtual(_)),
    });
    (params, ops.map(|(_, inst)| inst.op).collect())
}
