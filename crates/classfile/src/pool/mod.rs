//! The constant pool (JVMS 4.4).

mod builder;
mod constant;
mod resolved;

use std::borrow::Cow;
use std::fmt;

pub use builder::PoolBuilder;
pub use constant::Constant;
pub use resolved::{Dynamic, HandleKind, Loadable, MemberRef, MethodHandle};

use crate::codec::Reader;
use crate::{Error, Result, mutf8};

/// Where `constant_pool_count` is in a class file.
const COUNT_OFFSET: usize = 8;
/// Stands for the offset of index 0 and of the second halves of wide constants. No entry starts there.
const UNUSABLE: u32 = 0;

/// The constants of a class. An entry is decoded each time it is asked for, and checked to be of the right kind.
#[derive(Clone)]
pub struct ConstantPool<'a> {
    file: &'a [u8],
    /// The part of the file that holds the entries.
    entries: &'a [u8],
    offsets: Vec<u32>,
}

impl<'a> ConstantPool<'a> {
    pub(crate) fn read(file: &'a [u8], reader: &mut Reader<'a>) -> Result<Self> {
        let count = usize::from(reader.read::<u16>()?);
        let start = reader.offset();
        let mut offsets = Vec::with_capacity(count.min(file.len()));
        offsets.push(UNUSABLE);
        while offsets.len() < count {
            let offset = reader.offset();
            offsets.push(u32::try_from(offset).map_err(|_| Error::at(offset, "the constant pool exceeds 4 GB"))?);
            if reader.read::<Constant>()?.is_wide() {
                offsets.push(UNUSABLE);
            }
        }
        if offsets.len() != count {
            return Err(Error::at(COUNT_OFFSET, format_args!("the constants do not fit a pool of size {count}")));
        }
        Ok(Self { file, entries: &file[start..reader.offset()], offsets })
    }

    /// One more than the highest index: the format's `constant_pool_count`.
    #[inline]
    pub fn count(&self) -> u16 {
        self.offsets.len() as u16
    }

    /// Every entry, with its index.
    pub fn iter(&self) -> impl Iterator<Item = (u16, Constant<'a>)> {
        (1..self.count())
            .filter(|&index| self.offset(index).is_some())
            .filter_map(|index| Some((index, self.get(index).ok()?)))
    }

    /// The entry at an index, as it is stored.
    #[inline(always)]
    pub fn get(&self, index: u16) -> Result<Constant<'a>> {
        match self.offset(index) {
            Some(offset) => Reader::new(&self.file[offset..], offset).read(),
            None => Err(self.fault(index, "does not exist")),
        }
    }

    /// The bytes of a `Utf8`.
    #[inline]
    pub fn utf8_bytes(&self, index: u16) -> Result<&'a [u8]> {
        match self.get(index)? {
            Constant::Utf8(bytes) => Ok(bytes),
            _ => Err(self.wrong_kind(index, "Utf8")),
        }
    }

    /// The text of a `Utf8`, with U+FFFD for each lone surrogate.
    #[inline]
    pub fn utf8(&self, index: u16) -> Result<Cow<'a, str>> {
        mutf8::decode(self.utf8_bytes(index)?).ok_or_else(|| self.fault(index, "is not modified UTF-8"))
    }

    /// The text of a `Utf8`, exactly.
    pub fn utf16(&self, index: u16) -> Result<Vec<u16>> {
        mutf8::decode_utf16(self.utf8_bytes(index)?).ok_or_else(|| self.fault(index, "is not modified UTF-8"))
    }

    /// The text of a `String`, exactly.
    pub fn string(&self, index: u16) -> Result<Vec<u16>> {
        match self.get(index)? {
            Constant::String(text) => self.utf16(text),
            _ => Err(self.wrong_kind(index, "String")),
        }
    }

    /// The name in a `Class`: an internal name, or the descriptor of an array.
    #[inline]
    pub fn class_name(&self, index: u16) -> Result<Cow<'a, str>> {
        match self.get(index)? {
            Constant::Class(name) => self.utf8(name),
            _ => Err(self.wrong_kind(index, "Class")),
        }
    }

    /// Like [`class_name`](Self::class_name), where index 0 means that there is none.
    pub fn optional_class_name(&self, index: u16) -> Result<Option<Cow<'a, str>>> {
        (index != 0).then(|| self.class_name(index)).transpose()
    }

    /// The name and the descriptor in a `NameAndType`.
    #[inline]
    pub fn name_and_type(&self, index: u16) -> Result<(Cow<'a, str>, Cow<'a, str>)> {
        match self.get(index)? {
            Constant::NameAndType(name, descriptor) => Ok((self.utf8(name)?, self.utf8(descriptor)?)),
            _ => Err(self.wrong_kind(index, "NameAndType")),
        }
    }

    /// A `Fieldref`.
    pub fn field_ref(&self, index: u16) -> Result<MemberRef<'a>> {
        match self.get(index)? {
            Constant::Fieldref(class, member) => self.member_ref(class, member, false),
            _ => Err(self.wrong_kind(index, "Fieldref")),
        }
    }

    /// A `Methodref` or an `InterfaceMethodref`.
    pub fn method_ref(&self, index: u16) -> Result<MemberRef<'a>> {
        match self.get(index)? {
            Constant::Methodref(class, member) => self.member_ref(class, member, false),
            Constant::InterfaceMethodref(class, member) => self.member_ref(class, member, true),
            _ => Err(self.wrong_kind(index, "Methodref or InterfaceMethodref")),
        }
    }

    /// A `MethodHandle`.
    pub fn method_handle(&self, index: u16) -> Result<MethodHandle<'a>> {
        let Constant::MethodHandle(kind, member) = self.get(index)? else {
            return Err(self.wrong_kind(index, "MethodHandle"));
        };
        let kind = HandleKind::from_byte(kind).ok_or_else(|| self.fault(index, "is an unknown kind of handle"))?;
        let member = if kind.is_field() { self.field_ref(member)? } else { self.method_ref(member)? };
        Ok(MethodHandle { kind, member })
    }

    /// The descriptor in a `MethodType`.
    pub fn method_type(&self, index: u16) -> Result<Cow<'a, str>> {
        match self.get(index)? {
            Constant::MethodType(descriptor) => self.utf8(descriptor),
            _ => Err(self.wrong_kind(index, "MethodType")),
        }
    }

    /// An `InvokeDynamic`.
    pub fn invoke_dynamic(&self, index: u16) -> Result<Dynamic<'a>> {
        match self.get(index)? {
            Constant::InvokeDynamic(bootstrap, member) => self.dynamic(bootstrap, member),
            _ => Err(self.wrong_kind(index, "InvokeDynamic")),
        }
    }

    /// Any constant that `ldc` can push.
    pub fn loadable(&self, index: u16) -> Result<Loadable<'a>> {
        Ok(match self.get(index)? {
            Constant::Integer(value) => Loadable::Int(value),
            Constant::Float(bits) => Loadable::Float(f32::from_bits(bits)),
            Constant::Long(value) => Loadable::Long(value),
            Constant::Double(bits) => Loadable::Double(f64::from_bits(bits)),
            Constant::String(text) => Loadable::String(self.utf16(text)?),
            Constant::Class(name) => Loadable::Class(self.utf8(name)?),
            Constant::MethodType(descriptor) => Loadable::MethodType(self.utf8(descriptor)?),
            Constant::MethodHandle(..) => Loadable::MethodHandle(self.method_handle(index)?),
            Constant::Dynamic(bootstrap, member) => Loadable::Dynamic(self.dynamic(bootstrap, member)?),
            _ => return Err(self.wrong_kind(index, "a loadable constant")),
        })
    }

    fn member_ref(&self, class: u16, member: u16, is_interface: bool) -> Result<MemberRef<'a>> {
        let (name, descriptor) = self.name_and_type(member)?;
        Ok(MemberRef { class: self.class_name(class)?, name, descriptor, is_interface })
    }

    fn dynamic(&self, bootstrap: u16, member: u16) -> Result<Dynamic<'a>> {
        let (name, descriptor) = self.name_and_type(member)?;
        Ok(Dynamic { bootstrap, name, descriptor })
    }

    #[inline]
    fn offset(&self, index: u16) -> Option<usize> {
        self.offsets.get(usize::from(index)).filter(|&&offset| offset != UNUSABLE).map(|&offset| offset as usize)
    }

    #[cold]
    fn wrong_kind(&self, index: u16, expected: &str) -> Error {
        let found = self.get(index).map_or("nothing", |constant| constant.kind_name());
        self.fault(index, &format!("should be {expected}, but is {found}"))
    }

    #[cold]
    fn fault(&self, index: u16, complaint: &str) -> Error {
        Error::at(self.offset(index).unwrap_or(COUNT_OFFSET), format_args!("constant #{index} {complaint}"))
    }
}

impl fmt::Debug for ConstantPool<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
