//! Entries of the constant pool, exactly as they are stored (JVMS 4.4).

use crate::codec::{Item, Reader};
use crate::{Error, Result, limits};

/// An entry of the constant pool. Numbers of type `u16` are indices of other entries, unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant<'a> {
    /// Modified UTF-8, not yet checked.
    Utf8(&'a [u8]),
    /// An `int`.
    Integer(i32),
    /// The bits of a `float`.
    Float(u32),
    /// A `long`, which takes two indices.
    Long(i64),
    /// The bits of a `double`, which takes two indices.
    Double(u64),
    /// The name of a class, or the descriptor of an array.
    Class(u16),
    /// The text of a string.
    String(u16),
    /// A `Class` and a `NameAndType`.
    Fieldref(u16, u16),
    /// A `Class` and a `NameAndType`.
    Methodref(u16, u16),
    /// A `Class` and a `NameAndType`.
    InterfaceMethodref(u16, u16),
    /// A name and a descriptor.
    NameAndType(u16, u16),
    /// The number of a [`HandleKind`](crate::HandleKind), and a reference to a member.
    MethodHandle(u8, u16),
    /// A method descriptor.
    MethodType(u16),
    /// A position in `BootstrapMethods`, and a `NameAndType`.
    Dynamic(u16, u16),
    /// A position in `BootstrapMethods`, and a `NameAndType`.
    InvokeDynamic(u16, u16),
    /// The name of a module.
    Module(u16),
    /// The name of a package.
    Package(u16),
}

impl<'a> Constant<'a> {
    /// Its kind, as the specification names it after `CONSTANT_`.
    pub fn kind_name(&self) -> &'static str {
        self.tag_and_name().1
    }

    /// Whether it takes two indices.
    #[inline]
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Long(_) | Self::Double(_))
    }

    /// The same constant without a lifetime, or else the text that it borrows.
    #[inline]
    pub(super) fn detach(self) -> Result<Constant<'static>, &'a [u8]> {
        Ok(match self {
            Self::Utf8(text) => return Err(text),
            Self::Integer(a) => Constant::Integer(a),
            Self::Float(a) => Constant::Float(a),
            Self::Long(a) => Constant::Long(a),
            Self::Double(a) => Constant::Double(a),
            Self::Class(a) => Constant::Class(a),
            Self::String(a) => Constant::String(a),
            Self::MethodType(a) => Constant::MethodType(a),
            Self::Module(a) => Constant::Module(a),
            Self::Package(a) => Constant::Package(a),
            Self::Fieldref(a, b) => Constant::Fieldref(a, b),
            Self::Methodref(a, b) => Constant::Methodref(a, b),
            Self::InterfaceMethodref(a, b) => Constant::InterfaceMethodref(a, b),
            Self::NameAndType(a, b) => Constant::NameAndType(a, b),
            Self::MethodHandle(a, b) => Constant::MethodHandle(a, b),
            Self::Dynamic(a, b) => Constant::Dynamic(a, b),
            Self::InvokeDynamic(a, b) => Constant::InvokeDynamic(a, b),
        })
    }

    fn tag_and_name(&self) -> (u8, &'static str) {
        match self {
            Self::Utf8(_) => (1, "Utf8"),
            Self::Integer(_) => (3, "Integer"),
            Self::Float(_) => (4, "Float"),
            Self::Long(_) => (5, "Long"),
            Self::Double(_) => (6, "Double"),
            Self::Class(_) => (7, "Class"),
            Self::String(_) => (8, "String"),
            Self::Fieldref(..) => (9, "Fieldref"),
            Self::Methodref(..) => (10, "Methodref"),
            Self::InterfaceMethodref(..) => (11, "InterfaceMethodref"),
            Self::NameAndType(..) => (12, "NameAndType"),
            Self::MethodHandle(..) => (15, "MethodHandle"),
            Self::MethodType(_) => (16, "MethodType"),
            Self::Dynamic(..) => (17, "Dynamic"),
            Self::InvokeDynamic(..) => (18, "InvokeDynamic"),
            Self::Module(_) => (19, "Module"),
            Self::Package(_) => (20, "Package"),
        }
    }
}

impl<'a> Item<'a> for Constant<'a> {
    // Inlined, a caller that wants one kind keeps only that arm.
    #[inline(always)]
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        Ok(match reader.read::<u8>()? {
            1 => {
                let length = reader.read::<u16>()?;
                Self::Utf8(reader.bytes(length.into())?)
            }
            3 => Self::Integer(reader.read()?),
            4 => Self::Float(reader.read()?),
            5 => Self::Long(reader.read()?),
            6 => Self::Double(reader.read()?),
            7 => Self::Class(reader.read()?),
            8 => Self::String(reader.read()?),
            9 => Self::Fieldref(reader.read()?, reader.read()?),
            10 => Self::Methodref(reader.read()?, reader.read()?),
            11 => Self::InterfaceMethodref(reader.read()?, reader.read()?),
            12 => Self::NameAndType(reader.read()?, reader.read()?),
            15 => Self::MethodHandle(reader.read()?, reader.read()?),
            16 => Self::MethodType(reader.read()?),
            17 => Self::Dynamic(reader.read()?, reader.read()?),
            18 => Self::InvokeDynamic(reader.read()?, reader.read()?),
            19 => Self::Module(reader.read()?),
            20 => Self::Package(reader.read()?),
            tag => return Err(Error::at(reader.offset() - 1, format!("unknown constant tag {tag}"))),
        })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        out.push(self.tag_and_name().0);
        match *self {
            Self::Utf8(bytes) => {
                u16::try_from(bytes.len()).map_err(|_| text_too_long(bytes))?.write(out)?;
                out.extend_from_slice(bytes);
                Ok(())
            }
            Self::Integer(value) => value.write(out),
            Self::Float(bits) => bits.write(out),
            Self::Long(value) => value.write(out),
            Self::Double(bits) => bits.write(out),
            Self::Class(a) | Self::String(a) | Self::MethodType(a) | Self::Module(a) | Self::Package(a) => a.write(out),
            Self::MethodHandle(kind, member) => kind.write(out).and_then(|()| member.write(out)),
            Self::Fieldref(a, b)
            | Self::Methodref(a, b)
            | Self::InterfaceMethodref(a, b)
            | Self::NameAndType(a, b)
            | Self::Dynamic(a, b)
            | Self::InvokeDynamic(a, b) => a.write(out).and_then(|()| b.write(out)),
        }
    }
}

pub(super) fn text_too_long(bytes: &[u8]) -> Error {
    Error::new(format_args!("a text takes {} bytes, but the limit is {}", bytes.len(), limits::UTF8_LENGTH))
}
