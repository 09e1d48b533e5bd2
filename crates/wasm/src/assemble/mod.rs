//! Joins the compiled functions into a module: assigns indices, resolves relocations, and writes and validates the
//! binary.

mod anchors;
mod fold;
mod names;
mod padding;
mod sections;
mod validate;

use std::cmp::Reverse;

use cortado_ir::{MethodId, Program, RootKind};

use crate::code::{Bodies, Callee, Global, Relocation, Symbol, relocations};
use crate::collections::{OrderedMap, OrderedSet};
use crate::context::Context;
use crate::error::{Bug, Error, bug};
use crate::heap::HeapSections;
use crate::options::Engine;
use crate::traces::Mark;

const STAGE: &str = "assemble";

/// How many indices fit in one byte of LEB128, and how many in two.
const INDICES_BY_LENGTH: [usize; 2] = [1 << 7, 1 << 14];

pub struct Assembled {
    pub bytes: Vec<u8>,
    pub marks: Vec<Mark>,
    /// The file that goes beside the module, if it needs one.
    pub trace_table: Option<String>,
}

pub fn assemble<S: Symbol>(context: Context<'_, S>, mut bodies: Bodies<S>) -> Result<Assembled, Error> {
    let heap = context.heap.finish(&mut bodies).map_err(|bug| bug.in_module("heap"))?;
    if context.options.fold {
        fold::fold_identical(&mut bodies, |callee| match callee {
            Callee::Method(method) => context.survey.is_export[method],
            Callee::Text(_) | Callee::ShadowNote => false,
            Callee::Heap(symbol) => heap.start == Some(symbol),
        });
    }
    if context.survey.tracing.has_side_table && heap.exception.is_some() {
        let start = context.program.roots.iter().find(|root| root.kind == RootKind::Start);
        anchors::add_anchors(&mut bodies, start.map(|root| Callee::Method(root.method)), context.options.compact)
            .map_err(|bug| bug.in_module(STAGE))?;
    }
    let mut imports: Vec<MethodId> = Vec::new();
    for &method in &context.survey.imports {
        let is_new = !imports.iter().any(|&earlier| is_same_import(context.program, earlier, method));
        imports.extend(is_new.then_some(method));
    }
    let mut assembler = Assembler { context, heap, imports, bodies, globals: OrderedSet::default() };
    assembler.order_by_use();
    let module = assembler.module()?;
    assembler.validate(&module.bytes)?;
    Ok(module)
}

/// Several methods may declare one import, but a module within a component may not repeat it.
fn is_same_import(program: &Program, a: MethodId, b: MethodId) -> bool {
    let (a, b) = (&program[a], &program[b]);
    (&a.import, &a.params, a.result) == (&b.import, &b.params, b.result)
}

struct Assembler<'a, S> {
    context: Context<'a, S>,
    heap: HeapSections<S>,
    /// The first method that declares each import.
    imports: Vec<MethodId>,
    bodies: Bodies<S>,
    /// In the order of their indices.
    globals: OrderedSet<Global<S>>,
}

impl<S: Symbol> Assembler<'_, S> {
    /// Gives the shortest indices to the functions and globals that have the most uses.
    fn order_by_use(&mut self) {
        let mut calls: OrderedMap<Callee<S>, usize> = self.bodies.keys().map(|&callee| (callee, 0)).collect();
        let mut accesses: OrderedMap<Global<S>, usize> = OrderedMap::default();
        for relocation in relocations(&self.bodies) {
            match relocation {
                Relocation::Call(callee) | Relocation::ReturnCall(callee) => {
                    calls.entry(callee).and_modify(|count| *count += 1);
                }
                Relocation::Get(global) | Relocation::Set(global) => *accesses.entry(global).or_default() += 1,
                _ => {}
            }
        }
        let mut counts: Vec<usize> = calls.values().copied().collect();
        counts.sort_unstable_by_key(|&count| Reverse(count));
        let (program, imports) = (self.context.program, self.imports.len());
        let thresholds = INDICES_BY_LENGTH.map(|indices| counts.get(indices.saturating_sub(imports)).copied());
        // Cranelift 0.135 does not clear the exception table of an export's trampoline from its context. The functions
        // that it compiles there next get other hashes, and so miss its cache.
        let is_for_wasmtime = self.context.options.engine == Engine::Wasmtime;
        let is_export = &self.context.survey.is_export;
        let is_last = |callee: &Callee<S>| is_for_wasmtime && callee.method().is_some_and(|method| is_export[method]);
        // Among the indices of one length, the methods of a class stay together, which compresses better.
        self.bodies.sort_by_cached_key(|callee, _| {
            let place = callee.method().map(|method| (&program[program[method].class].name, method));
            (thresholds.map(|threshold| Some(calls[callee]) <= threshold), is_last(callee), place)
        });
        accesses.sort_by_key(|_, &count| Reverse(count));
        self.globals = accesses.into_keys().collect();
    }

    fn function_index(&self, callee: Callee<S>) -> Result<u32, Bug> {
        let (program, imports) = (self.context.program, &self.imports);
        let imported = || {
            let method = callee.method()?;
            imports.iter().position(|&import| is_same_import(program, import, method))
        };
        let index = self.bodies.get_index_of(&callee).map(|index| imports.len() + index).or_else(imported);
        Ok(index.ok_or_else(|| bug!("the function {} has no index", self.function_name(callee)))? as u32)
    }

    fn global_index(&self, global: Global<S>) -> Result<u32, Bug> {
        Ok(self.globals.get_index_of(&global).ok_or_else(|| bug!("the global {global:?} has no index"))? as u32)
    }
}
