//! Decides whether a program is told when it runs out of stack, or asks for too large an array.
//!
//! Engines stop a module for both. Finding out first takes a little time and space, so it is done only once a reachable
//! method of the application has a handler that would take the error.

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_ir::MethodId;
use cortado_universe::{Error, Source, Universe};

use crate::supplier::ProgramAnalysis;

const SUPERCLASSES_OF_BOTH: [&str; 3] = [abi::throwable::CLASS, abi::error::CLASS, abi::virtual_machine_error::CLASS];
/// The property that sets the stack, in KiB, and has it checked whatever the program catches.
const STACK_PROPERTY: &str = "cortado.stack";
/// Half of what `cortado run` and the loader's worker give a program, since frames may exceed the estimate.
const DEFAULT_STACK_KIB: i32 = 32 * 1024;
const MAX_STACK_KIB: i32 = 1024 * 1024;

pub struct Limits {
    /// The stack size that the user has asked for, in KiB.
    requested_stack: Option<i32>,
    /// How many of the reachable methods have been searched for handlers.
    seen: usize,
}

impl Limits {
    pub fn new(properties: &[(String, String)]) -> Result<Self, Error> {
        let given = properties.iter().rfind(|(key, _)| key == STACK_PROPERTY);
        Ok(Limits { requested_stack: given.map(|(_, text)| parse_stack_size(text)).transpose()?, seen: 0 })
    }

    /// Turns on the checks that new handlers call for. Returns whether there were any.
    pub fn add_checks(&mut self, analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
        let (reached, universe) = (analysis.reached(), analysis.supplier.universe());
        let new = &reached[std::mem::replace(&mut self.seen, reached.len())..];
        let caught: Vec<String> = new.iter().flat_map(|&method| caught_by(universe, method)).collect();
        let catches = |error| caught.iter().any(|class| class == error || SUPERCLASSES_OF_BOTH.contains(&&**class));
        let mut has_added = false;
        if self.requested_stack.is_some() || catches(abi::stack_overflow_error::CLASS) {
            has_added |= analysis.check_stack(self.requested_stack.unwrap_or(DEFAULT_STACK_KIB) * 1024)?;
        }
        if catches(abi::out_of_memory_error::CLASS) {
            has_added |= analysis.check_array_lengths()?;
        }
        Ok(has_added)
    }
}

fn parse_stack_size(text: &str) -> Result<i32, Error> {
    let problem = || format!("{STACK_PROPERTY} is `{text}`; give a number of KiB from 1 to {MAX_STACK_KIB}");
    text.parse().ok().filter(|size| (1..=MAX_STACK_KIB).contains(size)).ok_or_else(|| Error::Flag("-D", problem()))
}

/// The classes that the handlers of one of the application's methods name.
fn caught_by(universe: &Universe<'_>, method: MethodId) -> Vec<String> {
    let Source::Bytecode(unit, index) = &universe.methods[method].source else { return Vec::new() };
    // Interpreted code may have any handler.
    if unit.file.name == abi::activation::CLASS {
        return vec![abi::throwable::CLASS.to_owned()];
    }
    let pool = &unit.file.pool;
    let code = unit.module().is_none().then(|| unit.file.methods[*index].code(pool).ok()).flatten().flatten();
    let handlers = code.iter().flat_map(|code| &code.handlers);
    handlers.filter_map(|handler| pool.class_name(handler.catch_type).ok().map(String::from)).collect()
}
