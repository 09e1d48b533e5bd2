//! Converts the types of class files to those of the IR.

use cortado_classfile::{BaseType, FieldType, Primitive};
use cortado_ir::{ClassId, Kind};

pub fn kind_of(primitive: Primitive) -> Kind {
    match primitive {
        Primitive::Boolean => Kind::Boolean,
        Primitive::Byte => Kind::Byte,
        Primitive::Char => Kind::Char,
        Primitive::Short => Kind::Short,
        Primitive::Int => Kind::Int,
        Primitive::Long => Kind::Long,
        Primitive::Float => Kind::Float,
        Primitive::Double => Kind::Double,
    }
}

pub fn storage_of(ty: FieldType<'_>) -> Kind {
    match (ty.dimensions, ty.base) {
        (0, BaseType::Primitive(primitive)) => kind_of(primitive),
        _ => Kind::Reference,
    }
}

/// The types of a method descriptor.
#[derive(Clone, PartialEq)]
pub struct MethodType {
    pub params: Vec<ClassId>,
    pub result: ClassId,
}

/// Whether Java converts `from` to `to` without a cast (JLS 5.1.2).
pub fn widens(from: Kind, to: Kind) -> bool {
    from == to || from != Kind::Boolean && from < to && (to >= Kind::Int || (from, to) == (Kind::Byte, Kind::Short))
}
