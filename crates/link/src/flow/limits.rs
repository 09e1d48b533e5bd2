//! Decides whether a program is told when it runs out of stack, or asks for too large an array.
//!
//! Engines stop a module for both. Finding out first takes a little time and space, so it is done only once a reachable
//! method of the application has a handler that would take the error.

use cortado_ir::{Hook, Kind, MethodId, Root, RootKind, StackLimit};

use super::Flow;
use super::fact::Fact;
use crate::Error;
use crate::names::THROWABLE;
use crate::world::Source;

const LIMITS: &str = "cortado/runtime/Limits";
const ABOVE_BOTH: [&str; 3] = [THROWABLE, "java/lang/Error", "java/lang/VirtualMachineError"];
/// The property that sets the stack, in KiB, and has it checked whatever the program catches.
const STACK_PROPERTY: &str = "cortado.stack";
/// Half of what `cortado run` and the loader's worker give a program, since frames may exceed the estimate.
const DEFAULT_STACK_KIB: i32 = 32 * 1024;
const MAX_STACK_KIB: i32 = 1024 * 1024;
/// V8 makes no array of a gibibyte.
const MAX_ARRAY_BYTES: i32 = (1 << 30) - 8192;

#[derive(Default)]
pub struct Limits {
    /// How many of the reached methods have been looked at.
    seen: usize,
    /// The method that compares the length of a new array with its limit.
    pub array_check: Option<MethodId>,
}

/// The most elements that an array of this kind may have.
pub fn max_length(kind: Kind) -> i32 {
    match kind {
        Kind::Boolean | Kind::Byte => MAX_ARRAY_BYTES,
        Kind::Char | Kind::Short => MAX_ARRAY_BYTES / 2,
        Kind::Int | Kind::Float => MAX_ARRAY_BYTES / 4,
        Kind::Long | Kind::Double | Kind::Reference => MAX_ARRAY_BYTES / 8,
    }
}

impl Flow<'_> {
    /// Says whether a check has just become necessary.
    pub(super) fn check_limits(&mut self) -> Result<bool, Error> {
        let seen = std::mem::replace(&mut self.limits.seen, self.reached.len());
        let caught: Vec<String> = self.reached[seen..].iter().flat_map(|&method| self.caught_by(method)).collect();
        let catches = |error| caught.iter().any(|class| class == error || ABOVE_BOTH.contains(&class.as_str()));
        let stack = self.requested_stack()?;
        if self.world.program.stack_limit.is_none() && (stack.is_some() || catches("java/lang/StackOverflowError")) {
            let thrower = self.world.known_method(LIMITS, ("overflowStack", "()V"))?;
            let bytes = stack.unwrap_or(DEFAULT_STACK_KIB) * 1024;
            self.world.program.stack_limit = Some(StackLimit { bytes, thrower });
            self.enter(thrower, &[])?;
        }
        if self.limits.array_check.is_none() && catches("java/lang/OutOfMemoryError") {
            let check = self.world.known_method(LIMITS, ("checkArrayLength", "(II)V"))?;
            self.limits.array_check = Some(check);
            self.enter(check, &[Fact::Any, Fact::Any])?;
        }
        Ok(!self.queue.is_empty())
    }

    /// Has the optimiser keep the thrower, which nothing calls yet.
    pub(super) fn root_stack_limit(&mut self) {
        let program = &mut self.world.program;
        let kind = RootKind::Runtime(Hook::StackOverflow);
        program.roots.extend(program.stack_limit.map(|limit| Root { kind, method: limit.thrower }));
    }

    fn requested_stack(&self) -> Result<Option<i32>, Error> {
        let given = self.world.options.properties.iter().rfind(|(key, _)| key == STACK_PROPERTY);
        let parse = |(_, text): &(String, String)| {
            let kibibytes = text.parse().ok().filter(|size| (1..=MAX_STACK_KIB).contains(size));
            kibibytes.ok_or_else(|| {
                Error::Flag(
                    "-D",
                    format!("{STACK_PROPERTY} is `{text}`; give a number of KiB from 1 to {MAX_STACK_KIB}"),
                )
            })
        };
        given.map(parse).transpose()
    }

    /// The classes that the handlers of one of the application's methods name.
    fn caught_by(&self, method: MethodId) -> Vec<String> {
        let Source::Bytecode(unit, index) = &self.world.methods[method].source else { return Vec::new() };
        let pool = &unit.file.pool;
        let code = unit.module().is_none().then(|| unit.file.methods[*index].code(pool).ok()).flatten().flatten();
        let handlers = code.iter().flat_map(|code| &code.handlers);
        handlers.filter_map(|handler| pool.class_name(handler.catch_type).ok().map(String::from)).collect()
    }
}
