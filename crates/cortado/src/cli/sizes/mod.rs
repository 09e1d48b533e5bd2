//! Divides a module's bytes among packages, classes and methods, and its data among the objects that it holds.
//! Inlined code counts for the method that it is in.

mod tables;
mod treemap;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;
use wasmparser::{KnownCustom, Name, Parser, Payload};

pub use self::tables::{savings, tables};
pub use self::treemap::treemap;
use crate::Module;
use crate::census::Census;

const DATA: &str = "(data)";

pub struct Sizes {
    pub tree: Part,
    /// The parts of the data section.
    data: Census,
}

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

pub fn measure(module: &Module) -> Result<Sizes> {
    let core_module = cortado_wit::component::core_module(&module.bytes);
    let mut tree = sections(core_module)?;
    if core_module.len() < module.bytes.len() {
        tree.add(&["(component)"], module.bytes.len() - core_module.len());
    }
    let data = scale(&module.census, tree.parts.get(DATA).map_or(0, |part| part.bytes));
    Ok(Sizes { tree, data })
}

/// Takes a module whose last section has its names. That section is not counted.
fn sections(module: &[u8]) -> Result<Part> {
    let (mut bodies, mut names, mut tree, mut end) = (Vec::new(), Vec::new(), Part::default(), 0);
    let mut imports = 0;
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => imports = section.count() as usize,
            Payload::CodeSectionEntry(body) => bodies.push(body.range().len()),
            Payload::TypeSection(section) => tree.add(&["(types)"], section.range().len()),
            Payload::DataSection(section) => {
                tree.add(&[DATA], section.range().len());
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
    // The imports come first, and have no bodies. The padding comes last, and has no names.
    for (naming, &bytes) in names.iter().skip(imports).zip(&bodies) {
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

/// Scales the estimates so that they add up to `total`.
fn scale(census: &Census, total: usize) -> Census {
    let (all, mut so_far, mut given) = (census.values().sum::<usize>().max(1) as u64, 0, 0);
    let scaled = census.iter().map(|(group, &estimate)| {
        so_far += estimate as u64;
        let due = (so_far * total as u64 / all) as usize;
        (group.clone(), due - std::mem::replace(&mut given, due))
    });
    scaled.collect()
}
