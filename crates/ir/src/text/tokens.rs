//! Splits IR text into tokens, and reads them in order.

use std::borrow::Cow;

pub type Result<T> = std::result::Result<T, ParseError>;

/// A mistake in IR text. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct ParseError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

/// The text of the token that ends each line that has any other.
pub const LINE_END: &str = "\n";
const SYMBOLS: &str = "()[]{},.:=?#@&";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    String,
    Symbol,
    End,
}

#[derive(Clone)]
pub struct Token<'t> {
    pub kind: TokenKind,
    /// For a string, its contents with the escapes decoded.
    pub text: Cow<'t, str>,
    line: usize,
    column: usize,
}

impl Token<'_> {
    /// Whether this is the given keyword or symbol. A string never is, so any name can be written in quotes.
    pub fn is(&self, text: &str) -> bool {
        self.kind != TokenKind::String && self.text == text
    }

    pub fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError { line: self.line, column: self.column, message: message.into() }
    }

    pub fn unexpected(&self, expected: &str) -> ParseError {
        let found = match self.kind {
            TokenKind::End => "the end of the text".to_owned(),
            TokenKind::String => format!("{:?}", self.text),
            _ => describe(&self.text),
        };
        self.error(format!("expected {expected}, found {found}"))
    }
}

fn describe(text: &str) -> String {
    if text == LINE_END { "the end of the line".to_owned() } else { format!("`{text}`") }
}

fn starts_word(c: char) -> bool {
    c.is_alphabetic() || "_$<".contains(c)
}

fn continues_word(c: char) -> bool {
    c.is_alphanumeric() || "_$<>/-".contains(c)
}

/// Whether the text is a single word token, and so needs no quotes.
pub fn is_word(text: &str) -> bool {
    text.starts_with(starts_word) && text.chars().all(continues_word)
}

pub struct Tokens<'t> {
    /// Ends with the one token of the kind `End`.
    all: Vec<Token<'t>>,
    /// The index of the next token. A parser may save it and come back.
    pub at: usize,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str) -> Result<Self> {
        let (mut all, mut line) = (Vec::new(), 1);
        for content in text.lines() {
            split_line(content, line, &mut all)?;
            line += 1;
        }
        all.push(Token { kind: TokenKind::End, text: "".into(), line, column: 1 });
        Ok(Tokens { all, at: 0 })
    }

    pub fn peek(&self) -> &Token<'t> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> &Token<'t> {
        &self.all[(self.at + distance).min(self.all.len() - 1)]
    }

    pub fn is_at_end(&self) -> bool {
        self.peek().kind == TokenKind::End
    }

    pub fn advance(&mut self) -> Token<'t> {
        let token = self.peek().clone();
        self.at += 1;
        token
    }

    /// Skips the next token if it is this keyword or symbol.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek().is(text);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.peek().unexpected(&describe(text))) }
    }

    /// Drives a loop over a list with commas: skips `close` and returns false, or else skips any comma that is due.
    pub fn has_item(&mut self, close: &str, is_first: bool) -> Result<bool> {
        match self.eat(close) {
            true => Ok(false),
            false if is_first || self.eat(",") => Ok(true),
            false => Err(self.peek().unexpected(&format!("`,` or {}", describe(close)))),
        }
    }

    /// Skips the rest of the line, and returns its last token.
    pub fn skip_line(&mut self) -> Token<'t> {
        let length = (0..).take_while(|&n| !self.ahead(n).is(LINE_END) && self.ahead(n).kind != TokenKind::End).count();
        let last = self.ahead(length.saturating_sub(1)).clone();
        self.at += length + 1;
        last
    }

    /// A word or a string. `what` describes it in the error.
    pub fn name(&mut self, what: &str) -> Result<Token<'t>> {
        let token = self.advance();
        if matches!(token.kind, TokenKind::Word | TokenKind::String) { Ok(token) } else { Err(token.unexpected(what)) }
    }

    pub fn optional_string(&mut self) -> Option<Box<str>> {
        (self.peek().kind == TokenKind::String).then(|| self.advance().text.into())
    }

    pub fn string(&mut self) -> Result<Box<str>> {
        self.optional_string().ok_or_else(|| self.peek().unexpected("a string"))
    }

    pub fn integer<T: std::str::FromStr>(&mut self) -> Result<T> {
        let token = self.advance();
        let integer = token.text.parse().ok().filter(|_| token.kind == TokenKind::Number);
        integer.ok_or_else(|| token.unexpected(&format!("an integer that fits {}", std::any::type_name::<T>())))
    }

    /// The `#2` that tells apart things of one name. The first of them has none, which reads as 1.
    pub fn ordinal(&mut self) -> Result<u32> {
        if self.eat("#") { self.integer() } else { Ok(1) }
    }
}

fn split_line<'t>(content: &'t str, line: usize, tokens: &mut Vec<Token<'t>>) -> Result<()> {
    let (count, mut rest, mut column) = (tokens.len(), content, 1);
    while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
        let error = |message: String| ParseError { line, column, message };
        let run = |continues: fn(char) -> bool| rest.find(|c| !continues(c)).unwrap_or(rest.len());
        let (kind, length) = match first {
            '"' => (Some(TokenKind::String), string_length(rest).ok_or_else(|| error("unclosed string".into()))?),
            '-' | '0'..='9' => (Some(TokenKind::Number), run(|c| c.is_ascii_alphanumeric() || ".-".contains(c))),
            _ if starts_word(first) => (Some(TokenKind::Word), run(continues_word)),
            _ if SYMBOLS.contains(first) => (Some(TokenKind::Symbol), 1),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ => return Err(error(format!("unexpected character {first:?}"))),
        };
        let (source, after) = rest.split_at(length);
        let text = match kind {
            Some(TokenKind::String) => {
                unescape(&source[1..length - 1]).ok_or_else(|| error("invalid escape in string".into()))?.into()
            }
            _ => source.into(),
        };
        tokens.extend(kind.map(|kind| Token { kind, text, line, column }));
        (rest, column) = (after, column + source.chars().count());
    }
    if tokens.len() > count {
        tokens.push(Token { kind: TokenKind::Symbol, text: LINE_END.into(), line, column });
    }
    Ok(())
}

/// The length in bytes, with both quotes, of the string that `text` starts with.
fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (index, b'"') => return Some(index + 1),
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}

/// Decodes the escapes that Rust's `{:?}` writes.
fn unescape(mut rest: &str) -> Option<String> {
    let mut text = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (letter, after) = escape.split_at_checked(1)?;
        rest = after;
        text.push(match letter {
            "n" => '\n',
            "r" => '\r',
            "t" => '\t',
            "0" => '\0',
            "\\" => '\\',
            "\"" => '"',
            "u" => {
                let (digits, after) = rest.strip_prefix('{')?.split_once('}')?;
                rest = after;
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
            }
            _ => return None,
        });
    }
    Some(text + rest)
}
