//! The way from a class path to a module.

use cortado_ir::{Function, Program};
use cortado_link::{ComponentKind, Implementation, LinearHeap, Linked, MissingReference, Traces};
use cortado_opt::{Goal, Tuning};
use cortado_wasm::Engine;

use crate::census::{self, Census};
use crate::debugging::Debugging;
use crate::export_patterns::Exports;
use crate::recordings::Recordings;
use crate::{ClassPath, Heap, OnMiss, Optimization, Options, Target};

/// The releases that the runtime is tested with.
const KNOWN_JDKS: [u16; 3] = [17, 21, 25];
/// How many items a warning lists.
const LISTED: usize = 5;

const COMMAND_WORLD: &str = "wasi:cli/command";
const HANDLER_WORLD: &str = "wasi:http/proxy";

/// A compiled program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// The module in the binary format, or the component around it for [`Target::Component`].
    pub bytes: Vec<u8>,
    /// What the user should know, such as classes that the program mentions but that are missing.
    pub warnings: Vec<String>,
    /// The warnings about the JDK, the recordings and the exports, which come first.
    pub(crate) input_warnings: Vec<String>,
    /// Each place where the program needs something that is missing. One of the warnings sums them up.
    pub(crate) missing: Vec<MissingReference>,
    /// What the linker calls the files of shared metadata that it has used.
    pub(crate) used_shared_metadata: Vec<String>,
    /// The names of the WASI functions that it imports.
    imports: Vec<String>,
    pub(crate) census: Census,
    api: cortado_ir::api::Api,
    pub(crate) lines: Vec<cortado_wasm::Line>,
    trace_table: Option<String>,
}

impl Module {
    /// The ES module that loads this one from `file_name` beside it. The target must be [`Target::Js`].
    pub fn loader(&self, file_name: &str) -> Result<String, Error> {
        Ok(cortado_js::loader(file_name, &self.imports, &self.api).map_err(Cause::from)?)
    }

    /// The TypeScript declarations of the [loader](Module::loader).
    pub fn declarations(&self) -> String {
        self.documented_declarations(|_| None)
    }

    /// The same with Javadoc. `read` gives the text of a source file such as `com/example/Main.java`, if it can.
    pub fn documented_declarations(&self, read: impl Fn(&str) -> Option<String>) -> String {
        cortado_js::declarations(&self.imports, &self.api, &read)
    }

    /// Whether the default export of the [loader](Module::loader) is a `fetch` handler.
    pub(crate) fn has_fetch_handler(&self) -> bool {
        cortado_js::has_handler(&self.imports, &self.api)
    }

    /// The table that gives exceptions their stack traces, if the module needs one. The [loader](Module::loader) of
    /// `NAME.wasm` looks for it in `NAME.traces.json`.
    pub fn trace_table(&self) -> Option<&str> {
        self.trace_table.as_deref()
    }

    /// The module in the text format.
    pub fn text(&self) -> Result<String, Error> {
        Ok(cortado_wasm::text(&self.bytes).map_err(Cause::from)?)
    }
}

/// Why a program could not be compiled.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] Cause);

impl Error {
    /// Whether the program does something that only [`Heap::Gc`] can do.
    #[cfg(feature = "run")]
    pub(crate) fn needs_gc_heap(&self) -> bool {
        matches!(self.0, Cause::Emit(cortado_wasm::Error::TextReferences(_)))
    }

    /// The places that [`Options::deny_missing`] has refused, if that is the cause.
    pub(crate) fn missing(&self) -> &[MissingReference] {
        if let Cause::Missing(_, places) = &self.0 { places } else { &[] }
    }
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    ClassPath(#[from] cortado_classpath::Error),
    #[error(transparent)]
    Recording(#[from] crate::recordings::Error),
    #[error(transparent)]
    Link(#[from] cortado_link::Error),
    #[error(transparent)]
    Optimize(#[from] cortado_opt::Error),
    #[error(transparent)]
    Emit(#[from] cortado_wasm::Error),
    #[error(transparent)]
    Loader(#[from] cortado_js::UnknownImport),
    #[error(transparent)]
    Component(#[from] cortado_wit::component::Error),
    #[error("only a component has a world; build with --target component")]
    WorldOfModule,
    #[error("the world {0} is neither {COMMAND_WORLD} nor {HANDLER_WORLD}; name the WIT that declares it with --wit")]
    UnknownWorld(String),
    #[error("{0}")]
    Missing(String, Vec<MissingReference>),
    #[error("cannot read the runtime that CORTADO_DEBUG names: {0}")]
    Runtime(#[from] std::io::Error),
}

/// Compiles the program that starts at [`Options::main_class`] and at its exports.
pub fn compile(class_path: &ClassPath, options: &Options) -> Result<Module, Error> {
    let mut debugging = Debugging::from_environment();
    debugging.timings |= options.timings;
    Ok(debugging.timed("total", || run_stages(class_path, options, &debugging))?)
}

/// The path from the entry point to the class, member or resource `name`, one step a line; `None` if it is unreachable.
pub(crate) fn why(class_path: &ClassPath, options: &Options, name: &str) -> Result<Option<Vec<String>>, Error> {
    let recordings = Recordings::read(class_path, options).map_err(Cause::from)?;
    let options = link_options(class_path, options, &recordings, &Debugging::from_environment())?;
    Ok(cortado_link::why(class_path, &options, name).map_err(Cause::from)?)
}

fn run_stages(class_path: &ClassPath, options: &Options, debugging: &Debugging) -> Result<Module, Cause> {
    (options.progress)("linking");
    class_path.check_signatures()?;
    let recordings = Recordings::read(class_path, options)?;
    let link_options = link_options(class_path, options, &recordings, debugging)?;
    let Linked {
        mut program,
        missing,
        unmatched_patches,
        api,
        origins,
        remarks,
        used_shared_metadata,
        evidence,
        unchanged,
    } = debugging.timed("link", || cortado_link::link(class_path, &link_options))?;
    let warning = describe(&missing);
    if let Some(warning) = warning.clone().filter(|_| options.deny_missing) {
        return Err(Cause::Missing(warning, missing));
    }

    (options.progress)("optimising");
    if options.optimization == Optimization::Speed {
        program.profile = crate::profiles::resolve(&recordings.profile, &program, &unchanged);
    }
    let goal = match options.optimization {
        Optimization::None => Goal::None,
        Optimization::Speed => Goal::Speed,
        Optimization::Size => Goal::Size,
    };
    let (skip, dump, timings) = (debugging.skip.clone(), debugging.dump.clone(), debugging.timings);

    let engine = if options.target == Target::Js { Engine::V8 } else { Engine::Wasmtime };
    let stack_limit = program.stack_limit.map(|limit| limit.bytes.unsigned_abs());
    let is_linear = options.heap == Heap::Linear;
    // What helps an engine's tiers needs tail calls.
    let tuning = Tuning { goal, has_tiers: engine == Engine::V8 && !is_linear, has_vectors: is_linear };
    cortado_opt::optimize(
        &mut program,
        &cortado_opt::Options { tuning, check: options.check_ir, skip, dump, timings },
    )?;

    let census = if options.is_measured { census::take(&program, &evidence) } else { Census::new() };

    (options.progress)("writing the module");
    let back_end = cortado_wasm::Options {
        engine,
        is_linear,
        stack_limit,
        compact: goal == Goal::Size,
        names: options.names || options.is_measured,
        fold: !options.names && !options.debug,
        lines: options.debug,
        check: options.check_ir,
    };
    let dump = |stage: &str, program: &Program, method, function: &Function| {
        if debugging.dump.as_ref().is_some_and(|part| program.method_name(method).contains(part)) {
            eprintln!("{} after {stage}:\n{}", program.method_name(method), function.display(program));
        }
    };
    let cortado_wasm::Module { bytes, imports, lines, trace_table } =
        debugging.timed("emit", || cortado_wasm::emit(program, &remarks, back_end, &dump))?;
    let world = options.wit.as_ref().map(|wit| (&wit.world.resolve, wit.world.id));
    let bytes = if options.target == Target::Component {
        cortado_wit::component::encode(&bytes, world, &origins)?
    } else {
        bytes
    };
    let input_warnings = [describe_unknown_jdk(class_path), describe_unmatched(class_path, &unmatched_patches)];
    let input_warnings = input_warnings.into_iter().flatten().chain(recordings.warnings);
    let input_warnings: Vec<String> = input_warnings.chain(api.warnings.iter().cloned()).collect();
    let warnings = input_warnings.iter().cloned().chain(warning).collect();
    Ok(Module {
        bytes,
        imports,
        api,
        lines,
        trace_table,
        missing,
        input_warnings,
        warnings,
        used_shared_metadata,
        census,
    })
}

fn link_options(
    class_path: &ClassPath,
    options: &Options,
    recordings: &Recordings,
    debugging: &Debugging,
) -> Result<cortado_link::Options, Cause> {
    let Exports { named: exports, matched: matched_exports } = Exports::resolve(class_path, &options.exports)?;
    Ok(cortado_link::Options {
        main_class: options.main_class.as_ref().map(|name| name.replace('.', "/")),
        exports,
        matched_exports,
        copy_values: options.copy_values,
        main_only: options.main_only,
        for_javascript: options.target == Target::Js,
        component: component_kind(options)?,
        core_exports: options.wit.iter().flat_map(|wit| wit.exports.clone()).collect(),
        implementations: (options.wit.iter().flat_map(|wit| wit.implementations.clone()))
            .map(|it| Implementation { class: it.class, factory: it.factory, getter: it.getter })
            .collect(),
        properties: options.properties.clone(),
        reflect: options.reflect.clone(),
        resources: options.resources.clone(),
        open: options.open.clone(),
        recorded_surface: recordings.surface.clone(),
        metadata: recordings.metadata.clone(),
        requested: recordings.requested.clone(),
        find_shared_metadata: options.find_shared_metadata,
        no_guess: options.no_guess,
        jdk_classes: options.jdk_classes.clone(),
        left_out: options.left_out.clone(),
        explains_objects: options.is_measured,
        own_jars: options.own_jars.clone(),
        enable_assertions: options.enable_assertions,
        throws_misses: options.on_miss == OnMiss::Throw,
        is_embedded: options.is_embedded,
        traces: match options.target {
            _ if !options.traces => Traces::None,
            _ if options.is_embedded => Traces::Engine,
            _ if options.debug => Traces::Shadow,
            Target::Js => Traces::Loader,
            Target::Wasi | Target::Component => Traces::None,
        },
        linear_heap: (options.heap == Heap::Linear).then(|| LinearHeap {
            limit: options.max_heap.try_into().unwrap_or(i32::MAX),
            is_stressed: options.stress_heap,
        }),
        is_compact: options.optimization == Optimization::Size,
        names: options.names,
        trace: debugging.initializers,
        stress_threads: debugging.stress_threads,
        runtime: debugging.runtime_classes()?,
    })
}

fn component_kind(options: &Options) -> Result<Option<ComponentKind>, Cause> {
    if let Some(wit) = options.wit.as_ref().filter(|_| options.target == Target::Component) {
        let is_handler = wit.entry.as_ref().is_some_and(|entry| entry.is_handler);
        return Ok(Some(if is_handler { ComponentKind::Handler } else { ComponentKind::Command }));
    }
    // Every version of WASI 0.2 has these worlds.
    let world = options.world.as_deref().map(|name| name.split_once("@0.2.").map_or(name, |(world, _)| world));
    match (options.target == Target::Component, world) {
        (false, None) => Ok(None),
        (false, Some(_)) => Err(Cause::WorldOfModule),
        (true, None) => Ok(Some(ComponentKind::Inferred)),
        (true, Some(COMMAND_WORLD)) => Ok(Some(ComponentKind::Command)),
        (true, Some(HANDLER_WORLD)) => Ok(Some(ComponentKind::Handler)),
        (true, Some(other)) => Err(Cause::UnknownWorld(other.to_owned())),
    }
}

/// One message for all the places where the program throws a linkage error, if it gets there.
fn describe(places: &[MissingReference]) -> Option<String> {
    let first = places.first()?;
    let places = list(places.iter().map(|place| format!("{}, in {}", place.problem, place.method)));
    let advice = format!("To see how it might, run `cortado why '{}'` on the same inputs.", first.method);
    Some(format!("the program throws a linkage error if it gets to any of these:{places}\n  {advice}"))
}

pub(crate) fn describe_unknown_jdk(class_path: &ClassPath) -> Option<String> {
    let (version, home) = (class_path.jdk().feature_version(), class_path.jdk().home().display());
    let known = KNOWN_JDKS.map(|known| known.to_string()).join(", ");
    let advice = format!("name a known one ({known}) with --jdk");
    let warning = format!("cortado does not know JDK {version} ({home}), so the program may misbehave; {advice}");
    (!KNOWN_JDKS.contains(&version)).then_some(warning)
}

fn describe_unmatched(class_path: &ClassPath, targets: &[String]) -> Option<String> {
    let (home, listed) = (class_path.jdk().home().display(), list(targets.iter().cloned()));
    let problem = format!("the runtime's replacements do not match these parts of the JDK in {home}");
    let advice = "The program may misbehave if it uses them. Name another JDK with --jdk, or upgrade cortado.";
    (!targets.is_empty()).then(|| format!("{problem}:{listed}\n  {advice}"))
}

/// The first few items, each on a line of its own.
pub(crate) fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > LISTED).then(|| format!("and {} more", items.len() - LISTED));
    items.take(LISTED).chain(more).flat_map(|line| ["\n  ".to_owned(), line]).collect()
}
