//! A cursor over the tokens of one class.

use std::borrow::Cow;
use std::fmt::Display;

use super::lexer::{Token, TokenKind};
use super::literals;
use crate::error::{Error, Result};
use crate::syntax::FlagWords;

/// How much of a token a message repeats.
const QUOTED_CHARACTERS: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Input<'s> {
    source: &'s str,
    tokens: &'s [Token],
    position: usize,
}

impl<'s> Input<'s> {
    pub fn new(source: &'s str, tokens: &'s [Token]) -> Self {
        Self { source, tokens, position: 0 }
    }

    /// A cursor at the start of each line that begins with this word.
    pub fn lines_starting_with(self, word: &'s str) -> impl Iterator<Item = Self> {
        let after_line_end =
            move |&position: &usize| position == 0 || self.tokens[position - 1].kind == TokenKind::LineEnd;
        let lines = (0..self.tokens.len()).filter(after_line_end).map(move |position| Self { position, ..self });
        lines.filter(move |line| line.word() == word)
    }

    pub fn peek(&self) -> Token {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token {
        self.tokens.get(self.position + distance).copied().unwrap_or_else(|| {
            let end = self.tokens.last().map_or(0, |last| last.span().end);
            Token::new(TokenKind::End, end..end)
        })
    }

    pub fn previous(&self) -> Token {
        Self { position: self.position.saturating_sub(1), ..*self }.peek()
    }

    pub fn advance(&mut self) {
        self.skip(1);
    }

    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    /// The next token if it is a bare word, and otherwise nothing.
    pub fn word(&self) -> &'s str {
        self.word_ahead(0)
    }

    pub fn word_ahead(&self, distance: usize) -> &'s str {
        let token = self.ahead(distance);
        if token.kind == TokenKind::Word { &self.source[token.span()] } else { "" }
    }

    pub fn is_at(&self, kind: TokenKind) -> bool {
        self.peek().kind == kind
    }

    pub fn is_at_line_end(&self) -> bool {
        self.is_line_end(0)
    }

    pub fn is_line_end(&self, distance: usize) -> bool {
        matches!(self.ahead(distance).kind, TokenKind::LineEnd | TokenKind::End)
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let is_there = self.word() == word;
        self.position += usize::from(is_there);
        is_there
    }

    pub fn eat_kind(&mut self, kind: TokenKind) -> bool {
        let is_there = self.is_at(kind);
        self.position += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(format_args!("`{word}`"))) }
    }

    pub fn expect_kind(&mut self, kind: TokenKind, what: &str) -> Result<()> {
        if self.eat_kind(kind) { Ok(()) } else { Err(self.expected(what)) }
    }

    pub fn end_line(&mut self) -> Result<()> {
        self.expect_kind(TokenKind::LineEnd, "the end of the line")
    }

    /// Moves to the end of the line.
    pub fn skip_line(&mut self) {
        while !self.is_at_line_end() {
            self.position += 1;
        }
    }

    /// Ends a line of a block, and says whether another follows. If not, it takes the `.end KIND`.
    pub fn next_line_of(&mut self, kind: &str) -> Result<bool> {
        self.end_line()?;
        if self.is_at(TokenKind::End) {
            return Err(self.expected(format_args!("`.end {kind}`")));
        }
        if self.eat(".end") { self.expect(kind).map(|()| false) } else { Ok(true) }
    }

    /// Takes one of some keywords, and gives what goes with it.
    pub fn choice<T>(&mut self, choices: impl IntoIterator<Item = (&'static str, T)>, what: &str) -> Result<T> {
        choices.into_iter().find(|(word, _)| self.eat(word)).map(|(_, value)| value).ok_or_else(|| self.expected(what))
    }

    /// A whole number that fits `T`.
    pub fn integer<T: TryFrom<i128>>(&mut self, what: &str) -> Result<T> {
        let number = literals::integer(self.word()).ok_or_else(|| self.expected(what))?;
        self.advance();
        T::try_from(number).map_err(|_| self.fault(format_args!("{number} is out of range for {what}")))
    }

    /// `#index`, if that comes next.
    pub fn index(&mut self) -> Option<u16> {
        let index = self.word().strip_prefix('#')?.parse().ok()?;
        self.advance();
        Some(index)
    }

    /// A word, quoted name or string, as modified UTF-8.
    pub fn text(&mut self, what: &str) -> Result<Cow<'s, [u8]>> {
        let token = self.peek();
        let span = match token.kind {
            TokenKind::Word => token.span(),
            TokenKind::Quoted | TokenKind::String => token.span().start + 1..token.span().end - 1,
            _ => return Err(self.expected(what)),
        };
        self.advance();
        literals::unescape(&self.source[span.clone()]).map_err(|position| {
            Error::new(span.start + position..span.start + position + 1, "unknown escape; write a backslash as `\\\\`")
        })
    }

    /// Like [`text`](Self::text), except that the dots of a bare word stand for slashes.
    pub fn type_name(&mut self, what: &str) -> Result<Cow<'s, [u8]>> {
        let has_dots = self.word().contains('.');
        let mut text = self.text(what)?;
        if has_dots {
            text.to_mut().iter_mut().filter(|byte| **byte == b'.').for_each(|byte| *byte = b'/');
        }
        Ok(text)
    }

    /// Hexadecimal digits up to the end of the line.
    pub fn hex_bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while !self.is_at_line_end() {
            let more = literals::hex_bytes(self.word()).filter(|more| !more.is_empty());
            bytes.extend(more.ok_or_else(|| self.expected("pairs of hexadecimal digits"))?);
            self.advance();
        }
        Ok(bytes)
    }

    /// Keywords and hexadecimal bits. The last `operands` words are left, even if they look like these.
    pub fn flags(&mut self, tables: &[FlagWords], operands: usize) -> u16 {
        let mut bits = 0;
        while !(0..=operands)
            .any(|distance| self.is_line_end(distance) || self.ahead(distance).kind == TokenKind::Equals)
        {
            let word = self.word();
            let keyword = tables.iter().copied().flatten().find(|(keyword, _)| *keyword == word).map(|&(_, bit)| bit);
            let Some(more) = keyword.or_else(|| u16::from_str_radix(word.strip_prefix("0x")?, 16).ok()) else { break };
            bits |= more;
            self.advance();
        }
        bits
    }

    /// An error at the next token.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Error {
        let token = self.peek();
        let found = match token.kind {
            TokenKind::LineEnd => "the end of the line".to_owned(),
            TokenKind::End => "the end of the class".to_owned(),
            _ => format!("`{}`", self.excerpt(token)),
        };
        Error::new(token.span(), format_args!("expected {what}, found {found}"))
    }

    /// An error at the token that was just taken.
    #[cold]
    pub fn fault(&self, message: impl Display) -> Error {
        Error::new(self.previous().span(), message)
    }

    /// The start of a token, with invisible characters spelled out.
    pub fn excerpt(&self, token: Token) -> String {
        let chars = self.source[token.span()].chars().take(QUOTED_CHARACTERS);
        chars.map(|c| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() }).collect()
    }
}
