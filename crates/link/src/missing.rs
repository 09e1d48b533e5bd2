//! Finds the places where the linked program throws because something is missing.

use cortado_abi as abi;
use cortado_front::Front;
use cortado_ir::{Function, Inst, MethodId, Op};
use cortado_universe::LinkageKind;
use itertools::Itertools;

/// A reachable place that throws a `LinkageError`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingReference {
    /// Such as `missing class a/B`.
    pub problem: String,
    /// The method that it is in, in a form that [`crate::why`] takes.
    pub method: String,
    /// Such as `a/B.java`.
    pub file: Option<String>,
    pub line: Option<u32>,
}

pub fn missing_references(front: &Front<'_>) -> Vec<MissingReference> {
    let functions = front.universe.program.functions();
    let missing_references = functions
        .flat_map(|(method, code)| code.insts().filter_map(move |inst| missing_reference(front, method, code, inst)));
    missing_references.dedup().collect()
}

fn missing_reference(
    front: &Front<'_>,
    method: MethodId,
    function: &Function,
    inst: &Inst,
) -> Option<MissingReference> {
    let (program, Op::Call(callee)) = (&front.universe.program, inst.op) else { return None };
    let thrower = Some(&program[callee]).filter(|callee| &*program[callee.class].name == abi::linkage_errors::CLASS)?;
    let kind = LinkageKind::ALL.into_iter().find(|kind| kind.thrower().name == &*thrower.name)?;
    let (message, origin) =
        (front.image.text(&front.universe, function.as_constant(inst.args[0])?)?, function.origins[inst.position]);
    Some(MissingReference {
        problem: format!("{} {message}", kind.label()),
        method: format!("{}.{}", program[program[method].class].java_name(), program[method].name),
        file: front.universe.source_path(origin.method),
        line: Some(origin.line).filter(|&line| line > 0),
    })
}
