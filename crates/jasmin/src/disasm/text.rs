//! The disassembler's output: lines of words, names, strings and numbers.

use std::fmt::{Display, Write};

use cortado_classfile::mutf8;

use crate::syntax::{self, FlagWords};

/// Where a comment starts, if the line is shorter.
const COMMENT_COLUMN: usize = 44;

/// Text under construction. [`line`](Self::line) starts a line, and the other methods add a space and one token.
/// Names and strings come as well-formed modified UTF-8.
#[derive(Default)]
pub(super) struct Text {
    /// Always UTF-8, but checked only once, at the end.
    bytes: Vec<u8>,
    depth: usize,
    line_start: usize,
    limit: usize,
}

impl Text {
    pub fn new(capacity: usize, limit: usize) -> Self {
        Self { bytes: Vec::with_capacity(capacity), limit, ..Self::default() }
    }

    /// Whether it has passed its limit. It still takes more.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes.len() > self.limit
    }

    pub fn finish(mut self) -> String {
        self.blank_line();
        String::from_utf8(self.bytes).expect("only whole characters were written")
    }

    #[inline]
    pub fn line(&mut self, first_word: &str) -> &mut Self {
        self.blank_line();
        (0..self.depth).for_each(|_| self.bytes.extend_from_slice(b"    "));
        self.glue(first_word)
    }

    /// Starts an indented line whose first token will bring its own space.
    pub fn continued_line(&mut self) -> &mut Self {
        self.line("").bytes.pop_if(|last| *last == b' ');
        self
    }

    #[inline]
    pub fn blank_line(&mut self) -> &mut Self {
        if !self.bytes.is_empty() {
            self.bytes.push(b'\n');
        }
        self.line_start = self.bytes.len();
        self
    }

    /// Indents the lines that follow.
    pub fn indent(&mut self) -> &mut Self {
        self.depth += 1;
        self
    }

    pub fn outdent(&mut self) -> &mut Self {
        self.depth -= 1;
        self
    }

    /// Adds to the last token.
    #[inline]
    pub fn glue(&mut self, text: &str) -> &mut Self {
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn glue_number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.glue(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub fn word(&mut self, word: &str) -> &mut Self {
        self.glue(" ").glue(word)
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.glue(" ").glue_number(number)
    }

    pub fn display(&mut self, value: impl Display) -> &mut Self {
        self.word(&value.to_string())
    }

    /// Ends the line with a comment, which stays on that line whatever it holds.
    pub fn comment(&mut self, comment: &str) -> &mut Self {
        self.bytes.resize(self.bytes.len().max(self.line_start + COMMENT_COLUMN - 1), b' ');
        self.word("; ").extend_comment(comment)
    }

    pub fn extend_comment(&mut self, more: &str) -> &mut Self {
        self.glue(&more.replace(char::is_control, "\u{FFFD}"))
    }

    pub fn flags(&mut self, mut bits: u16, words: FlagWords) -> &mut Self {
        for &(word, bit) in words {
            if bits & bit != 0 {
                self.word(word);
                bits &= !bit;
            }
        }
        if bits != 0 { self.display(format_args!("{bits:#06x}")) } else { self }
    }

    pub fn hex(&mut self, data: &[u8]) -> &mut Self {
        let digit = |bits: u8| b"0123456789abcdef"[usize::from(bits & 0xF)];
        self.bytes.extend(data.first().map(|_| b' '));
        self.bytes.extend(data.iter().flat_map(|&byte| [digit(byte >> 4), digit(byte)]));
        self
    }

    pub fn float(&mut self, bits: u32, suffix: &str) -> &mut Self {
        let value = f32::from_bits(bits);
        let payload = (value.is_nan() && bits != f32::NAN.to_bits()).then_some(bits.into());
        self.real(&format!("{value:?}"), payload, suffix)
    }

    pub fn double(&mut self, bits: u64) -> &mut Self {
        let value = f64::from_bits(bits);
        // Without the suffix, Jasmin 2.4 would round the number to a float.
        self.real(&format!("{value:?}"), (value.is_nan() && bits != f64::NAN.to_bits()).then_some(bits), "d")
    }

    fn real(&mut self, shortest: &str, nan_bits: Option<u64>, suffix: &str) -> &mut Self {
        match (shortest, nan_bits) {
            (_, Some(bits)) => self.display(format_args!("+NaN({bits:#x})")),
            ("NaN", _) => self.word("+NaN"),
            ("inf", _) => self.word("+Infinity"),
            ("-inf", _) => self.word("-Infinity"),
            _ if shortest.contains('.') => self.word(shortest),
            _ => self.word(&shortest.replace('e', ".0e")),
        }
        .glue(suffix)
    }

    /// A name that is read back as it stands.
    pub fn name(&mut self, name: &[u8]) -> &mut Self {
        if is_reserved(name) || !self.joined(&[name], Dots::Allowed) { self.quoted(name) } else { self }
    }

    /// A class name or descriptor, in which the assembler would turn bare dots into slashes.
    #[inline]
    pub fn type_name(&mut self, name: &[u8]) -> &mut Self {
        if is_reserved(name) || !self.joined(&[name], Dots::Refused) { self.quoted(name) } else { self }
    }

    /// Writes the parts as one word, if they need no quotes.
    #[inline]
    pub fn joined(&mut self, parts: &[&[u8]], dots: Dots) -> bool {
        let starts_well =
            !matches!(parts[0], [] | [b'0'..=b'9' | b'+' | b'-' | b'.' | b'#' | b';', ..] | [b'$', b'+' | b'-', ..]);
        let is_plain = |part: &&[u8]| part.iter().fold(true, |plain, &byte| plain & is_word_byte(byte, dots));
        if starts_well && parts.iter().all(is_plain) {
            self.bytes.push(b' ');
            parts.iter().for_each(|part| self.bytes.extend_from_slice(part));
            return true;
        }
        starts_well && self.joined_beyond_ascii(&parts.concat(), dots)
    }

    fn joined_beyond_ascii(&mut self, name: &[u8], dots: Dots) -> bool {
        let is_plain = |c: char| if c.is_ascii() { is_word_byte(c as u8, dots) } else { c.is_alphanumeric() };
        mutf8::decode(name).filter(|text| text.chars().all(is_plain)).map(|text| self.word(&text)).is_some()
    }

    pub fn quoted(&mut self, name: &[u8]) -> &mut Self {
        self.escaped(name, b'\'')
    }

    pub fn string(&mut self, text: &[u8]) -> &mut Self {
        self.escaped(text, b'"')
    }

    fn escaped(&mut self, text: &[u8], quote: u8) -> &mut Self {
        self.bytes.extend([b' ', quote]);
        if text
            .iter()
            .fold(true, |plain, &byte| plain & matches!(byte, b' '..=b'~') & (byte != quote) & (byte != b'\\'))
        {
            self.bytes.extend_from_slice(text);
        } else {
            self.glue(&escape(&mutf8::decode_utf16(text).unwrap_or_default(), quote.into()));
        }
        self.bytes.push(quote);
        self
    }
}

/// Whether a word may hold dots.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dots {
    Allowed,
    Refused,
}

#[inline]
fn is_word_byte(byte: u8, dots: Dots) -> bool {
    let is_special = (byte == b':') | (byte == b'=') | (byte == b'"') | (byte == b'\'') | (byte == b'\\');
    byte.is_ascii_graphic() & !is_special & ((byte != b'.') | (dots == Dots::Allowed))
}

#[inline]
fn is_reserved(name: &[u8]) -> bool {
    // Most names are ruled out by a capital or a slash, without a search.
    let could_be = matches!(name, [b'a'..=b'z' | b'I' | b'N', rest @ ..]
        if !rest.is_empty() && rest.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'N')));
    could_be && str::from_utf8(name).is_ok_and(syntax::is_reserved)
}

/// Letters and digits of every script stay legible. All else beyond ASCII is escaped, so nothing is invisible.
fn escape(units: &[u16], quote: char) -> String {
    let mut text = String::with_capacity(units.len());
    let by_number = |text: &mut String, units: &[u16]| {
        units.iter().for_each(|unit| write!(text, "\\u{unit:04x}").expect("a string has room"));
    };
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok('\n') => text.push_str("\\n"),
            Ok('\r') => text.push_str("\\r"),
            Ok('\t') => text.push_str("\\t"),
            Ok(c) if c == quote || c == '\\' => text.extend(['\\', c]),
            Ok(c) if matches!(c, ' '..='~') || c.is_alphanumeric() => text.push(c),
            Ok(c) => by_number(&mut text, c.encode_utf16(&mut [0; 2])),
            Err(lone) => by_number(&mut text, &[lone.unpaired_surrogate()]),
        }
    }
    text
}
