//! Finds the places where the linked program throws because something is missing.

use cortado_ir::{Function, Inst, MethodId, Op};
use itertools::Itertools;

use crate::error::LinkageKind;
use crate::names::LINKAGE_ERRORS;
use crate::world::World;

/// A reachable place that throws a `LinkageError`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hole {
    /// Such as `missing class a/B`.
    pub problem: String,
    /// The method that it is in, in a form that [`crate::why`] takes.
    pub method: String,
    /// Such as `a/B.java`.
    pub file: Option<String>,
    pub line: Option<u32>,
}

impl World<'_> {
    pub(super) fn holes(&self) -> Vec<Hole> {
        let functions = self.program.functions();
        let holes =
            functions.flat_map(|(method, code)| code.insts().filter_map(move |inst| self.hole(method, code, inst)));
        holes.dedup().collect()
    }

    fn hole(&self, method: MethodId, function: &Function, inst: &Inst) -> Option<Hole> {
        let (program, Op::Call(callee)) = (&self.program, inst.op) else { return None };
        let thrower = Some(&program[callee]).filter(|callee| &*program[callee.class].name == LINKAGE_ERRORS)?;
        let kind = LinkageKind::ALL.into_iter().find(|kind| kind.thrower() == &*thrower.name)?;
        let (message, origin) = (self.text(function.as_constant(inst.args[0])?)?, function.origins[inst.position]);
        Some(Hole {
            problem: format!("{} {message}", kind.label()),
            method: format!("{}.{}", program[program[method].class].java_name(), program[method].name),
            file: self.source_path(origin.method),
            line: Some(origin.line).filter(|&line| line > 0),
        })
    }
}
