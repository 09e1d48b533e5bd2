//! The boundary between a program and its host: `main`, exports, imports, the types that cross, and the roots that
//! later stages of the compiler call.
//!
//! All code at the boundary is synthetic methods, which the analysis and the optimiser treat like any other. An
//! import's types are looked at only once the program reaches it, so the list of roots grows during the analysis.

mod annotations;
mod boundary;
mod entry;
mod exports;
mod foreign;
mod function_type;
mod generics;
mod glue;
mod hints;
mod layouts;
mod members;
mod names;
mod script;
mod settings;
mod view_member;
mod wasm_text;

pub use self::boundary::Boundary;
pub use self::exports::PendingRoot;
pub use self::foreign::foreign_writer;
pub use self::settings::{ComponentKind, Implementation, LinearHeap, Settings, Traces};
