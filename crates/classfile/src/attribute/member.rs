//! Attributes of fields and methods, some of which classes have too.

use crate::Result;
use crate::codec::{Item, Reader, read_short_table, structures, write_short_table};

structures! {
    /// The initial value of a static field (JVMS 4.7.2).
    pub struct ConstantValue {
        /// A number or a `String`.
        pub value: u16,
    }

    /// The `throws` clause of a method (JVMS 4.7.5).
    pub struct Exceptions {
        /// `Class` constants.
        pub classes: Vec<u16>,
    }

    /// The generic type of a class, member or record component (JVMS 4.7.9).
    pub struct Signature {
        /// A `Utf8`.
        pub signature: u16,
    }

    /// Marks what does not appear in the source (JVMS 4.7.8).
    pub struct Synthetic {}

    /// Marks what should no longer be used (JVMS 4.7.15).
    pub struct Deprecated {}

    /// An entry of [`MethodParameters`].
    pub struct MethodParameter {
        /// A `Utf8`, or 0.
        pub name: u16,
        /// `ACC_FINAL`, `ACC_SYNTHETIC` and `ACC_MANDATED`.
        pub flags: u16,
    }
}

/// The names and flags of a method's parameters (JVMS 4.7.24).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MethodParameters {
    /// In the order of the descriptor.
    pub parameters: Vec<MethodParameter>,
}

impl Item<'_> for MethodParameters {
    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { parameters: read_short_table(reader)? })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        write_short_table(&self.parameters, out)
    }
}
