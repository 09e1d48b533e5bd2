//! The methods on strings whose results the interpreter computes itself.
//!
//! Hooks and initialisers spend most of their steps on strings, and interpreting one `charAt` takes dozens. A shortcut
//! covers only the common case: Latin-1 strings and valid indices. For anything else the method's code runs.

use cortado_abi::{MethodName, ascii, string_latin1, string_methods as string};
use cortado_ir::{Constant, MethodId};
use cortado_universe::{Source, Universe};

const SHORTCUTS: [(MethodName, Shortcut); 16] = [
    (string::LENGTH, Shortcut::Length),
    (string::CHAR_AT, Shortcut::CharAt),
    (string::EQUALS, Shortcut::Equals),
    (string::COMPARE_TO, Shortcut::CompareTo),
    (string::STARTS_WITH, Shortcut::StartsWith),
    (string::ENDS_WITH, Shortcut::EndsWith),
    (string::INDEX_OF, Shortcut::IndexOf),
    (string::INDEX_OF_FROM, Shortcut::IndexOf),
    (string::INDEX_OF_STRING, Shortcut::IndexOf),
    (string::LAST_INDEX_OF, Shortcut::LastIndexOf),
    (string::SUBSTRING, Shortcut::Substring),
    (string::CONCAT, Shortcut::Concat),
    (string::REPLACE, Shortcut::Replace),
    (string_latin1::HASH_CODE, Shortcut::Hash),
    (ascii::UPPER_CASE, Shortcut::UpperCase),
    (ascii::LOWER_CASE, Shortcut::LowerCase),
];

/// The search for a longer text could take quadratic time.
const LONGEST_SOUGHT: usize = 64;

#[derive(Clone, Copy)]
pub enum Shortcut {
    Length,
    CharAt,
    Equals,
    CompareTo,
    StartsWith,
    EndsWith,
    IndexOf,
    LastIndexOf,
    Substring,
    Concat,
    Replace,
    /// Of a string's bytes. `String.hashCode` itself must run, since it keeps the result in a field.
    Hash,
    UpperCase,
    LowerCase,
}

/// An argument. A string and a `byte[]` are both given as their bytes.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Int(i32),
    Text(&'a [u8]),
}

pub enum Answer {
    Value(Constant),
    /// A new string. It is not empty, since the JDK shares the empty string and its bytes.
    String(Vec<u8>),
    Receiver,
}

impl Shortcut {
    pub fn of(universe: &Universe<'_>, id: MethodId) -> Option<Self> {
        // The user may have replaced the method.
        let Source::Bytecode(unit, _) = &universe.methods[id].source else { return None };
        let method = unit.module().and(Some(&universe.program[id]))?;
        let is_named = |name: MethodName| {
            name.signature() == (&*method.name, &*method.descriptor)
                && name.class == &*universe.program[method.class].name
        };
        SHORTCUTS.iter().find(|&&(name, _)| is_named(name)).map(|&(_, shortcut)| shortcut)
    }

    /// The result, and about how many bytes had to be read for it; `None` if this is not the common case.
    pub fn evaluate(self, operands: &[Operand<'_>]) -> Option<(Answer, usize)> {
        use Operand::{Int, Text};
        let (&Text(text), rest) = operands.split_first()? else { return None };
        let from = |start: i32| text.get(usize::try_from(start).ok()?..);
        let int = |number: i32| Answer::Value(Constant::Int(number));
        let found = |index: Option<usize>| int(index.map_or(-1, |index| index as i32));
        let made =
            |bytes: Vec<u8>| Some(bytes.len()).filter(|&size| size > 0).map(|size| (Answer::String(bytes), size));
        let is = |character: i32| move |&byte: &u8| i32::from(byte) == character;
        Some(match (self, rest) {
            (Self::Length, []) => (int(text.len() as i32), 0),
            (Self::CharAt, &[Int(index)]) => (int((*from(index)?.first()?).into()), 0),
            (Self::Equals, &[Text(other)]) => (int((text == other).into()), text.len().min(other.len())),
            (Self::CompareTo, &[Text(other)]) => (int(compare(text, other)), text.len().min(other.len())),
            (Self::StartsWith, &[Text(part), Int(start)]) => (int(from(start)?.starts_with(part).into()), part.len()),
            (Self::EndsWith, &[Text(part)]) => (int(text.ends_with(part).into()), part.len()),
            (Self::IndexOf, &[Int(character)]) => return self.evaluate(&[Text(text), Int(character), Int(0)]),
            (Self::IndexOf, &[Int(character), Int(start)]) => {
                let distance = from(start)?.iter().position(is(character));
                (found(distance.map(|distance| start as usize + distance)), distance.unwrap_or(from(start)?.len()))
            }
            (Self::IndexOf, &[Text(part)]) if (1..=LONGEST_SOUGHT).contains(&part.len()) => {
                (found(text.windows(part.len()).position(|window| window == part)), text.len())
            }
            (Self::LastIndexOf, &[Int(character)]) => (found(text.iter().rposition(is(character))), text.len()),
            (Self::Substring, &[Int(0), Int(end)]) if end == text.len() as i32 => (Answer::Receiver, 0),
            (Self::Substring, &[Int(start), Int(end)]) => {
                made(text.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?)?.to_vec())?
            }
            (Self::Concat, &[Text(other)]) if !other.is_empty() => made([text, other].concat())?,
            (Self::Replace, &[Int(old), Int(new)]) if old == new || !text.iter().any(is(old)) => {
                (Answer::Receiver, text.len())
            }
            (Self::Replace, &[Int(old), Int(new)]) => {
                let new = u8::try_from(new).ok()?;
                made(text.iter().map(|byte| if is(old)(byte) { new } else { *byte }).collect())?
            }
            (Self::Hash, []) => {
                let step = |hash: i32, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
                (int(text.iter().fold(0, step)), text.len())
            }
            (Self::UpperCase, []) => made(text.to_ascii_uppercase())?,
            (Self::LowerCase, []) => made(text.to_ascii_lowercase())?,
            _ => return None,
        })
    }
}

fn compare(one: &[u8], other: &[u8]) -> i32 {
    let differing = one.iter().zip(other).find(|(a, b)| a != b);
    differing.map_or(one.len() as i32 - other.len() as i32, |(&a, &b)| i32::from(a) - i32::from(b))
}
