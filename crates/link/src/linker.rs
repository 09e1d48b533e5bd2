//! The loop: analyse, ask everything that can add to the program, and analyse again until nothing does.

use std::ops::ControlFlow;
use std::sync::Arc;

use cortado_abi as abi;
use cortado_analysis::{Analysis, Outcome, Supplier};
use cortado_boundary::{Boundary, ComponentKind, PendingRoot, foreign_writer};
use cortado_classpath::ClassPath;
use cortado_front::Front;
use cortado_interpret::Evaluator;
use cortado_ir::api::Api;
use cortado_ir::{FieldId, Remarks, Root};
use cortado_reflect::Reflection;
use cortado_universe::{Error, Universe, Verdicts};

use crate::ahead::with_work_ahead;
use crate::causes::Causes;
use crate::guesses::{Guesses, member_table};
use crate::hooks::ConstantHooks;
use crate::jdk_files;
use crate::limits::Limits;
use crate::options::Options;
use crate::supplier::{CodeSupplier, ProgramAnalysis};
use crate::traces::{self, FrameClasses, WideNames};

/// What earlier attempts at linking have found out. An attempt that finds out more must start again.
#[derive(Default)]
struct Knowledge {
    /// A program with threads needs other patches of the JDK.
    has_threads: bool,
    /// The JDK's XSLT needs more of a surface for defined classes.
    has_xslt: bool,
    /// A component whose program is a server has other exports.
    component: Option<ComponentKind>,
    /// The names of the final fields that reflection changes, and that no initialiser may read at build time.
    changed_finals: Vec<String>,
}

/// A linked program, with all that the linker knows of it.
pub struct Finished<'a> {
    pub front: Front<'a>,
    pub api: Api,
    pub origins: Vec<(String, String)>,
    pub causes: Causes,
    pub used_shared_metadata: Vec<String>,
    pub remarks: Remarks,
}

/// Links the program, as often as it takes.
pub fn link_program<'a>(class_path: &'a ClassPath, options: &'a Options) -> Result<Finished<'a>, Error> {
    let has_threads = options.stress_threads || options.component == Some(ComponentKind::Handler);
    let has_xslt = options.asks_for_xslt();
    let mut knowledge = Knowledge { has_threads, has_xslt, component: options.component, ..Knowledge::default() };
    with_work_ahead(class_path, |verdicts| {
        loop {
            let front = new_front(class_path, options, verdicts, knowledge.has_threads)?;
            match Linker::new(front, options, knowledge)?.link()? {
                ControlFlow::Break(finished) => return Ok(finished),
                ControlFlow::Continue(more) => knowledge = more,
            }
        }
    })
}

struct Linker<'a> {
    options: &'a Options,
    knowledge: Knowledge,
    analysis: ProgramAnalysis<'a>,
    boundary: Boundary,
    hooks: ConstantHooks,
    guesses: Guesses,
    limits: Limits,
    frame_classes: FrameClasses,
    wide_names: WideNames,
    causes: Causes,
}

impl<'a> Linker<'a> {
    fn new(mut front: Front<'a>, options: &'a Options, knowledge: Knowledge) -> Result<Self, Error> {
        let mut evaluator = Evaluator::new(options.properties.clone(), !options.no_guess, options.trace);
        evaluator.distrust_finals(&knowledge.changed_finals);
        let guesses = Guesses::new(&mut front, options, knowledge.has_xslt)?;
        let boundary = Boundary::open(&mut front, &mut evaluator, boundary_settings(options, &knowledge))?;
        let analysis = Analysis::new(CodeSupplier { front, evaluator, left_out: &options.left_out });
        let limits = Limits::new(&options.properties)?;
        Ok(Linker {
            options,
            knowledge,
            analysis,
            boundary,
            hooks: ConstantHooks::new(!options.no_guess),
            guesses,
            limits,
            frame_classes: FrameClasses::default(),
            wide_names: WideNames::default(),
            causes: Causes::default(),
        })
    }

    /// Links the program, or returns the knowledge to start again with.
    fn link(mut self) -> Result<ControlFlow<Finished<'a>, Knowledge>, Error> {
        let universe = self.analysis.supplier.universe_mut();
        let needs_threads = Some(universe.known_method(abi::threading::REQUIRE)?).filter(|_| !universe.has_threads);
        let is_inferred = self.knowledge.component == Some(ComponentKind::Inferred);
        let needs_handler = is_inferred.then(|| universe.known_method(abi::target::REQUIRE_HANDLER)).transpose()?;
        let is_server = |analysis: &ProgramAnalysis<'_>| needs_handler.is_some_and(|it| analysis.is_reached(it));
        self.guesses.apply_requests(&mut self.analysis, &mut self.causes, self.options)?;
        jdk_files::request_modules(&mut self.analysis, &mut self.causes, &self.options.jdk_classes)?;
        while self.analysis.run(needs_threads.or(needs_handler))? == Outcome::FixedPoint && !is_server(&self.analysis) {
            if self.lacks_xslt()? {
                return Ok(ControlFlow::Continue(Knowledge { has_xslt: true, ..self.knowledge }));
            }
            if !self.extend()? {
                let changed = self.changed_finals();
                if changed.is_empty() {
                    return self.finish().map(ControlFlow::Break);
                }
                self.knowledge.changed_finals.extend(changed);
                return Ok(ControlFlow::Continue(self.knowledge));
            }
        }
        // A handler has threads too.
        let component = if is_server(&self.analysis) { Some(ComponentKind::Handler) } else { self.knowledge.component };
        Ok(ControlFlow::Continue(Knowledge { has_threads: true, component, ..self.knowledge }))
    }

    /// Whether the program has the interpreter and can get to compiling a stylesheet, for which nothing has asked.
    fn lacks_xslt(&mut self) -> Result<bool, Error> {
        if self.knowledge.has_xslt || self.options.no_guess || !self.options.defines_classes() {
            return Ok(false);
        }
        let refusal = self.analysis.supplier.universe_mut().known_method(abi::xml_engines::NO_STYLESHEETS)?;
        Ok(self.analysis.is_reached(refusal))
    }

    /// The final fields that initialisers have read at build time, but that reflection may change at run time.
    fn changed_finals(&self) -> Vec<String> {
        let CodeSupplier { front: Front { universe, reflection, .. }, evaluator, .. } = &self.analysis.supplier;
        let program = &universe.program;
        // Any other store by reflection is taken to fill in a new object, as deserialization does.
        let is_deliberate = |field: FieldId| {
            let class = program[field].class;
            program[field].slot.is_some() && (universe.is_user_class(class) || self.guesses.is_open(class))
                || reflection.is_looked_up(program, field)
        };
        let changed =
            evaluator.trusted_finals().filter(|&field| self.analysis.is_updated(field) && is_deliberate(field));
        changed
            .map(|field| program.field_name(field))
            .filter(|name| !self.knowledge.changed_finals.contains(name))
            .collect()
    }

    /// Asks each part that can add to the program, in turn, until one does. Returns whether one did.
    fn extend(&mut self) -> Result<bool, Error> {
        Ok(self.add_roots()?
            || self.guesses.apply_requests(&mut self.analysis, &mut self.causes, self.options)?
            || self.hooks.offer(&mut self.analysis, &mut self.causes)?
            || self.guesses.extend(&mut self.analysis, &mut self.causes)?
            || self.analysis.track_monitors()?
            || self.limits.add_checks(&mut self.analysis)?
            || self.wide_names.search(&mut self.analysis)?
            || self.frame_classes.extend(&mut self.analysis)?
            || member_table::write(&mut self.analysis)?)
    }

    fn add_roots(&mut self) -> Result<bool, Error> {
        let throwable = self.analysis.supplier.universe().loaded(abi::throwable::CLASS);
        let has_exceptions = throwable.is_some_and(|class| self.analysis.has_instantiated_subtype(class));
        let track = self.analysis.supplier.universe_mut().known_method(abi::host_references::TRACK)?;
        if self.analysis.is_reached(track) {
            self.boundary.use_host_references(&mut self.analysis.supplier.front)?;
        }
        if self.knowledge.component.is_some() {
            let enter = self.analysis.supplier.universe_mut().known_method(abi::canonical::ENTER)?;
            if self.analysis.is_reached(enter) {
                self.boundary.use_canonical_memory(&mut self.analysis.supplier.front)?;
            }
        }
        let CodeSupplier { front, evaluator, .. } = &mut self.analysis.supplier;
        let roots = self.boundary.take_roots(front, evaluator, has_exceptions)?;
        let has_roots = !roots.is_empty();
        for PendingRoot { kind, method, params, has_receiver } in roots {
            self.analysis.add_root(Root { kind, method }, &params, has_receiver)?;
        }
        Ok(has_roots)
    }

    fn finish(mut self) -> Result<Finished<'a>, Error> {
        self.analysis.supplier.front.universe.program.packed_data = jdk_files::pack(&mut self.analysis)?;
        let resources = self.analysis.supplier.image().resources().map(|(_, array, _)| array);
        let linked: Vec<_> = resources.filter(|&array| self.analysis.is_included(array)).collect();
        cortado_image::pack_resources(&mut self.analysis.supplier.front.universe.program, &linked)?;
        let clears_references = self.options.linear_heap.is_some() || self.options.for_javascript;
        let is_traced = traces::are_captured(&self.analysis);
        let mut front = self.analysis.finish(clears_references)?.front;
        let remarks = if is_traced { traces::describe_frames(&mut front.universe)? } else { Remarks::default() };
        let used_shared_metadata = self.guesses.used_shared_metadata();
        let (origins, api) = (self.boundary.origins(&front.universe), self.boundary.close(&mut front));
        Ok(Finished { api, origins, front, causes: self.causes, remarks, used_shared_metadata })
    }
}

fn new_front<'a>(
    class_path: &'a ClassPath,
    options: &'a Options,
    verdicts: &Arc<Verdicts<'a>>,
    has_threads: bool,
) -> Result<Front<'a>, Error> {
    let entry_classes = options.main_class.iter().chain(&options.exports).chain(&options.matched_exports);
    let entry_classes = entry_classes.chain(options.implementations.iter().map(|it| &it.class));
    let entry_classes = entry_classes.map(|name| name.replace('.', "/")).collect();
    let (own_jars, runtime) = (&options.own_jars, options.runtime.as_deref());
    let (is_compact, verdicts) = (options.is_compact, Some(verdicts.clone()));
    let is_component = options.component.is_some();
    let classes = cortado_universe::Settings {
        has_threads,
        is_compact,
        is_component,
        defines_classes: options.defines_classes(),
        entry_classes,
        own_jars,
        runtime,
        verdicts,
    };
    let code = cortado_front::Settings {
        keeps_names: options.names,
        allocation_throws: options.linear_heap.is_some(),
        has_default_line_separator: options.properties.iter().all(|(key, _)| key != "line.separator"),
        write_foreign: foreign_writer(options.for_javascript),
    };
    Ok(Front::new(Universe::new(class_path, classes)?, Reflection::new(options.enable_assertions), code))
}

fn boundary_settings(options: &Options, knowledge: &Knowledge) -> cortado_boundary::Settings {
    cortado_boundary::Settings {
        main_class: options.main_class.clone(),
        exports: options.exports.clone(),
        matched_exports: options.matched_exports.clone(),
        copy_values: options.copy_values,
        main_only: options.main_only,
        for_javascript: options.for_javascript,
        component: knowledge.component,
        core_exports: options.core_exports.clone(),
        implementations: options.implementations.clone(),
        is_embedded: options.is_embedded,
        traces: options.traces,
        throws_misses: options.throws_misses,
        linear_heap: options.linear_heap,
        stress_threads: options.stress_threads,
    }
}
