//! Divides a module's bytes among packages, classes and methods. Inlined code counts for the method that it is in.

mod treemap;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use wasmparser::{KnownCustom, Name, Parser, Payload};

pub use self::treemap::treemap;

/// The module, a package, a class or a method.
#[derive(Default)]
pub struct Part {
    bytes: usize,
    /// By their full names.
    parts: BTreeMap<String, Part>,
}

impl Part {
    fn add(&mut self, path: &[&str], bytes: usize) {
        self.bytes += bytes;
        if let [first, rest @ ..] = path {
            self.parts.entry((*first).to_owned()).or_default().add(rest, bytes);
        }
    }

    /// The parts that lie so many levels further down, the largest first.
    fn below(&self, levels: usize) -> Vec<(&str, &Part)> {
        let mut parts: Vec<_> = match levels {
            0 => self.parts.iter().map(|(name, part)| (name.as_str(), part)).collect(),
            _ => self.parts.values().flat_map(|part| part.below(levels - 1)).collect(),
        };
        parts.sort_by_key(|(_, part)| Reverse(part.bytes));
        parts
    }
}

/// Takes a module whose last section has its names. That section is not counted.
pub fn measure(module: &[u8]) -> Result<Part> {
    let (mut bodies, mut names, mut tree, mut end) = (Vec::new(), Vec::new(), Part::default(), 0);
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::CodeSectionEntry(body) => bodies.push(body.range().len()),
            Payload::TypeSection(section) => tree.add(&["(types)"], section.range().len()),
            Payload::DataSection(section) => {
                tree.add(&["(data)"], section.range().len());
                end = section.range().end;
            }
            Payload::CustomSection(section) => {
                let KnownCustom::Name(section) = section.as_known() else { continue };
                for subsection in section {
                    if let Name::Function(functions) = subsection? {
                        names = functions.into_iter().collect::<Result<_, _>>()?;
                    }
                }
            }
            _ => {}
        }
    }
    // The imports come first, and have no bodies.
    for (naming, &bytes) in names.iter().rev().zip(bodies.iter().rev()) {
        let class = naming.name.rsplit_once('.').map_or("", |(class, _)| class);
        let package = class.rsplit_once('.').map_or("(unnamed package)", |(package, _)| package);
        match naming.name.strip_prefix("cortado.").is_some_and(|rest| rest.starts_with(char::is_uppercase)) {
            true => tree.add(&["(helpers)", "(helpers)", naming.name], bytes),
            false => tree.add(&[package, class, naming.name], bytes),
        }
    }
    tree.add(&["(other sections)"], end.saturating_sub(tree.bytes));
    Ok(tree)
}

/// The total, and the `top` rows for each level.
pub fn tables(tree: &Part, top: usize) -> String {
    let row =
        |bytes: usize, name: &str| format!("{bytes:>9} {:>5.1}%  {name}\n", 100.0 * bytes as f64 / tree.bytes as f64);
    let mut text = row(tree.bytes, "total");
    for (level, heading) in ["package", "class", "method"].into_iter().enumerate() {
        let parts = tree.below(level);
        let (shown, rest) = parts.split_at(top.min(parts.len()));
        text += &format!("\n{:>9} {:>6}  {heading}\n", "bytes", "share");
        text.extend(shown.iter().map(|(name, part)| row(part.bytes, name)));
        if !rest.is_empty() {
            text += &row(rest.iter().map(|(_, part)| part.bytes).sum(), &format!("({} more)", rest.len()));
        }
    }
    text
}
