//! Which access flags go together (JVMS 4.1, 4.5 and 4.6). Flags that a version does not know yet are ignored.

use cortado_classfile::{ClassFlags, FieldFlags, Method, MethodFlags};

use crate::error::require;
use crate::{Result, versions};

/// `public`, `private` and `protected`, which are the same bits for fields and methods.
const VISIBILITY: u16 = 0b111;

/// For a class, or an entry of `InnerClasses`.
pub(super) fn check_class(bits: u16, major: u16) -> Result<()> {
    use ClassFlags as F;
    let flags = F::from_bits_retain(bits);
    let since_5 = |flags| if major >= versions::JAVA_5 { flags } else { F::empty() };
    let is_legal = if flags.contains(F::INTERFACE) {
        let is_abstract = flags.contains(F::ABSTRACT) || major < versions::JAVA_6;
        is_abstract && !flags.intersects(F::FINAL | since_5(F::SUPER | F::ENUM))
    } else {
        !flags.contains(F::ABSTRACT | F::FINAL) && !flags.intersects(since_5(F::ANNOTATION))
    };
    require!(is_legal, Format, "a class cannot have the flags {bits:#06x}");
    Ok(())
}

pub(super) fn check_field(flags: FieldFlags, in_interface: bool, major: u16) -> Result<()> {
    use FieldFlags as F;
    let is_legal = if in_interface {
        flags.contains(F::PUBLIC | F::STATIC | F::FINAL)
            && !flags.intersects(F::PRIVATE | F::PROTECTED | F::VOLATILE | F::TRANSIENT)
            && !(flags.contains(F::ENUM) && major >= versions::JAVA_5)
    } else {
        (flags.bits() & VISIBILITY).count_ones() <= 1 && !flags.contains(F::FINAL | F::VOLATILE)
    };
    require!(is_legal, Format, "it cannot have the flags {:#06x}", flags.bits());
    Ok(())
}

pub(super) fn check_method(method: &Method<'_>, in_interface: bool, major: u16) -> Result<()> {
    use MethodFlags as F;
    let flags = method.flags;
    if method.name == "<clinit>" {
        require!(flags.contains(F::STATIC) || major < versions::JAVA_7, Format, "it must be static");
        return Ok(());
    }
    let since_5 = |flags| if major >= versions::JAVA_5 { flags } else { F::empty() };
    let mut forbidden = F::empty();
    if flags.contains(F::ABSTRACT) {
        forbidden |= F::FINAL | F::NATIVE | F::STATIC | since_5(F::SYNCHRONIZED);
        forbidden |= if in_interface { since_5(F::PRIVATE) } else { F::PRIVATE };
        forbidden |= if major < versions::JAVA_17 { since_5(F::STRICT) } else { F::empty() };
    }
    if method.name == "<init>" {
        require!(!in_interface, Format, "an interface cannot have a constructor");
        forbidden |= F::STATIC | F::FINAL | F::SYNCHRONIZED | F::NATIVE | F::ABSTRACT | since_5(F::BRIDGE);
    }
    let has_right_visibility = match (in_interface, major) {
        (false, _) => (flags.bits() & VISIBILITY).count_ones() <= 1,
        (true, versions::JAVA_8..) => flags.contains(F::PUBLIC) != flags.contains(F::PRIVATE),
        (true, _) => flags.contains(F::PUBLIC | F::ABSTRACT),
    };
    if in_interface {
        forbidden |= F::FINAL | F::NATIVE | since_5(F::PROTECTED | F::SYNCHRONIZED);
    }
    let is_legal = has_right_visibility && !flags.intersects(forbidden);
    require!(is_legal, Format, "it cannot have the flags {:#06x}", flags.bits());
    Ok(())
}
