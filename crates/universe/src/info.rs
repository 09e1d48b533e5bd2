//! What the linker knows of a class, field or method beyond its entry in the IR's [`Program`](cortado_ir::Program).

use std::rc::Rc;

use cortado_abi::{Intrinsic, Provided, Service};
use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_ir::{ClassId, Constant, FieldId, MethodId, ObjectId};
use cranelift_entity::entity_impl;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::declarations::DeclarationId;
use crate::error::Linkage;
use crate::link_annotations::Tags;
use crate::unit::Unit;

/// Whose a class is. A class that the compiler makes belongs to the owner of the class that it was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The module `java.base`, and cortado's runtime.
    JavaBase,
    OtherJdk,
    /// A library on the class path.
    Dependency,
    User,
}

pub struct ClassInfo<'a> {
    /// `None` for arrays, primitives and classes that the compiler made.
    pub unit: Option<Rc<Unit<'a>>>,
    pub flags: ClassFlags,
    pub owner: Owner,
    pub interfaces: Vec<ClassId>,
    pub static_fields: Vec<FieldId>,
    /// The methods that have been looked up, patched in or synthesised. They hide those of the class file.
    pub methods: Vec<MethodId>,
    /// Whether it or one of its supertypes has a class initialiser.
    pub has_initializers: bool,
    pub is_proxy: bool,
    /// The default value of each instance field, inherited ones too, by slot.
    pub default_fields: Vec<Constant>,
    pub(crate) fields_by_name: FxHashMap<Box<str>, SmallVec<[FieldId; 2]>>,
    pub(crate) methods_by_name: FxHashMap<Box<str>, SmallVec<[MethodId; 2]>>,
    /// A class that verifying this one needs, and that the class path lacks.
    pub(crate) missing_for_linking: Option<Box<str>>,
    /// The `@Redirect` methods, each with the class whose method of the same signature it stands in for.
    pub(crate) redirects: Vec<(String, MethodId)>,
    /// How many hidden classes are named after this one.
    pub(crate) hidden_classes: u32,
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
}

/// Where a method's code comes from. `cortado-front` turns each of these into IR.
#[derive(Clone)]
pub enum Source<'a> {
    /// The method of this index in a class file.
    Bytecode(Rc<Unit<'a>>, usize),
    Intrinsic(Intrinsic),
    /// Linking the class or selecting the method has failed, so a call throws this error.
    Throws(Linkage),
    /// The method returns its only argument.
    Identity,
    /// The static method with this `@Replace` runs instead.
    Replaced(DeclarationId),
    /// Code that is not Java.
    Foreign(Foreign),
    /// `invoke` or `invokeExact`, on this constant method handle or on any.
    HandleCall(Option<ObjectId>),
    /// The access mode of a `VarHandle` that the method is named after.
    VarHandleAccess,
    /// A proxy's method, which passes a call of this interface method to its invocation handler.
    ProxyCall(MethodId),
    /// The [`ShellCall`](crate::ShellCall) with this number.
    ShellCall(usize),
    /// Code that reflection needs, described in a table of `cortado-reflect`.
    Stub(StubId),
    /// Code that a closure in a table of `cortado-front` writes.
    Synthetic(RecipeId),
    /// A function that the module imports.
    Import,
    /// Abstract, or native with no implementation.
    Absent,
}

/// What says which code outside Java a method runs.
#[derive(Clone, Copy)]
pub enum Foreign {
    /// An `@Import` or a `@WasmTextCode`.
    Declared(DeclarationId),
    /// A native method of a view, or a constructor with `@JsConstructor`.
    ViewMember(MethodId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StubId(u32);
entity_impl!(StubId);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RecipeId(u32);
entity_impl!(RecipeId);

impl<'a> Source<'a> {
    /// The code of the method of this index in a class file, if it has any.
    pub(crate) fn of(unit: &Rc<Unit<'a>>, index: usize) -> Self {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Field(FieldId),
    /// A method or a constructor.
    Method(MethodId),
}
