//! What to compile, and how.

use std::path::PathBuf;
use std::sync::Arc;

use cortado_classpath::ClassPath;
use cortado_link::MetadataFile;
use cortado_wit::Linkage;

/// The choices of one build.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The class whose `main` starts the program, as `com.example.Main` or `com/example/Main`.
    pub main_class: Option<String>,
    /// The classes whose public constructors and methods are exported, besides what `@Export` asks for: names, or
    /// patterns in which `*` stands for part of a segment and `**` for any segments.
    pub exports: Vec<String>,
    /// Whether records, enums, collections and the like cross to JavaScript as plain values, and not as handles.
    pub copy_values: bool,
    /// The kind of host that will run the module.
    pub target: Target,
    /// The world of a [component](Target::Component): `wasi:cli/command` or `wasi:http/proxy`. Without one, it is the
    /// latter if the program starts an HTTP server.
    pub world: Option<String>,
    /// Where objects live.
    pub heap: Heap,
    /// The bytes of memory that a [linear](Heap::Linear) heap may take. It never takes more than 2 GiB.
    pub max_heap: u32,
    /// What the optimiser aims for.
    pub optimization: Optimization,
    /// System properties, as `java -D` sets them. Of two with one key, the later counts.
    pub properties: Vec<(String, String)>,
    /// The classes whose members reflection may use, besides those that the compiler finds: binary names, in which
    /// `*` stands for part of a segment and `**` for any segments. Interfaces joined by `&` ask for a proxy class.
    pub reflect: Vec<String>,
    /// The classes that classes defined at run time may use, as patterns like those of `reflect`. If there are any, the
    /// module gets an interpreter for such classes.
    pub open: Vec<String>,
    /// Globs of the resources to link, besides those that the compiler finds.
    pub resources: Vec<String>,
    /// Whether only what is constant, declared or recorded is linked, and nothing on a guess.
    pub no_guess: bool,
    /// The modules of the JDK whose class files and resources the program may read, as a compiler does.
    pub jdk_classes: Vec<String>,
    /// JARs of the class path whose classes are the user's own, so that reflection may use all their members.
    pub own_jars: Vec<PathBuf>,
    /// What happens when the program asks for something that exists but was not linked.
    pub on_miss: OnMiss,
    /// Folders that `cortado record` has written. All that they name is linked.
    pub recordings: Vec<PathBuf>,
    /// Whether `assert` statements outside the JDK are checked, as with `java -ea`.
    pub enable_assertions: bool,
    /// Whether a missing class, member or native method fails the build, where it would otherwise throw when reached.
    pub deny_missing: bool,
    /// Whether the module gets a name section, which makes its text readable.
    pub names: bool,
    /// Whether exceptions have stack traces, where the host or [`debug`](Self::debug) can provide them.
    pub traces: bool,
    /// Whether stack traces need nothing of the host, and the module can be given a source map.
    pub debug: bool,

    // Only the command line sets the rest.
    /// Whether `@Export` is ignored, for a host that calls nothing but `main`.
    pub(crate) main_only: bool,
    /// The user's own world, which takes the place of [`world`](Self::world).
    pub(crate) wit: Option<Arc<Linkage>>,
    /// Gives GraalVM's shared metadata for a class path.
    pub(crate) find_shared_metadata: Option<fn(&ClassPath) -> Vec<MetadataFile>>,
    /// Whether a linear heap collects at every allocation and checks itself, to test the compiler.
    pub(crate) stress_heap: bool,
    /// Whether the compiler checks its own IR after each pass.
    pub(crate) check_ir: bool,
    /// Whether the module comes with a census of its objects, and has a name section with no other change: locals have
    /// no names, and equal functions share one.
    pub(crate) is_measured: bool,
    /// The classes and the evidence to leave out of a module that is only measured.
    pub(crate) left_out: Vec<String>,
    /// Whether the module may use the imports that only `cortado run` provides.
    pub(crate) is_embedded: bool,
    /// Whether the time that each stage takes is printed to stderr.
    pub(crate) timings: bool,
    /// Is told the name of each stage as it starts.
    pub(crate) progress: fn(&'static str),
}

impl Options {
    /// The command line's defaults: an optimised module for JavaScript.
    pub fn new(main_class: impl Into<String>) -> Self {
        Self { main_class: Some(main_class.into()), ..Self::library() }
    }

    /// The same for a program without a main class, which has only exports.
    pub fn library() -> Self {
        Self {
            main_class: None,
            exports: Vec::new(),
            copy_values: false,
            main_only: false,
            target: Target::Js,
            world: None,
            wit: None,
            heap: Heap::Gc,
            max_heap: 2 << 30,
            stress_heap: false,
            optimization: Optimization::Speed,
            properties: Vec::new(),
            reflect: Vec::new(),
            open: Vec::new(),
            resources: Vec::new(),
            no_guess: false,
            find_shared_metadata: None,
            jdk_classes: Vec::new(),
            own_jars: Vec::new(),
            on_miss: OnMiss::Stop,
            recordings: Vec::new(),
            enable_assertions: false,
            deny_missing: false,
            check_ir: false,
            names: false,
            is_measured: false,
            left_out: Vec::new(),
            debug: false,
            traces: true,
            is_embedded: false,
            timings: false,
            progress: |_| {},
        }
    }
}

/// The kind of host that a module is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Node or a browser, through a loader.
    Js,
    /// An engine with WASI preview 1, such as Wasmtime.
    Wasi,
    /// A host of components with WASI 0.2. The [`Module`](crate::Module) is then a component.
    Component,
}

/// Where a module keeps its objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heap {
    /// In the engine's heap. The module needs WasmGC, exception handling and tail calls.
    Gc,
    /// In linear memory, with a collector of its own. The module needs only WebAssembly 2.0.
    Linear,
}

/// What a program does when it asks for a class, member, resource or other item that exists but was not linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnMiss {
    /// It reports the miss on stderr and ends, which no `catch` or `finally` can prevent.
    Stop,
    /// It throws a `LinkageError`. A library that catches that may take the item for absent.
    Throw,
}

/// What the optimiser aims for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Optimization {
    /// Only the passes that a correct module needs (`-O0`).
    None,
    /// Fast code (`-O2`).
    Speed,
    /// A small module (`-Os`).
    Size,
}
