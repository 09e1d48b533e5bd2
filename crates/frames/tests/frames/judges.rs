//! Verdicts on class files, from HotSpot and from us, in the same terms.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Jdk};
use cortado_frames::{ErrorKind, Hierarchy, Verdict, verify_class};
use cortado_testkit::{self as testkit, maven, stdout_of};

/// What becomes of a class that is loaded and linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Ok,
    VerifyError,
    ClassFormatError,
    /// Any other linkage error, such as that of a missing class.
    Other,
}

/// Code from four compilers. JUnit 3.8 is of version 45, and has subroutines. The last only serves Guava.
pub fn libraries() -> Result<Vec<PathBuf>> {
    let artifacts = [
        "com.google.guava:guava:33.4.8-jre",
        "org.jetbrains.kotlin:kotlin-stdlib:2.1.21",
        "org.scala-lang:scala-library:2.13.16",
        "junit:junit:3.8.1",
        "com.google.guava:failureaccess:1.0.3",
    ];
    artifacts.into_iter().map(maven::artifact).collect()
}

pub fn class_path(inputs: &[PathBuf]) -> Result<ClassPath> {
    Ok(ClassPath::new(Jdk::locate(Some(&testkit::Jdk::newest()?.home))?, inputs)?)
}

/// Our outcome, with its reason.
pub fn ours(bytes: &[u8], hierarchy: &impl Hierarchy) -> (Outcome, String) {
    let verdict = match ClassFile::parse(bytes) {
        Ok(class) => verify_class(&class, hierarchy),
        Err(error) => Verdict::Invalid(error.into()),
    };
    match verdict {
        Verdict::Valid => (Outcome::Ok, String::new()),
        Verdict::Invalid(error) if error.kind == ErrorKind::Verify => (Outcome::VerifyError, error.to_string()),
        Verdict::Invalid(error) if error.kind == ErrorKind::Format => (Outcome::ClassFormatError, error.to_string()),
        Verdict::Invalid(error) => (Outcome::Other, error.to_string()),
        Verdict::Missing(names) => (Outcome::Other, format!("missing {names:?}")),
    }
}

/// HotSpot's outcome for each class, with its reason. No class sees the others, only the JDK and the `libraries`.
pub fn hotspot(classes: &[impl AsRef<[u8]>], libraries: &[PathBuf]) -> Result<Vec<(Outcome, String)>> {
    let folder = tempfile::tempdir()?;
    for (position, bytes) in classes.iter().enumerate() {
        fs::write(folder.path().join(format!("{position:07}.class")), bytes)?;
    }
    let mut java = testkit::Jdk::newest()?.tool("java");
    java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dwhy=true"]);
    java.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frames/HotSpotVerdict.java")).arg(folder.path());
    if !libraries.is_empty() {
        java.arg(env::join_paths(libraries)?);
    }
    let outcomes: Vec<_> = stdout_of(&mut java)?.lines().map(parse_line).collect();
    ensure!(outcomes.len() == classes.len(), "HotSpot judged {} of {} classes", outcomes.len(), classes.len());
    Ok(outcomes)
}

fn parse_line(line: &str) -> (Outcome, String) {
    let outcome = match line.split('\t').nth(1) {
        Some("OK") => Outcome::Ok,
        Some("java.lang.VerifyError") => Outcome::VerifyError,
        Some("java.lang.ClassFormatError") => Outcome::ClassFormatError,
        _ => Outcome::Other,
    };
    (outcome, line.to_owned())
}
