//! Checks for a full stack and for too large an array, which are added only on request.

use cortado_abi as abi;
use cortado_ir::{Hook, Kind, Root, RootKind, StackLimit};
use cortado_universe::Error;

use super::Analysis;
use crate::fact::Fact;
use crate::supplier::Supplier;

/// V8 refuses arrays of 1 GiB or more.
const MAX_ARRAY_BYTES: i32 = (1 << 30) - 8192;

/// The most elements that an array of this kind may have.
pub fn max_length(kind: Kind) -> i32 {
    match kind {
        Kind::Boolean | Kind::Byte => MAX_ARRAY_BYTES,
        Kind::Char | Kind::Short => MAX_ARRAY_BYTES / 2,
        Kind::Int | Kind::Float => MAX_ARRAY_BYTES / 4,
        Kind::Long | Kind::Double | Kind::Reference => MAX_ARRAY_BYTES / 8,
    }
}

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// Has recursion throw `StackOverflowError` once its frames take this many bytes. Returns whether that is new.
    pub fn check_stack(&mut self, bytes: i32) -> Result<bool, Error> {
        if self.supplier.program().stack_limit.is_some() {
            return Ok(false);
        }
        let thrower = self.supplier.universe_mut().known_method(abi::limits::OVERFLOW_STACK)?;
        self.supplier.program_mut().stack_limit = Some(StackLimit { bytes, thrower });
        self.enter(thrower, &[])?;
        Ok(true)
    }

    /// Has too large an array throw `OutOfMemoryError`. Returns whether that is new.
    pub fn check_array_lengths(&mut self) -> Result<bool, Error> {
        if self.array_check.is_some() {
            return Ok(false);
        }
        let check = self.supplier.universe_mut().known_method(abi::limits::CHECK_ARRAY_LENGTH)?;
        self.array_check = Some(check);
        self.enter(check, &[Fact::Any, Fact::Any])?;
        Ok(true)
    }

    /// Has the optimiser keep the thrower, which nothing calls yet.
    pub(super) fn root_stack_limit(&mut self) {
        let program = self.supplier.program_mut();
        let kind = RootKind::Runtime(Hook::StackOverflow);
        program.roots.extend(program.stack_limit.map(|limit| Root { kind, method: limit.thrower }));
    }
}
