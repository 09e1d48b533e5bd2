//! The roots of the call graph: the methods that are live although no instruction calls them.

use crate::MethodId;

/// A method that passes must keep, with its signature unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Root {
    pub kind: RootKind,
    pub method: MethodId,
}

/// Who calls a root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RootKind {
    /// The host, once, to run `main`.
    Start,
    /// The host, by this name and at any time, even while the module is inside a call of an import.
    Export(String),
    /// Code that a later stage of the compiler writes. The host never sees it.
    Runtime(Hook),
}

/// The stage that will write the calls to a runtime root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hook {
    /// The linear heap's back end, which finds the method by this name.
    Heap(String),
    /// The thread passes, which find the method in [`crate::Threads`].
    Threads,
    /// The pass `depth`, which finds the method in [`crate::StackLimit`].
    StackOverflow,
}

impl Root {
    /// The name under which the module exports the method, if it does.
    pub fn export_name(&self) -> Option<&str> {
        match &self.kind {
            RootKind::Start => Some("_start"),
            RootKind::Export(name) => Some(name),
            RootKind::Runtime(_) => None,
        }
    }
}
