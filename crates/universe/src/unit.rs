//! A class file as the linker sees it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use cortado_abi::CLASS_INITIALIZER;
use cortado_classfile::attribute::{BootstrapMethod, Record, Signature};
use cortado_classfile::{Attributes, ClassFile, MemberRef};
use cortado_classpath::Origin;
use cortado_ir::{ClassId, FieldId, MethodId};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::error::{Error, Failure};

/// Up to this many methods are searched faster one by one, since most names differ in length.
const FEW_METHODS: usize = 64;

/// Maps the name of each patch class to the name of its target.
pub type Renames = FxHashMap<String, String>;

pub struct Unit<'a> {
    pub file: ClassFile<'a>,
    pub provenance: Provenance<'a>,
    /// Maps class names in this file to those of their targets, for patches and for `@Partial` or `@Replace` classes.
    pub renames: Option<Rc<Renames>>,
    pub is_verified: Cell<bool>,
    bootstrap_methods: OnceCell<Vec<BootstrapMethod>>,
    /// The indices of the file's methods, sorted by name.
    sorted_methods: OnceCell<Vec<usize>>,
    /// By the class whose code has the reference, and its index in the constant pool.
    resolved: RefCell<FxHashMap<(ClassId, u16), Resolved>>,
}

/// What a reference to a member has resolved to, and passed the access check for.
#[derive(Clone, Copy)]
pub enum Resolved {
    Field(FieldId),
    /// With the class that the reference names.
    Method(ClassId, MethodId),
}

pub enum Provenance<'a> {
    ClassPath(Origin<'a>),
    Runtime(Rc<Renames>),
}

impl<'a> Unit<'a> {
    /// As on HotSpot, the JDK's own classes count as verified.
    pub fn new(file: ClassFile<'a>, provenance: Provenance<'a>) -> Self {
        let renames = if let Provenance::Runtime(renames) = &provenance { Some(renames.clone()) } else { None };
        let unit = Unit {
            file,
            provenance,
            renames,
            is_verified: Cell::new(false),
            bootstrap_methods: OnceCell::new(),
            sorted_methods: OnceCell::new(),
            resolved: RefCell::default(),
        };
        unit.is_verified.set(unit.module().is_some());
        unit
    }

    pub fn bootstrap_methods(&self) -> cortado_classfile::Result<&[BootstrapMethod]> {
        if self.bootstrap_methods.get().is_none() {
            _ = self.bootstrap_methods.set(self.file.bootstrap_methods()?);
        }
        Ok(self.bootstrap_methods.get().map_or(&[], Vec::as_slice))
    }

    pub fn resolved(&self, from: ClassId, index: u16) -> Option<Resolved> {
        self.resolved.borrow().get(&(from, index)).copied()
    }

    pub fn note_resolved(&self, from: ClassId, index: u16, resolved: Resolved) {
        self.resolved.borrow_mut().insert((from, index), resolved);
    }

    pub fn is_runtime(&self) -> bool {
        matches!(self.provenance, Provenance::Runtime(_))
    }

    /// The index in the class file of the method with this signature, after renaming.
    pub fn method_index(&self, (name, descriptor): (&str, &str)) -> Option<usize> {
        let methods = &self.file.methods;
        let has_descriptor = |&index: &usize| self.descriptor(methods[index].descriptor.clone()) == descriptor;
        if methods.len() <= FEW_METHODS {
            return (0..methods.len()).filter(|&index| methods[index].name == name).find(has_descriptor);
        }
        let sorted = self
            .sorted_methods
            .get_or_init(|| (0..methods.len()).sorted_by_key(|&index| &methods[index].name).collect());
        let rest = &sorted[sorted.partition_point(|&index| *methods[index].name < *name)..];
        let mut namesakes = rest.iter().copied().take_while(|&index| methods[index].name == name);
        namesakes.find(has_descriptor)
    }

    pub fn has_initializer(&self) -> bool {
        let (name, descriptor) = CLASS_INITIALIZER;
        self.file.method(name, descriptor).is_some()
    }

    pub fn is_record(&self) -> bool {
        matches!(self.file.attributes.get::<Record>(&self.file.pool), Ok(Some(_)))
    }

    /// The generic signature among the attributes of the class, or of one of its members.
    pub fn signature(&self, attributes: Attributes<'a>) -> Option<String> {
        let index = attributes.get::<Signature>(&self.file.pool).ok()??.signature;
        self.file.pool.utf8(index).ok().map(String::from)
    }

    /// The JDK module that the class belongs to; `None` for a class of the class path.
    pub fn module(&self) -> Option<&'a str> {
        match self.provenance {
            Provenance::ClassPath(origin) => origin.module(),
            Provenance::Runtime(_) => Some("java.base"),
        }
    }

    pub fn error(&self, problem: impl ToString) -> Error {
        let origin = match self.provenance {
            Provenance::ClassPath(origin @ Origin::Jdk { .. }) => format!("{origin}/{}.class", self.file.name),
            Provenance::ClassPath(origin) => origin.to_string(),
            Provenance::Runtime(_) => format!("the runtime's {}", self.file.name),
        };
        Error::Class { origin, problem: problem.to_string() }
    }

    /// Turns a `Malformed` failure into an error that names this file.
    pub fn blame(&self, failure: impl Into<Failure>) -> Failure {
        match failure.into() {
            Failure::Malformed(problem) => self.error(problem).into(),
            failure => failure,
        }
    }

    /// Applies [`Unit::renames`] to a class name from this file.
    pub fn class_name<'n>(&self, name: Cow<'n, str>) -> Cow<'n, str> {
        match &self.renames {
            Some(_) if name.starts_with('[') => self.descriptor(name),
            Some(renames) => renames.get(&*name).map_or(name, |target| target.clone().into()),
            None => name,
        }
    }

    /// The same for the class names in a descriptor.
    pub fn descriptor<'n>(&self, descriptor: Cow<'n, str>) -> Cow<'n, str> {
        let Some(renames) = &self.renames else { return descriptor };
        let rename = |part: &str| {
            let (before, name) = part.strip_suffix(';')?.split_once('L')?;
            Some(format!("{before}L{};", renames.get(name)?))
        };
        descriptor.split_inclusive(';').map(|part| rename(part).unwrap_or_else(|| part.to_owned())).collect()
    }

    pub fn member(&self, member: MemberRef<'a>) -> MemberRef<'a> {
        MemberRef { class: self.class_name(member.class), descriptor: self.descriptor(member.descriptor), ..member }
    }
}
