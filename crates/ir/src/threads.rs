//! What the passes that make methods resumable need of the linker. `docs/threads.md` explains the whole.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{FieldId, MethodId, Reference};

/// The runtime's side of threads, in a program that has them.
///
/// The linker makes all *hooks* runtime roots, so that no pass removes one or changes its signature before the
/// calls to it have been written.
#[derive(PartialEq)]
pub struct Threads {
    /// A static int, which is zero unless a frame is being saved or restored.
    pub site: FieldId,
    /// Imports whose code the compiler writes. Other threads may run during a call of the first.
    pub suspend: MethodId,
    pub resume: MethodId,
    pub trace_key: MethodId,
    /// Asks whether the current thread holds a monitor.
    pub holds: MethodId,
    /// The fields through which a thread may hear from others.
    pub volatile: FxHashSet<FieldId>,
    /// The other ways to get news: the access modes of `VarHandle`s, and the clock.
    pub listeners: FxHashSet<MethodId>,
    /// For each method, classes above all objects that it locks. A type cannot say "one of these".
    pub locked: FxHashMap<MethodId, Vec<Reference>>,
    /// Whether to test the transform, by having every block of the application suspend.
    pub is_stressed: bool,
    pub locking: LockingHooks,
    pub frames: FrameHooks,
}

/// What the code calls where it must give way to other threads.
#[derive(Clone, Copy, PartialEq)]
pub struct LockingHooks {
    /// These take the object.
    pub enter_monitor: MethodId,
    pub exit_monitor: MethodId,
    /// These take a number that stands for the class.
    pub enter_initializer: MethodId,
    pub exit_initializer: MethodId,
    /// Counts a trip of a loop that may be spinning.
    pub tick: MethodId,
    /// Takes an amount of work, and counts it towards the end of the time slice.
    pub charge: MethodId,
}

/// What resumable code calls. Each array has a method for ints, one for longs and one for references.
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
    /// Takes the site at which the frame goes on.
    pub end_frame: MethodId,
    /// Runs a new thread.
    pub begin: MethodId,
    /// These go around code whose caller cannot be suspended.
    pub pin: MethodId,
    pub unpin: MethodId,
    /// Makes a thread of the frames that an asynchronous export has saved.
    pub adopt: MethodId,
    /// Gives the key that its call has in stack traces.
    pub caller_key: MethodId,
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
        let single = [self.end_frame, self.begin, self.pin, self.unpin, self.adopt, self.caller_key];
        [&self.save[..], &self.load, &self.give, &self.take, &single].concat()
    }
}
