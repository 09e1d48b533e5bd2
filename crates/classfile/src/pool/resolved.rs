//! Constants with their indices followed.

use std::borrow::Cow;

/// A reference to a field or method.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MemberRef<'a> {
    /// The class in which the search starts. For a method of an array, this is a descriptor.
    pub class: Cow<'a, str>,
    /// The member's name.
    pub name: Cow<'a, str>,
    /// The member's descriptor, not yet checked.
    pub descriptor: Cow<'a, str>,
    /// Whether the constant is an `InterfaceMethodref`.
    pub is_interface: bool,
}

/// What a method handle does with its member (JVMS 5.4.3.5). `kind as u8` is its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandleKind {
    /// Reads an instance field.
    GetField = 1,
    /// Reads a static field.
    GetStatic,
    /// Writes an instance field.
    PutField,
    /// Writes a static field.
    PutStatic,
    /// Calls as `invokevirtual` does.
    InvokeVirtual,
    /// Calls as `invokestatic` does.
    InvokeStatic,
    /// Calls as `invokespecial` does.
    InvokeSpecial,
    /// Allocates an object and calls a constructor.
    NewInvokeSpecial,
    /// Calls as `invokeinterface` does.
    InvokeInterface,
}

impl HandleKind {
    /// The kind with this number.
    pub fn from_byte(byte: u8) -> Option<Self> {
        use HandleKind::*;
        [
            GetField,
            GetStatic,
            PutField,
            PutStatic,
            InvokeVirtual,
            InvokeStatic,
            InvokeSpecial,
            NewInvokeSpecial,
            InvokeInterface,
        ]
        .into_iter()
        .find(|&kind| kind as u8 == byte)
    }

    /// Whether its member is a field.
    pub fn is_field(self) -> bool {
        matches!(self, Self::GetField | Self::GetStatic | Self::PutField | Self::PutStatic)
    }
}

/// A method handle constant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MethodHandle<'a> {
    /// What it does.
    pub kind: HandleKind,
    /// The field or method that it does it with.
    pub member: MemberRef<'a>,
}

/// A dynamic constant, or the call site of an `invokedynamic`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dynamic<'a> {
    /// A position in [`ClassFile::bootstrap_methods`](crate::ClassFile::bootstrap_methods).
    pub bootstrap: u16,
    /// The name that the bootstrap method receives.
    pub name: Cow<'a, str>,
    /// A field descriptor for a constant, a method descriptor for a call site.
    pub descriptor: Cow<'a, str>,
}

/// A constant that `ldc` can push and a bootstrap method can receive (JVMS table 4.4-C).
#[derive(Clone, Debug, PartialEq)]
pub enum Loadable<'a> {
    /// An `int`.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `long`.
    Long(i64),
    /// A `double`.
    Double(f64),
    /// A string, as UTF-16 that may hold lone surrogates.
    String(Vec<u16>),
    /// The name of a class, or the descriptor of an array.
    Class(Cow<'a, str>),
    /// A method descriptor.
    MethodType(Cow<'a, str>),
    /// A method handle.
    MethodHandle(MethodHandle<'a>),
    /// A constant that a bootstrap method computes.
    Dynamic(Dynamic<'a>),
}
