//! The `package.json` that makes a module's folder an npm package.

use serde_json::{Value, json};

use crate::{relative_url, trace_table_name};

/// The text of a `package.json` for the module `file_name`, which ends in `.wasm`, and the files beside it.
pub fn manifest(name: &str, file_name: &str) -> String {
    format!("{:#}\n", fields(name, stem(file_name)))
}

/// How a `package.json` that is there already relates to the one that a build would write.
pub enum Existing {
    /// It has the name and leads to the loader, whatever else the user has put in it.
    Serves,
    /// An earlier build wrote it, and nobody has changed it since.
    Replaceable,
    Foreign,
}

impl Existing {
    pub fn of(text: &str, name: &str, file_name: &str) -> Self {
        let found: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
        let found_stem = found["main"].as_str().and_then(|main| main.strip_prefix("./")?.strip_suffix(".mjs"));
        match found["name"].as_str().zip(found_stem) {
            Some((its_name, its_stem)) if is_generated(&found, its_name, its_stem) => Self::Replaceable,
            Some(package) if package == (name, stem(file_name)) => Self::Serves,
            _ => Self::Foreign,
        }
    }
}

/// Whether npm takes this as the name of a new package.
pub fn is_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first| !matches!(first, '.' | '_'))
            && part.chars().all(|character| matches!(character, 'a'..='z' | '0'..='9' | '-' | '_' | '.'))
    };
    let scoped = name.strip_prefix('@').and_then(|rest| rest.split_once('/'));
    name.len() <= 214 && scoped.map_or(is_part(name), |(scope, name)| is_part(scope) && is_part(name))
}

fn stem(file_name: &str) -> &str {
    file_name.strip_suffix(".wasm").unwrap_or(file_name)
}

fn is_generated(found: &Value, name: &str, stem: &str) -> bool {
    let current = fields(name, stem);
    // Release 0.1.0 exported only the loader.
    let mut released = current.clone();
    released["exports"] = current["exports"]["."].clone();
    [current, released].contains(found)
}

fn fields(name: &str, stem: &str) -> Value {
    let table = trace_table_name(&format!("{stem}.wasm"));
    json!({
        "name": name,
        "version": "0.0.0",
        "type": "module",
        "exports": {
            ".": relative_url(&format!("{stem}.mjs")),
            format!("./{stem}.wasm"): relative_url(&format!("{stem}.wasm")),
            format!("./{table}"): relative_url(&table),
        },
        "main": format!("./{stem}.mjs"),
        "types": format!("./{stem}.d.mts"),
        "engines": { "node": ">=24" },
    })
}
