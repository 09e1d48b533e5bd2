//! The outline of a class file (JVMS 4.1).

use std::borrow::Cow;
use std::sync::OnceLock;

use crate::attribute::{BootstrapMethod, BootstrapMethods, ConstantValue, PermittedSubclasses, SourceFile};
use crate::codec::{Item, Reader};
use crate::{Attributes, ClassFlags, Code, ConstantPool, Error, FieldFlags, Loadable, MethodFlags, Result, limits};

pub(crate) const MAGIC: u32 = 0xCAFE_BABE;

/// The version of the format that a class file follows. Java 17 is 61.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the point.
    pub major: u16,
    /// The number after it.
    pub minor: u16,
}

/// A class file, borrowed from its bytes. Names are in internal form, such as `java/lang/Object`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassFile<'a> {
    /// The version of the format.
    pub version: Version,
    /// The constants that everything else refers to.
    pub pool: ConstantPool<'a>,
    /// The access flags.
    pub flags: ClassFlags,
    /// The name of the class.
    pub name: Cow<'a, str>,
    /// The name of its superclass. `java/lang/Object` and modules have none.
    pub super_name: Option<Cow<'a, str>>,
    /// The names of its direct interfaces.
    pub interfaces: Vec<Cow<'a, str>>,
    /// The fields that it declares.
    pub fields: Vec<Field<'a>>,
    /// The methods that it declares.
    pub methods: Vec<Method<'a>>,
    /// The attributes of the class itself.
    pub attributes: Attributes<'a>,
    /// The `Class` constant that `name` came from.
    pub class_index: u16,
    /// The `Class` constant that `super_name` came from, or 0.
    pub super_index: u16,
    /// The `Class` constants that `interfaces` came from.
    pub interface_indices: Vec<u16>,
    /// The permitted subclasses, sorted by name on first use: each of thousands may ask for its own.
    permitted: OnceLock<Result<Option<Vec<u16>>>>,
}

/// A [`Field`] or a [`Method`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member<'a, Flags> {
    /// The access flags.
    pub flags: Flags,
    /// The name.
    pub name: Cow<'a, str>,
    /// The descriptor, not yet checked.
    pub descriptor: Cow<'a, str>,
    /// The attributes.
    pub attributes: Attributes<'a>,
    /// The `Utf8` constant that `name` came from.
    pub name_index: u16,
    /// The `Utf8` constant that `descriptor` came from.
    pub descriptor_index: u16,
}

/// A field (JVMS 4.5).
pub type Field<'a> = Member<'a, FieldFlags>;
/// A method (JVMS 4.6).
pub type Method<'a> = Member<'a, MethodFlags>;

impl<'a> ClassFile<'a> {
    /// Reads the outline of a class: where its constants and attributes are, and its own and its members' names.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes, 0);
        if reader.read() != Ok(MAGIC) {
            return Err(Error::at(0, "not a class file: it does not start with 0xCAFEBABE"));
        }
        let version = Version { minor: reader.read()?, major: reader.read()? };
        let pool = ConstantPool::read(bytes, &mut reader)?;
        let flags = reader.read()?;
        let (class_index, name) = resolve(&mut reader, |index| pool.class_name(index))?;
        let (super_index, super_name) = resolve(&mut reader, |index| pool.optional_class_name(index))?;
        let mut names = Names::default();
        let interfaces = reader.table(|reader| names.read(reader, |index| pool.class_name(index)))?;
        let (interface_indices, interfaces) = interfaces.into_iter().unzip();
        let fields = reader.table(|reader| names.read_member(reader, &pool))?;
        let methods = reader.table(|reader| names.read_member(reader, &pool))?;
        let attributes = reader.read()?;
        reader.finish("the class file")?;
        Ok(Self {
            version,
            pool,
            flags,
            name,
            super_name,
            interfaces,
            fields,
            methods,
            attributes,
            class_index,
            super_index,
            interface_indices,
            permitted: OnceLock::new(),
        })
    }

    /// The field that this class declares with this name and descriptor.
    pub fn field(&self, name: &str, descriptor: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name && field.descriptor == descriptor)
    }

    /// The method that this class declares with this name and descriptor.
    pub fn method(&self, name: &str, descriptor: &str) -> Option<&Method<'a>> {
        self.methods.iter().find(|method| method.name == name && method.descriptor == descriptor)
    }

    /// The name of the file that it was compiled from.
    pub fn source_file(&self) -> Result<Option<Cow<'a, str>>> {
        self.attributes.get::<SourceFile>(&self.pool)?.map(|file| self.pool.utf8(file.name)).transpose()
    }

    /// Whether its `PermittedSubclasses` attribute lists the class of this name, or it has no such attribute.
    ///
    /// The attribute is read once, so later changes of [`attributes`](Self::attributes) have no effect on this.
    pub fn permits(&self, name: &str) -> Result<bool> {
        let name_of = |&index: &u16| self.pool.class_name(index).ok();
        let sorted = self.permitted.get_or_init(|| {
            let mut classes = self.attributes.get::<PermittedSubclasses>(&self.pool)?.map(|it| it.classes);
            classes.iter_mut().for_each(|classes| classes.sort_by_key(name_of));
            Ok(classes)
        });
        let is_listed = |classes: &Vec<u16>| classes.binary_search_by_key(&Some(name.into()), name_of).is_ok();
        Ok(sorted.as_ref().map_err(Error::clone)?.as_ref().is_none_or(is_listed))
    }

    /// The table that [`Dynamic::bootstrap`](crate::Dynamic::bootstrap) indexes.
    pub fn bootstrap_methods(&self) -> Result<Vec<BootstrapMethod>> {
        Ok(self.attributes.get::<BootstrapMethods>(&self.pool)?.unwrap_or_default().methods)
    }
}

impl<'a> Field<'a> {
    /// The value of its `ConstantValue` attribute.
    pub fn constant_value(&self, pool: &ConstantPool<'a>) -> Result<Option<Loadable<'a>>> {
        self.attributes.get::<ConstantValue>(pool)?.map(|constant| pool.loadable(constant.value)).transpose()
    }
}

impl<'a> Method<'a> {
    /// Its body. Abstract and native methods have none.
    pub fn code(&self, pool: &ConstantPool<'a>) -> Result<Option<Code<'a>>> {
        self.attributes.get(pool)
    }
}

/// Counts the bytes of the names that are read, since two bytes of index can stand for 64 kB of text.
#[derive(Default)]
struct Names {
    bytes: usize,
}

impl Names {
    fn read_member<'a, Flags: Item<'a>>(
        &mut self,
        reader: &mut Reader<'a>,
        pool: &ConstantPool<'a>,
    ) -> Result<Member<'a, Flags>> {
        let flags = reader.read()?;
        let (name_index, name) = self.read(reader, |index| pool.utf8(index))?;
        let (descriptor_index, descriptor) = self.read(reader, |index| pool.utf8(index))?;
        Ok(Member { flags, name, descriptor, attributes: reader.read()?, name_index, descriptor_index })
    }

    #[inline]
    fn read<'a>(
        &mut self,
        reader: &mut Reader<'a>,
        look_up: impl FnOnce(u16) -> Result<Cow<'a, str>>,
    ) -> Result<(u16, Cow<'a, str>)> {
        let (index, name) = resolve(reader, look_up)?;
        self.bytes += name.len();
        if self.bytes > limits::NAME_BYTES {
            let message = format!("the names that it declares take more than {} MiB", limits::NAME_BYTES >> 20);
            return Err(Error::past_limit(reader.offset(), message));
        }
        Ok((index, name))
    }
}

/// Reads an index and looks it up. A failure points at the index.
#[inline]
fn resolve<T>(reader: &mut Reader<'_>, look_up: impl FnOnce(u16) -> Result<T>) -> Result<(u16, T)> {
    let offset = reader.offset();
    let index = reader.read()?;
    look_up(index).map(|value| (index, value)).map_err(|error| Error::at(offset, error.message()))
}
