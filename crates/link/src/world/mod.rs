//! The program so far, with what the linker knows of it beyond the IR: class files, flags, and where code comes from.

mod access;
mod actions;
mod callers;
mod code;
mod define;
mod jwebassembly;
mod load;
mod mirrors;
mod objects;
mod overlay;
mod patches;
mod resolve;
mod resource_names;
mod resource_secrets;
mod resource_tree;
mod resources;
mod strings;
mod traces;
mod unit;

use std::rc::Rc;

use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_classpath::ClassPath;
use cortado_frames::ClassPathHierarchy;
use cortado_ir::{ClassId, Constant, DispatchId, FieldId, Function, Kind, MethodId, ObjectId, Program, Shape};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::jwebassembly::{DOM_STRING, is_jdk_8_patch};
pub use self::mirrors::Provided;
pub use self::overlay::split_method;
pub use self::patches::{Hook, Tags};
pub use self::traces::Traces;
pub use self::unit::{Provenance, Unit};
use crate::Options;
use crate::boundary::Boundary;
use crate::emitter::Emitter;
use crate::error::{Error, Fallible, Linkage};
use crate::interpret::{Ledger, Service};
use crate::reflect::Reflection;
use crate::synthesize::Variable;

const POLYMORPHIC: MethodFlags = MethodFlags::NATIVE.union(MethodFlags::VARARGS);

pub struct World<'a> {
    pub program: Program,
    pub class_path: &'a ClassPath,
    pub options: &'a Options,
    pub has_threads: bool,
    pub classes: PrimaryMap<ClassId, ClassInfo<'a>>,
    pub fields: PrimaryMap<FieldId, FieldInfo>,
    pub methods: PrimaryMap<MethodId, MethodInfo<'a>>,
    /// Until the analysis is done, a virtual call names one of these and not a table of targets.
    pub selectors: PrimaryMap<DispatchId, Selector>,
    pub ledger: Ledger,
    /// The one handle of each variable.
    pub handles: FxHashMap<Variable, ObjectId>,
    /// What a call runs on a constant method handle, or on any.
    pub handle_calls: FxHashMap<(Option<ObjectId>, Selector), MethodId>,
    /// Where each dynamic constant is kept, by its class, its bootstrap method, and its name and type.
    pub dynamic_constants: FxHashMap<(ClassId, u16, String), FieldId>,
    pub boundary: Boundary,
    pub reflection: Reflection,
    overlay: overlay::Overlay,
    patches: patches::Patches<'a>,
    hierarchy: ClassPathHierarchy<'a>,
    by_name: FxHashMap<Box<str>, Result<ClassId, Linkage>>,
    /// The classes whose supertypes are being loaded.
    loading: Vec<String>,
    selector_ids: FxHashMap<Selector, DispatchId>,
    selections: FxHashMap<(ClassId, Selector), MethodId>,
    strings: strings::Strings,
    mirrors: mirrors::Mirrors,
    resources: resources::Resources,
}

pub struct ClassInfo<'a> {
    /// `None` for arrays, primitives and classes that the compiler made.
    pub unit: Option<Rc<Unit<'a>>>,
    pub flags: ClassFlags,
    pub interfaces: Vec<ClassId>,
    pub static_fields: Vec<FieldId>,
    fields_by_name: FxHashMap<Box<str>, SmallVec<[FieldId; 2]>>,
    /// Whether it is part of `java.base` or of the runtime.
    pub is_library: bool,
    /// Whether initialising it runs any code.
    pub has_initializers: bool,
    /// Set if its instances are handles for this variable.
    pub variable: Option<Variable>,
    pub is_proxy: bool,
    /// The methods that have been looked up, patched in or made. They hide those of the class file.
    pub methods: Vec<MethodId>,
    methods_by_name: FxHashMap<Box<str>, SmallVec<[MethodId; 2]>>,
    /// What its code calls in place of a static method of the named class.
    redirects: Vec<(String, MethodId)>,
    /// The fields of a new instance.
    blank: Vec<Constant>,
    /// Whether its static fields have their constant values.
    is_prepared: bool,
    /// How many classes the compiler has named after it.
    offspring: u32,
}

pub struct FieldInfo {
    pub descriptor: Box<str>,
    pub flags: FieldFlags,
    pub tags: Tags,
    pub provided: Option<Provided>,
}

pub struct MethodInfo<'a> {
    pub flags: MethodFlags,
    pub tags: Tags,
    pub source: Source<'a>,
    /// What the interpreter runs in place of the code.
    pub service: Option<Service>,
    function: Option<Rc<Function>>,
    is_translating: bool,
}

/// Writes the code of a method.
pub type Recipe<'a> = Rc<dyn Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a>;

#[derive(Clone)]
pub enum Source<'a> {
    /// The method of this index in a class file.
    Bytecode(Rc<Unit<'a>>, usize),
    Synthetic(Recipe<'a>),
    Import,
    /// Abstract, or native with no implementation.
    Absent,
}

impl<'a> Source<'a> {
    pub fn synthetic(recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a) -> Self {
        Source::Synthetic(Rc::new(recipe))
    }

    /// The code of the method of this index in a class file, if it has any.
    fn of(unit: &Rc<Unit<'a>>, index: usize) -> Self {
        let has_none = unit.file.methods[index].flags.intersects(MethodFlags::ABSTRACT | MethodFlags::NATIVE);
        if has_none { Source::Absent } else { Source::Bytecode(unit.clone(), index) }
    }
}

/// A virtual call: the class that it names, and the method that it resolves to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Selector {
    pub class: ClassId,
    pub method: MethodId,
}

impl<'a> World<'a> {
    pub fn new(class_path: &'a ClassPath, options: &'a Options, has_threads: bool) -> Result<Self, Error> {
        let mut world = World {
            program: Program::default(),
            class_path,
            options,
            has_threads,
            classes: PrimaryMap::new(),
            fields: PrimaryMap::new(),
            methods: PrimaryMap::new(),
            selectors: PrimaryMap::new(),
            ledger: Ledger::default(),
            handles: FxHashMap::default(),
            handle_calls: FxHashMap::default(),
            dynamic_constants: FxHashMap::default(),
            boundary: Boundary::default(),
            reflection: Reflection::default(),
            overlay: overlay::Overlay::read(class_path)?,
            patches: patches::Patches::read(
                class_path.jdk().feature_version(),
                has_threads,
                options.runtime.as_deref(),
            )?,
            hierarchy: ClassPathHierarchy::new(class_path),
            by_name: FxHashMap::default(),
            loading: Vec::new(),
            selector_ids: FxHashMap::default(),
            selections: FxHashMap::default(),
            strings: strings::Strings::default(),
            mirrors: mirrors::Mirrors::default(),
            resources: resources::Resources::default(),
        };
        // In the order of `ClassId`'s constants.
        world.class("java/lang/Object")?;
        for kind in Kind::PRIMITIVES.map(Some).into_iter().chain([None]) {
            world.define_primitive(kind);
        }
        world.class("java/lang/Cloneable")?;
        world.class("java/io/Serializable")?;
        for kind in Kind::PRIMITIVES.into_iter().chain([Kind::Reference]) {
            world.array_of(ClassId::of(kind))?;
        }
        Ok(world)
    }

    pub fn is_interface(&self, class: ClassId) -> bool {
        self.program[class].shape == Shape::Interface
    }

    pub fn is_concrete(&self, class: ClassId) -> bool {
        !self.classes[class].flags.intersects(ClassFlags::ABSTRACT | ClassFlags::INTERFACE)
    }

    /// Whether the class can have no subtype but itself.
    pub fn is_final(&self, class: ClassId) -> bool {
        match self.program[class].component() {
            Some(component) => self.is_final(component),
            None => self.classes[class].flags.contains(ClassFlags::FINAL),
        }
    }

    pub fn is_static(&self, method: MethodId) -> bool {
        self.methods[method].flags.contains(MethodFlags::STATIC)
    }

    /// Whether the method takes any arguments, as `invokeExact` and the access modes of `VarHandle` do (JVMS 2.9.3).
    pub fn is_polymorphic(&self, method: MethodId) -> bool {
        self.methods[method].flags.contains(POLYMORPHIC)
    }

    /// A copy of the method's name and descriptor, for use while the world changes.
    pub fn signature_of(&self, method: MethodId) -> (Box<str>, Box<str>) {
        (self.program[method].name.clone(), self.program[method].descriptor.clone())
    }

    pub fn selector(&mut self, class: ClassId, method: MethodId) -> DispatchId {
        let selector = Selector { class, method };
        *self.selector_ids.entry(selector).or_insert_with(|| self.selectors.push(selector))
    }
}
