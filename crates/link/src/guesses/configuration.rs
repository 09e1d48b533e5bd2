//! Reads what flags, recordings and reachability metadata ask for, and holds each request back until it applies.

use std::rc::Rc;

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_classfile::ClassFile;
use cortado_ir::{ClassId, Constant};
use cortado_reach::{Configuration, Entry, METADATA_FOLDER, RequestedText, Surroundings, opened_classes};
use cortado_universe::{Error, Failure, Fallible};
use rustc_hash::FxHashSet;

use super::facts::Facts;
use crate::options::{LINK_PROPERTY, Options};
use crate::supplier::{CodeSupplier, ProgramAnalysis};
use crate::surface::Surface;
use crate::surface::xslt::Xslt;

/// Few enough that matching them stays within the interpreter's limit of steps.
const PATHS_PER_CALL: usize = 256;

pub struct PendingRequests {
    configuration: Configuration,
    has_read_metadata: bool,
    /// The sources of the shared metadata that was read, and those of all requests that have applied.
    shared: Vec<String>,
    applied: FxHashSet<Rc<str>>,
}

impl PendingRequests {
    pub fn of_flags(facts: &mut Facts<'_, '_>, options: &Options, has_xslt: bool) -> Result<Self, Error> {
        let (mut configuration, class_path) = (Configuration::default(), facts.front.universe.class_path);
        for pattern in &options.reflect {
            configuration.add_reflect_flag(facts, pattern)?;
        }
        if options.defines_classes() {
            open_surface(facts, &mut configuration, options, has_xslt)?;
        }
        if !options.resources.is_empty() {
            let (resources, other_paths) = (class_path.resources()?, facts.front.image.catalog.paths(class_path)?);
            for glob in &options.resources {
                configuration.add_resource_flag(glob, &resources, &other_paths)?;
            }
        }
        let properties = options.properties.iter().filter(|(key, _)| key == LINK_PROPERTY);
        let properties = properties.map(|(_, text)| (format!("-D {LINK_PROPERTY}={text}"), text.clone()));
        for (source, text) in properties.chain(options.requested.iter().cloned()) {
            configuration.add_text(RequestedText { text, source: source.into(), allows_secrets: false });
        }
        Ok(PendingRequests {
            configuration,
            has_read_metadata: false,
            shared: Vec::new(),
            applied: FxHashSet::default(),
        })
    }

    /// The requests that apply to the program as it is now, and that were not taken before.
    pub fn take(
        &mut self,
        analysis: &mut ProgramAnalysis<'_>,
        options: &Options,
    ) -> Result<(Vec<Entry>, Vec<RequestedText>), Error> {
        // Listing the inputs takes time, so metadata is read only once the program reflects or reads resources.
        let is_loaded = |class: &str| analysis.supplier.universe().loaded(class).is_some();
        if !self.has_read_metadata && (is_loaded(abi::demands::CLASS) || is_loaded(abi::resources::CLASS)) {
            self.has_read_metadata = true;
            self.read_metadata(&mut analysis.supplier, options)?;
        }
        if self.configuration.is_empty() {
            return Ok(Default::default());
        }
        let (reached, universe) = (reached_classes(analysis), analysis.supplier.universe());
        let is_reached = |name: &str| universe.loaded(name).is_some_and(|class| reached.contains(&class));
        let (entries, texts) = self.configuration.take_applicable(is_reached);
        self.applied.extend(entries.iter().map(|it| &it.source).chain(texts.iter().map(|it| &it.source)).cloned());
        Ok((entries, texts))
    }

    /// The sources of the shared metadata of which a part has applied.
    pub fn used_shared_metadata(&self) -> Vec<String> {
        self.shared.iter().filter(|&source| self.applied.contains(source.as_str())).cloned().collect()
    }

    fn read_metadata(&mut self, supplier: &mut CodeSupplier<'_>, options: &Options) -> Result<(), Error> {
        let class_path = supplier.front.universe.class_path;
        let resources = class_path.resources()?;
        let surroundings = &mut Surroundings {
            resources: &resources,
            match_regex: &mut |regex, paths| match_regex(supplier, regex, paths),
            jdk_flags: &|name| Some(ClassFile::parse(class_path.jdk().find_class(name).ok()??.bytes).ok()?.flags),
        };
        let bundled = resources.iter().filter(|path| path.starts_with(METADATA_FOLDER));
        for found in bundled.flat_map(|path| class_path.find_resources(path)) {
            let found = found?;
            self.configuration.add_bundled_metadata(&found.origin.to_string(), found.bytes, surroundings)?;
        }
        let shared = options.find_shared_metadata.map(|find| find(class_path)).unwrap_or_default();
        for file in options.metadata.iter().chain(&shared) {
            self.configuration.add_metadata(file, surroundings)?;
        }
        self.shared = shared.into_iter().map(|file| file.source).collect();
        Ok(())
    }
}

fn open_surface(
    facts: &mut Facts<'_, '_>,
    configuration: &mut Configuration,
    options: &Options,
    has_xslt: bool,
) -> Result<(), Error> {
    let opened = options.open.iter().map(|pattern| opened_classes(facts, pattern)).collect::<Result<Vec<_>, _>>()?;
    let mut surface = Surface::new(&mut facts.front.universe, &opened.concat(), &options.recorded_surface)?;
    if has_xslt {
        let (xslt, source) = (Xslt::read(&facts.front.universe)?, Rc::<str>::from("the JDK's XSLT"));
        xslt.open(&mut surface, &mut facts.front.universe)?;
        xslt.made_by_name().for_each(|name| configuration.add_instantiation(name.to_owned(), source.clone()));
    }
    let source: Rc<str> = "the supertypes of defined classes".into();
    for class in surface.supertypes() {
        configuration.add_listing(facts.front.universe.program[class].name.to_string(), source.clone());
    }
    surface.install(facts.front, options.enable_assertions)
}

/// The classes that the program initialises, and their supertypes. This is GraalVM's `typeReached`.
fn reached_classes(analysis: &ProgramAnalysis<'_>) -> FxHashSet<ClassId> {
    let (program, evaluator) = (analysis.supplier.program(), &analysis.supplier.evaluator);
    // The evaluator has seen only the classes that have initialisers.
    let mut classes: FxHashSet<ClassId> = analysis.reached().iter().map(|&method| program[method].class).collect();
    classes
        .extend(program.classes.keys().filter(|&class| evaluator.is_tried(class) || analysis.is_instantiated(class)));
    classes.iter().flat_map(|&class| program[class].supertypes.iter().copied().chain([class])).collect()
}

/// The paths that `regex` matches whole. The JDK's own `Pattern` is interpreted for this, so the syntax is just Java's.
fn match_regex(supplier: &mut CodeSupplier<'_>, regex: &str, paths: &[String]) -> Fallible<Vec<String>> {
    let CodeSupplier { front, evaluator, .. } = supplier;
    let method = front.universe.known_method(abi::resource_patterns::MATCH)?;
    let regex = Constant::Object(front.image.symbol(&mut front.universe, regex)?);
    let mut matched = Vec::new();
    // The empty batch only compiles the pattern.
    for batch in std::iter::once(&[][..]).chain(paths.chunks(PATHS_PER_CALL)) {
        let names = front.image.symbol_array(&mut front.universe, batch)?;
        let Some(Constant::Object(verdicts)) = evaluator.fold(front, method, &[regex, names])? else {
            let problem = if batch.is_empty() { "is not a regular expression of Java" } else { "takes too long" };
            return Err(Failure::Malformed(problem.to_owned()));
        };
        let verdicts = batch.iter().zip(&front.universe.program.heap[verdicts].data);
        matched.extend(verdicts.filter(|&(_, &verdict)| verdict != 0).map(|(path, _)| path.clone()));
    }
    Ok(matched)
}
