//! The WasmGC heap model: objects are structs, and arrays are structs around Wasm arrays.
//!
//! Every object starts with the number of its class. Type tests and dispatch look at that number, so Wasm's own
//! subtyping only has to give access to fields, and classes that add no field share their parent's struct.

mod helpers;
mod layout;
mod objects;
mod snapshot;
mod type_tests;

pub use helpers::Helper;
pub use layout::{Layout, Struct};
pub use snapshot::Snapshot;
