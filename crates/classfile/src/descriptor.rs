//! Field and method descriptors (JVMS 4.3).

use std::fmt;

use crate::{Error, Kind, Result, limits};

/// A primitive type. `primitive as u8` is its code in a `newarray` instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Primitive {
    /// `boolean`
    Boolean = 4,
    /// `char`
    Char,
    /// `float`
    Float,
    /// `double`
    Double,
    /// `byte`
    Byte,
    /// `short`
    Short,
    /// `int`
    Int,
    /// `long`
    Long,
}

impl Primitive {
    /// All eight.
    pub const ALL: [Self; 8] =
        [Self::Boolean, Self::Char, Self::Float, Self::Double, Self::Byte, Self::Short, Self::Int, Self::Long];

    /// The type with this code in a `newarray` instruction.
    pub fn from_array_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|&primitive| primitive as u8 == code)
    }

    /// The type with this letter in a descriptor.
    #[inline]
    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|primitive| primitive.letter() == letter)
    }

    /// Its letter in a descriptor.
    #[inline]
    pub fn letter(self) -> u8 {
        b"ZCFDBSIJ"[self.position()]
    }

    /// Its keyword in Java.
    pub fn name(self) -> &'static str {
        ["boolean", "char", "float", "double", "byte", "short", "int", "long"][self.position()]
    }

    /// What it becomes on the operand stack.
    #[inline]
    pub fn kind(self) -> Kind {
        match self {
            Self::Long => Kind::Long,
            Self::Float => Kind::Float,
            Self::Double => Kind::Double,
            Self::Boolean | Self::Char | Self::Byte | Self::Short | Self::Int => Kind::Int,
        }
    }

    fn position(self) -> usize {
        self as usize - Self::Boolean as usize
    }
}

/// A type that is not an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BaseType<'a> {
    /// A primitive type.
    Primitive(Primitive),
    /// A class or interface, by its internal name.
    Class(&'a str),
}

/// The type of a field, parameter or result. It displays as its descriptor.
///
/// ```
/// use cortado_classfile::{BaseType, FieldType};
///
/// let matrix = FieldType::parse("[[Ljava/lang/String;")?;
/// assert_eq!((matrix.dimensions, matrix.base), (2, BaseType::Class("java/lang/String")));
/// # Ok::<(), cortado_classfile::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldType<'a> {
    /// How many dimensions it has; 0 if it is no array.
    pub dimensions: u8,
    /// What is left when they are taken away.
    pub base: BaseType<'a>,
}

impl<'a> FieldType<'a> {
    /// Parses a field descriptor. Of a class name, it checks only that there is one.
    pub fn parse(descriptor: &'a str) -> Result<Self> {
        match Self::split(descriptor) {
            Some((field_type, "")) => Ok(field_type),
            _ => Err(malformed("field", descriptor)),
        }
    }

    /// What it becomes on the operand stack.
    #[inline]
    pub fn kind(self) -> Kind {
        match self.base {
            BaseType::Primitive(primitive) if self.dimensions == 0 => primitive.kind(),
            _ => Kind::Reference,
        }
    }

    /// The type of its elements, if it is an array.
    pub fn component(self) -> Option<Self> {
        Some(Self { dimensions: self.dimensions.checked_sub(1)?, ..self })
    }

    /// Takes one type from the front of a text.
    #[inline]
    fn split(text: &'a str) -> Option<(Self, &'a str)> {
        let dimensions = text.bytes().take_while(|&byte| byte == b'[').count();
        let element = &text[dimensions..];
        let (base, length) = match element.bytes().next()? {
            b'L' => {
                let end = element.bytes().position(|byte| byte == b';').filter(|&end| end > 1)?;
                (BaseType::Class(&element[1..end]), end + 1)
            }
            letter => (BaseType::Primitive(Primitive::from_letter(letter)?), 1),
        };
        (dimensions <= limits::ARRAY_DIMENSIONS)
            .then(|| (Self { dimensions: dimensions as u8, base }, &element[length..]))
    }
}

impl fmt::Display for FieldType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.dimensions).try_for_each(|_| f.write_str("["))?;
        match self.base {
            BaseType::Primitive(primitive) => write!(f, "{}", char::from(primitive.letter())),
            BaseType::Class(name) => write!(f, "L{name};"),
        }
    }
}

/// The parameter and result types of a method. Parsing one allocates nothing.
///
/// ```
/// use cortado_classfile::{Kind, MethodDescriptor};
///
/// let descriptor = MethodDescriptor::parse("(J[I)V")?;
/// assert!(descriptor.parameters().map(|parameter| parameter.kind()).eq([Kind::Long, Kind::Reference]));
/// assert_eq!((descriptor.parameter_slots(), descriptor.result()), (3, None));
/// # Ok::<(), cortado_classfile::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodDescriptor<'a> {
    parameters: &'a str,
    parameter_slots: usize,
    result: Option<FieldType<'a>>,
}

impl<'a> MethodDescriptor<'a> {
    /// Parses a method descriptor.
    pub fn parse(descriptor: &'a str) -> Result<Self> {
        Self::try_parse(descriptor).ok_or_else(|| malformed("method", descriptor))
    }

    /// The type of each parameter, without the receiver.
    #[inline]
    pub fn parameters(&self) -> impl Iterator<Item = FieldType<'a>> + Clone + use<'a> {
        std::iter::successors(FieldType::split(self.parameters), |(_, rest)| FieldType::split(rest))
            .map(|(parameter, _)| parameter)
    }

    /// How many words the parameters take, without the receiver.
    pub fn parameter_slots(&self) -> usize {
        self.parameter_slots
    }

    /// The type of the result, or `None` for `void`.
    pub fn result(&self) -> Option<FieldType<'a>> {
        self.result
    }

    fn try_parse(descriptor: &'a str) -> Option<Self> {
        let inside = descriptor.strip_prefix('(')?;
        let (mut rest, mut parameter_slots) = (inside, 0);
        while let Some((parameter, after)) = FieldType::split(rest) {
            parameter_slots += usize::from(parameter.kind().slots());
            rest = after;
        }
        let result = match rest.strip_prefix(')')? {
            "V" => None,
            result => Some(FieldType::split(result).filter(|(_, after)| after.is_empty())?.0),
        };
        Some(Self { parameters: &inside[..inside.len() - rest.len()], parameter_slots, result })
    }
}

fn malformed(what: &str, descriptor: &str) -> Error {
    Error::new(format_args!("`{descriptor}` is not a {what} descriptor"))
}
