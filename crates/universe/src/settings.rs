//! What a universe is made with.

use std::path::PathBuf;
use std::sync::Arc;

use crate::verdicts::Verdicts;

/// The choices that decide which classes there are, and what they contain.
#[derive(Clone, Default)]
pub struct Settings<'a> {
    /// Whether the runtime's `@WithThreads` patches apply, or its `@WithoutThreads` ones.
    pub has_threads: bool,
    /// Whether size counts for more than speed, which leaves out the runtime's `@ForSpeed` patches.
    pub is_compact: bool,
    /// Whether the runtime's `@ForComponents` patches apply.
    pub is_component: bool,
    /// Whether the runtime's `@ForDefinedClasses` patches apply.
    pub defines_classes: bool,
    /// The internal names of the main class and the exported classes. They tell which inputs are the user's own.
    pub entry_classes: Vec<String>,
    /// More JARs of the class path that are the user's own.
    pub own_jars: &'a [PathBuf],
    /// Class files to use in place of the embedded runtime.
    pub runtime: Option<&'a [Vec<u8>]>,
    /// The verdicts on the class path, if other threads or other attempts at linking share them.
    pub verdicts: Option<Arc<Verdicts<'a>>>,
}
