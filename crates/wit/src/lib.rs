//! WIT worlds as Java, and modules as components.
//!
//! A [`World`] is read and checked, and then planned: each of its parts gets a Java name. [`generate`] writes the
//! sources of that plan, and [`Linkage`] matches it with the classes that were compiled from them.

pub mod component;
mod error;
mod java;
mod linkage;
mod plan;
mod refusals;
mod shape;
mod signatures;
mod world;

pub use self::error::Error;
pub use self::java::{Source, generate};
pub use self::linkage::{Entry, Implementation, Linkage, any_exported_class};
pub use self::world::World;
