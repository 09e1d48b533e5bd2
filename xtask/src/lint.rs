//! `cargo xtask lint`

use anyhow::{Result, ensure};
use cortado_testkit::{Jdk, Program, workspace_dir};

use crate::tools::{self, cargo};

/// The runtime's build script lints its sources, and the test programs are meant to do what javac warns of.
const JAVA_FOLDERS: [&str; 3] = ["crates", "examples", "xtask"];

type Lint = fn() -> Result<()>;
const LINTS: [(&str, Lint); 4] =
    [("rustfmt", rustfmt), ("JavaScript", javascript), ("javac", javac), ("clippy", clippy)];

/// Runs every lint, even after one has failed.
pub fn run() -> Result<()> {
    let mut failed = Vec::new();
    for (name, lint) in LINTS {
        eprintln!("lint: {name}");
        if let Err(error) = lint() {
            eprintln!("{error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "these lints failed: {}", failed.join(", "));
    Ok(())
}

fn rustfmt() -> Result<()> {
    tools::run(&mut cargo(&["fmt", "--all", "--check"]))
}

/// Biome's format and lints, and then `tsc`.
fn javascript() -> Result<()> {
    tools::install_node_modules()?;
    tools::run(&mut tools::npm(&["run", "--silent", "lint"])?)
}

fn javac() -> Result<()> {
    let (jdk, classes) = (Jdk::newest()?, tempfile::tempdir()?);
    // The API's `Memory` leads into the runtime, which is written for JDK 17. As class files, that gives no warnings.
    let mut api = jdk.tool("javac");
    api.current_dir(workspace_dir().join("runtime/java")).args(["--release", "17", "-sourcepath", ".", "-d"]);
    tools::run(api.arg(classes.path()).arg("cortado/wasm/Memory.java"))?;
    for folder in JAVA_FOLDERS {
        for program in Program::all_in(&workspace_dir().join(folder))? {
            // Maven and Gradle compile their examples, which need their libraries.
            // Those that use preview features need flags of their own, which their tests pass.
            // The programs of `advice` are compiled together, and linted, by their test.
            // Those of `wit` need generated bindings.
            // The recorder's build script lints its sources.
            let path = program.path.strip_prefix(workspace_dir())?;
            if path.starts_with("crates/record/java")
                || ["advice", "gradle", "maven", "plugin", "preview", "wit"]
                    .iter()
                    .any(|name| path.iter().any(|part| part == *name))
            {
                continue;
            }
            // `path` would warn of the JARs that a library's manifest names under other file names.
            tools::run(program.javac(&jdk, classes.path())?.args(["-Xlint:all,-path", "-Werror"]))?;
        }
    }
    Ok(())
}

/// In the tests' profile, so that build scripts and macros are not built a second time.
fn clippy() -> Result<()> {
    tools::run(&mut cargo(&["clippy", "--release", "--workspace", "--all-targets", "--", "--deny", "warnings"]))
}
