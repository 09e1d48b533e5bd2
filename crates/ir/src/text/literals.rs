//! The spellings that depend on no program: numbers, type keywords and plain names.

use super::tokens::is_word;
use crate::{Constant, Kind, Type};

/// Infinities and NaNs are written as their bits in hexadecimal, after `0f` for a float and `0d` for a double.
pub fn print_constant(constant: Constant) -> String {
    match constant {
        Constant::Int(value) => value.to_string(),
        Constant::Long(value) => format!("{value}L"),
        Constant::Float(bits) if f32::from_bits(bits).is_finite() => format!("{:?}f", f32::from_bits(bits)),
        Constant::Float(bits) => format!("0f{bits:08x}"),
        Constant::Double(bits) if f64::from_bits(bits).is_finite() => format!("{:?}", f64::from_bits(bits)),
        Constant::Double(bits) => format!("0d{bits:016x}"),
        Constant::Null => "null".to_owned(),
        Constant::Object(object) => format!("&{}", object.as_u32()),
    }
}

pub fn parse_number(text: &str) -> Option<Constant> {
    Some(if let Some(bits) = text.strip_prefix("0f").filter(|bits| !bits.is_empty()) {
        Constant::Float(u32::from_str_radix(bits, 16).ok()?)
    } else if let Some(bits) = text.strip_prefix("0d") {
        Constant::Double(u64::from_str_radix(bits, 16).ok()?)
    } else if let Some(digits) = text.strip_suffix('L') {
        Constant::Long(digits.parse().ok()?)
    } else if let Some(digits) = text.strip_suffix('f') {
        digits.parse::<f32>().ok()?.into()
    } else if text.contains(['.', 'e']) {
        text.parse::<f64>().ok()?.into()
    } else {
        Constant::Int(text.parse().ok()?)
    })
}

/// The types that are written as one keyword.
const KEYWORD_TYPES: [(&str, Type); 16] = [
    ("void", Type::Void),
    ("int", Type::Int),
    ("long", Type::Long),
    ("float", Type::Float),
    ("double", Type::Double),
    ("vector", Type::Vector),
    ("null", Type::Null),
    ("booleans", Type::Elements(Kind::Boolean)),
    ("bytes", Type::Elements(Kind::Byte)),
    ("chars", Type::Elements(Kind::Char)),
    ("shorts", Type::Elements(Kind::Short)),
    ("ints", Type::Elements(Kind::Int)),
    ("longs", Type::Elements(Kind::Long)),
    ("floats", Type::Elements(Kind::Float)),
    ("doubles", Type::Elements(Kind::Double)),
    ("references", Type::Elements(Kind::Reference)),
];

pub fn type_keyword(ty: Type) -> Option<&'static str> {
    KEYWORD_TYPES.iter().find(|entry| entry.1 == ty).map(|entry| entry.0)
}

pub fn keyword_type(word: &str) -> Option<Type> {
    KEYWORD_TYPES.iter().find(|entry| entry.0 == word).map(|entry| entry.1)
}

pub fn primitive_kind(word: &str) -> Option<Kind> {
    Kind::PRIMITIVES.into_iter().find(|kind| kind.name() == word)
}

/// Whether the word is the label of a value that has no name, such as `v3`.
pub fn is_value_number(word: &str) -> bool {
    word.strip_prefix('v').is_some_and(|digits| digits.parse::<u32>().is_ok())
}

/// The name of a class or a value, in quotes if it would otherwise read as something else.
pub fn print_name(name: &str) -> String {
    let is_reserved = keyword_type(name).is_some() || primitive_kind(name).is_some() || is_value_number(name);
    if is_word(name) && !is_reserved { name.to_owned() } else { format!("{name:?}") }
}

/// The name of a field or a method, which may have dots.
pub fn print_member_name(name: &str) -> String {
    if name.split('.').all(is_word) { name.to_owned() } else { format!("{name:?}") }
}
