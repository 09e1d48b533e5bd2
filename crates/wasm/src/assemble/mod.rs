//! Joins the compiled functions into a module: adds what they need, numbers all, and writes and validates the binary.

mod fold;
mod names;
mod sections;
mod validate;

use std::cmp::Reverse;

use crate::code::{Bodies, Body, Callee, Global, Hole, holes};
use crate::gc::{Helper, Snapshot};
use crate::survey::{OrderedMap, OrderedSet};
use crate::traces::Mark;
use crate::{Context, Error};

/// So many indices take one byte, and so many at most two.
const INDICES_BY_LENGTH: [usize; 2] = [1 << 7, 1 << 14];

/// Takes a body for each function of the survey.
pub fn assemble(context: Context<'_>, bodies: Vec<Body>) -> Result<(Vec<u8>, Vec<Mark>), Error> {
    let methods = context.survey.functions.iter().map(|&method| Callee::Method(method));
    let mut assembler = Assembler { context, bodies: methods.zip(bodies).collect(), globals: OrderedSet::default() };
    assembler.add_helpers();
    let snapshot = context.image.is_none().then(|| Snapshot::add(context, &mut assembler.bodies));
    assembler.add_helpers();
    // A merged function would have the wrong frames.
    if context.options.fold && !context.survey.tracing.has_table {
        fold::fold_identical(&mut assembler.bodies, |callee| match callee {
            Callee::Method(method) => context.survey.is_export[method],
            Callee::Helper(helper) => helper == Helper::Start,
        });
    }
    assembler.order_by_use();
    let (module, marks) = assembler.module(snapshot.as_ref())?;
    assembler.validate(&module)?;
    Ok((module, marks))
}

struct Assembler<'a> {
    context: Context<'a>,
    bodies: Bodies,
    globals: OrderedSet<Global>,
}

impl Assembler<'_> {
    fn add_helpers(&mut self) {
        let mut next = 0;
        while let Some((_, body)) = self.bodies.get_index(next) {
            next += 1;
            for (_, hole) in body.code.holes.clone() {
                if let Hole::Call(callee @ Callee::Helper(helper)) = hole {
                    self.bodies.entry(callee).or_insert_with(|| self.context.helper(helper));
                }
            }
        }
    }

    /// Gives the shortest indices to what is used most.
    fn order_by_use(&mut self) {
        let mut calls: OrderedMap<Callee, usize> = OrderedMap::default();
        let mut accesses: OrderedMap<Global, usize> = OrderedMap::default();
        for hole in holes(&self.bodies) {
            match hole {
                Hole::Call(callee) | Hole::ReturnCall(callee) => *calls.entry(callee).or_default() += 1,
                Hole::Get(global) | Hole::Set(global) => *accesses.entry(global).or_default() += 1,
                Hole::Object { .. } | Hole::Mark { .. } | Hole::LastMark | Hole::Hint(_) => {}
            }
        }
        let mut by_use: Vec<usize> = self.bodies.keys().map(|callee| calls.get(callee).copied().unwrap_or(0)).collect();
        by_use.sort_unstable_by_key(|&count| Reverse(count));
        let (program, imports) = (self.context.program, self.context.survey.imports.len());
        let bars = INDICES_BY_LENGTH.map(|indices| by_use.get(indices.saturating_sub(imports)).copied());
        // Among indices of one length, the methods of a class stay together, which suits a compressor.
        self.bodies.sort_by_cached_key(|callee, _| {
            let count = calls.get(callee).copied().or(Some(0));
            let place = callee.method().map(|method| (&program[program[method].class].name, method));
            (bars.map(|bar| count <= bar), place)
        });
        accesses.sort_by_key(|_, &count| Reverse(count));
        self.globals = accesses.into_keys().collect();
    }

    fn function_index(&self, callee: Callee) -> u32 {
        let imports = &self.context.survey.imports;
        let imported = || imports.iter().position(|&method| Callee::Method(method) == callee);
        let defined = self.bodies.get_index_of(&callee).map(|index| imports.len() + index);
        defined.or_else(imported).unwrap_or_default() as u32
    }

    fn global_index(&self, global: Global) -> u32 {
        self.globals.get_index_of(&global).unwrap_or_default() as u32
    }
}
