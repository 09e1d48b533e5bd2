//! Compiles the Java sources of a crate, for its build script.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use walkdir::WalkDir;

const SOURCES: &str = "java";

/// Compiles the crate's folder `java` with these further options of `javac`. `$OUT_DIR/classes.rs` then holds an
/// expression for the contents of the class files.
pub fn embed(options: &[&str]) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCES}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let classes = out.join("classes");
    if classes.exists() {
        fs::remove_dir_all(&classes)?;
    }
    let javac = env::var_os("JAVA_HOME").map_or("javac".into(), |home| Path::new(&home).join("bin/javac"));
    let compiled = Command::new(&javac)
        // So short a run is over before the second tier of the JIT compiler pays.
        .args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"])
        .args(["--release", "17", "-encoding", "UTF-8", "-Xlint:all", "-Werror", "-proc:none"])
        .args(options)
        .arg("-d")
        .arg(&classes)
        .args(files(Path::new(SOURCES), "java")?)
        .output()
        .map_err(|error| format!("cannot run {}: {error}; building cortado needs JDK 17 or later", javac.display()))?;
    if !compiled.status.success() {
        eprint!("{}", String::from_utf8_lossy(&compiled.stderr));
        return Err("the Java sources do not compile".into());
    }
    let includes: Vec<String> =
        files(&classes, "class")?.iter().map(|path| format!("include_bytes!({path:?})")).collect();
    Ok(fs::write(out.join("classes.rs"), format!("&[{}]", includes.join(",\n")))?)
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, walkdir::Error> {
    let paths =
        WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.map(walkdir::DirEntry::into_path));
    paths
        .filter(|path| path.as_ref().map_or(true, |path| path.extension().is_some_and(|have| have == extension)))
        .collect()
}
