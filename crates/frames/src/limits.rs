//! Bounds on the work of one analysis.
//!
//! Frames cost the product of a method's slots and its branches, so a few kilobytes can ask for gigabytes. A class
//! that passes a bound is refused with [`ErrorKind::Limit`](crate::ErrorKind::Limit).

use crate::Result;
use crate::error::require;

/// The most slots in all the frames that are kept for one method.
pub const STORED_SLOTS: usize = 1 << 25;
/// The most steps for one class. A step copies, compares or merges a slot, or goes from a type to a related one.
pub const VISITED_SLOTS: usize = 1 << 29;
/// The most bytes of class names in the frames of one method, where they are given as text.
pub const SPELLED_BYTES: usize = 64 << 20;
/// The longest chain of supertypes.
pub const HIERARCHY_DEPTH: usize = 2000;

/// Counts work against the limits.
#[derive(Default)]
pub(crate) struct Budget {
    stored: usize,
    spelled: usize,
    visited: usize,
}

impl Budget {
    pub(crate) fn start_method(&mut self) {
        (self.stored, self.spelled) = (0, 0);
    }

    pub(crate) fn spell(&mut self, bytes: usize) -> Result<()> {
        self.spelled += bytes;
        require!(self.spelled <= SPELLED_BYTES, Limit, "its frames pass the limit of {SPELLED_BYTES} bytes of names");
        Ok(())
    }

    pub(crate) fn store(&mut self, slots: usize) -> Result<()> {
        self.stored += slots;
        require!(self.stored <= STORED_SLOTS, Limit, "its frames pass the limit of {STORED_SLOTS} slots for a method");
        self.visit(slots)
    }

    #[inline]
    pub(crate) fn visit(&mut self, slots: usize) -> Result<()> {
        self.visited += slots;
        require!(self.visited <= VISITED_SLOTS, Limit, "it passes the limit of {VISITED_SLOTS} steps for a class");
        Ok(())
    }
}
