//! Finds the classes that the patterns among the exports stand for.

use cortado_classfile::attribute::InnerClasses;
use cortado_classfile::{ClassFile, ClassFlags, InnerClassFlags};
use cortado_link::Error;
use glob::{MatchOptions, Pattern};

use crate::ClassPath;

#[derive(Default)]
pub struct Exports {
    /// The exports that are no patterns, as they were given.
    pub named: Vec<String>,
    /// The internal names of the inputs' public classes that a pattern matches, sorted.
    pub matched: Vec<String>,
}

impl Exports {
    pub fn resolve(class_path: &ClassPath, exports: &[String]) -> Result<Self, Error> {
        let (patterns, named): (Vec<String>, Vec<String>) = exports.iter().cloned().partition(|it| it.contains('*'));
        let classes = if patterns.is_empty() { Vec::new() } else { class_path.input_classes()? };
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let mut matched = Vec::new();
        for text in patterns {
            let refuse = |problem: &str| Error::Flag("--export", format!("{text}: {problem}"));
            let pattern = Pattern::new(&text.replace('.', "/")).map_err(|error| refuse(error.msg))?;
            // A nested class matches by either of its names: `a.B$C` and `a.B.C`.
            let matches =
                |name: &String| [name, &name.replace('$', "/")].iter().any(|it| pattern.matches_with(it, options));
            let earlier = matched.len();
            matched.extend(classes.iter().filter(|name| matches(name) && is_public(class_path, name)).cloned());
            if matched.len() == earlier {
                return Err(refuse(
                    "no public class of the inputs matches; `*` stays in one package, and `**` does not",
                ));
            }
        }
        matched.sort();
        matched.dedup();
        Ok(Exports { named, matched })
    }
}

/// Whether source code anywhere can name the class, and it is no annotation.
fn is_public(class_path: &ClassPath, name: &str) -> bool {
    let Some(file) = class_path.find_class(name).ok().flatten().and_then(|found| ClassFile::parse(found.bytes).ok())
    else {
        return false;
    };
    let nested =
        file.attributes.get::<InnerClasses>(&file.pool).ok().flatten().map(|it| it.classes).unwrap_or_default();
    let is_visible = match nested.iter().find(|it| file.pool.class_name(it.class).is_ok_and(|own| own == name)) {
        // An outer class has the shorter name, unless the file is malformed.
        Some(entry) => {
            let outer = file.pool.class_name(entry.outer_class).ok().filter(|outer| outer.len() < name.len());
            entry.flags.contains(InnerClassFlags::PUBLIC) && outer.is_some_and(|outer| is_public(class_path, &outer))
        }
        None => file.flags.contains(ClassFlags::PUBLIC),
    };
    is_visible && !file.flags.intersects(ClassFlags::ANNOTATION | ClassFlags::SYNTHETIC)
}
