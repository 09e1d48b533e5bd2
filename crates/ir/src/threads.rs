//! What the linker tells the thread passes, and they the back end. `docs/threads.md` describes the design.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Block, ExitKind, FieldId, Function, MethodId, Program, Reference, Type};

/// The runtime's fields and methods that the thread passes use.
///
/// The linker makes all *hooks* runtime roots, so that no pass removes one or changes its signature before the
/// calls to it have been written.
#[derive(PartialEq)]
pub struct Threads {
    /// A static int that is zero unless a frame is being saved or restored. A frame to restore has its method's number.
    pub switching: FieldId,
    /// With the linear heap, a static int with the top of the root stack of the frame that is being saved.
    pub first_root: FieldId,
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
    /// The methods that may suspend. The pass `resumable` fills this field and the next.
    pub suspending: FxHashSet<MethodId>,
    /// The suspending methods that have a frame to save, each with its number. The others suspend only in tail calls.
    pub resumable: FxHashMap<MethodId, u32>,
    /// Whether every block of the application suspends, to test the thread passes.
    pub is_stressed: bool,
    pub locking: LockingHooks,
    pub entries: EntryHooks,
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

/// The runtime methods that the pass `resumable` adds calls to. An array of hooks is indexed by [`hook_index`].
#[derive(Clone, Copy, PartialEq)]
pub struct EntryHooks {
    /// Has all callers save their frames.
    pub start_saving: MethodId,
    /// Keeps the result of a resumed method for its caller.
    pub give: [MethodId; 3],
    /// Runs a new thread.
    pub begin: MethodId,
    /// `pin` and `unpin` bracket code whose caller cannot be suspended.
    pub pin: MethodId,
    pub unpin: MethodId,
    /// Makes a thread of the frames that an asynchronous export has saved.
    pub adopt: MethodId,
}

/// The runtime methods that the back end calls to save and restore frames.
#[derive(Clone, Copy, PartialEq)]
pub struct FrameHooks {
    /// Counts a site, and says whether to skip to the next. Where a method goes on, it throws what the callee threw.
    pub skips: MethodId,
    /// Adds a value to the frame that is being saved.
    pub save: [MethodId; 3],
    /// Takes the last value off the frame that is being restored.
    pub load: [MethodId; 3],
    /// Returns the result of the method that was resumed last.
    pub take: [MethodId; 3],
    /// These two save and load the frame's part of the linear heap's root stack. They take the address of its end.
    pub save_roots: MethodId,
    pub load_roots: MethodId,
    /// Ends the frame that is being saved. It takes how many sites the method has, and its number.
    pub end_frame: MethodId,
}

/// The index of the hook for a type, among those for ints, longs and references. Floating point travels as its bits.
pub fn hook_index(ty: Type) -> usize {
    match ty {
        Type::Void | Type::Int | Type::Float => 0,
        Type::Long | Type::Double => 1,
        Type::Vector | Type::Null | Type::Ref(_) | Type::Elements(_) => 2,
    }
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

impl EntryHooks {
    pub fn all(self) -> Vec<MethodId> {
        [&self.give[..], &[self.start_saving, self.begin, self.pin, self.unpin, self.adopt]].concat()
    }
}

impl Program {
    /// The method through which the scheduler enters a thread. Its callers are not that thread's.
    pub fn resumer(&self) -> Option<MethodId> {
        self.threads.as_ref().map(|threads| threads.resume)
    }

    /// Whether the last instruction of `block`, which is not the body of a `Try`, is a call that needs no saved frame:
    /// on resumption its result or exception can go straight to the function's caller.
    pub fn ends_in_tail_call(&self, function: &Function, block: Block) -> bool {
        let (exit, Some(&call)) = (&function[block].exit, function[block].insts.last()) else { return false };
        let is_returned = match exit.kind {
            ExitKind::Return => exit.arg.is_none_or(|returned| returned == call),
            ExitKind::Jump => {
                let (edge, next) = (&exit.edges[0], &function[exit.edges[0].target]);
                let is_result = |returned| next.params.iter().zip(&edge.args).any(|pair| pair == (&returned, &call));
                next.insts.is_empty() && next.exit.kind == ExitKind::Return && next.exit.arg.is_none_or(is_result)
            }
            _ => false,
        };
        // Stack traces would lack the frame of a call that has a position.
        is_returned && self.traced_position(function, &function[call]).is_none()
    }
}
