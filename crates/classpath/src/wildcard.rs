//! The `lib/*` of a class path.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// Replaces each path that ends in `*` by the JARs of its folder, as `java -cp` does. They are ordered by name.
pub fn expand_wildcards(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<PathBuf>> {
    let mut expanded = Vec::new();
    for path in paths {
        let path = path.as_ref();
        if path.file_name().is_some_and(|name| name == "*") && !path.exists() {
            expanded.extend(jars_in(&path.with_file_name("."))?);
        } else {
            expanded.push(path.to_owned());
        }
    }
    Ok(expanded)
}

fn jars_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let folder = folder.components().as_path();
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut jars = list().map_err(Error::io(folder))?;
    jars.retain(|path| path.extension().is_some_and(|extension| extension == "jar" || extension == "JAR"));
    jars.sort();
    Ok(jars)
}
