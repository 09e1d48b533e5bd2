//! Reflection metadata for a closed world: class objects, members, annotations, proxies and `VarHandle`s.
//!
//! A member is *listed* once its class object holds a `Field`, `Method` or `Constructor` for it, and *granted* once
//! that object holds code to use it. Listing costs data and granting links code, so both happen only on request: for a
//! lookup on constants, or when a policy of `cortado-reach` asks. This crate does not decide which members deserve it.
//! Both only write fields of build-time objects, so metadata that the program never reads costs nothing.

mod reflection;
mod reflector;

pub use self::reflection::{Declared, Reflection, Stub, Variable};
pub use self::reflector::Reflector;
