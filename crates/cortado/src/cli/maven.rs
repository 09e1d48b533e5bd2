//! Has the user's own `mvn` resolve coordinates, and remembers its answers.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::cli::coordinates::Coordinates;
use crate::cli::outputs::Outputs;
use crate::cli::{cache, jvm};

const GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";
const JAR: &str = "jar";

/// Why there is no answer, if it is not for a fault in the coordinates.
#[derive(Debug, thiserror::Error)]
#[error("found no `mvn` on PATH to resolve {0}; install Maven, or give the JARs as inputs")]
pub struct NotInstalled(String);

/// The JARs of these artifacts and of their run-time dependencies, in Maven's order.
pub fn resolve(artifacts: &[Coordinates]) -> Result<Vec<PathBuf>> {
    resolve_files(artifacts, JAR)
}

/// The ZIP file of an artifact.
pub fn resolve_zip(artifact: &Coordinates) -> Result<PathBuf> {
    let mut files = resolve_files(std::slice::from_ref(artifact), "zip")?;
    files.pop().with_context(|| format!("Maven gave no file for {artifact}"))
}

/// `kind` is the extension of the files, which is also their type to Maven.
fn resolve_files(artifacts: &[Coordinates], kind: &str) -> Result<Vec<PathBuf>> {
    if artifacts.is_empty() {
        return Ok(Vec::new());
    }
    let note = note_for(artifacts);
    if let Some(files) = note.as_deref().and_then(recall).filter(|files| files.iter().all(|it| has_kind(it, kind))) {
        return Ok(files);
    }
    let files = ask_maven(artifacts, kind)?;
    // The note only saves time, so a user without a writable cache folder goes without.
    _ = note.map(|note| remember(&note, &files));
    Ok(files)
}

fn has_kind(file: &Path, kind: &str) -> bool {
    file.extension().is_some_and(|extension| extension == kind)
}

/// Where the answer is kept, if it cannot change.
fn note_for(artifacts: &[Coordinates]) -> Option<PathBuf> {
    let note = cache::folder()?.join(format!("{}-{}.json", artifacts[0].artifact, cache::digest(artifacts)));
    artifacts.iter().all(Coordinates::is_fixed).then_some(note)
}

fn recall(note: &Path) -> Option<Vec<PathBuf>> {
    let jars: Vec<PathBuf> = serde_json::from_slice(&fs::read(note).ok()?).ok()?;
    jars.iter().all(|jar| jar.is_file()).then_some(jars)
}

fn remember(note: &Path, jars: &[PathBuf]) -> Result<()> {
    let mut outputs = Outputs::default();
    outputs.add(note, serde_json::to_vec(jars)?)?;
    outputs.commit()
}

fn ask_maven(artifacts: &[Coordinates], kind: &str) -> Result<Vec<PathBuf>> {
    let names = artifacts.iter().map(Coordinates::to_string).collect::<Vec<_>>().join(", ");
    let program = which::which("mvn").map_err(|_| NotInstalled(names.clone()))?;
    let scratch = project(artifacts, kind).with_context(|| format!("cannot write to {}", env::temp_dir().display()))?;
    let mut mvn = jvm::command(&program);
    mvn.current_dir(&scratch).args(["--batch-mode", "--quiet", GOAL]);
    mvn.args(["-DincludeScope=runtime", "-Dmdep.outputFile=class-path", "-DoutputEncoding=UTF-8"]);
    let output = mvn.output().with_context(|| format!("cannot run {}", program.display()))?;
    if !output.status.success() {
        let log = [output.stdout, output.stderr].concat();
        bail!("Maven could not resolve {names}: {}", reason(&String::from_utf8_lossy(&log)));
    }
    let class_path = fs::read_to_string(scratch.path().join("class-path")).context("Maven wrote no class path")?;
    // A dependency may also be a POM, or a native library.
    Ok(env::split_paths(&class_path).filter(|path| has_kind(path, kind)).collect())
}

/// A temporary project that depends on the artifacts.
fn project(artifacts: &[Coordinates], kind: &str) -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("cortado")?;
    fs::write(folder.path().join("pom.xml"), pom(artifacts, kind))?;
    // Maven takes options from the nearest folder of this name, and anyone can write to those further up.
    fs::create_dir(folder.path().join(".mvn"))?;
    Ok(folder)
}

fn pom(artifacts: &[Coordinates], kind: &str) -> String {
    let everything = "<exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>";
    let exclusions = if kind == JAR { "" } else { everything };
    let dependency = |Coordinates { group, artifact, version, classifier }: &Coordinates| {
        format!(
            "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>\
             <classifier>{}</classifier><type>{kind}</type><exclusions>{exclusions}</exclusions></dependency>",
            classifier.as_deref().unwrap_or_default()
        )
    };
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>cortado</groupId><artifactId>inputs</artifactId>\
         <version>1</version><dependencies>{}</dependencies></project>",
        artifacts.iter().map(dependency).collect::<String>()
    )
}

/// Maven's errors, without the name of our own project before them or the advice on its flags after them.
fn reason(log: &str) -> String {
    let before_advice = log.split("-> [Help 1]").next().unwrap_or_default();
    let errors: Vec<&str> = before_advice.lines().filter_map(|line| Some(line.split_once("[ERROR] ")?.1)).collect();
    let text = if errors.is_empty() { log.to_owned() } else { errors.join("\n  ") };
    text.split_once("cortado:inputs:jar:1").map_or(&*text, |(_, rest)| rest.trim_start_matches(':')).trim().to_owned()
}
