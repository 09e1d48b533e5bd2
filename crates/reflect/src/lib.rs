//! Reflection metadata for a closed world: class objects, members, annotations, proxies and `VarHandle`s.
//!
//! A member is *listed* once its class object holds a `Field`, `Method` or `Constructor` for it, and *granted* once
//! that object holds code to use it. Listing costs data and granting links code, so both happen only on request: for a
//! lookup on constants, or when a policy of `cortado-reach` asks. This crate does not decide which members deserve it.
//!
//! A lookup on constants gets build-time objects, which initialisers can use and the analysis can fold. Policies ask for
//! thousands of members of which a run uses few, so theirs are *packed*: described in a table of bytes that the runtime
//! decodes on first use. Either way, metadata that the program never reads costs nothing.

mod packing;
mod reflection;
mod reflector;
mod signatures;
mod table;

pub use self::packing::{Deferred, List, Packing, Switch};
pub use self::reflection::{Asker, Declared, Reflection, Stub, Variable};
pub use self::reflector::Reflector;
pub use self::table::Table;
