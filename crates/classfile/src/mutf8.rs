//! Modified UTF-8 (JVMS 4.4.7), which encodes each UTF-16 unit on its own.
//!
//! Java strings may hold lone surrogates, which `str` cannot, so the exact form of a text here is its UTF-16.
//!
//! ```
//! use cortado_classfile::mutf8;
//!
//! assert_eq!(&*mutf8::encode("a\0"), b"a\xC0\x80");
//! assert_eq!(mutf8::decode_utf16(b"\xED\xA0\x80"), Some(vec![0xD800]));
//! assert_eq!(mutf8::decode(b"\xED\xA0\x80").unwrap(), "\u{FFFD}");
//! ```

use std::borrow::Cow;

/// Decodes a text, with U+FFFD for each lone surrogate. Malformed bytes give `None`.
#[inline]
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    match str::from_utf8(bytes) {
        Ok(text) if is_same_in_utf8(bytes) => Some(Cow::Borrowed(text)),
        _ => decode_utf16(bytes).map(|units| Cow::Owned(String::from_utf16_lossy(&units))),
    }
}

/// Decodes a text exactly. Malformed bytes give `None`; overlong forms, which old compilers wrote, are accepted.
pub fn decode_utf16(bytes: &[u8]) -> Option<Vec<u16>> {
    let mut units = Vec::with_capacity(bytes.len());
    let mut bytes = bytes.iter().map(|&byte| u16::from(byte));
    while let Some(first) = bytes.next() {
        let mut next = || bytes.next().filter(|byte| byte & 0xC0 == 0x80).map(|byte| byte & 0x3F);
        units.push(match first {
            0x01..=0x7F => first,
            0xC0..=0xDF => (first & 0x1F) << 6 | next()?,
            0xE0..=0xEF => (first & 0x0F) << 12 | next()? << 6 | next()?,
            _ => return None,
        });
    }
    Some(units)
}

/// Encodes a text.
#[inline]
pub fn encode(text: &str) -> Cow<'_, [u8]> {
    if is_same_in_utf8(text.as_bytes()) { text.as_bytes().into() } else { encode_utf16(text.encode_utf16()).into() }
}

/// Encodes UTF-16 units, paired or not.
pub fn encode_utf16(units: impl IntoIterator<Item = u16>) -> Vec<u8> {
    let continuation = |bits: u16| 0x80 | (bits & 0x3F) as u8;
    let mut bytes = Vec::new();
    for unit in units {
        match unit {
            0x01..=0x7F => bytes.push(unit as u8),
            0 | 0x80..=0x7FF => bytes.extend([0xC0 | (unit >> 6) as u8, continuation(unit)]),
            _ => bytes.extend([0xE0 | (unit >> 12) as u8, continuation(unit >> 6), continuation(unit)]),
        }
    }
    bytes
}

/// The two encodings differ only in NUL and in four-byte characters. Having no early exit lets the loop vectorise.
#[inline]
fn is_same_in_utf8(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |same, byte| same & (0x01..0xF0).contains(byte))
}
