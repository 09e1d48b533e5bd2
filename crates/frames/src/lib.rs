//! The JVM's verifier and stack-map frames.

mod error;
mod frame;
pub mod limits;
mod table;
mod types;

pub use error::{Error, ErrorKind, Report, Result};
pub use frame::{Frame, Slot};
pub use table::{Change, StackMapEntry, StackMapTable};
pub use types::Type;
