//! Finds the words of a text that may name classes or members.

use cortado_ir::ClassId;

use crate::facts::ClassFacts;

/// The runs of a text that could be binary names, such as `a.B$C` or `[La.B`.
pub fn words(text: &[u8]) -> Vec<&str> {
    let is_delimiter = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"._$[".contains(byte);
    let words = text.split(is_delimiter).flat_map(|word| [word].into_iter().chain(after_length(word)));
    words.filter_map(|word| str::from_utf8(word).ok()).collect()
}

/// In a binary file a name often follows its length, as `writeUTF` leaves it, and that byte may look like a letter.
fn after_length(word: &[u8]) -> Option<&[u8]> {
    word.split_first().filter(|&(&length, name)| usize::from(length) == name.len()).map(|(_, name)| name)
}

/// The class that a word names. A member's name may follow, as in `java.lang.Math.max`.
pub fn class_in_word(facts: &mut dyn ClassFacts, class_path_names: &[String], word: &str) -> Option<ClassId> {
    let word = word.rsplit_once("[L").map_or(word, |(_, element)| element).trim_matches(['.', '[']);
    let mut segments: Vec<&str> = word.split('.').collect();
    if class_path_names.binary_search(&segments.join("/")).is_err() {
        let last = segments.iter().position(|segment| segment.starts_with(char::is_uppercase)).filter(|&at| at > 0)?;
        segments.truncate(last + 1);
    }
    facts.find(&segments.join("/"))
}

/// The `name` of each `.name(` in a text, which is how templates and expression languages call a method.
pub fn called_names(text: &[u8]) -> impl Iterator<Item = String> {
    let after_dots = text.split(|&byte| byte == b'.').skip(1);
    let names = after_dots.filter_map(|rest| {
        let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        rest[length..].starts_with(b"(").then(|| &rest[..length])
    });
    names.map(|name| String::from_utf8_lossy(name).into_owned())
}
