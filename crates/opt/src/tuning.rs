//! What the passes optimise for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Run only the passes that the back end needs.
    None,
    Speed,
    Size,
}

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub goal: Goal,
    /// Whether the engine starts functions in a baseline compiler and recompiles the hot ones, as V8 does. It is
    /// set only for WasmGC, since the passes that heed it rely on tail calls and on the engine's own bounds checks.
    pub has_tiers: bool,
    /// Whether arrays can be accessed as vectors, as with the linear heap.
    pub has_vectors: bool,
}
