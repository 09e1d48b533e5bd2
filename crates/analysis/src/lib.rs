//! Finds what can run, and what each value can be, over the whole program at once.
//!
//! This is sparse conditional constant propagation (Wegman and Zadeck, 1991) across methods, with sets of classes for
//! references, as in SkipFlow (Kozak et al., CGO 2025). It starts from nothing and only adds: code counts as reachable
//! only once a branch or call can lead there, and the code after a call only once the callee can return. A method has
//! one fact per parameter, and a field one for all its objects. A set that grows large becomes "any instance of T",
//! which stands for the classes that have ever been widened to T. A generic method that returns its parameter gives
//! each caller the fact of its own argument.

mod analysis;
mod fact;
mod method_flow;
mod pools;
mod supplier;

pub use self::analysis::{Analysis, Literals, Outcome};
pub use self::supplier::Supplier;
