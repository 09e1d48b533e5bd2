//! Starts the tools that run on a JVM.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

/// A command for `java`, `javac` or `mvn`. It does not wait for input.
pub fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null());
    // In the C locale, which is what most containers have, a JVM can open only files whose names are ASCII.
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(env::var_os).find(|name| !name.is_empty());
    if locale.is_none_or(|name| name == "C" || name == "POSIX") {
        command.env("LC_ALL", "C.UTF-8");
    }
    command
}

/// As a word of an argument file.
pub fn quote(text: &OsStr) -> String {
    let escaped = text.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}
