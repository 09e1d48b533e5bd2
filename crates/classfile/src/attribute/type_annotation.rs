//! Annotations on uses of types (JVMS 4.7.20).

use super::Annotation;
use crate::codec::{Item, Reader, read_short_table, structures, write_short_table};
use crate::{Error, Result};

/// An annotation on a type, with the place of that type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeAnnotation {
    /// The `target_type` of JVMS tables 4.7.20-A and B, which decides the variant of `target`.
    pub target_type: u8,
    /// Which type of the declaration or expression is meant.
    pub target: TypeTarget,
    /// The way from that type to the annotated part of it.
    pub path: Vec<TypePathStep>,
    /// The annotation.
    pub annotation: Annotation,
}

/// The `target_info` of a [`TypeAnnotation`] (JVMS 4.7.20.1).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeTarget {
    /// The type of a field, result or receiver.
    Empty,
    /// The position of a type parameter or formal parameter.
    Parameter(u8),
    /// The position of a type parameter, and of one of its bounds.
    Bound(u8, u8),
    /// A position among the interfaces (65535 is the superclass), thrown classes or exception handlers.
    Index(u16),
    /// Where a local variable lives.
    Variable(Vec<VariableRange>),
    /// The offset of an instruction.
    Offset(u16),
    /// The offset of an instruction, and the position of a type argument.
    Argument(u16, u8),
}

structures! {
    /// Part of the life of a local variable.
    #[derive(Copy)]
    pub struct VariableRange {
        /// The first offset.
        pub start: u16,
        /// The number of bytes of code.
        pub length: u16,
        /// Its slot.
        pub slot: u16,
    }

    /// A step into a type (JVMS 4.7.20.2).
    #[derive(Copy)]
    pub struct TypePathStep {
        /// 0 into an array, 1 into a nested type, 2 to the bound of a wildcard, 3 to a type argument.
        pub kind: u8,
        /// The position of the type argument, or 0.
        pub argument: u8,
    }
}

impl Item<'_> for TypeAnnotation {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let offset = reader.offset();
        let target_type = reader.read()?;
        let target = match target_type {
            0x00 | 0x01 | 0x16 => TypeTarget::Parameter(reader.read()?),
            0x10 | 0x17 | 0x42 => TypeTarget::Index(reader.read()?),
            0x11 | 0x12 => TypeTarget::Bound(reader.read()?, reader.read()?),
            0x13..=0x15 => TypeTarget::Empty,
            0x40 | 0x41 => TypeTarget::Variable(reader.read()?),
            0x43..=0x46 => TypeTarget::Offset(reader.read()?),
            0x47..=0x4B => TypeTarget::Argument(reader.read()?, reader.read()?),
            _ => return Err(Error::at(offset, format_args!("unknown type annotation target {target_type}"))),
        };
        Ok(Self { target_type, target, path: read_short_table(reader)?, annotation: reader.read()? })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        out.push(self.target_type);
        match &self.target {
            TypeTarget::Empty => {}
            TypeTarget::Parameter(position) => out.push(*position),
            TypeTarget::Bound(parameter, bound) => out.extend([parameter, bound]),
            TypeTarget::Index(number) | TypeTarget::Offset(number) => number.write(out)?,
            TypeTarget::Variable(ranges) => ranges.write(out)?,
            TypeTarget::Argument(offset, position) => offset.write(out).and_then(|()| position.write(out))?,
        }
        write_short_table(&self.path, out)?;
        self.annotation.write(out)
    }
}
