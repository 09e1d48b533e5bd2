//! Writes a world's bindings as Java source.

mod api;
mod code;
mod codecs;
mod file;
mod glue;
mod values;

use self::file::File;
use crate::World;
use crate::plan::Plan;
use crate::shape::Shape;

/// Changes whenever the classes from an earlier generator would no longer work, or would have other names.
pub(crate) const REVISION: i32 = 1;
/// The methods of an export's glue that give the object which implements it: always the same, and a new one.
pub(crate) const GET_IMPLEMENTATION: &str = "implementation";
pub(crate) const NEW_IMPLEMENTATION: &str = "createImplementation";

const HEADER: &str = "// Do not edit: cortado bindgen writes and replaces ";

pub struct Source {
    /// Such as `wasi/io/poll/Pollable.java`.
    pub path: String,
    pub text: String,
}

impl Source {
    /// Whether the text was generated for this path. A copy under another name is the user's.
    pub fn is_generated(path: &str, text: &str) -> bool {
        Source::generated_path(text).is_some_and(|named| named.eq_ignore_ascii_case(path))
    }

    /// The path that a generated text names in its first line.
    pub fn generated_path(text: &str) -> Option<&str> {
        text.trim_start_matches('\u{feff}').lines().next()?.strip_prefix(HEADER)
    }
}

pub fn generate(world: &World) -> Vec<Source> {
    let plan = &Plan::new(world);
    let mut sources = Vec::new();
    for unit in &plan.units {
        for &id in &unit.types {
            let file = File::new(plan, &plan.classes[&id]);
            sources.push(match plan.shape(wit_parser::Type::Id(id)) {
                Shape::Own(_) => api::resource(file, unit, id),
                _ => values::definition(file, id),
            });
        }
        sources.extend(unit.api.iter().map(|class| api::functions(File::new(plan, class), unit)));
        sources.push(glue::write(File::new(plan, &unit.glue), unit));
    }
    sources.extend(plan.tuples.iter().map(|(&count, class)| values::tuple(File::new(plan, class), count)));
    sources.extend(plan.exceptions.values().map(|(class, error)| values::exception(File::new(plan, class), *error)));
    sources
}
