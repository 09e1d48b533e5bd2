//! Names and descriptors as bytes (JVMS 4.2 and 4.3). A JVM compares them undecoded, and so do we.

use std::borrow::Cow;

use cortado_classfile::limits::ARRAY_DIMENSIONS;
use cortado_classfile::{Constant, ConstantPool, mutf8};

use crate::Result;
use crate::error::reject;

pub(crate) const CONSTRUCTOR: &[u8] = b"<init>";
pub(crate) const INITIALIZER: &[u8] = b"<clinit>";

/// Splits one field descriptor off the front. Of a class name, it checks only that there is one.
#[inline]
pub(crate) fn split_type(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let dimensions = dimensions(bytes);
    let length = match bytes.get(dimensions)? {
        b'B' | b'C' | b'D' | b'F' | b'I' | b'J' | b'S' | b'Z' => 1,
        b'L' => bytes[dimensions..].iter().position(|&byte| byte == b';').filter(|&end| end > 1)? + 1,
        _ => return None,
    };
    (dimensions <= ARRAY_DIMENSIONS).then(|| bytes.split_at(dimensions + length))
}

pub(crate) fn is_one_type(bytes: &[u8]) -> bool {
    split_type(bytes).is_some_and(|(_, rest)| rest.is_empty())
}

/// Passes each parameter of a method descriptor to `visit`, and returns the descriptor of the result.
#[inline]
pub(crate) fn split_method<'a>(descriptor: &'a [u8], mut visit: impl FnMut(&'a [u8])) -> Option<&'a [u8]> {
    let mut rest = descriptor.strip_prefix(b"(")?;
    while let Some((parameter, after)) = split_type(rest) {
        visit(parameter);
        rest = after;
    }
    rest.strip_prefix(b")").filter(|&result| result == b"V" || is_one_type(result))
}

/// How many slots a value of this descriptor takes.
pub(crate) fn slots(descriptor: &[u8]) -> usize {
    if matches!(descriptor, b"J" | b"D") { 2 } else { 1 }
}

#[inline]
pub(crate) fn dimensions(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == b'[').count()
}

/// The name that a `Class` constant would give to the type of this descriptor, or `None` for a primitive.
#[inline]
pub(crate) fn reference_name(descriptor: &[u8]) -> Option<&[u8]> {
    match descriptor {
        [b'L', name @ .., b';'] => Some(name),
        [b'[', ..] => Some(descriptor),
        _ => None,
    }
}

/// The part of an internal name before the last slash.
pub(crate) fn package(class: &str) -> &str {
    class.rsplit_once('/').map_or("", |(package, _)| package)
}

/// The name in a `Class` constant.
#[inline]
pub(crate) fn class_name<'a>(pool: &ConstantPool<'a>, index: u16) -> Result<&'a [u8]> {
    match pool.get(index)? {
        Constant::Class(name) => Ok(pool.utf8_bytes(name)?),
        other => reject!(Format, "constant #{index} should be Class, but is {}", other.kind_name()),
    }
}

/// The indices of the name and the descriptor in a `NameAndType` constant.
#[inline]
pub(crate) fn name_and_type(pool: &ConstantPool<'_>, index: u16) -> Result<(u16, u16)> {
    match pool.get(index)? {
        Constant::NameAndType(name, descriptor) => Ok((name, descriptor)),
        other => reject!(Format, "constant #{index} should be NameAndType, but is {}", other.kind_name()),
    }
}

/// A text for people.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    mutf8::decode(bytes).unwrap_or_else(|| String::from_utf8_lossy(bytes))
}
