//! Attributes (JVMS 4.7). Each stays a slice of bytes until it is decoded as one of this module's types.
//!
//! A decoded attribute mirrors the format: it names constants by their index in the pool, and encodes to the bytes
//! that it was decoded from. `StackMapTable` is decoded by the `cortado-frames` crate.

mod annotation;
mod class;
mod code;
mod member;
mod module;
mod type_annotation;

pub use annotation::*;
pub use class::*;
pub use code::*;
pub use member::*;
pub use module::*;
pub use type_annotation::*;

use crate::codec::{Item, Reader};
use crate::{ConstantPool, Error, Result};

/// An attribute that the specification defines and this crate decodes.
pub trait Standard<'a>: Item<'a> {
    /// Its name in a class file.
    const NAME: &'static str;

    /// Its contents as they are stored, after the name and the length.
    fn encode(&self) -> Result<Vec<u8>> {
        let mut data = Vec::new();
        self.write(&mut data)?;
        Ok(data)
    }
}

macro_rules! standard {
    ($($name:ident $(<$lifetime:lifetime>)?),* $(,)?) => {$(
        impl<'a> Standard<'a> for $name $(<$lifetime>)? {
            const NAME: &'static str = stringify!($name);
        }
    )*};
}

standard! {
    AnnotationDefault, BootstrapMethods, Code<'a>, ConstantValue, Deprecated, EnclosingMethod, Exceptions,
    InnerClasses, LineNumberTable, LocalVariableTable, LocalVariableTypeTable, MethodParameters, Module,
    ModuleMainClass, ModulePackages, NestHost, NestMembers, PermittedSubclasses, Record<'a>,
    RuntimeInvisibleAnnotations, RuntimeInvisibleParameterAnnotations, RuntimeInvisibleTypeAnnotations,
    RuntimeVisibleAnnotations, RuntimeVisibleParameterAnnotations, RuntimeVisibleTypeAnnotations, Signature,
    SourceFile, Synthetic,
}

/// One attribute, not yet decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute<'a> {
    /// Its name, a `Utf8`.
    pub name_index: u16,
    /// Its contents, after the name and the length.
    pub data: &'a [u8],
    /// Where the contents start in the class file.
    pub file_offset: usize,
}

impl<'a> Attribute<'a> {
    /// Whether it has this name, which must be ASCII.
    #[inline]
    pub fn is_named(&self, pool: &ConstantPool<'_>, name: &str) -> bool {
        pool.utf8_bytes(self.name_index).is_ok_and(|bytes| bytes == name.as_bytes())
    }

    /// Decodes all of its contents as a `T`, whatever its name.
    pub fn decode<T: Standard<'a>>(&self) -> Result<T> {
        let mut reader = Reader::new(self.data, self.file_offset);
        reader.read().and_then(|value| reader.finish("the attribute").map(|()| value)).map_err(|error| {
            let offset = error.offset().unwrap_or(self.file_offset);
            if error.is_past_limit() {
                return error;
            }
            Error::at(offset, format_args!("malformed {} attribute: {}", T::NAME, error.message()))
        })
    }

    #[inline]
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (name_index, length) = (reader.read()?, reader.read::<u32>()?);
        Ok(Self { name_index, file_offset: reader.offset(), data: reader.bytes(length as usize)? })
    }
}

/// The attributes of a class, member, method body or record component.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attributes<'a> {
    count: u16,
    /// Holds exactly `count` whole attributes.
    table: Reader<'a>,
}

impl<'a> Attributes<'a> {
    /// Each attribute, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Attribute<'a>> + Clone + use<'a> {
        let mut table = self.table;
        (0..self.count).map_while(move |_| Attribute::read(&mut table).ok())
    }

    /// The first attribute with this name.
    pub fn find(&self, pool: &ConstantPool<'_>, name: &str) -> Option<Attribute<'a>> {
        self.iter().find(|attribute| attribute.is_named(pool, name))
    }

    /// Decodes the first attribute of type `T`.
    pub fn get<T: Standard<'a>>(&self, pool: &ConstantPool<'_>) -> Result<Option<T>> {
        self.all(pool).next().transpose()
    }

    /// Decodes every attribute of type `T`.
    pub fn all<T: Standard<'a>>(&self, pool: &ConstantPool<'_>) -> impl Iterator<Item = Result<T>> {
        self.iter().filter(|attribute| attribute.is_named(pool, T::NAME)).map(|attribute| attribute.decode())
    }

    /// The visible annotations, and then the invisible ones.
    pub fn annotations(&self, pool: &ConstantPool<'_>) -> Result<Vec<Annotation>> {
        let mut annotations = self.get::<RuntimeVisibleAnnotations>(pool)?.unwrap_or_default().annotations;
        annotations.extend(self.get::<RuntimeInvisibleAnnotations>(pool)?.unwrap_or_default().annotations);
        Ok(annotations)
    }

    pub(crate) fn from_table(count: u16, table: &'a [u8]) -> Self {
        Self { count, table: Reader::new(table, 0) }
    }

    pub(crate) fn into_table(self) -> (u16, &'a [u8]) {
        (self.count, self.table.rest())
    }
}

impl<'a> Item<'a> for Attributes<'a> {
    #[inline]
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let count = reader.read()?;
        let mut start = *reader;
        for _ in 0..count {
            Attribute::read(reader)?;
        }
        let offset = start.offset();
        Ok(Self { count, table: Reader::new(start.bytes(reader.offset() - offset)?, offset) })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        self.count.write(out)?;
        out.extend_from_slice(self.table.rest());
        Ok(())
    }
}
