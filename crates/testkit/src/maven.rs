//! Fetches JARs through the user's `mvn`, with the user's own settings. Coordinates are `group:artifact:version`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::cache::is_cached;

const PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

/// The JAR of one artifact, without its dependencies.
pub fn artifact(coordinates: &str) -> Result<PathBuf> {
    let folder = crate::cached("maven", coordinates, |folder| {
        let output = format!("-DoutputDirectory={}", folder.display());
        mvn(folder, &[&format!("{PLUGIN}:copy"), &format!("-Dartifact={coordinates}"), &output])
    })?;
    jars_in(&folder)?.pop().with_context(|| format!("{coordinates} is not a JAR"))
}

/// The JARs of these artifacts and of their run-time dependencies, sorted by name.
pub fn with_dependencies(artifacts: &[&str]) -> Result<Vec<PathBuf>> {
    if artifacts.is_empty() {
        return Ok(Vec::new());
    }
    jars_in(&crate::cached("maven", artifacts, |folder| {
        fs::write(folder.join("pom.xml"), pom("testkit", artifacts)?)?;
        copy_dependencies(folder)
    })?)
}

/// Does the work of [`with_dependencies`] for many lists in one run of Maven, which is slow to start.
pub fn fetch_all(lists: &[Vec<&str>]) -> Result<()> {
    let missing = lists.iter().filter(|artifacts| !artifacts.is_empty() && !is_cached("maven", artifacts));
    let modules: Vec<_> = missing.enumerate().map(|(index, artifacts)| (format!("m{index}"), artifacts)).collect();
    if modules.is_empty() {
        return Ok(());
    }
    let root = tempfile::tempdir()?;
    for (name, artifacts) in &modules {
        fs::create_dir(root.path().join(name))?;
        fs::write(root.path().join(name).join("pom.xml"), pom(name, artifacts)?)?;
    }
    let names: String = modules.iter().map(|(name, _)| format!("<module>{name}</module>")).collect();
    let parent = project("testkit", &format!("<packaging>pom</packaging><modules>{names}</modules>"));
    fs::write(root.path().join("pom.xml"), parent)?;
    copy_dependencies(root.path())?;
    for (name, artifacts) in &modules {
        crate::cached("maven", artifacts, |folder| {
            for jar in jars_in(&root.path().join(name))? {
                fs::copy(&jar, folder.join(jar.file_name().unwrap_or_default()))?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Puts the JARs that each module of a project needs beside the module's POM.
fn copy_dependencies(project: &Path) -> Result<()> {
    mvn(project, &[&format!("{PLUGIN}:copy-dependencies"), "-DincludeScope=runtime", "-DoutputDirectory=."])
}

fn pom(name: &str, artifacts: &[&str]) -> Result<String> {
    let mut dependencies = String::new();
    for coordinates in artifacts {
        let [group, artifact, version] = coordinates.split(':').collect::<Vec<_>>()[..] else {
            bail!("`{coordinates}` is not of the form group:artifact:version");
        };
        dependencies += &format!("<dependency>{}</dependency>", identity(group, artifact, version));
    }
    // A managed version replaces a library's range of versions, for which Maven would read the POM of each.
    let list = format!("<dependencies>{dependencies}</dependencies>");
    Ok(project(name, &format!("<dependencyManagement>{list}</dependencyManagement>{list}")))
}

fn project(name: &str, contents: &str) -> String {
    format!("<project><modelVersion>4.0.0</modelVersion>{}{contents}</project>", identity("cortado", name, "1"))
}

fn identity(group: &str, artifact: &str, version: &str) -> String {
    format!("<groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>")
}

pub(crate) fn mvn(folder: &Path, arguments: &[&str]) -> Result<()> {
    let mvn = which::which("mvn").context("found no `mvn` on PATH; install Maven")?;
    let mut command = Command::new(mvn);
    command.current_dir(folder).args(["--batch-mode", "--quiet"]).args(arguments);
    crate::stdout_of(&mut command).map(drop)
}

fn jars_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut jars = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    jars.retain(|path| path.extension().is_some_and(|extension| extension == "jar"));
    jars.sort();
    Ok(jars)
}
