//! Opens the boundary, adds to it as the analysis goes on, and closes it.

use cortado_abi as abi;
use cortado_front::Front;
use cortado_interpret::Evaluator;
use cortado_ir::api::Api;
use cortado_ir::{ClassId, Constant, Exit, RootKind};
use cortado_universe::{Directive, Error, Foreign, Universe};

use crate::entry::{define_run_main, entry_point};
use crate::exports::{Exports, PendingRoot};
use crate::function_type::FunctionType;
use crate::glue::{Glue, list_thread_signals};
use crate::hints::bare_handles;
use crate::script::check_own_scripts;
use crate::settings::{ComponentKind, Settings, set_static};
use crate::wasm_text::assemble;

pub struct Boundary {
    settings: Settings,
    exports: Exports,
    exports_reference_hook: bool,
}

impl Boundary {
    /// Makes the roots that the program starts from.
    pub fn open(front: &mut Front<'_>, evaluator: &mut Evaluator, settings: Settings) -> Result<Self, Error> {
        let mut boundary = Boundary { settings, exports: Exports::default(), exports_reference_hook: false };
        let Settings { traces, for_javascript, linear_heap, .. } = boundary.settings;
        set_static(&mut front.universe, abi::traces::MODE, Constant::Int(traces as i32))?;
        set_static(&mut front.universe, abi::misses::ARE_THROWN, boundary.settings.throws_misses.into())?;
        check_wasm_text(&front.universe)?;
        if for_javascript {
            check_own_scripts(&front.universe)?;
        }
        front.universe.check_overlay()?;
        let has_weak_refs = for_javascript && linear_heap.is_none();
        set_static(&mut front.universe, abi::host_references::HAS_WEAK_REFS, has_weak_refs.into())?;
        boundary.glue(front).define_implementations()?;
        let main_class = boundary.glue(front).export_declared()?;
        boundary.describe_target(&mut front.universe)?;
        boundary.add_start(front, main_class)?;
        if boundary.settings.component.is_some() {
            boundary.glue(front).define_trap()?;
        }
        boundary.glue(front).add_thread_hooks()?;
        if let Some(heap) = linear_heap {
            boundary.glue(front).configure_collector(heap)?;
            initialize_now(front, evaluator, abi::heap_entries::CLASS)?;
            boundary.glue(front).add_collector_hooks()?;
        }
        Ok(boundary)
    }

    /// The roots that are new since the last call.
    ///
    /// The conversions for an import are added only once the program needs that import, and those for exceptions once
    /// it `has_exceptions`.
    pub fn take_roots(
        &mut self,
        front: &mut Front<'_>,
        evaluator: &mut Evaluator,
        has_exceptions: bool,
    ) -> Result<Vec<PendingRoot>, Error> {
        if self.settings.for_javascript {
            self.describe_calls_to_javascript(front)?;
            self.glue(front).export_mentioned()?;
            self.glue(front).export_needed_constants()?;
            self.glue(front).export_needed_texts()?;
            self.glue(front).export_string_bytes()?;
            let has_exports = !self.exports.symbols.is_empty();
            if has_exports && has_exceptions {
                self.glue(front).export_exceptions()?;
            }
            if has_exports && self.settings.linear_heap.is_some() && !self.exports.api.has_handles {
                initialize_now(front, evaluator, abi::heap_handles::CLASS)?;
                self.glue(front).add_handle_table()?;
            }
        }
        Ok(std::mem::take(&mut self.exports.roots))
    }

    fn describe_calls_to_javascript(&mut self, front: &mut Front<'_>) -> Result<(), Error> {
        for (method, foreign) in front.take_foreign_methods() {
            match foreign {
                Foreign::Declared(declaration) => self.glue(front).describe_import(method, declaration)?,
                Foreign::ViewMember(declared) => self.glue(front).describe_view_member(method, declared)?,
            }
        }
        let called: Vec<_> = self.exports.uncalled.extract_if(.., |it| front.is_written(it.method)).collect();
        for method in &called {
            self.glue(front).describe_implemented(method)?;
        }
        self.glue(front).describe_views()
    }

    /// Connects the program to the loader's `WeakRef`s, once it creates a weak reference at run time.
    pub fn use_host_references(&mut self, front: &mut Front<'_>) -> Result<(), Error> {
        self.exports.api.has_weak_references = true;
        // An instance that only runs `main`, within one job of the event loop, is never called back.
        let outlives_job = front.universe.has_threads || !self.exports.api.is_empty();
        if outlives_job && !std::mem::replace(&mut self.exports_reference_hook, true) {
            self.glue(front).export_event(abi::host_references::PROCESS_REFERENCES)?;
        }
        Ok(())
    }

    /// Lets the host of a component allocate, once the program uses the canonical ABI's memory.
    pub fn use_canonical_memory(&mut self, front: &mut Front<'_>) -> Result<(), Error> {
        self.glue(front).export_allocator()
    }

    /// The Java method behind each of the user's exports to a WASI host, and behind each import, as `MODULE::NAME`.
    pub fn origins(&self, universe: &Universe<'_>) -> Vec<(String, String)> {
        let exports =
            self.exports.plain.iter().map(|(symbol, method)| (symbol.clone(), universe.program.method_name(*method)));
        let declarations = universe.declarations();
        let imports = declarations.values().filter_map(|declaration| match &declaration.directive {
            Directive::Import { module, name, .. } => Some((format!("{module}::{name}"), declaration.subject())),
            _ => None,
        });
        exports.chain(imports).collect()
    }

    /// Describes the boundary of the finished program.
    pub fn close(self, front: &mut Front<'_>) -> Api {
        list_thread_signals(&mut front.universe, &front.reflection);
        let mut api = self.exports.into_api(&front.universe.program);
        api.warnings.extend(bare_handles(&api).filter(|_| !self.settings.copy_values));
        api
    }

    /// Sets the fields of the runtime's `Target`, once the declared exports are known.
    fn describe_target(&self, universe: &mut Universe<'_>) -> Result<(), Error> {
        set_static(universe, abi::target::IS_COMPONENT, self.settings.component.is_some().into())?;
        set_static(universe, abi::target::IS_HANDLER, self.is_handler().into())?;
        set_static(universe, abi::target::IS_JAVASCRIPT, self.settings.for_javascript.into())?;
        set_static(universe, abi::target::IS_EMBEDDED, self.settings.is_embedded.into())?;
        set_static(universe, abi::target::IS_COMPACT, universe.is_compact.into())?;
        let has_exports = !self.exports.symbols.is_empty();
        let calls_host = |directive: &Directive| matches!(directive, Directive::Import { .. } | Directive::View);
        let has_imports = universe.declarations().values().any(|declaration| calls_host(&declaration.directive));
        let has_bridge = self.settings.for_javascript && (has_exports || has_imports);
        set_static(universe, abi::target::HAS_EXPORTS, has_exports.into())?;
        set_static(universe, abi::target::HAS_BRIDGE, has_bridge.into())
    }

    fn add_start(&mut self, front: &mut Front<'_>, main_class: Option<String>) -> Result<(), Error> {
        self.exports.api.has_main = main_class.is_some();
        if self.is_handler() {
            let problem = "no main class: a handler needs a main method that starts its server";
            define_run_main(front, &main_class.ok_or_else(|| Error::MainClass(problem.to_owned()))?)?;
            self.glue(front).export_handler()?;
        } else if let Some(main_class) = main_class {
            let method = entry_point(front, &main_class)?;
            if self.settings.component.is_some() {
                return self.glue(front).export_command(method);
            }
            let root = PendingRoot { kind: RootKind::Start, method, params: Vec::new(), has_receiver: false };
            self.exports.roots.insert(0, root);
        } else if self.exports.symbols.is_empty() {
            let problem = "no input declares a main method, has a manifest with a Main-Class, or exports anything";
            return Err(Error::MainClass(format!("no main class: {problem}")));
        } else if !self.settings.for_javascript && self.settings.component.is_none() {
            // A WASI reactor must export this, though the module's start function has done all that there is to do.
            self.glue(front).export("_initialize", FunctionType::function(&[], ClassId::VOID), |emitter| {
                emitter.exit(Exit::ret(None));
                Ok(())
            })?;
        }
        Ok(())
    }

    fn is_handler(&self) -> bool {
        self.settings.component == Some(ComponentKind::Handler)
    }

    fn glue<'g, 'a>(&'g mut self, front: &'g mut Front<'a>) -> Glue<'g, 'a> {
        let (universe, recipes) = (&mut front.universe, &mut front.recipes);
        Glue { universe, recipes, exports: &mut self.exports, settings: &self.settings }
    }
}

/// Faulty `@WasmTextCode` fails the build even if nothing calls its method.
fn check_wasm_text(universe: &Universe<'_>) -> Result<(), Error> {
    for declaration in universe.declarations().values() {
        if let Directive::Text(code) = &declaration.directive {
            assemble(declaration, code)?;
        }
    }
    Ok(())
}

/// A root is entered directly, so nothing would initialise its class at run time.
fn initialize_now(front: &mut Front<'_>, evaluator: &mut Evaluator, name: &str) -> Result<(), Error> {
    let class = front.universe.class(name)?;
    if evaluator.initialize(front, class)? {
        Ok(())
    } else {
        Err(Error::Internal(format!("{name} cannot be initialised at build time")))
    }
}
