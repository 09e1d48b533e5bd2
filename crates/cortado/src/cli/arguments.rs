//! `@FILE`, for more arguments than a command line can hold.

use std::ffi::OsString;
use std::path::Path;
use std::str::Chars;

use anyhow::Result;

use crate::cli::text_files::TextFile;

/// It comes straight after the subcommand, where it cannot be an option's value such as `@scope/package`.
const POSITION: usize = 2;
const LINE_BREAKS: [char; 2] = ['\r', '\n'];

/// Replaces `@FILE` with the arguments in the file.
pub fn expand(mut arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    if let Some(path) = file(&arguments) {
        let text = TextFile::read(path)?.text;
        let parsed = parse(text.trim_start_matches('\u{feff}'), |path| Path::new(path).exists());
        arguments.splice(POSITION..=POSITION, parsed.into_iter().map(OsString::from));
    }
    Ok(arguments)
}

/// The file that `@FILE` names, unless an input has that name.
pub fn file(arguments: &[OsString]) -> Option<&Path> {
    let candidate = arguments.get(POSITION).filter(|argument| !Path::new(argument).exists())?;
    candidate.to_str()?.strip_prefix('@').map(Path::new)
}

/// The syntax is `java`'s, except that a line which is an existing path, or `--OPTION=` and one, needs no quotes.
fn parse(mut text: &str, exists: impl Fn(&str) -> bool) -> Vec<String> {
    let mut arguments = Vec::new();
    while !text.is_empty() {
        let (line, rest) = text.split_once(LINE_BREAKS).unwrap_or((text, ""));
        let value = line.strip_prefix("--").and_then(|option| option.split_once('='));
        let value = value.filter(|(name, _)| !name.contains([' ', '\t'])).map_or(line, |(_, value)| value);
        text = if exists(value) {
            arguments.push(line.to_owned());
            rest
        } else {
            split_line(text, &mut arguments)
        };
    }
    arguments
}

/// Adds the arguments of the first line, and returns the text after it.
fn split_line<'t>(text: &'t str, arguments: &mut Vec<String>) -> &'t str {
    let (mut rest, mut argument, mut quote) = (text.chars(), None::<String>, None);
    while let Some(next) = rest.next().filter(|next| !LINE_BREAKS.contains(next)) {
        match (quote, next) {
            (None, ' ' | '\t' | '\x0c') => arguments.extend(argument.take()),
            (None, '#') if argument.is_none() => rest = rest.as_str().trim_start_matches(is_in_line).chars(),
            (None, '"' | '\'') => (quote, argument) = (Some(next), Some(argument.unwrap_or_default())),
            (Some(open), _) if next == open => quote = None,
            (Some(_), '\\') => argument.get_or_insert_default().extend(unescape(&mut rest)),
            _ => argument.get_or_insert_default().push(next),
        }
    }
    arguments.extend(argument);
    rest.as_str()
}

fn is_in_line(character: char) -> bool {
    !LINE_BREAKS.contains(&character)
}

/// Reads what follows a backslash in quotes. At the end of a line, it joins the next, less its indentation.
fn unescape(rest: &mut Chars<'_>) -> Option<char> {
    match rest.next()? {
        '\r' | '\n' => {
            *rest = rest.as_str().trim_ascii_start().chars();
            None
        }
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'f' => Some('\x0c'),
        other => Some(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &[&str]) {
        assert_eq!(parse(text, |path| ["my classes", "/o'brien/#1 a.jar"].contains(&path)), expected);
    }

    #[test]
    fn the_syntax_is_javas() {
        check("# it's a comment\r\n\r\n a\tb  # another\rc", &["a", "b", "c"]);
        check(r#""a b" 'c "d"' -De="f g"h "" '#'"#, &["a b", r#"c "d""#, "-De=f gh", "", "#"]);
        check(r#"C:\lib\a.jar "C:\\my lib\t\"" -Dcolor=#fff"#, &[r"C:\lib\a.jar", "C:\\my lib\t\"", "-Dcolor=#fff"]);
        check("\"a:\\\r\n    b\" c\n\"open quote\nd \"\\", &["a:b", "c", "open quote", "d", ""]);
    }

    #[test]
    fn a_line_that_is_a_path_needs_no_quotes() {
        check("my classes\n--classpath=/o'brien/#1 a.jar\n", &["my classes", "--classpath=/o'brien/#1 a.jar"]);
        check("other classes\n--main A --jdk=my classes", &["other", "classes", "--main", "A", "--jdk=my", "classes"]);
    }
}
