//! Runs class initialisers, and calls of `@Fold` methods, at build time.
//!
//! Each attempt is a transaction on the build-time heap. It is rolled back as soon as the code does something that the
//! program could tell apart from doing it later, and the code then runs at run time instead.
//! `interpreter/permissions.rs` has the rules.

mod code;
mod environment;
mod evaluator;
mod harmless_globs;
mod interpreter;
mod ledger;

mod shortcut;
mod stop;

pub use self::evaluator::Evaluator;
