//! Writing class files.

use std::borrow::Cow;

use crate::attribute::Standard;
use crate::class::MAGIC;
use crate::codec::{Item, count};
use crate::{
    Attribute, Attributes, ClassFile, ClassFlags, FieldFlags, Member, MethodFlags, PoolBuilder, Result, Version,
};

/// A class that is being built or changed. Made from a [`ClassFile`] and left alone, it writes the same bytes.
///
/// Nothing is checked but the format's limits on size, so it can also write classes that a JVM would refuse.
///
/// ```
/// use cortado_classfile::{ClassBuilder, ClassFile, Code, MemberBuilder, MethodFlags, Opcode, Version};
///
/// let mut builder = ClassBuilder::new(Version { major: 61, minor: 0 });
/// builder.class_index = builder.pool.class("Answer")?;
/// builder.super_index = builder.pool.class("java/lang/Object")?;
/// let mut method = MemberBuilder::new(&mut builder.pool, MethodFlags::STATIC, "get", "()I")?;
/// let bytecode = &[Opcode::Bipush as u8, 41, Opcode::Ireturn as u8];
/// method.attributes.set(&mut builder.pool, &Code { max_stack: 1, bytecode, ..Code::default() })?;
/// builder.methods.push(method);
/// let bytes = builder.to_bytes()?;
///
/// // Read it back, and replace the method's code.
/// let class = ClassFile::parse(&bytes)?;
/// let code = class.methods[0].code(&class.pool)?.unwrap();
/// let mut builder = ClassBuilder::from(&class);
/// assert_eq!(builder.to_bytes()?, bytes);
/// let bytecode = &[Opcode::Bipush as u8, 42, Opcode::Ireturn as u8];
/// builder.methods[0].attributes.set(&mut builder.pool, &Code { bytecode, ..code })?;
/// assert_eq!(builder.to_bytes()?.iter().zip(&bytes).filter(|(new, old)| new != old).count(), 1);
/// # Ok::<(), cortado_classfile::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassBuilder<'a> {
    /// The version of the format.
    pub version: Version,
    /// The constants that everything else refers to.
    pub pool: PoolBuilder<'a>,
    /// The access flags.
    pub flags: ClassFlags,
    /// The `Class` that it defines.
    pub class_index: u16,
    /// Its superclass, a `Class`, or 0.
    pub super_index: u16,
    /// Its direct interfaces, as `Class` constants.
    pub interface_indices: Vec<u16>,
    /// Its fields.
    pub fields: Vec<MemberBuilder<'a, FieldFlags>>,
    /// Its methods.
    pub methods: Vec<MemberBuilder<'a, MethodFlags>>,
    /// The attributes of the class itself.
    pub attributes: AttributesBuilder<'a>,
}

impl ClassBuilder<'_> {
    /// An empty class, which still needs a name and a superclass.
    pub fn new(version: Version) -> Self {
        Self {
            version,
            pool: PoolBuilder::default(),
            flags: ClassFlags::SUPER,
            class_index: 0,
            super_index: 0,
            interface_indices: Vec::new(),
            fields: Vec::new(),
            methods: Vec::new(),
            attributes: AttributesBuilder::default(),
        }
    }

    /// The class file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let out = &mut bytes;
        MAGIC.write(out)?;
        self.version.minor.write(out)?;
        self.version.major.write(out)?;
        self.pool.write(out);
        self.flags.write(out)?;
        self.class_index.write(out)?;
        self.super_index.write(out)?;
        self.interface_indices.write(out)?;
        write_members(&self.fields, out)?;
        write_members(&self.methods, out)?;
        self.attributes.view().write(out)?;
        Ok(bytes)
    }
}

impl<'a> From<&ClassFile<'a>> for ClassBuilder<'a> {
    fn from(class: &ClassFile<'a>) -> Self {
        Self {
            version: class.version,
            pool: PoolBuilder::from(&class.pool),
            flags: class.flags,
            class_index: class.class_index,
            super_index: class.super_index,
            interface_indices: class.interface_indices.clone(),
            fields: class.fields.iter().map(MemberBuilder::from).collect(),
            methods: class.methods.iter().map(MemberBuilder::from).collect(),
            attributes: class.attributes.into(),
        }
    }
}

/// A field or method of a [`ClassBuilder`].
#[derive(Clone, Debug)]
pub struct MemberBuilder<'a, Flags> {
    /// The access flags.
    pub flags: Flags,
    /// Its name, a `Utf8`.
    pub name_index: u16,
    /// Its descriptor, a `Utf8`.
    pub descriptor_index: u16,
    /// Its attributes.
    pub attributes: AttributesBuilder<'a>,
}

impl<Flags> MemberBuilder<'_, Flags> {
    /// A member without attributes.
    pub fn new(pool: &mut PoolBuilder<'_>, flags: Flags, name: &str, descriptor: &str) -> Result<Self> {
        let (name_index, descriptor_index) = (pool.utf8(name)?, pool.utf8(descriptor)?);
        Ok(Self { flags, name_index, descriptor_index, attributes: AttributesBuilder::default() })
    }
}

impl<'a, Flags: Copy> From<&Member<'a, Flags>> for MemberBuilder<'a, Flags> {
    fn from(&Member { flags, name_index, descriptor_index, attributes, .. }: &Member<'a, Flags>) -> Self {
        Self { flags, name_index, descriptor_index, attributes: attributes.into() }
    }
}

fn write_members<'a, Flags: Item<'a>>(members: &[MemberBuilder<'_, Flags>], out: &mut Vec<u8>) -> Result<()> {
    count::<u16>(members.len())?.write(out)?;
    members.iter().try_for_each(|member| {
        member.flags.write(out)?;
        member.name_index.write(out)?;
        member.descriptor_index.write(out)?;
        member.attributes.view().write(out)
    })
}

/// A table of attributes that can change. It borrows the table that it started from until then.
#[derive(Clone, Debug, Default)]
pub struct AttributesBuilder<'a> {
    count: u16,
    table: Cow<'a, [u8]>,
}

impl AttributesBuilder<'_> {
    /// Adds an attribute at the end.
    pub fn push(&mut self, name_index: u16, data: &[u8]) -> Result<()> {
        let length = count::<u32>(data.len())?;
        self.count = count(usize::from(self.count) + 1)?;
        let table = self.table.to_mut();
        table.reserve(size_of_val(&name_index) + size_of_val(&length) + data.len());
        name_index.write(table)?;
        length.write(table)?;
        table.extend_from_slice(data);
        Ok(())
    }

    /// Puts an attribute in the place of the first whose name is the same constant, or else at the end.
    pub fn replace(&mut self, name_index: u16, data: &[u8]) -> Result<()> {
        let mut rebuilt = Self::default();
        let mut pending = Some(data);
        for old in self.view().iter() {
            rebuilt.push(old.name_index, pending.take_if(|_| old.name_index == name_index).unwrap_or(old.data))?;
        }
        if let Some(data) = pending {
            rebuilt.push(name_index, data)?;
        }
        *self = rebuilt;
        Ok(())
    }

    /// Encodes an attribute, and puts it in the place of the first with that name, or else at the end.
    pub fn set<'b, T: Standard<'b>>(&mut self, pool: &mut PoolBuilder<'_>, attribute: &T) -> Result<()> {
        let existing = self.view().iter().map(|old| old.name_index).find(|&name| pool.holds_text(name, T::NAME));
        self.replace(existing.map_or_else(|| pool.utf8(T::NAME), Ok)?, &attribute.encode()?)
    }

    /// Removes the attributes for which `keep` is false.
    pub fn retain(&mut self, mut keep: impl FnMut(&Attribute<'_>) -> bool) {
        let mut rebuilt = Self::default();
        for attribute in self.view().iter().filter(|attribute| keep(attribute)) {
            rebuilt.push(attribute.name_index, attribute.data).expect("part of a table fits where the whole did");
        }
        *self = rebuilt;
    }

    /// The table as it stands, for reading or for use in a [`Code`](crate::Code).
    pub fn view(&self) -> Attributes<'_> {
        Attributes::from_table(self.count, &self.table)
    }
}

impl<'a> From<Attributes<'a>> for AttributesBuilder<'a> {
    fn from(attributes: Attributes<'a>) -> Self {
        let (count, table) = attributes.into_table();
        Self { count, table: Cow::Borrowed(table) }
    }
}
