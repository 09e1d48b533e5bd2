//! The values of numbers, escaped texts and hexadecimal bytes.

use std::borrow::Cow;
use std::str::Chars;

use cortado_classfile::{Constant, Kind, mutf8};

/// Whether a word is meant as a number and not as a name.
pub(super) fn looks_like_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.'))
        || matches!(word, "NaN" | "Infinity")
}

/// A whole number in decimal or hexadecimal, with an optional sign.
pub(super) fn integer(word: &str) -> Option<i128> {
    let (digits, radix) = hexadecimal(word).map_or((unsigned(word), 10), |digits| (digits, 16));
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    Some(if word.starts_with('-') { -magnitude } else { magnitude })
}

/// The kind that a number's suffix gives it, and the number without that.
pub(super) fn split_suffix(word: &str) -> (Option<Kind>, &str) {
    let kind = match word.as_bytes().last() {
        Some(b'l' | b'L') => Kind::Long,
        _ if hexadecimal(word).is_some() => return (None, word),
        Some(b'f' | b'F') => Kind::Float,
        Some(b'd' | b'D') => Kind::Double,
        _ => return (None, word),
    };
    (Some(kind), &word[..word.len() - 1])
}

/// Whether a number without a suffix is written as a whole one, however large.
pub(super) fn is_whole(word: &str) -> bool {
    hexadecimal(word).is_some() || unsigned(word).bytes().all(|byte| byte.is_ascii_digit())
}

/// A number without a suffix, as a constant of this kind. As in Java, hexadecimal may set the sign bit.
pub(super) fn number(word: &str, kind: Kind) -> Option<Constant<'static>> {
    let bits = || hexadecimal(word).and(integer(word));
    let nan_bits = || integer(word.strip_prefix("+NaN(")?.strip_suffix(')')?);
    Some(match kind {
        Kind::Int => {
            Constant::Integer(integer(word)?.try_into().ok().or_else(|| Some(u32::try_from(bits()?).ok()? as i32))?)
        }
        Kind::Long => {
            Constant::Long(integer(word)?.try_into().ok().or_else(|| Some(u64::try_from(bits()?).ok()? as i64))?)
        }
        Kind::Float => Constant::Float(match nan_bits() {
            Some(bits) => u32::try_from(bits).ok().filter(|&bits| f32::from_bits(bits).is_nan())?,
            None => word.parse::<f32>().ok().filter(|value| value.is_finite() || is_special(word))?.to_bits(),
        }),
        Kind::Double => Constant::Double(match nan_bits() {
            Some(bits) => u64::try_from(bits).ok().filter(|&bits| f64::from_bits(bits).is_nan())?,
            None => word.parse::<f64>().ok().filter(|value| value.is_finite() || is_special(word))?.to_bits(),
        }),
        Kind::Reference => return None,
    })
}

fn is_special(word: &str) -> bool {
    matches!(unsigned(word), "NaN" | "Infinity")
}

fn unsigned(word: &str) -> &str {
    word.strip_prefix(['+', '-']).unwrap_or(word)
}

fn hexadecimal(word: &str) -> Option<&str> {
    unsigned(word).strip_prefix("0x").or_else(|| unsigned(word).strip_prefix("0X"))
}

/// Pairs of hexadecimal digits.
pub(super) fn hex_bytes(word: &str) -> Option<Vec<u8>> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let (pairs, []) = word.as_bytes().as_chunks() else { return None };
    pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8)).collect()
}

/// A text with Java's escapes, as modified UTF-8. An error is the position of the backslash.
pub(super) fn unescape(text: &str) -> Result<Cow<'_, [u8]>, usize> {
    if !text.contains('\\') {
        return Ok(mutf8::encode(text));
    }
    let (mut units, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some((plain, escape)) = rest.split_once('\\') {
        let mut chars = escape.chars();
        units.extend(plain.encode_utf16());
        units.push(escaped_unit(&mut chars).ok_or(text.len() - escape.len() - 1)?);
        rest = chars.as_str();
    }
    units.extend(rest.encode_utf16());
    Ok(mutf8::encode_utf16(units).into())
}

fn escaped_unit(chars: &mut Chars<'_>) -> Option<u16> {
    let unit = match chars.next()? {
        'n' => 0x0A,
        'r' => 0x0D,
        't' => 0x09,
        'f' => 0x0C,
        'b' => 0x08,
        same @ ('"' | '\'' | '\\') => same.into(),
        'u' => (0..4).try_fold(0, |unit, _| Some(unit << 4 | chars.next()?.to_digit(16)?))?,
        first => {
            let mut octal = first.to_digit(8)?;
            for _ in 0..if octal < 4 { 2 } else { 1 } {
                let Some(digit) = chars.clone().next().and_then(|next| next.to_digit(8)) else { break };
                octal = octal << 3 | digit;
                chars.next();
            }
            octal
        }
    };
    Some(unit as u16)
}
