//! The types of values, and constants.

use crate::{ClassId, ObjectId};

/// How a field or an array element is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Reference,
}

impl Kind {
    pub const PRIMITIVES: [Kind; 8] =
        [Kind::Boolean, Kind::Byte, Kind::Char, Kind::Short, Kind::Int, Kind::Long, Kind::Float, Kind::Double];

    /// The most general type of a value loaded from a location of this kind.
    pub fn ty(self) -> Type {
        match self {
            Kind::Long => Type::Long,
            Kind::Float => Type::Float,
            Kind::Double => Type::Double,
            Kind::Reference => Type::OBJECT,
            _ => Type::Int,
        }
    }

    /// Bytes per element in the build-time heap.
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Kind::Boolean | Kind::Byte => 1,
            Kind::Char | Kind::Short => 2,
            Kind::Int | Kind::Float | Kind::Reference => 4,
            Kind::Long | Kind::Double => 8,
        }
    }

    /// The Java keyword, or `Object` for references.
    pub fn name(self) -> &'static str {
        ["boolean", "byte", "char", "short", "int", "long", "float", "double", "Object"][self as usize]
    }

    /// The first character of a descriptor of this kind.
    pub fn letter(self) -> char {
        b"ZBCSIJFDL"[self as usize].into()
    }

    /// The value that a location of this kind holds after a store of `value`.
    #[inline]
    pub fn truncate(self, value: Constant) -> Constant {
        match (self, value) {
            (Kind::Boolean | Kind::Byte, Constant::Int(value)) => Constant::Int((value as i8).into()),
            (Kind::Char, Constant::Int(value)) => Constant::Int((value as u16).into()),
            (Kind::Short, Constant::Int(value)) => Constant::Int((value as i16).into()),
            _ => value,
        }
    }
}

/// The type of a reference. It holds wherever the value is in scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub class: ClassId,
    /// The object's class is `class` itself, not a subtype.
    pub exact: bool,
    pub nullable: bool,
}

impl Reference {
    pub const fn subtype_of(class: ClassId) -> Self {
        Reference { class, exact: false, nullable: true }
    }

    pub const fn instance(class: ClassId) -> Self {
        Reference { class, exact: true, nullable: false }
    }

    pub const fn non_null(self) -> Self {
        Reference { nullable: false, ..self }
    }
}

/// The type of a value. Booleans, bytes, chars and shorts are ints, as on the JVM's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Int,
    Long,
    Float,
    Double,
    /// 128 bits, for the operations of [`crate::Vector`]. No constant, field or signature has this type.
    Vector,
    /// The type of the null constant alone.
    Null,
    Ref(Reference),
    /// The element storage of an array, which a heap may allocate apart from the array object.
    Elements(Kind),
}

impl Type {
    pub const OBJECT: Type = Type::Ref(Reference::subtype_of(ClassId::OBJECT));

    pub const NON_NULL: Type = Type::Ref(Reference::subtype_of(ClassId::OBJECT).non_null());

    #[inline]
    pub fn reference(self) -> Option<Reference> {
        match self {
            Type::Ref(reference) => Some(reference),
            _ => None,
        }
    }

    #[inline]
    pub fn is_reference(self) -> bool {
        matches!(self, Type::Ref(_) | Type::Null)
    }

    pub fn is_non_null(self) -> bool {
        self.reference().is_some_and(|reference| !reference.nullable)
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Type::Float | Type::Double)
    }

    /// Maps every reference type to nullable `Object`, and any other type to itself.
    #[inline]
    pub fn erased(self) -> Type {
        if self.is_reference() { Type::OBJECT } else { self }
    }

    /// The same type, with null among its values if it is a reference.
    pub fn nullable(self) -> Type {
        self.reference().map_or(self, |reference| Type::Ref(Reference { nullable: true, ..reference }))
    }

    /// The value of a field of this type before any store.
    pub fn zero(self) -> Constant {
        match self {
            Type::Void | Type::Vector | Type::Int => Constant::Int(0),
            Type::Long => Constant::Long(0),
            Type::Float => Constant::Float(0),
            Type::Double => Constant::Double(0),
            Type::Null | Type::Ref(_) | Type::Elements(_) => Constant::Null,
        }
    }
}

/// A value known at build time. Floating-point numbers are bit patterns, so that `0.0` and `-0.0` differ and a NaN
/// equals itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Int(i32),
    Long(i64),
    Float(u32),
    Double(u64),
    Null,
    Object(ObjectId),
}

impl Constant {
    #[inline]
    pub fn is_zero(self) -> bool {
        use Constant::*;
        matches!(self, Int(0) | Long(0) | Float(0) | Double(0) | Null)
    }

    #[inline]
    pub fn int(self) -> Option<i32> {
        match self {
            Constant::Int(value) => Some(value),
            _ => None,
        }
    }

    /// An int or a long, widened.
    pub fn integer(self) -> Option<i64> {
        match self {
            Constant::Int(value) => Some(value.into()),
            Constant::Long(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub fn object(self) -> Option<ObjectId> {
        match self {
            Constant::Object(object) => Some(object),
            _ => None,
        }
    }
}

impl From<bool> for Constant {
    fn from(value: bool) -> Self {
        Constant::Int(value.into())
    }
}

impl From<f32> for Constant {
    fn from(value: f32) -> Self {
        Constant::Float(value.to_bits())
    }
}

impl From<f64> for Constant {
    fn from(value: f64) -> Self {
        Constant::Double(value.to_bits())
    }
}

impl From<Option<ObjectId>> for Constant {
    fn from(object: Option<ObjectId>) -> Self {
        object.map_or(Constant::Null, Constant::Object)
    }
}
