//! Produces the IR of one method at a time: from bytecode, or from a description of code that a JVM would generate.
//!
//! It does not know which methods are reachable. [`Front::body`] writes whichever one it is asked for.

mod emitter;
mod factories;
mod front;
mod literals;
mod lookup_names;
mod probes;
mod synchronize;
mod synthesize;
mod translate;
mod vectors;

pub use self::emitter::{Emitter, Invocation, Recipes};
pub use self::front::{ForeignWriter, Front, Settings};
pub use self::literals::ClassLiterals;
pub use self::synthesize::{Port, define_ports, define_shell};
