//! Chooses the names of the declared types.

use std::collections::HashSet;

use unicode_ident::{is_xid_continue, is_xid_start};

/// What can name neither a type nor a parameter.
const KEYWORDS: &str = "any arguments as await bigint boolean break case catch class const continue debugger default \
    delete do else enum eval export extends false finally for function if implements import in infer instanceof \
    interface keyof let never new null number object package private protected public readonly return static string \
    super switch symbol this throw true try typeof undefined unique unknown var void while with yield";
/// What every file of declarations exports.
const OWN_TYPES: &str = "Imports JavaError JavaObject Library LoadOptions ModuleSource";
/// The global types that the declarations use, and so must not hide.
const GLOBAL_TYPES: &str = "Array Awaited BigInt64Array Error Float32Array Float64Array Int16Array Int32Array Int8Array \
    Iterable IterableIterator Iterator Map Omit Promise PromiseLike ReadonlyMap ReadonlySet Record Set Uint16Array \
    Uint8Array";

#[derive(Default)]
pub(super) struct Names {
    taken: HashSet<String>,
    /// The statements that export a type under a name that it cannot have within the file.
    pub aliases: String,
}

impl Names {
    pub fn fresh(&mut self, wish: &str) -> String {
        let stem = if is_identifier(wish) { wish } else { "Java" };
        let mut name = stem.to_owned();
        for number in 2.. {
            let is_reserved = [KEYWORDS, OWN_TYPES, GLOBAL_TYPES].iter().any(|words| is_among(&name, words));
            if !is_reserved && self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{stem}{number}");
        }
        if is_among(stem, GLOBAL_TYPES) && self.taken.insert(stem.to_owned()) {
            self.aliases += &format!("\nexport type {{ {name} as {stem} }};\n");
        }
        name
    }
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first| is_xid_start(first) || matches!(first, '_' | '$'))
        && name.chars().all(|character| is_xid_continue(character) || character == '$')
}

pub(super) fn is_keyword(name: &str) -> bool {
    is_among(name, KEYWORDS)
}

fn is_among(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == name)
}
