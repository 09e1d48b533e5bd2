//! The JVM's verifier, and stack-map frames.
//!
//! - [`verify_class`] gives a JVM's [`Verdict`] on a class. [`Verifier`] does so method by method, and can show the
//!   frame at every instruction.
//! - [`recompute`] writes a class again with frames and limits computed from its code.
//! - [`Type`] and [`Frame`] are the verifier's types, with assignability and joins.
//! - [`StackMapTable`] reads, writes and prints the attribute.
//!
//! Other classes come from a [`Hierarchy`], such as a [`ClassPathHierarchy`]. None of their code is ever run. No input
//! causes a panic, and the work on any input is bounded by the [`limits`].

mod body;
mod check;
mod compute;
mod constraints;
mod error;
mod format;
mod frame;
mod hierarchy;
mod infer;
mod inheritance;
mod lattice;
pub mod limits;
mod listing;
mod relations;
mod step;
mod subroutines;
mod symbols;
mod syntax;
mod table;
mod types;
mod verify;
mod versions;

pub use compute::{Recompute, recompute, recompute_with};
pub use error::{Error, ErrorKind, Report, Result};
pub use frame::{Frame, Slot};
pub use hierarchy::{ClassPathHierarchy, Hierarchy};
pub use table::{Change, StackMapEntry, StackMapTable};
pub use types::Type;
pub use verify::{Verdict, Verifier, verify_class};
