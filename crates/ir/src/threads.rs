//! What the linker tells the thread passes. `docs/threads.md` describes the design.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{FieldId, MethodId, Reference};

/// The runtime's fields and methods that the thread passes use.
///
/// The linker makes all *hooks* runtime roots, so that no pass removes one or changes its signature before the
/// calls to it have been written.
#[derive(PartialEq)]
pub struct Threads {
    /// A static int with the number of the call site that is being saved or restored, or else zero.
    pub site: FieldId,
    /// These two are imports until the pass `resumable` writes their bodies. Other threads may run during a call of
    /// `suspend`.
    pub suspend: MethodId,
    pub resume: MethodId,
    /// Asks whether the current thread holds a monitor.
    pub holds: MethodId,
    /// The volatile fields, which a thread may poll for another's writes.
    pub volatile: FxHashSet<FieldId>,
    /// The methods that a thread may poll too: the access modes of `VarHandle`s, and the clock.
    pub listeners: FxHashSet<MethodId>,
    /// For each method, types that together cover all objects that it locks. One type could not express the union.
    pub locked: FxHashMap<MethodId, Vec<Reference>>,
    /// Whether every block of the application suspends, to test the thread passes.
    pub is_stressed: bool,
    pub locking: LockingHooks,
    pub frames: FrameHooks,
}

/// The runtime methods that the pass `yield-points` adds calls to.
#[derive(Clone, Copy, PartialEq)]
pub struct LockingHooks {
    /// The monitor hooks take the object to lock or unlock.
    pub enter_monitor: MethodId,
    pub exit_monitor: MethodId,
    /// The initialiser hooks take the class's index.
    pub enter_initializer: MethodId,
    pub exit_initializer: MethodId,
    /// Counts an iteration of a loop that may be spinning, and yields now and then.
    pub tick: MethodId,
    /// Takes an amount of work, and counts it towards the end of the time slice.
    pub charge: MethodId,
}

/// The runtime methods that the pass `resumable` adds calls to. Each array has one for ints, longs and references, in
/// that order.
#[derive(Clone, Copy, PartialEq)]
pub struct FrameHooks {
    /// Adds a value to the frame that is being saved.
    pub save: [MethodId; 3],
    /// Takes the last value off the frame that is being restored.
    pub load: [MethodId; 3],
    /// Keeps the result of a resumed method for its caller.
    pub give: [MethodId; 3],
    /// Ends a restoration: returns that result, or throws what the method threw.
    pub take: [MethodId; 3],
    /// Ends the frame that is being saved. It takes the call site at which to resume.
    pub end_frame: MethodId,
    /// Runs a new thread.
    pub begin: MethodId,
    /// `pin` and `unpin` bracket code whose caller cannot be suspended.
    pub pin: MethodId,
    pub unpin: MethodId,
    /// Makes a thread of the frames that an asynchronous export has saved.
    pub adopt: MethodId,
}

impl LockingHooks {
    pub fn all(self) -> Vec<MethodId> {
        vec![
            self.enter_monitor,
            self.exit_monitor,
            self.enter_initializer,
            self.exit_initializer,
            self.tick,
            self.charge,
        ]
    }
}

impl FrameHooks {
    pub fn all(self) -> Vec<MethodId> {
        let single = [self.end_frame, self.begin, self.pin, self.unpin, self.adopt];
        [&self.save[..], &self.load, &self.give, &self.take, &single].concat()
    }
}
