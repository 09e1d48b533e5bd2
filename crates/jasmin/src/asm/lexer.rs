//! Cuts source into tokens. Jasmin has no reserved shapes: what a word means depends on where it stands.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::MAX_SOURCE_SIZE;
use crate::error::{Error, Result};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A directive, keyword, name or number.
    Word,
    /// A name in single quotes.
    Quoted,
    /// A text in double quotes.
    String,
    Colon,
    Equals,
    /// The end of a line that is not blank.
    LineEnd,
    /// What a cursor sees past the last token.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn new(kind: TokenKind, span: Range<usize>) -> Self {
        Self { kind, start: span.start as u32, end: span.end as u32 }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The tokens of a source, whose last line always has its `LineEnd`.
pub(super) fn tokenize(source: &str) -> Result<Vec<Token>> {
    if source.len() > MAX_SOURCE_SIZE {
        return Err(Error::new(0..0, format_args!("the source is larger than {MAX_SOURCE_SIZE} bytes")));
    }
    let bytes = source.as_bytes();
    let until = |start: usize, stop: fn(&u8) -> bool| {
        bytes[start..].iter().position(stop).map_or(bytes.len(), |length| start + length)
    };
    let mut tokens = Vec::with_capacity(bytes.len() / 8);
    let mut position = 0;
    while let Some(&first) = bytes.get(position) {
        let start = position;
        let kind;
        (kind, position) = match first {
            b'\n' | b'\r' => {
                end_line(&mut tokens);
                (None, start + 1)
            }
            _ if first.is_ascii_whitespace() => (None, start + 1),
            _ if bytes[start..].starts_with(BYTE_ORDER_MARK.as_bytes()) => (None, start + BYTE_ORDER_MARK.len()),
            b';' => (None, until(start, |byte| matches!(byte, b'\n' | b'\r'))),
            b':' => (Some(TokenKind::Colon), start + 1),
            b'=' => (Some(TokenKind::Equals), start + 1),
            b'"' => (Some(TokenKind::String), closing_quote(bytes, start)?),
            b'\'' => (Some(TokenKind::Quoted), closing_quote(bytes, start)?),
            _ => {
                (Some(TokenKind::Word), until(start, |byte| byte.is_ascii_whitespace() || matches!(byte, b':' | b'=')))
            }
        };
        tokens.extend(kind.map(|kind| Token::new(kind, start..position)));
    }
    end_line(&mut tokens);
    substitute(source, tokens)
}

fn end_line(tokens: &mut Vec<Token>) {
    if let Some(&last) = tokens.last().filter(|last| last.kind != TokenKind::LineEnd) {
        tokens.push(Token { kind: TokenKind::LineEnd, start: last.end, end: last.end });
    }
}

/// The position after the quote that closes the one at `start`.
fn closing_quote(bytes: &[u8], start: usize) -> Result<usize> {
    let mut is_escaped = false;
    for (position, &byte) in bytes.iter().enumerate().skip(start + 1) {
        match byte {
            b'\n' | b'\r' => break,
            _ if byte == bytes[start] && !is_escaped => return Ok(position + 1),
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    Err(Error::new(start..start + 1, "this quote is not closed on its line; write a line break as `\\n`"))
}

/// Carries out `.set NAME VALUE`, after which `$NAME` stands for the value.
fn substitute(source: &str, tokens: Vec<Token>) -> Result<Vec<Token>> {
    let text = |token: &Token| &source[token.span()];
    if !tokens.iter().any(|token| text(token) == ".set") {
        return Ok(tokens);
    }
    let (mut values, mut result) = (FxHashMap::default(), Vec::with_capacity(tokens.len()));
    let mut size = 0;
    for line in tokens.split_inclusive(|token| token.kind == TokenKind::LineEnd) {
        let look_up = |token: &Token| *text(token).strip_prefix('$').and_then(|name| values.get(name)).unwrap_or(token);
        match line {
            [set, name, value, _] | [set, name, Token { kind: TokenKind::Equals, .. }, value, _]
                if text(set) == ".set" =>
            {
                values.insert(text(name), look_up(value));
            }
            _ => result.extend(line.iter().map(look_up).inspect(|token| size += token.span().len())),
        }
        if size > MAX_SOURCE_SIZE {
            let message = format!("with the values of `.set`, the source is larger than {MAX_SOURCE_SIZE} bytes");
            return Err(Error::new(line[0].span(), message));
        }
    }
    Ok(result)
}
