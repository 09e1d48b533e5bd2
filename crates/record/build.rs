//! Compiles the recorder, and lists its class files for `hooks.rs` to embed.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const PACKAGE: &str = "cortado/record";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=java");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let classes = out.join("classes");
    if classes.exists() {
        fs::remove_dir_all(&classes)?;
    }
    let javac = env::var_os("JAVA_HOME").map_or("javac".into(), |home| Path::new(&home).join("bin/javac"));
    let compiled = Command::new(&javac)
        .args(["-J-XX:TieredStopAtLevel=1", "--release", "17", "-encoding", "UTF-8", "-Xlint:all", "-Werror"])
        // Linking an `invokedynamic` calls hooked methods, so a hook must have none.
        .args(["-XDstringConcat=inline", "-proc:none", "-d"])
        .arg(&classes)
        .args(files_in(&Path::new("java").join(PACKAGE))?)
        .output()
        .map_err(|error| format!("cannot run {}: {error}; building cortado needs JDK 17 or later", javac.display()))?;
    if !compiled.status.success() {
        eprint!("{}", String::from_utf8_lossy(&compiled.stderr));
        return Err("the recorder's Java sources do not compile".into());
    }
    let includes: Vec<String> =
        files_in(&classes.join(PACKAGE))?.iter().map(|path| format!("include_bytes!({path:?})")).collect();
    Ok(fs::write(out.join("classes.rs"), format!("&[{}]", includes.join(",\n")))?)
}

fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
