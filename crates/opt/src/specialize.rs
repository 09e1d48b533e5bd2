//! Specialises a method for the exact classes of a hot call's arguments, if it makes virtual calls on them.
//!
//! So `forEach`, `merge` or `sort` gets a version for one lambda, and `HashMap.get` one for `String` keys, in which
//! those calls are direct and can be inlined. It serves the methods that are too large to be inlined themselves.

use std::collections::VecDeque;

use cortado_ir::{Cfg, Function, Inst, Loops, Method, MethodId, Op, Program, Reference, Role, Type, Value};
use cranelift_entity::SecondaryMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::inline::{HOT, Inliner, Mode};
use crate::profile::{self, Frequency};
use crate::{Goal, Tuning, local};

/// The total size of all copies is at most `BASE_BUDGET` plus the program's size divided by `BUDGET_SHARE`.
const BASE_BUDGET: usize = 1500;
const BUDGET_SHARE: usize = 40;
/// The size that a method may have for each virtual call that one call of its copy saves.
const SIZE_PER_SAVING: f32 = 250.0;
/// How many virtual calls a copy must save in a run of the program.
const MIN_SAVED: Frequency = 8.0;
const MAX_SIZE: usize = 400;
/// The saving, in virtual calls, from removing the switch of a virtual call that is already expanded.
const SWITCH_SAVING: Frequency = 0.4;
/// The depth of calls through which an argument is followed.
const DEPTH: usize = 4;

pub fn specialize(program: &mut Program, tuning: Tuning) {
    if tuning.goal != Goal::Speed {
        return;
    }
    let inliner = Inliner::new(program, tuning, Mode::Speed);
    let size: usize = inliner.summaries.values().map(|summary| summary.size).sum();
    let mut callers: Vec<MethodId> = program.functions().map(|(method, _)| method).collect();
    // Estimates inside the JDK are unreliable, so without a profile the search starts from the application's methods.
    callers.retain(|&method| match program.profile {
        Some(_) => !inliner.summaries[method].is_seldom_run,
        None => program[program[method].class].is_on_class_path,
    });
    callers.sort_by(|&a, &b| inliner.summaries[b].frequency.total_cmp(&inliner.summaries[a].frequency));
    let mut specializer = Specializer {
        savings: savings(program),
        inliner,
        copies: FxHashMap::default(),
        pending: callers.into(),
        budget: BASE_BUDGET + size / BUDGET_SHARE,
    };
    while let Some(caller) = specializer.pending.pop_front() {
        specializer.visit(program, caller);
    }
}

/// A use of a parameter, and how often it runs.
struct Use {
    param: usize,
    op: Op,
    position: usize,
    frequency: Frequency,
}

/// For each parameter of each method, the virtual calls saved per call if the argument's exact class is known.
fn savings(program: &Program) -> SecondaryMap<MethodId, Vec<Frequency>> {
    let functions: Vec<_> = program.functions().collect();
    let uses: Vec<_> = functions.into_par_iter().map(|(method, function)| (method, uses(program, function))).collect();
    let mut savings: SecondaryMap<MethodId, Vec<Frequency>> = SecondaryMap::new();
    for _ in 0..DEPTH {
        for (method, uses) in uses.iter().rev().filter(|(_, uses)| !uses.is_empty()) {
            let mut own = vec![0.0; program[*method].params.len()];
            for &Use { param, op, position, frequency } in uses {
                own[param] += match op {
                    Op::CallVirtual(_) if position == 0 => frequency,
                    Op::ClassNumber => frequency * SWITCH_SAVING,
                    Op::Call(callee) => frequency * savings[callee].get(position).copied().unwrap_or_default(),
                    _ => 0.0,
                };
            }
            savings[*method] = own;
        }
    }
    savings
}

fn uses(program: &Program, function: &Function) -> Vec<Use> {
    let mut uses = Vec::new();
    for (value, frequency) in weighted(program, function, |op| op.is_call() || op == Op::ClassNumber) {
        let inst = &function[value];
        for (position, arg) in inst.args.iter().map(|&arg| function.uncast(arg)).enumerate() {
            let is_open = function[arg].ty.reference().is_some_and(|reference| !reference.exact);
            let param = function.params().iter().position(|&param| is_open && param == arg);
            uses.extend(param.map(|param| Use { param, op: inst.op, position, frequency }));
        }
    }
    uses
}

/// The instructions whose operation is `wanted`, each with its frequency.
fn weighted(program: &Program, function: &Function, wanted: impl Fn(Op) -> bool) -> Vec<(Value, Frequency)> {
    let cfg = Cfg::new(function);
    let frequencies = &profile::frequencies(program, function, &cfg, &Loops::new(&cfg));
    let insts =
        cfg.order.iter().flat_map(|&block| function[block].insts.iter().map(move |&value| (value, frequencies[block])));
    insts.filter(|&(value, _)| wanted(function[value].op)).collect()
}

struct Specializer {
    inliner: Inliner,
    savings: SecondaryMap<MethodId, Vec<Frequency>>,
    copies: FxHashMap<(MethodId, Vec<Type>), MethodId>,
    pending: VecDeque<MethodId>,
    budget: usize,
}

impl Specializer {
    fn visit(&mut self, program: &mut Program, caller: MethodId) {
        let Some(function) = &program[caller].body else { return };
        let (own, mut wanted) = (self.inliner.summaries[caller].frequency, Vec::new());
        for (call, frequency) in weighted(program, function, Op::is_call) {
            wanted.extend(self.worthwhile(program, function, &function[call], own * frequency).map(|key| (call, key)));
        }
        for (call, key) in wanted {
            if let Some(copy) = self.copies.get(&key).copied().or_else(|| self.copy(program, key))
                && let Some(function) = &mut program.methods[caller].body
            {
                function.values[call].op = Op::Call(copy);
            }
        }
    }

    /// The callee and the parameter types to specialise it for, if that pays at this call.
    fn worthwhile(
        &self,
        program: &Program,
        function: &Function,
        call: &Inst,
        frequency: Frequency,
    ) -> Option<(MethodId, Vec<Type>)> {
        let Op::Call(callee) = call.op else { return None };
        let (mut params, mut total) = (program[callee].params.clone(), 0.0);
        for ((param, &arg), &saving) in params.iter_mut().zip(&call.args).zip(&self.savings[callee]) {
            if let (Type::Ref(declared), Type::Ref(passed)) = (*param, function[arg].ty)
                && saving > 0.0
                && passed.exact
                && program.is_subtype(passed.class, declared.class)
            {
                *param = Type::Ref(Reference { nullable: declared.nullable, ..passed });
                total += saving;
            }
        }
        let size = self.inliner.summaries[callee].size;
        let pays = frequency * total >= MIN_SAVED && size <= MAX_SIZE && size as f32 <= SIZE_PER_SAVING * total;
        (pays && program[callee].role == Role::Ordinary).then_some((callee, params))
    }

    fn copy(&mut self, program: &mut Program, (original, params): (MethodId, Vec<Type>)) -> Option<MethodId> {
        let mut summary = self.inliner.summaries[original].clone();
        self.budget = self.budget.checked_sub(summary.size)?;
        let method = &program[original];
        let mut function = method.body.clone()?;
        for (param, &ty) in function.params().to_vec().into_iter().zip(&params) {
            function.values[param].ty = ty;
        }
        local::simplify_fully(program, &self.inliner.effects, &mut function);
        let (name, descriptor) = (method.name.clone(), method.descriptor.clone());
        let body = Some(function);
        let id =
            program.methods.push(Method { name, descriptor, params: params.clone(), body, import: None, ..*method });
        summary.frequency = summary.frequency.max(HOT);
        self.inliner.summaries[id] = summary;
        self.inliner.effects.share(original, id);
        if let Some(function) = self.inliner.optimize(program, id) {
            program.methods[id].body = Some(function);
        }
        self.copies.insert((original, params), id);
        self.pending.push_front(id);
        Some(id)
    }
}
