//! Starts the tools that run on a JVM.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

/// A command for `javac` or `mvn`, which must not wait for input.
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
