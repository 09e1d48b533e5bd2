//! Access flags. Bits that the specification does not assign are kept.

use crate::Result;
use crate::codec::{Item, Reader};

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident { $($flag:ident = $bit:literal,)* })*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $name: u16 {
                $(#[doc = concat!("`ACC_", stringify!($flag), "`")] const $flag = $bit;)*
            }
        }

        impl Item<'_> for $name {
            #[inline]
            fn read(reader: &mut Reader<'_>) -> Result<Self> {
                reader.read().map(Self::from_bits_retain)
            }

            fn write(&self, out: &mut Vec<u8>) -> Result<()> {
                self.bits().write(out)
            }
        }
    )*};
}

flags! {
    /// The flags of a class (JVMS 4.1).
    ClassFlags {
        PUBLIC = 0x0001,
        FINAL = 0x0010,
        SUPER = 0x0020,
        INTERFACE = 0x0200,
        ABSTRACT = 0x0400,
        SYNTHETIC = 0x1000,
        ANNOTATION = 0x2000,
        ENUM = 0x4000,
        MODULE = 0x8000,
    }

    /// The flags of a nested class, as its source declared it (JVMS 4.7.6).
    InnerClassFlags {
        PUBLIC = 0x0001,
        PRIVATE = 0x0002,
        PROTECTED = 0x0004,
        STATIC = 0x0008,
        FINAL = 0x0010,
        INTERFACE = 0x0200,
        ABSTRACT = 0x0400,
        SYNTHETIC = 0x1000,
        ANNOTATION = 0x2000,
        ENUM = 0x4000,
    }

    /// The flags of a field (JVMS 4.5).
    FieldFlags {
        PUBLIC = 0x0001,
        PRIVATE = 0x0002,
        PROTECTED = 0x0004,
        STATIC = 0x0008,
        FINAL = 0x0010,
        VOLATILE = 0x0040,
        TRANSIENT = 0x0080,
        SYNTHETIC = 0x1000,
        ENUM = 0x4000,
    }

    /// The flags of a method (JVMS 4.6).
    MethodFlags {
        PUBLIC = 0x0001,
        PRIVATE = 0x0002,
        PROTECTED = 0x0004,
        STATIC = 0x0008,
        FINAL = 0x0010,
        SYNCHRONIZED = 0x0020,
        BRIDGE = 0x0040,
        VARARGS = 0x0080,
        NATIVE = 0x0100,
        ABSTRACT = 0x0400,
        STRICT = 0x0800,
        SYNTHETIC = 0x1000,
    }
}
