//! What a virtual machine owes the JDK's class library, in Java. `docs/runtime.md` says how to add to it.

/// The class files compiled from `java/`.
pub const CLASSES: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));
