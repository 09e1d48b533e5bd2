//! Finds the documentation comments of Java sources.
//!
//! This is no parser. It follows the braces of type bodies, skips all other blocks, and knows a declaration by the
//! token that ends its header. Source that does not compile gives wrong comments or none, and nothing worse.

use std::cell::RefCell;
use std::collections::HashMap;

use cortado_ir::api::Origin;

/// The comments of the files that have been asked for.
pub(crate) struct Comments<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    files: RefCell<HashMap<String, Vec<Declaration>>>,
}

/// What [`Origin`] says of a declaration, and the lines of its comment.
#[derive(Debug)]
struct Declaration {
    class: String,
    member: Option<String>,
    params: Option<Vec<String>>,
    comment: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'s> {
    Word(&'s str),
    Symbol(char),
    /// The inside of a `/** */` comment, or a line of a `///` comment.
    Comment {
        text: &'s str,
        is_line: bool,
    },
}

impl<'a> Comments<'a> {
    pub fn new(read: &'a dyn Fn(&str) -> Option<String>) -> Self {
        Comments { read, files: RefCell::default() }
    }

    /// The lines of a declaration's comment, without their margin.
    pub fn of(&self, origin: &Origin) -> Vec<String> {
        let Some(file) = origin.file.as_ref().filter(|file| file.ends_with(".java")) else { return Vec::new() };
        let mut files = self.files.borrow_mut();
        let declared = files.entry(file.clone()).or_insert_with(|| scan(&(self.read)(file).unwrap_or_default()));
        let namesakes = declared.iter().filter(|it| {
            (&it.class, &it.member) == (&origin.class, &origin.member)
                && it.params.as_ref().map(Vec::len) == origin.params.as_ref().map(Vec::len)
        });
        // The class file has the erasure of a type variable, so the overload is the one with most names in common.
        let likeness = |it: &&Declaration| {
            let pairs = it.params.iter().flatten().zip(origin.params.iter().flatten());
            pairs.map(|(written, erased)| likeness_of(written, erased)).sum::<usize>()
        };
        namesakes.rev().max_by_key(likeness).map(|it| it.comment.clone()).unwrap_or_default()
    }
}

/// A short name is most likely that of a type variable.
fn likeness_of(written: &str, erased: &str) -> usize {
    let dimensions = |ty: &str| ty.matches('[').count();
    match written.trim_end_matches("[]").len() {
        _ if written == erased => 3,
        _ if dimensions(written) != dimensions(erased) => 0,
        1 => 2,
        _ => 1,
    }
}

fn scan(source: &str) -> Vec<Declaration> {
    let mut tokens = tokens(source).peekable();
    let (mut found, mut classes, mut header, mut comment) = (Vec::new(), Vec::<&str>::new(), Vec::new(), Vec::new());
    // The constants of an enum come first in its body, and end at a semicolon.
    let mut lists_constants = false;
    while let Some(token) = tokens.next() {
        let mut declare = |classes: &[&str], member: Option<&str>, params, comment: &[String]| {
            let (class, member) = (classes.join("$"), member.map(String::from));
            found.push(Declaration { class, member, params, comment: comment.to_vec() });
        };
        match token {
            Token::Comment { text, is_line: true } => comment.push(text.strip_prefix(' ').unwrap_or(text).to_owned()),
            Token::Comment { text, .. } if header.is_empty() => comment = text.lines().map(without_margin).collect(),
            Token::Comment { .. } => {}
            Token::Symbol('@') => skip_annotation(&mut tokens),
            Token::Symbol(end @ ('{' | '}' | ';' | '=' | ','))
                if end != ',' || lists_constants && is_closed(&header) =>
            {
                let opened = type_name(&header).filter(|_| end == '{' && !lists_constants);
                if let Some(name) = opened {
                    classes.push(name);
                    declare(&classes, None, None, &comment);
                } else if let (true, Some(&Token::Word(name))) = (lists_constants, header.first()) {
                    declare(&classes, Some(name), None, &comment);
                } else if let Some((name, params)) = member(&header) {
                    let is_constructor = params.is_some() && classes.last() == Some(&name);
                    declare(&classes, Some(if is_constructor { "<init>" } else { name }), params, &comment);
                }
                match end {
                    '{' if opened.is_some() => lists_constants = header.contains(&Token::Word("enum")),
                    '{' => skip_until(&mut tokens, '}'),
                    '=' => skip_until(&mut tokens, ';'),
                    ',' => {}
                    _ => {
                        lists_constants = false;
                        classes.truncate(classes.len().saturating_sub(usize::from(end == '}')));
                    }
                }
                header.clear();
                comment.clear();
            }
            _ => header.push(token),
        }
    }
    found
}

/// Whether the tokens have no open parenthesis.
fn is_closed(header: &[Token<'_>]) -> bool {
    let count = |symbol| header.iter().filter(|&&token| token == Token::Symbol(symbol)).count();
    count('(') == count(')')
}

fn type_name<'s>(header: &[Token<'s>]) -> Option<&'s str> {
    header.iter().take_while(|&&token| token != Token::Symbol('(')).zip(header.iter().skip(1)).find_map(|pair| {
        match pair {
            (Token::Word("class" | "interface" | "enum" | "record"), &Token::Word(name)) => Some(name),
            _ => None,
        }
    })
}

/// The name of a field or a method, and the simple names of a method's parameter types.
fn member<'s>(header: &[Token<'s>]) -> Option<(&'s str, Option<Vec<String>>)> {
    let open = header.iter().position(|&token| token == Token::Symbol('('));
    let name = header[..open.unwrap_or(header.len())].iter().rev().find_map(Token::word)?;
    let Some(open) = open else { return Some((name, None)) };
    let (mut params, mut words, mut depth) = (Vec::new(), Vec::new(), 0);
    let mut dimensions = 0;
    for (index, &token) in header.iter().enumerate().skip(open + 1) {
        match token {
            Token::Symbol('[') if depth == 0 => dimensions += 1,
            Token::Symbol('.') if header[index..].starts_with(&[token; 3]) => dimensions += 1,
            Token::Symbol('<') => depth += 1,
            Token::Symbol('>') => depth -= 1,
            Token::Word(word) if depth == 0 => words.push(word),
            Token::Symbol(end @ (',' | ')')) if depth == 0 => {
                let brackets = "[]".repeat(std::mem::take(&mut dimensions));
                params.extend(words.drain(..).nth_back(1).map(|name| format!("{name}{brackets}")));
                if end == ')' {
                    break;
                }
            }
            _ => {}
        }
    }
    Some((name, Some(params)))
}

/// Skips what follows an `@`, unless that declares an annotation.
fn skip_annotation<'s>(tokens: &mut std::iter::Peekable<impl Iterator<Item = Token<'s>>>) {
    while tokens.next_if(|token| token.word().is_some_and(|word| word != "interface")).is_some()
        && tokens.next_if_eq(&Token::Symbol('.')).is_some()
    {}
    if tokens.next_if_eq(&Token::Symbol('(')).is_some() {
        skip_until(tokens, ')');
    }
}

/// Skips up to and including `end`, outside any further brackets.
fn skip_until<'s>(tokens: &mut impl Iterator<Item = Token<'s>>, end: char) {
    let mut depth = 0;
    for token in tokens {
        match token {
            Token::Symbol(symbol) if symbol == end && depth == 0 => return,
            Token::Symbol('{' | '(') => depth += 1,
            Token::Symbol('}' | ')') => depth -= 1,
            _ => {}
        }
    }
}

/// The tokens of a source (JLS 3.5), without literal text and ordinary comments.
fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let is_word = |character: char| character.is_alphanumeric() || matches!(character, '_' | '$');
            let token;
            (token, rest) = if let Some(inside) = rest.strip_prefix("/*") {
                let (text, after) = inside.split_once("*/").unwrap_or((inside, ""));
                (text.strip_prefix('*').map(|text| Token::Comment { text, is_line: false }), after)
            } else if let Some(inside) = rest.strip_prefix("//") {
                let (text, after) = inside.split_once(['\n', '\r']).unwrap_or((inside, ""));
                let text = text.strip_prefix('/').filter(|text| !text.starts_with('/'));
                (text.map(|text| Token::Comment { text, is_line: true }), after)
            } else if let Some(quote) = ["\"\"\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote)) {
                (None, after_literal(&rest[quote.len()..], quote))
            } else if is_word(first) {
                let (word, after) = rest.split_at(rest.find(|character| !is_word(character)).unwrap_or(rest.len()));
                (Some(Token::Word(word)), after)
            } else {
                (Some(Token::Symbol(first)), &rest[first.len_utf8()..])
            };
            if token.is_some() {
                return token;
            }
        }
    })
}

fn after_literal<'s>(inside: &'s str, quote: &str) -> &'s str {
    let mut characters = inside.chars();
    loop {
        if let Some(after) = characters.as_str().strip_prefix(quote) {
            return after;
        }
        match characters.next() {
            Some('\\') => _ = characters.next(),
            Some(_) => {}
            None => return "",
        }
    }
}

fn without_margin(line: &str) -> String {
    let text = line.trim_start().trim_start_matches('*');
    text.strip_prefix(' ').unwrap_or(text).trim_end().to_owned()
}

impl<'s> Token<'s> {
    fn word(&self) -> Option<&'s str> {
        if let Token::Word(word) = self { Some(word) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"
        /** A licence. */
        package a;
        import java.util.*;
        /**
         * The shop.
         */
        @Marked(value = {"/** no */", ")"}) public final class Shop<T extends Comparable<T>> {
            /** The limit. */ public static final int[] LIMITS = {1, '}', "};".length()};
            static { class Local { /** Hidden. */ void put(int count) {} } }
            /** Opens it. */ public Shop(@a.b.Named("x") final String name) {}
            /** By text. */ void put(java.lang.String text) { String block = """
                \""" } /** */ """; }
            /** By variable. */ void put(T item) {}
            void put(int count) {}
            /** By row. */ void put(int... row) {}
            /** By grid. */ void put(int[] grid[]) {}
            /// By map,
            /// in Markdown.
            <K> Map<K, T> put(Map<K, List<int[]>> map, long... times) throws A, B;
            enum Size { /** Small. */ S(1, 2) { void f() {} }, /** Large. */ L; /** A method. */ void f() {} }
            /** A line. */ record Line(int count) implements A, B { /** The total. */ int total() { return 1; } }
        }"#;

    #[test]
    fn finds_the_comment_of_each_declaration() {
        for source in [SOURCE.to_owned(), SOURCE.replace('\n', "\r\n")] {
            let read = move |_: &str| Some(source.clone());
            let comments = Comments::new(&read);
            for (class, member, params, expected) in [
                ("Shop", None, None, "The shop."),
                ("Shop", Some("LIMITS"), None, "The limit."),
                ("Shop", Some("<init>"), Some("String"), "Opens it."),
                ("Shop", Some("put"), Some("String"), "By text."),
                ("Shop", Some("put"), Some("Comparable"), "By variable."),
                ("Shop", Some("put"), Some("int"), ""),
                ("Shop", Some("put"), Some("Map long[]"), "By map,\nin Markdown."),
                ("Shop", Some("put"), Some("int[]"), "By row."),
                ("Shop", Some("put"), Some("int[][]"), "By grid."),
                ("Shop$Size", Some("S"), None, "Small."),
                ("Shop$Size", Some("L"), None, "Large."),
                ("Shop$Size", Some("f"), Some(""), "A method."),
                ("Shop$Line", None, None, "A line."),
                ("Shop$Line", Some("total"), Some(""), "The total."),
            ] {
                let origin = Origin {
                    file: Some("a/Shop.java".to_owned()),
                    class: class.to_owned(),
                    member: member.map(String::from),
                    params: params.map(|it| it.split_whitespace().map(String::from).collect()),
                    is_deprecated: false,
                };
                assert_eq!(comments.of(&origin).join("\n").trim(), expected, "{origin:?}");
            }
        }
    }

    #[test]
    fn survives_a_source_that_is_cut_off_anywhere() {
        let counts: Vec<usize> = (0..=SOURCE.len()).map(|end| scan(&SOURCE[..end]).len()).collect();
        assert!(counts.is_sorted() && counts[0] == 0);
    }
}
