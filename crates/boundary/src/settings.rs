//! The choices that shape the boundary.

use cortado_abi::{self as abi, FieldName};
use cortado_ir::Constant;
use cortado_universe::{Error, Universe};

#[derive(Clone, Debug, Default)]
pub struct Settings {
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
    pub implementations: Vec<Implementation>,
    /// Whether the module is for the engine of `cortado run`, which offers more than WASI.
    pub is_embedded: bool,
    pub traces: Traces,
    /// Whether asking for what is not linked throws an error, and does not end the program.
    pub throws_misses: bool,
    /// Set if objects live in linear memory, and not in the engine's heap.
    pub linear_heap: Option<LinearHeap>,
    /// Gives the program threads, and has it suspend as often as it can.
    pub stress_threads: bool,
}

/// How the host of a component starts its `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComponentKind {
    /// Through `wasi:cli/run`.
    Command,
    /// While it is instantiated. It then answers requests through `wasi:http/incoming-handler`.
    Handler,
    /// Like a command, unless the program turns out to be a server.
    Inferred,
}

/// A class that serves an export of a world, and the static methods of the bindings that give its instance.
#[derive(Clone, Debug)]
pub struct Implementation {
    pub class: String,
    /// This one is native, and is called once.
    pub factory: String,
    /// This one keeps the factory's result.
    pub getter: String,
}

/// How an exception learns of the calls that led to it. The runtime's `Traces` knows these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Traces {
    /// It does not, unless the program asks for its callers.
    #[default]
    None = 0,
    /// From a stack that the module keeps itself.
    Shadow = abi::traces::SHADOW as isize,
    /// From the engine of `cortado run`.
    Engine = abi::traces::ENGINE as isize,
    /// From the JavaScript loader, which reads a table beside the module.
    Loader = abi::traces::LOADER as isize,
}

/// The settings of a heap in linear memory.
#[derive(Clone, Copy, Debug)]
pub struct LinearHeap {
    /// The bytes of memory that the heap may take.
    pub limit: i32,
    /// Collect at every allocation, and check the heap.
    pub is_stressed: bool,
}

/// Tells the runtime of a setting, through a static field that no initialiser assigns.
pub fn set_static(universe: &mut Universe<'_>, name: FieldName, value: Constant) -> Result<(), Error> {
    let field = universe.known_field(name)?;
    universe.program.fields[field].value = value;
    Ok(())
}
