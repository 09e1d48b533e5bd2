//! Builds the Maven artifact with the views of the web platform.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use walkdir::WalkDir;

use crate::maven::mvn;
use crate::{cached, node, workspace_dir};

/// As programs name it in a `//DEPS` line.
pub const COORDINATES: &str = concat!("cortado:cortado-web:", env!("CARGO_PKG_VERSION"));

/// What the JAR is made from.
const SOURCES: [&str; 4] = ["maven/pom.xml", "maven/web", "runtime/java/cortado/js", "package-lock.json"];

/// The JAR of the working tree. Nothing is installed in the user's repository.
pub fn jar() -> Result<PathBuf> {
    let mut contents = Vec::new();
    for source in SOURCES {
        let entries = WalkDir::new(workspace_dir().join(source)).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.file_name() != "target") {
            let path = entry?.into_path();
            contents.extend(path.is_file().then(|| fs::read(path)).transpose()?);
        }
    }
    let name = concat!("cortado-web-", env!("CARGO_PKG_VERSION"), ".jar");
    let folder = cached("web", contents, |folder| {
        let (project, node) = (workspace_dir().join("maven"), format!("-Dcortado.node={}", node()?.display()));
        mvn(&project, &["-Pweb", "--projects", "web", "--also-make", &node, "package"])?;
        fs::copy(project.join("web/target").join(name), folder.join(name))?;
        Ok(())
    })?;
    Ok(folder.join(name))
}
