//! The class files of the inputs, parsed on all cores, for the commands that need their hierarchy.

use std::collections::HashMap;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Entry, Found, Input};
use cortado_frames::{ClassPathHierarchy, Hierarchy};
use rayon::prelude::*;

/// Goes into a command's arguments with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Libraries {
    /// JARs and folders that only resolve names, separated as for `java`
    #[arg(long, visible_alias = "class-path", value_name = "PATH")]
    classpath: Vec<OsString>,
}

impl Libraries {
    pub fn paths(&self) -> Vec<PathBuf> {
        self.classpath.iter().flat_map(env::split_paths).filter(|path| !path.as_os_str().is_empty()).collect()
    }
}

/// A class file of an input.
pub struct Class<'a> {
    pub entry: Entry<'a>,
    pub found: Found<'a>,
    pub parsed: cortado_classfile::Result<ClassFile<'a>>,
}

/// Every file of the inputs, in order.
pub fn entries<'a>(inputs: impl IntoIterator<Item = &'a Input>) -> Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for input in inputs {
        entries.append(&mut input.entries()?);
    }
    Ok(entries)
}

/// Reads and parses those entries that are class files. There must be some.
pub fn parse<'a>(entries: &[Entry<'a>]) -> Result<Vec<Class<'a>>> {
    let read = |entry: &Entry<'a>| {
        let found = entry.read()?;
        Ok(Class { entry: entry.clone(), found, parsed: ClassFile::parse(found.bytes) })
    };
    let classes: Vec<Result<Class<'a>>> = entries.par_iter().filter(|entry| is_class(entry)).map(read).collect();
    ensure!(!classes.is_empty(), "the inputs hold no class files");
    classes.into_iter().collect()
}

/// macOS adds a `._` file of metadata beside each file that it archives.
pub fn is_class(entry: &Entry<'_>) -> bool {
    entry.class_name().is_some_and(|name| !name.starts_with("._") && !name.contains("/._"))
}

/// The class path, and then those of `classes` that do not lie where their names say, as in `BOOT-INF/classes`.
pub fn hierarchy<'a>(class_path: &'a ClassPath, classes: &[Class<'a>]) -> impl Hierarchy + Sync + use<'a> {
    let mut misplaced = HashMap::new();
    for class in classes {
        if let Ok(parsed) = &class.parsed
            && class.entry.class_name() != Some(&parsed.name)
        {
            misplaced.entry(parsed.name.to_string()).or_insert_with(|| parsed.clone());
        }
    }
    (ClassPathHierarchy::new(class_path), misplaced)
}
