//! Big-endian plumbing: a cursor, and a trait that reads and writes one structure of the format.

use crate::{Error, Result};

/// A cursor over part of a class file, which knows its offset in the whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader<'a> {
    rest: &'a [u8],
    end: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { rest: bytes, end: offset + bytes.len() }
    }

    #[inline]
    pub(crate) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    pub(crate) fn read<T: Item<'a>>(&mut self) -> Result<T> {
        T::read(self)
    }

    #[inline]
    pub(crate) fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        let (bytes, rest) = self.rest.split_at_checked(length).ok_or_else(|| self.truncated())?;
        self.rest = rest;
        Ok(bytes)
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(|| self.truncated())?;
        self.rest = rest;
        Ok(*bytes)
    }

    /// Reads `count` items. A false count cannot reserve more items than there are bytes left.
    pub(crate) fn repeat<T>(&mut self, count: usize, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(count.min(self.rest.len()));
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Reads a 16-bit count and then that many items.
    pub(crate) fn table<T>(&mut self, read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let count = self.read::<u16>()?;
        self.repeat(count.into(), read)
    }

    pub(crate) fn finish(self, what: &str) -> Result<()> {
        match self.rest.len() {
            0 => Ok(()),
            extra => Err(Error::at(self.offset(), format_args!("{extra} extra bytes at the end of {what}"))),
        }
    }

    #[cold]
    fn truncated(&self) -> Error {
        Error::at(self.offset(), "the data ends too early")
    }
}

/// A structure that is written exactly as it was read.
pub trait Item<'a>: Sized {
    fn read(reader: &mut Reader<'a>) -> Result<Self>;
    fn write(&self, out: &mut Vec<u8>) -> Result<()>;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Item<'_> for $type {
            #[inline]
            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                reader.array().map(Self::from_be_bytes)
            }

            #[inline]
            fn write(&self, out: &mut Vec<u8>) -> Result<()> {
                out.extend_from_slice(&self.to_be_bytes());
                Ok(())
            }
        }
    )*};
}

integers!(u8, i8, u16, i16, u32, i32, u64, i64);

/// A table with a 16-bit count, as nearly all of the format's are.
impl<'a, T: Item<'a>> Item<'a> for Vec<T> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        reader.table(T::read)
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        count::<u16>(self.len())?.write(out)?;
        self.iter().try_for_each(|item| item.write(out))
    }
}

pub(crate) fn read_short_table<'a, T: Item<'a>>(reader: &mut Reader<'a>) -> Result<Vec<T>> {
    let count = reader.read::<u8>()?;
    reader.repeat(count.into(), T::read)
}

pub(crate) fn write_short_table<'a, T: Item<'a>>(items: &[T], out: &mut Vec<u8>) -> Result<()> {
    count::<u8>(items.len())?.write(out)?;
    items.iter().try_for_each(|item| item.write(out))
}

/// Narrows a length to the width that the format gives it.
pub(crate) fn count<T: TryFrom<usize>>(length: usize) -> Result<T> {
    let most = u64::MAX >> (64 - 8 * size_of::<T>());
    T::try_from(length).map_err(|_| Error::new(format_args!("a table has {length} entries, but the limit is {most}")))
}

/// Declares structs whose fields are read and written in order.
macro_rules! structures {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl $crate::codec::Item<'_> for $name {
            #[inline]
            fn read(_reader: &mut $crate::codec::Reader<'_>) -> $crate::Result<Self> {
                Ok(Self { $($field: _reader.read()?,)* })
            }

            fn write(&self, _out: &mut Vec<u8>) -> $crate::Result<()> {
                $($crate::codec::Item::write(&self.$field, _out)?;)*
                Ok(())
            }
        }
    )*};
}

pub(crate) use structures;
