//! Warns of the places where the linked program asks for something that its host cannot do.

use cortado_abi as abi;
use cortado_front::Front;
use cortado_ir::{MethodId, Op};
use itertools::Itertools;

/// One message for all the reachable calls of the runtime's `Unsupported.warn`.
pub fn warning(front: &Front<'_>) -> Option<String> {
    let program = &front.universe.program;
    let is_marker = |callee: MethodId| {
        let method = &program[callee];
        &*method.name == abi::unsupported::WARN.name && &*program[method.class].name == abi::unsupported::CLASS
    };
    let calls = program.functions().flat_map(|(_, code)| code.insts().map(move |inst| (code, inst)));
    let features = calls
        .filter(|(_, inst)| matches!(inst.op, Op::Call(callee) if is_marker(callee)))
        .filter_map(|(code, inst)| front.image.text(&front.universe, code.as_constant(inst.args[0])?));
    let list = features.sorted().dedup().map(|feature| format!("\n  {feature}")).join("");
    let advice = "To see how it might, run `cortado why cortado.runtime.Unsupported.warn` on the same inputs.";
    (!list.is_empty())
        .then(|| format!("the program can reach what its host cannot do, and fails if it does:{list}\n  {advice}"))
}
