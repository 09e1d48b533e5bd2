//! What type inference tracks for `jsr` and `ret` (JVMS 4.10.2.5).
//!
//! A subroutine is analysed once for all its callers. When it returns, a local that it touched has the type that it
//! left there, and any other local has the type that it had at that caller's `jsr`.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::error::{reject, require};
use crate::lattice::Name;
use crate::{Frame, Result, Slot, Type};

/// The subroutines that are running on every path to an instruction, outermost first.
#[derive(Clone, Default)]
pub(crate) struct Subroutines(Vec<Running>);

#[derive(Clone)]
struct Running {
    start: u16,
    /// The locals that some path has read or written since the call.
    touched: BTreeSet<usize>,
}

impl Subroutines {
    /// A measure of the cost of copying this.
    pub(crate) fn size(&self) -> usize {
        const EMPTY_COST: usize = 4;
        self.0.iter().map(|running| EMPTY_COST + running.touched.len()).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn touch(&mut self, slots: Range<usize>) {
        self.0.iter_mut().for_each(|running| running.touched.extend(slots.clone()));
    }

    pub(crate) fn call(&mut self, start: u16) -> Result<()> {
        let is_new = self.0.iter().all(|running| running.start != start);
        require!(is_new, Verify, "the subroutine at offset {start} calls itself");
        self.0.push(Running { start, touched: BTreeSet::new() });
        Ok(())
    }

    /// Returns from the subroutine at `start`, and any within it, to a caller that had the frame `caller`.
    pub(crate) fn leave(&mut self, start: u16, frame: &mut Frame<Name>, caller: &Frame<Name>) -> Result<()> {
        let Some(depth) = self.0.iter().position(|running| running.start == start) else {
            reject!(Verify, "it returns from the subroutine at offset {start}, which may not be running");
        };
        let touched = &self.0[depth].touched;
        let pick = |slot| match caller.get(Slot::Local(slot)) {
            _ if touched.contains(&slot) => frame.get(Slot::Local(slot)),
            wide if wide.is_wide() && touched.contains(&(slot + 1)) => Type::Top,
            kept => kept,
        };
        frame.locals = (0..frame.locals.len().max(caller.locals.len())).map(pick).collect();
        self.0.truncate(depth);
        Ok(())
    }

    /// Keeps the subroutines that both have, in order. Returns whether that changed anything.
    pub(crate) fn merge(&mut self, other: &Self) -> bool {
        let (before, mut rest, mut has_grown) = (self.0.len(), &other.0[..], false);
        self.0.retain_mut(|running| {
            let Some(position) = rest.iter().position(|theirs| theirs.start == running.start) else { return false };
            rest[position].touched.iter().for_each(|&slot| has_grown |= running.touched.insert(slot));
            rest = &rest[position + 1..];
            true
        });
        has_grown || self.0.len() != before
    }
}

/// No object may enter or leave a subroutine uninitialised, since two calls could then confuse two objects.
pub(crate) fn forget_new_objects(frame: &mut Frame<Name>) {
    let slots = frame.locals.iter_mut().chain(&mut frame.stack);
    slots.filter(|slot| matches!(slot, Type::Uninitialized(_))).for_each(|slot| *slot = Type::Top);
}
