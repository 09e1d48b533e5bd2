//! Lines of Java, indented by their braces.

use std::fmt::Write;

const INDENT: &str = "    ";
/// A list that is longer gets a line for each element.
const MAX_LIST_WIDTH: usize = 80;

#[derive(Default)]
pub struct Code {
    text: String,
    depth: usize,
}

impl Code {
    /// Adds a statement, or the start or end of a block. It may have line breaks from [`list`].
    pub fn line(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.depth -= usize::from(line.starts_with('}'));
        line.lines().for_each(|part| self.push(part));
        self.depth += usize::from(line.ends_with('{'));
    }

    /// Adds an empty line, unless a block has just begun.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
    }

    /// Adds a comment with some plain text, if there is any, and with a `@param` for each documented name.
    pub fn javadoc(&mut self, text: Option<&str>, params: &[(&str, &str)]) {
        let mut lines: Vec<String> = Vec::new();
        for line in text.unwrap_or_default().trim().lines().map(|line| escape(line.trim_end())) {
            let starts_paragraph = !line.is_empty() && lines.last().is_some_and(String::is_empty);
            lines.push(if starts_paragraph { format!("<p>{line}") } else { line });
        }
        lines.extend((!lines.is_empty() && !params.is_empty()).then(String::new));
        for (name, text) in params {
            let tags = [format!("@param {name} ")].into_iter().chain(std::iter::repeat(INDENT.to_owned()));
            lines.extend(tags.zip(text.trim().lines()).map(|(tag, line)| tag + &escape(line)));
        }
        match &lines[..] {
            [] => {}
            [line] => self.push(&format!("/** {line} */")),
            _ => {
                self.push("/**");
                lines.iter().for_each(|line| self.push(format!(" * {line}").trim_end()));
                self.push(" */");
            }
        }
    }

    /// Adds members that were written on their own.
    pub fn append(&mut self, members: &Code) {
        if !members.text.is_empty() {
            self.gap();
            members.text.lines().for_each(|line| self.push(line));
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn push(&mut self, line: &str) {
        let depth = if line.is_empty() { 0 } else { self.depth };
        _ = writeln!(self.text, "{}{line}", INDENT.repeat(depth));
    }
}

/// Arguments or parameters, with commas between them.
pub fn list(elements: impl IntoIterator<Item = String>) -> String {
    let elements: Vec<String> = elements.into_iter().collect();
    let line = elements.join(", ");
    if line.len() <= MAX_LIST_WIDTH || elements.len() == 1 {
        return line;
    }
    format!("\n{}", elements.join(",\n")).replace('\n', &format!("\n{INDENT}{INDENT}"))
}

/// Keeps text from being read as HTML, a tag, a Unicode escape or the end of the comment. The result is ASCII, which
/// javac takes in any default encoding.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '@' if escaped.ends_with('{') || escaped.trim_matches([' ', '\t', '*']).is_empty() => escaped += "&#64;",
            ' '..='~' | '\t' => escaped.push(c),
            _ => _ = write!(escaped, "&#{};", u32::from(c)),
        }
    }
    escaped.replace("*/", "*&#47;").replace("\\u", "&#92;u")
}
