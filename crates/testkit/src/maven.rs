//! Fetches JARs through the user's `mvn`, with the user's own settings. Coordinates are `group:artifact:version`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

const PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

/// The JAR of one artifact, without its dependencies.
pub fn artifact(coordinates: &str) -> Result<PathBuf> {
    let folder = crate::cached("maven", coordinates, |folder| {
        mvn(folder, &[&format!("{PLUGIN}:copy"), &format!("-Dartifact={coordinates}")])
    })?;
    jars_in(&folder)?.pop().with_context(|| format!("{coordinates} is not a JAR"))
}

/// The JARs of these artifacts and of their run-time dependencies, sorted by name.
pub fn with_dependencies(artifacts: &[&str]) -> Result<Vec<PathBuf>> {
    if artifacts.is_empty() {
        return Ok(Vec::new());
    }
    let folder = crate::cached("maven", artifacts, |folder| {
        fs::write(folder.join("pom.xml"), pom(artifacts)?)?;
        mvn(folder, &[&format!("{PLUGIN}:copy-dependencies"), "-DincludeScope=runtime"])
    })?;
    jars_in(&folder)
}

fn pom(artifacts: &[&str]) -> Result<String> {
    let mut dependencies = String::new();
    for coordinates in artifacts {
        let [group, artifact, version] = coordinates.split(':').collect::<Vec<_>>()[..] else {
            bail!("`{coordinates}` is not of the form group:artifact:version");
        };
        dependencies += &format!("<dependency>{}</dependency>", identity(group, artifact, version));
    }
    let project = identity("cortado", "testkit", "1");
    Ok(format!(
        "<project><modelVersion>4.0.0</modelVersion>{project}<dependencies>{dependencies}</dependencies></project>"
    ))
}

fn identity(group: &str, artifact: &str, version: &str) -> String {
    format!("<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>")
}

fn mvn(folder: &Path, arguments: &[&str]) -> Result<()> {
    let mvn = which::which("mvn").context("found no `mvn` on PATH; install Maven")?;
    let mut command = Command::new(mvn);
    command.current_dir(folder).args(["--batch-mode", "--quiet"]).args(arguments);
    crate::stdout_of(command.arg(format!("-DoutputDirectory={}", folder.display()))).map(drop)
}

fn jars_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut jars = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    jars.retain(|path| path.extension().is_some_and(|extension| extension == "jar"));
    jars.sort();
    Ok(jars)
}
