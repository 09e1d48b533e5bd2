//! Finds the constant names by which a method asks the JDK for a charset or an algorithm.
//!
//! Dozens of the JDK's methods take such a name, and pass it on too deep for the lookup to be folded. Their `throws`
//! clauses tell them apart.

use cortado_abi as abi;
use cortado_ir::{Function, MethodId, ObjectId, Op};
use cortado_universe::{Member, Universe};

const FAILED_LOOKUPS: [&str; 4] = [
    abi::unsupported_encoding_exception::CLASS,
    abi::no_such_algorithm_exception::CLASS,
    abi::key_store_exception::CLASS,
    abi::certificate_exception::CLASS,
];

/// The constant objects that the code passes to those methods.
pub fn lookup_names(universe: &Universe<'_>, code: &Function) -> Vec<ObjectId> {
    let mut names = Vec::new();
    for inst in code.insts() {
        let callee = match inst.op {
            Op::Call(method) => method,
            Op::CallVirtual(dispatch) => universe.selectors[dispatch].method,
            _ => continue,
        };
        let mut constants =
            inst.args.iter().filter_map(|&arg| code.as_constant(code.resolve(arg))?.object()).peekable();
        if constants.peek().is_some() && looks_up(universe, callee) {
            names.extend(constants);
        }
    }
    names
}

fn looks_up(universe: &Universe<'_>, method: MethodId) -> bool {
    universe.is_in_java_base(universe.program[method].class)
        && universe.thrown_names(Member::Method(method)).iter().any(|name| FAILED_LOOKUPS.contains(&name.as_str()))
}
