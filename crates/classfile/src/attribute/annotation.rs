//! Annotations and their values.

use super::TypeAnnotation;
use crate::codec::{Item, Reader, count, read_short_table, structures, write_short_table};
use crate::{ConstantPool, Error, Primitive, Result, limits};

structures! {
    /// Annotations that reflection sees (JVMS 4.7.16).
    pub struct RuntimeVisibleAnnotations {
        /// In the order of the source.
        pub annotations: Vec<Annotation>,
    }

    /// Annotations that only tools see (JVMS 4.7.17).
    pub struct RuntimeInvisibleAnnotations {
        /// In the order of the source.
        pub annotations: Vec<Annotation>,
    }

    /// Annotations on uses of types that reflection sees (JVMS 4.7.20).
    pub struct RuntimeVisibleTypeAnnotations {
        /// In the order of the source.
        pub annotations: Vec<TypeAnnotation>,
    }

    /// Annotations on uses of types that only tools see (JVMS 4.7.21).
    pub struct RuntimeInvisibleTypeAnnotations {
        /// In the order of the source.
        pub annotations: Vec<TypeAnnotation>,
    }

    /// Annotations on parameters that reflection sees (JVMS 4.7.18).
    pub struct RuntimeVisibleParameterAnnotations {
        /// The annotations of each.
        pub parameters: ParameterAnnotations,
    }

    /// Annotations on parameters that only tools see (JVMS 4.7.19).
    pub struct RuntimeInvisibleParameterAnnotations {
        /// The annotations of each.
        pub parameters: ParameterAnnotations,
    }
}

/// A list of annotations for each parameter of a method.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ParameterAnnotations(pub Vec<Vec<Annotation>>);

/// The default value of an element of an annotation interface (JVMS 4.7.22).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnnotationDefault {
    /// The value.
    pub value: ElementValue,
}

/// One annotation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Annotation {
    /// The field descriptor of its interface, as a `Utf8`.
    pub descriptor: u16,
    /// The name of each element that it sets, as a `Utf8`, with the value.
    pub elements: Vec<(u16, ElementValue)>,
}

/// The value of an annotation's element (JVMS 4.7.16.1).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ElementValue {
    /// A number in the pool. Types narrower than `int` use an `Integer`.
    Primitive(Primitive, u16),
    /// A `Utf8`.
    String(u16),
    /// A constant of an enum.
    Enum {
        /// The enum's field descriptor, as a `Utf8`.
        descriptor: u16,
        /// The constant's name, as a `Utf8`.
        name: u16,
    },
    /// A class literal: a return descriptor, as a `Utf8`.
    Class(u16),
    /// A nested annotation.
    Annotation(Annotation),
    /// An array.
    Array(Vec<ElementValue>),
}

impl Annotation {
    /// The value that it gives to the element with this name.
    pub fn element(&self, pool: &ConstantPool<'_>, name: &str) -> Option<&ElementValue> {
        self.elements.iter().find(|(index, _)| pool.utf8(*index).is_ok_and(|text| text == name)).map(|(_, value)| value)
    }

    fn read_nested(reader: &mut Reader<'_>, depth: usize) -> Result<Self> {
        let descriptor = reader.read()?;
        let elements = reader.table(|reader| Ok((reader.read()?, ElementValue::read_nested(reader, depth)?)))?;
        Ok(Self { descriptor, elements })
    }
}

impl ElementValue {
    fn read_nested(reader: &mut Reader<'_>, depth: usize) -> Result<Self> {
        let offset = reader.offset();
        if depth >= limits::ANNOTATION_DEPTH {
            return Err(Error::past_limit(offset, format_args!("annotation values nest more than {depth} deep")));
        }
        Ok(match reader.read::<u8>()? {
            b's' => Self::String(reader.read()?),
            b'e' => Self::Enum { descriptor: reader.read()?, name: reader.read()? },
            b'c' => Self::Class(reader.read()?),
            b'@' => Self::Annotation(Annotation::read_nested(reader, depth + 1)?),
            b'[' => Self::Array(reader.table(|reader| Self::read_nested(reader, depth + 1))?),
            tag => match Primitive::from_letter(tag) {
                Some(primitive) => Self::Primitive(primitive, reader.read()?),
                None => return Err(Error::at(offset, format_args!("unknown annotation value tag {tag}"))),
            },
        })
    }

    fn tag(&self) -> u8 {
        match self {
            Self::Primitive(primitive, _) => primitive.letter(),
            Self::String(_) => b's',
            Self::Enum { .. } => b'e',
            Self::Class(_) => b'c',
            Self::Annotation(_) => b'@',
            Self::Array(_) => b'[',
        }
    }
}

/// `reader` ends where the attribute does.
fn check_size(reader: &Reader<'_>) -> Result<()> {
    if reader.rest().len() <= limits::ANNOTATION_BYTES {
        return Ok(());
    }
    let mebibytes = limits::ANNOTATION_BYTES >> 20;
    Err(Error::past_limit(reader.offset(), format_args!("annotations take more than {mebibytes} MiB")))
}

impl Item<'_> for Annotation {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        check_size(reader).and_then(|()| Self::read_nested(reader, 0))
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        self.descriptor.write(out)?;
        count::<u16>(self.elements.len())?.write(out)?;
        self.elements.iter().try_for_each(|(name, value)| name.write(out).and_then(|()| value.write(out)))
    }
}

impl Item<'_> for ElementValue {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        check_size(reader).and_then(|()| Self::read_nested(reader, 0))
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        out.push(self.tag());
        match self {
            Self::Primitive(_, index) | Self::String(index) | Self::Class(index) => index.write(out),
            Self::Enum { descriptor, name } => descriptor.write(out).and_then(|()| name.write(out)),
            Self::Annotation(annotation) => annotation.write(out),
            Self::Array(values) => values.write(out),
        }
    }
}

impl Item<'_> for AnnotationDefault {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { value: reader.read()? })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        self.value.write(out)
    }
}

impl Item<'_> for ParameterAnnotations {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        read_short_table(reader).map(Self)
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        write_short_table(&self.0, out)
    }
}
