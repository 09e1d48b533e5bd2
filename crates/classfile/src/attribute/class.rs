//! Attributes that describe a class as a whole.

use super::Attributes;
use crate::codec::{Item, Reader, structures};
use crate::{InnerClassFlags, Result};

structures! {
    /// The file that a class was compiled from (JVMS 4.7.10).
    pub struct SourceFile {
        /// A `Utf8`.
        pub name: u16,
    }

    /// The nested classes that a class mentions (JVMS 4.7.6).
    pub struct InnerClasses {
        /// One entry for each.
        pub classes: Vec<InnerClass>,
    }

    /// An entry of [`InnerClasses`].
    pub struct InnerClass {
        /// The nested `Class`.
        pub class: u16,
        /// The `Class` that it is a member of, or 0.
        pub outer_class: u16,
        /// Its simple name, a `Utf8`, or 0 if it is anonymous.
        pub name: u16,
        /// Its flags in the source.
        pub flags: InnerClassFlags,
    }

    /// Where a local or anonymous class is declared (JVMS 4.7.7).
    pub struct EnclosingMethod {
        /// A `Class`.
        pub class: u16,
        /// A `NameAndType`, or 0 in an initialiser.
        pub method: u16,
    }

    /// How dynamic constants and call sites are linked (JVMS 4.7.23).
    pub struct BootstrapMethods {
        /// Indexed by [`Dynamic::bootstrap`](crate::Dynamic::bootstrap).
        pub methods: Vec<BootstrapMethod>,
    }

    /// An entry of [`BootstrapMethods`].
    pub struct BootstrapMethod {
        /// A `MethodHandle`.
        pub handle: u16,
        /// Loadable constants.
        pub arguments: Vec<u16>,
    }

    /// The host of the nest that a class belongs to (JVMS 4.7.28).
    pub struct NestHost {
        /// A `Class`.
        pub class: u16,
    }

    /// The other classes of the nest that a class hosts (JVMS 4.7.29).
    pub struct NestMembers {
        /// `Class` constants.
        pub classes: Vec<u16>,
    }

    /// The subclasses of a sealed class (JVMS 4.7.31).
    pub struct PermittedSubclasses {
        /// `Class` constants.
        pub classes: Vec<u16>,
    }
}

/// The components of a record class (JVMS 4.7.30).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record<'a> {
    /// In the order of their declaration.
    pub components: Vec<RecordComponent<'a>>,
}

/// An entry of [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordComponent<'a> {
    /// A `Utf8`.
    pub name: u16,
    /// A field descriptor, as a `Utf8`.
    pub descriptor: u16,
    /// Its signature and annotations.
    pub attributes: Attributes<'a>,
}

impl<'a> Item<'a> for Record<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        Ok(Self { components: reader.read()? })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        self.components.write(out)
    }
}

impl<'a> Item<'a> for RecordComponent<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        Ok(Self { name: reader.read()?, descriptor: reader.read()?, attributes: reader.read()? })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        self.name.write(out)?;
        self.descriptor.write(out)?;
        self.attributes.write(out)
    }
}
