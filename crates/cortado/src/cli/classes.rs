//! The class files of the inputs, and their hierarchy, for the toolkit's commands.

use std::collections::HashMap;
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Entry, Found, Input};
use cortado_frames::{ClassPathHierarchy, Hierarchy};
use rayon::prelude::*;

/// Every file of the inputs, in order. Some must be class files.
pub fn entries<'a>(inputs: impl IntoIterator<Item = &'a Input>) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for input in inputs {
        entries.append(&mut input.entries()?);
    }
    ensure!(entries.iter().any(is_class), "the inputs hold no class files");
    Ok(entries)
}

/// A class file of an input.
pub struct Class<'a> {
    pub entry: Entry<'a>,
    pub found: Found<'a>,
    pub parsed: cortado_classfile::Result<ClassFile<'a>>,
}

/// Reads and parses those entries that are class files.
pub fn parse<'a>(entries: &[Entry<'a>]) -> Result<Vec<Class<'a>>> {
    in_parallel(entries.par_iter().filter(|entry| is_class(entry)), |entry| {
        let found = entry.read()?;
        Ok(Class { entry: entry.clone(), found, parsed: ClassFile::parse(found.bytes) })
    })
}

/// Does a job on all cores. The results keep their order, and so the error is the same in every run.
pub fn in_parallel<T, U: Send>(
    items: impl IntoParallelIterator<Item = T>,
    job: impl Fn(T) -> Result<U> + Send + Sync,
) -> Result<Vec<U>> {
    items.into_par_iter().map(job).collect::<Vec<_>>().into_iter().collect()
}

/// macOS adds a `._` file of metadata beside each file that it archives.
pub fn is_class(entry: &Entry<'_>) -> bool {
    entry.class_name().is_some_and(|name| !name.starts_with("._") && !name.contains("/._"))
}

/// The class path, and then the inputs' classes that do not lie where their names say, as under `BOOT-INF/classes`.
pub struct InputHierarchy<'a> {
    class_path: ClassPathHierarchy<'a>,
    entries: &'a [Entry<'a>],
    /// Gathered when the class path first lacks a class.
    misplaced: OnceLock<HashMap<String, ClassFile<'a>>>,
}

impl<'a> InputHierarchy<'a> {
    pub fn new(class_path: &'a ClassPath, entries: &'a [Entry<'a>]) -> Self {
        Self { class_path: ClassPathHierarchy::new(class_path), entries, misplaced: OnceLock::new() }
    }

    fn gather_misplaced(&self) -> HashMap<String, ClassFile<'a>> {
        let parse = |entry: &Entry<'a>| {
            let class = ClassFile::parse(entry.read().ok()?.bytes).ok()?;
            (entry.class_name() != Some(&class.name)).then(|| (class.name.to_string(), class))
        };
        // In reverse, so that the first of a name stays.
        self.entries.iter().rev().filter(|entry| is_class(entry)).filter_map(parse).collect()
    }
}

impl Hierarchy for InputHierarchy<'_> {
    fn class(&self, name: &str) -> Option<&ClassFile<'_>> {
        self.class_path.class(name).or_else(|| self.misplaced.get_or_init(|| self.gather_misplaced()).get(name))
    }
}
