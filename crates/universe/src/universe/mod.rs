//! The classes loaded so far, and the tables that resolve names in them.

mod access;
mod define;
mod initialization;
mod load;
mod members;
mod method_types;
mod patch;
mod replace;
mod resolve;
mod select;
mod shells;
mod verify;
mod views;

use std::sync::Arc;

use cortado_abi as abi;
use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_classpath::ClassPath;
use cortado_ir::{ClassId, DispatchId, FieldId, Kind, MethodId, Program, Shape};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

pub use self::shells::ShellCall;
use crate::error::{Error, Linkage};
use crate::info::{ClassInfo, FieldInfo, MethodInfo, Owner, Selector, Source};
use crate::overlay::Overlay;
use crate::ownership::Ownership;
use crate::patches::Patches;
use crate::settings::Settings;
use crate::verdicts::Verdicts;

const POLYMORPHIC: MethodFlags = MethodFlags::NATIVE.union(MethodFlags::VARARGS);

pub struct Universe<'a> {
    pub program: Program,
    pub class_path: &'a ClassPath,
    pub has_threads: bool,
    pub is_compact: bool,
    pub classes: PrimaryMap<ClassId, ClassInfo<'a>>,
    pub fields: PrimaryMap<FieldId, FieldInfo>,
    pub methods: PrimaryMap<MethodId, MethodInfo<'a>>,
    /// Until the analysis is done, a virtual call names one of these and not a table of targets.
    pub selectors: PrimaryMap<DispatchId, Selector>,
    verdicts: Arc<Verdicts<'a>>,
    ownership: Ownership<'a>,
    overlay: Overlay,
    patches: Patches<'a>,
    selections: select::Selections,
    shells: shells::Shells,
    by_name: FxHashMap<Box<str>, Result<ClassId, Linkage>>,
    /// The classes whose supertypes are being loaded.
    loading: Vec<String>,
    views: Vec<ClassId>,
    view_factories: FxHashMap<MethodId, MethodId>,
}

impl<'a> Universe<'a> {
    pub fn new(class_path: &'a ClassPath, settings: Settings<'a>) -> Result<Self, Error> {
        let patches = Patches::read(class_path.jdk().feature_version(), &settings)?;
        let Settings { has_threads, is_compact, entry_classes, own_jars, verdicts, .. } = settings;
        let mut universe = Universe {
            program: Program::default(),
            class_path,
            has_threads,
            is_compact,
            classes: PrimaryMap::new(),
            fields: PrimaryMap::new(),
            methods: PrimaryMap::new(),
            selectors: PrimaryMap::new(),
            verdicts: verdicts.unwrap_or_else(|| Arc::new(Verdicts::new(class_path))),
            ownership: Ownership::new(class_path, &entry_classes, own_jars)?,
            overlay: Overlay::read(class_path)?,
            patches,
            selections: select::Selections::default(),
            shells: shells::Shells::default(),
            by_name: FxHashMap::default(),
            loading: Vec::new(),
            views: Vec::new(),
            view_factories: FxHashMap::default(),
        };
        // In the order of `ClassId`'s constants.
        universe.class(abi::object::CLASS)?;
        for kind in Kind::PRIMITIVES.map(Some).into_iter().chain([None]) {
            universe.define_primitive(kind);
        }
        universe.class(abi::cloneable::CLASS)?;
        universe.class(abi::serializable::CLASS)?;
        for kind in Kind::PRIMITIVES.into_iter().chain([Kind::Reference]) {
            universe.array_of(ClassId::of(kind))?;
        }
        Ok(universe)
    }

    /// Whether the class belongs to `java.base` or the runtime. Array and primitive types do.
    #[inline]
    pub fn is_in_java_base(&self, class: ClassId) -> bool {
        self.classes[class].owner == Owner::JavaBase
    }

    #[inline]
    pub fn is_interface(&self, class: ClassId) -> bool {
        self.program[class].shape == Shape::Interface
    }

    /// Whether this is a class of `java.lang.reflect.Proxy`, and not one of a lambda.
    pub fn extends_proxy(&self, class: ClassId) -> bool {
        self.classes[class].is_proxy && self.program[class].superclass == self.loaded(abi::proxy::CLASS)
    }

    /// The class whose code has the lambda expression, if `class` was generated for one.
    pub fn lambda_host(&self, class: ClassId) -> Option<ClassId> {
        let name = &self.program[class].name;
        self.loaded(name.rsplit_once("$$Lambda$").filter(|_| self.classes[class].unit.is_none())?.0)
    }

    /// Whether the method's code is what its class file has under its name, and no patch or replacement.
    pub fn has_own_bytecode(&self, method: MethodId) -> bool {
        matches!(&self.methods[method].source, Source::Bytecode(unit, index)
            if !unit.is_runtime() && unit.file.methods[*index].name == *self.program[method].name)
    }

    /// Whether the class was read from one of the user's own inputs.
    pub fn is_user_class(&self, class: ClassId) -> bool {
        self.classes[class].unit.is_some() && self.classes[class].owner == Owner::User
    }

    /// The internal names of all the user's own classes, loaded or not.
    pub fn user_class_names(&self) -> Result<Vec<String>, Error> {
        self.ownership.class_names(self.class_path)
    }

    /// Whether the class is a dependency that was merged into one of the user's JARs.
    pub fn is_bundled(&self, class: ClassId) -> bool {
        let info = &self.classes[class];
        info.owner == Owner::Dependency && info.unit.as_ref().is_some_and(|unit| self.ownership.is_in_users_jar(unit))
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

    #[inline]
    pub fn is_static(&self, method: MethodId) -> bool {
        self.methods[method].flags.contains(MethodFlags::STATIC)
    }

    /// Whether the method takes any arguments, as `invokeExact` and the access modes of `VarHandle` do (JVMS 2.9.3).
    pub fn is_polymorphic(&self, method: MethodId) -> bool {
        let holder = &*self.program[self.program[method].class].name;
        self.methods[method].flags.contains(POLYMORPHIC)
            && matches!(holder, abi::var_handle::CLASS | abi::method_handle::CLASS)
    }

    /// A copy of the method's name and descriptor, for use while the universe changes.
    pub fn signature_of(&self, method: MethodId) -> (Box<str>, Box<str>) {
        (self.program[method].name.clone(), self.program[method].descriptor.clone())
    }

    /// The method's source file, such as `java/lang/String.java`, if its class file names one.
    pub fn source_path(&self, method: MethodId) -> Option<String> {
        let Source::Bytecode(unit, _) = &self.methods[method].source else { return None };
        let package = &unit.file.name[..unit.file.name.rfind('/').map_or(0, |slash| slash + 1)];
        unit.file.source_file().ok().flatten().map(|file| format!("{package}{file}"))
    }
}
