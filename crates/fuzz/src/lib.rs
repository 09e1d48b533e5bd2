//! Generates random Java programs, and compares what cortado and HotSpot make of them.
//!
//! A seed decides a program. Every program compiles, ends, and prints only what the Java specifications fix.

mod campaign;
mod generate;
mod recording;

pub use campaign::{Campaign, Difference};
pub use generate::generate;
