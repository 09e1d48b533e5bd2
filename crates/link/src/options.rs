//! What to link, and how.

use std::path::PathBuf;

use cortado_boundary::{ComponentKind, Implementation, LinearHeap, Traces};
use cortado_classpath::ClassPath;
use cortado_reach::MetadataFile;

use crate::surface::{RecordedSurface, xslt};

/// The system property whose values count as string literals of the application.
pub(crate) const LINK_PROPERTY: &str = "cortado.link";

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// An internal name, such as `com/example/Main`. A library has none.
    pub main_class: Option<String>,
    /// The classes to export, besides what annotations ask for.
    pub exports: Vec<String>,
    /// The internal names of the classes that patterns have matched, which are exported too.
    pub matched_exports: Vec<String>,
    /// Whether records, enums, collections and the like cross as plain values, with or without `@CopyValues`.
    pub copy_values: bool,
    /// Whether `@Export` is ignored.
    pub main_only: bool,
    /// Whether a loader converts the values of imports and exports.
    pub for_javascript: bool,
    /// Set if the module becomes a component.
    pub component: Option<ComponentKind>,
    /// The core exports of a world's bindings: each name, with a static method such as `a/B.m(I)V`.
    pub core_exports: Vec<(String, String)>,
    /// The classes that serve the world's exports.
    pub implementations: Vec<Implementation>,
    /// Whether the module is for the engine of `cortado run`, which offers more than WASI.
    pub is_embedded: bool,
    pub properties: Vec<(String, String)>,
    /// Patterns of classes, and globs of resources, to link although the program gives no sign of needing them.
    pub reflect: Vec<String>,
    pub resources: Vec<String>,
    /// Patterns of the classes that classes defined at run time may use.
    pub open: Vec<String>,
    pub recorded_surface: RecordedSurface,
    /// The `reachability-metadata.json` of each recording.
    pub metadata: Vec<MetadataFile>,
    /// More texts that count as literals, each after the name of its source.
    pub requested: Vec<(String, String)>,
    /// Gives GraalVM's shared metadata for the class path. It is called only if the program looks anything up.
    pub find_shared_metadata: Option<fn(&ClassPath) -> Vec<MetadataFile>>,
    /// Link only what is constant, declared or recorded.
    pub no_guess: bool,
    /// The modules of the JDK whose files the program may read.
    pub jdk_classes: Vec<String>,
    /// Classes whose code to drop, and strings and resources to ignore as evidence. The result serves only to measure.
    pub left_out: Vec<String>,
    /// Give the reasons for the objects that guesses and requests make.
    pub explains_objects: bool,
    pub own_jars: Vec<PathBuf>,
    pub enable_assertions: bool,
    /// Whether asking for what is not linked throws an error, and does not end the program.
    pub throws_misses: bool,
    pub traces: Traces,
    /// Set if objects live in linear memory, and not in the engine's heap.
    pub linear_heap: Option<LinearHeap>,
    /// Link the smaller of two versions of the runtime's code, and not the faster.
    pub is_compact: bool,
    /// Keep the names of local variables.
    pub names: bool,
    /// Say on stderr why code that was tried at build time is left for run time.
    pub trace: bool,
    /// Give the program threads, and have it suspend as often as it can.
    pub stress_threads: bool,
    /// Class files to use in place of the embedded runtime.
    pub runtime: Option<Vec<Vec<u8>>>,
}

impl Options {
    /// Whether the program gets the interpreter.
    pub(crate) fn defines_classes(&self) -> bool {
        !self.open.is_empty() || !self.recorded_surface.supertypes.is_empty() || self.asks_for_xslt()
    }

    pub(crate) fn asks_for_xslt(&self) -> bool {
        let flags = self.properties.iter().filter(|(key, _)| key == LINK_PROPERTY);
        flags.chain(&self.requested).any(|(_, text)| text == xslt::FEATURE)
    }
}
