//! What the caller chooses.

/// The engine that code is tuned for. Either kind of module runs on both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    V8,
    Wasmtime,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub engine: Engine,
    /// Keep objects in linear memory, and use only WebAssembly 2.0. The program must have been linked for that.
    pub is_linear: bool,
    /// The stack size in bytes at which the program throws `StackOverflowError`, if it does.
    pub stack_limit: Option<u32>,
    /// Prefer small code to fast code.
    pub compact: bool,
    /// Write the name section.
    pub names: bool,
    /// Merge functions with identical code, which then share one name.
    pub fold: bool,
    /// Produce a line table.
    pub lines: bool,
    /// Run the IR checker after each stage that rewrites IR.
    pub check: bool,
}
