//! Produces the IR of each method on first demand, and keeps it until linking is over.

mod inline;

use std::rc::Rc;

use cortado_classfile::MethodFlags;
use cortado_image::Image;
use cortado_ir::{Builder, ClassId, Constant, Exit, Function, Initializer, MethodId, ObjectId};
use cortado_reflect::{Reflection, Reflector};
use cortado_universe::LinkageKind::{AbstractMethod, UnsatisfiedLink};
use cortado_universe::{Error, Failure, Fallible, Foreign, Source, Universe};
use cranelift_entity::SecondaryMap;

use crate::emitter::{Emitter, Recipes};
use crate::factories::call_factories;
use crate::literals::ClassLiterals;
use crate::lookup_names::lookup_names;
use crate::probes::mark_probes;
use crate::synchronize::synchronize;
use crate::synthesize::{
    Formats, call_defined, call_handle, call_handler, is_format, run_time_initializer, write_access_mode,
    write_intrinsic, write_stub,
};
use crate::translate::translate;
use crate::vectors::retype_merges;

/// Writes a method that has `@Import` or `@WasmTextCode`, or a member of a view.
pub type ForeignWriter = fn(&mut Emitter<'_, '_>, Foreign) -> Fallible<()>;

#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether values keep the names of their local variables.
    pub keeps_names: bool,
    /// Whether an allocation can throw `OutOfMemoryError`.
    pub allocation_throws: bool,
    /// Whether `%n` in a format is a line feed, which it is unless the user sets `line.separator`.
    pub has_default_line_separator: bool,
    pub write_foreign: ForeignWriter,
}

/// The front end. Writing code loads classes, makes constants and asks for reflection metadata, so it owns those three
/// layers and lends them to the parts above it.
pub struct Front<'a> {
    pub universe: Universe<'a>,
    pub image: Image,
    pub reflection: Reflection,
    pub recipes: Recipes<'a>,
    settings: Settings,
    bodies: SecondaryMap<MethodId, Body>,
    class_literals: Vec<ClassLiterals>,
    foreign_methods: Vec<(MethodId, Foreign)>,
}

#[derive(Clone, Default)]
enum Body {
    #[default]
    Unwritten,
    /// A method must not be inlined into what is being inlined into it.
    BeingWritten,
    Written(Rc<Function>),
}

impl<'a> Front<'a> {
    pub fn new(universe: Universe<'a>, reflection: Reflection, settings: Settings) -> Self {
        Front {
            universe,
            image: Image::default(),
            reflection,
            recipes: Recipes::default(),
            settings,
            bodies: SecondaryMap::new(),
            class_literals: Vec::new(),
            foreign_methods: Vec::new(),
        }
    }

    pub fn reflector(&mut self) -> Reflector<'_, 'a> {
        Reflector { universe: &mut self.universe, image: &mut self.image, reflection: &mut self.reflection }
    }

    /// The method's code, in which every reference has the type `Object`. An import has none.
    pub fn body(&mut self, method: MethodId) -> Result<Option<Rc<Function>>, Error> {
        if let Body::Written(function) = &self.bodies[method] {
            return Ok(Some(function.clone()));
        }
        if matches!(self.universe.methods[method].source, Source::Import) {
            return Ok(None);
        }
        self.bodies[method] = Body::BeingWritten;
        let mut function = self.write(method)?;
        self.lower(method, &mut function)?;
        function.shrink_to_fit();
        let function = Rc::new(function);
        self.bodies[method] = Body::Written(function.clone());
        Ok(Some(function))
    }

    /// Drops the cached code, so that the holder of the last copy can change it in place.
    pub fn release_body(&mut self, method: MethodId) {
        self.bodies[method] = Body::Unwritten;
    }

    /// The procedure that initialises `class` at run time.
    pub fn run_time_initializer(&mut self, class: ClassId) -> Result<Initializer, Error> {
        run_time_initializer(&mut self.universe, &mut self.recipes, class)
    }

    /// The class literals of the methods that were written since the last call.
    pub fn take_class_literals(&mut self) -> Vec<ClassLiterals> {
        std::mem::take(&mut self.class_literals)
    }

    /// The methods that [`Settings::write_foreign`] has written since the last call.
    pub fn take_foreign_methods(&mut self) -> Vec<(MethodId, Foreign)> {
        std::mem::take(&mut self.foreign_methods)
    }

    /// Whether something has asked for the method's code.
    pub fn is_written(&self, method: MethodId) -> bool {
        matches!(self.bodies[method], Body::Written(_))
    }

    fn is_being_written(&self, method: MethodId) -> bool {
        matches!(self.bodies[method], Body::BeingWritten)
    }

    fn write(&mut self, method: MethodId) -> Result<Function, Error> {
        match self.universe.methods[method].source {
            Source::Bytecode(ref unit, _) => self.universe.verify(unit)?,
            Source::Foreign(foreign) => self.foreign_methods.push((method, foreign)),
            _ => {}
        }
        let mut builder = Builder::new(method, &self.universe.program[method].params);
        builder.function.allocation_throws = self.settings.allocation_throws;
        let mut emitter = Emitter {
            class: self.universe.program[method].class,
            universe: &mut self.universe,
            image: &mut self.image,
            reflection: &mut self.reflection,
            recipes: &mut self.recipes,
            builder,
            method,
            class_literals: Vec::new(),
        };
        let written = write_source(&mut emitter, self.settings);
        emitter.recover(written)?;
        self.class_literals.extend(ClassLiterals::of(&emitter));
        let Emitter { builder: Builder { function, .. }, class, .. } = emitter;
        if self.universe.program[class].is_on_class_path {
            let constants = function.values.keys().filter_map(|value| function.as_constant(value)?.object());
            constants.for_each(|constant| self.image.note_application_constant(constant));
            lookup_names(&self.universe, &function).into_iter().for_each(|name| self.image.note_lookup_name(name));
        }
        Ok(function)
    }

    /// Lowers factories, irreducible loops, probes, `synchronized` and simple formats, and inlines the calls that must be
    /// inlined.
    fn lower(&mut self, method: MethodId, function: &mut Function) -> Result<(), Error> {
        call_factories(&mut self.universe, method, function)?;
        function.reducify();
        mark_probes(&mut self.universe, method, function)?;
        if self.universe.methods[method].flags.contains(MethodFlags::SYNCHRONIZED) {
            let lock = match self.universe.is_static(method) {
                true => function.constant(Constant::Object(self.mirror_of(method)?), &self.universe.program.heap),
                false => function.params()[0],
            };
            synchronize(function, lock);
        }
        if self.settings.has_default_line_separator
            && function.insts().any(|inst| is_format(&self.universe.program, inst.op))
        {
            function.clean();
            let mut formats = Formats { universe: &mut self.universe, image: &self.image, recipes: &mut self.recipes };
            formats.simplify(method, function)?;
        }
        self.inline_early(method, function)?;
        function.clean();
        retype_merges(function);
        Ok(())
    }

    /// The class object of the method's class.
    fn mirror_of(&mut self, method: MethodId) -> Result<ObjectId, Error> {
        let class = self.universe.program[method].class;
        self.image.mirror(&mut self.universe, class)
    }
}

fn write_source(emitter: &mut Emitter<'_, '_>, settings: Settings) -> Fallible<()> {
    let method = emitter.method;
    let (source, flags) = (emitter.universe.methods[method].source.clone(), emitter.universe.methods[method].flags);
    let name = |emitter: &Emitter<'_, '_>| emitter.universe.program.method_name(method);
    match source {
        Source::Bytecode(unit, index) => {
            translate(emitter, &unit, index, settings.keeps_names).map_err(|failure| match failure {
                Failure::Malformed(problem) => unit.error(format!("in {}: {problem}", name(emitter))).into(),
                failure => failure,
            })
        }
        Source::Intrinsic(intrinsic) => write_intrinsic(emitter, intrinsic),
        Source::Throws(linkage) => Err(Failure::Linkage(linkage)),
        Source::Identity => {
            let argument = emitter.params()[0];
            emitter.ret(argument);
            Ok(())
        }
        Source::Replaced(declaration) => {
            let replacement = emitter.universe.annotated_method(&emitter.universe.declarations()[declaration])?;
            let result = emitter.call_static(replacement, &emitter.params());
            emitter.ret(result);
            Ok(())
        }
        Source::Foreign(foreign) => (settings.write_foreign)(emitter, foreign),
        Source::HandleCall(handle) => call_handle(emitter, handle),
        Source::VarHandleAccess => write_access_mode(emitter),
        Source::ProxyCall(method) => call_handler(emitter, method),
        Source::ShellCall(number) => call_defined(emitter, number),
        Source::Stub(stub) => write_stub(emitter, emitter.reflection.stub(stub)),
        Source::Synthetic(recipe) => emitter.recipes.get(recipe)(emitter),
        Source::Import | Source::Absent if only_prepares_jni(emitter.universe, method) => {
            emitter.exit(Exit::ret(None));
            Ok(())
        }
        _ if flags.contains(MethodFlags::NATIVE) => Err(UnsatisfiedLink.because(name(emitter))),
        _ => Err(AbstractMethod.because(name(emitter))),
    }
}

/// Whether this is one of the JDK's natives that only look up JNI identifiers, which nothing needs here.
fn only_prepares_jni(universe: &Universe<'_>, method: MethodId) -> bool {
    let declared = &universe.program[method];
    universe.methods[method].flags.contains(MethodFlags::NATIVE | MethodFlags::STATIC)
        && !universe.program[declared.class].is_on_class_path
        && matches!((&*declared.name, &*declared.descriptor), ("initIDs" | "initNative" | "registerNatives", "()V"))
}
