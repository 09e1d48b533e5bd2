//! The types of generated programs, and their literals.

use std::fmt;

use super::Generator;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Base {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
    Object,
    String,
    /// `Shape`, which some of the classes implement.
    Interface,
    /// `Fn`, which lambdas implement.
    Function,
    /// One of the hierarchy whose root is `K0`.
    Class(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Type {
    pub base: Base,
    pub dimensions: usize,
}

pub const BOOLEAN: Type = Type::of(Base::Boolean);
pub const INT: Type = Type::of(Base::Int);
pub const LONG: Type = Type::of(Base::Long);
pub const OBJECT: Type = Type::of(Base::Object);
pub const STRING: Type = Type::of(Base::String);
pub const ROOT: Type = Type::of(Base::Class(0));

impl Type {
    pub const fn of(base: Base) -> Type {
        Type { base, dimensions: 0 }
    }

    pub fn array(self) -> Type {
        Type { dimensions: self.dimensions + 1, ..self }
    }

    pub fn element(self) -> Option<Type> {
        Some(Type { dimensions: self.dimensions.checked_sub(1)?, ..self })
    }

    pub fn is_primitive(self) -> bool {
        self.dimensions == 0 && self.base < Base::Object
    }

    pub fn is_numeric(self) -> bool {
        self.is_primitive() && self != BOOLEAN
    }

    pub fn is_integral(self) -> bool {
        self.is_numeric() && self.base < Base::Float
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.base {
            Base::Boolean => "boolean",
            Base::Byte => "byte",
            Base::Char => "char",
            Base::Short => "short",
            Base::Int => "int",
            Base::Long => "long",
            Base::Float => "float",
            Base::Double => "double",
            Base::Object => "Object",
            Base::String => "String",
            Base::Interface => "Shape",
            Base::Function => "Fn",
            Base::Class(class) => return write!(f, "K{class}{}", "[]".repeat(self.dimensions)),
        })?;
        f.write_str(&"[]".repeat(self.dimensions))
    }
}

const INTS: &str = "-1 -2 31 32 33 63 64 127 128 -128 -129 255 256 32767 32768 -32768 65535 65536 0x40000000 \
    0x7ffffffe 0x7fffffff 0x80000000 0x80000001";
const LONGS: &str = "-1L 0x7fffffffL 0x80000000L 0xffffffffL 0x100000000L -0x80000001L 0x20000000000001L \
    0x7ffffffffffffffeL 0x7fffffffffffffffL 0x8000000000000000L 0x8000000000000001L";
const REALS: &str = "0.0 -0.0 0.5 -1.5 2.5 0.1 1e-40 4.9e-324 1e10 -1e19 3e38 1.7e308 16777217.0 2147483647.5 \
    -2147483649.0 9223372036854775807.0 Double.NaN Double.POSITIVE_INFINITY Double.NEGATIVE_INFINITY";

impl Generator {
    pub(super) fn numeric_type(&mut self) -> Type {
        use Base::*;
        Type::of(self.pick(&[Int, Int, Int, Int, Int, Long, Long, Byte, Char, Short, Float, Double]))
    }

    pub(super) fn primitive_type(&mut self) -> Type {
        if self.chance(10) { BOOLEAN } else { self.numeric_type() }
    }

    pub(super) fn class_type(&mut self) -> Type {
        Type::of(Base::Class(self.rng.usize(..self.classes.len())))
    }

    pub(super) fn array_type(&mut self) -> Type {
        match self.rng.u32(..10) {
            0..3 => INT,
            3..6 => self.primitive_type(),
            6 => INT.array(),
            7 => OBJECT,
            _ => self.class_type(),
        }
        .array()
    }

    pub(super) fn reference_type(&mut self) -> Type {
        match self.rng.u32(..12) {
            0..5 => self.class_type(),
            5..9 => self.array_type(),
            _ => Type::of(self.pick(&[Base::Object, Base::String, Base::Interface, Base::Function])),
        }
    }

    pub(super) fn any_type(&mut self) -> Type {
        if self.chance(60) { self.primitive_type() } else { self.reference_type() }
    }

    pub(super) fn is_subtype(&self, sub: Type, sup: Type) -> bool {
        match (sub.element(), sup.element(), sub.base) {
            _ if sub == sup => true,
            _ if sup == OBJECT => !sub.is_primitive(),
            (Some(sub), Some(sup), _) => self.is_subtype(sub, sup),
            (None, None, Base::Class(class)) => {
                let class = &self.classes[class];
                sup.base == Base::Interface && class.is_shape
                    || class.parent.is_some_and(|parent| self.is_subtype(Type::of(Base::Class(parent)), sup))
            }
            _ => false,
        }
    }

    pub(super) fn literal(&mut self, ty: Type) -> String {
        let text = match ty.base {
            Base::Boolean => return self.rng.bool().to_string(),
            _ if self.chance(55) => self.rng.u32(..9).to_string(),
            Base::Float | Base::Double => self.word(REALS).to_owned(),
            Base::Long if self.chance(70) => self.word(LONGS).to_owned(),
            _ if self.chance(15) => self.rng.i32(..).to_string(),
            _ => self.word(INTS).to_owned(),
        };
        match ty {
            INT if !text.starts_with('-') => text,
            _ => format!("(({ty}) {text})"),
        }
    }
}
