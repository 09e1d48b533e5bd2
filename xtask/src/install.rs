//! `cargo xtask check-install`: installs the last commit as a user would, and uses it without its sources.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use cortado_testkit::{Jdk, Outcome, Program, target_dir, workspace_dir};

use crate::tools::{self, cargo};

/// It needs a library, which its `//DEPS` line names.
const PROGRAM: &str = "tests/programs/apps/GsonOrders.java";
const UNPUBLISHED: [&str; 4] = ["cortado-dist", "cortado-fuzz", "cortado-testkit", "xtask"];

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let [sources, from_git, from_packages] = ["sources", "git", "packages"].map(|name| scratch.path().join(name));
    let clone = sources.join("clone");
    tools::run(Command::new("git").args(["clone", "--quiet"]).arg(workspace_dir()).arg(&clone))?;

    let url = format!("file:///{}", clone.display().to_string().trim_start_matches('/'));
    tools::run(install(&from_git).args(["--locked", "--git", &url, "cortado"]))?;
    install_packages(&clone, &sources.join("unpacked"), &from_packages)?;
    fs::remove_dir_all(sources)?;
    [from_git, from_packages].iter().try_for_each(|root| check(root))
}

/// It shares the workspace's target folder, to spare a build of Wasmtime.
fn install(root: &Path) -> Command {
    let mut install = cargo(&["install", "--root"]);
    install.arg(root).arg("--target-dir").arg(target_dir());
    install
}

/// Packages each crate, and builds from nothing but the packages, which stand in for a registry's.
fn install_packages(clone: &Path, unpacked: &Path, root: &Path) -> Result<()> {
    // A lock file would need the other crates in a registry.
    let mut package = cargo(&["package", "--workspace", "--no-verify", "--exclude-lockfile", "--target-dir", "target"]);
    tools::run(package.current_dir(clone).args(UNPUBLISHED.map(|name| format!("--exclude={name}"))))?;
    fs::create_dir(unpacked)?;
    let (mut install, suffix) = (install(root), format!("-{}", env!("CARGO_PKG_VERSION")));
    for entry in fs::read_dir(clone.join("target/package"))? {
        let archive = entry?.path();
        let Some(stem) = archive.file_name().and_then(|name| name.to_str()?.strip_suffix(".crate")) else { continue };
        tools::run(Command::new("tar").arg("-xzf").arg(&archive).current_dir(unpacked))?;
        let (name, folder) =
            (stem.strip_suffix(&suffix).context("a package has another version")?, unpacked.join(stem));
        if name == "cortado" {
            fs::copy(clone.join("Cargo.lock"), folder.join("Cargo.lock"))?;
            install.arg("--locked").arg("--path").arg(folder);
        } else {
            install.arg(format!("--config=patch.crates-io.{name}.path={folder:?}"));
        }
    }
    tools::run(&mut install)
}

fn check(root: &Path) -> Result<()> {
    let (program, jdk) = (Program::open(&workspace_dir().join(PROGRAM))?, Jdk::newest()?);
    let source = PathBuf::from(&program.name).with_extension("java");
    fs::copy(&program.path, root.join(&source))?;
    let mut cortado = Command::new(root.join("bin").join("cortado"));
    cortado.current_dir(root).env("JAVA_HOME", &jdk.home).arg("run").arg(source);
    program.expected(&jdk)?.check(&Outcome::of(&mut cortado)?)?;
    eprintln!("ok: {} runs {PROGRAM}", cortado.get_program().display());
    Ok(())
}
