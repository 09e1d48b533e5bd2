//! The project's chores: tests, lints and benchmarks.
fn main() {}
