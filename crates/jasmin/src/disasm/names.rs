//! The names that the disassembler prints: those in the class file, unless a mapping knows the originals.

use std::borrow::Cow;

use cortado_classfile::mutf8;

use super::constants::MemberParts;
use crate::Mapping;

/// Takes and gives modified UTF-8.
#[derive(Clone, Copy)]
pub(super) struct Names<'a>(pub Option<&'a Mapping>);

impl Names<'_> {
    /// The name in a `Class` constant.
    #[inline]
    pub fn class(self, name: &[u8]) -> Cow<'_, [u8]> {
        if name.starts_with(b"[") {
            return self.signature(name);
        }
        self.restore(name, |mapping, name| mapping.class(name).map(str::to_owned))
    }

    /// A descriptor or a generic signature.
    #[inline]
    pub fn signature(self, signature: &[u8]) -> Cow<'_, [u8]> {
        self.restore(signature, |mapping, signature| Some(mapping.signature(signature)))
    }

    #[inline]
    pub fn member(self, [class, name, descriptor]: MemberParts<'_>) -> [Cow<'_, [u8]>; 3] {
        [self.class(class), self.member_name(class, name, descriptor), self.signature(descriptor)]
    }

    /// A member of the class that a field descriptor names. The start of the member's descriptor is enough.
    pub fn member_of_type<'t>(self, owner: &[u8], name: &'t [u8], descriptor: &[u8]) -> Cow<'t, [u8]> {
        match owner {
            [b'L', class @ .., b';'] => self.member_name(class, name, descriptor),
            _ => name.into(),
        }
    }

    /// The name that a nested class has in its source.
    pub fn simple_name<'t>(self, class: &[u8], name: &'t [u8]) -> Cow<'t, [u8]> {
        self.restore(name, |mapping, _| mapping.simple_name(&mutf8::decode(class)?).map(str::to_owned))
    }

    #[inline]
    fn member_name<'t>(self, class: &[u8], name: &'t [u8], descriptor: &[u8]) -> Cow<'t, [u8]> {
        self.restore(name, |mapping, name| {
            mapping.member(&mutf8::decode(class)?, name, &mutf8::decode(descriptor)?).map(str::to_owned)
        })
    }

    #[inline]
    fn restore(self, text: &[u8], look_up: impl FnOnce(&Mapping, &str) -> Option<String>) -> Cow<'_, [u8]> {
        let restored = self.0.and_then(|mapping| {
            let text = mutf8::decode(text)?;
            look_up(mapping, &text).filter(|restored| *restored != text)
        });
        restored.map_or(text.into(), |restored| mutf8::encode(&restored).into_owned().into())
    }
}
