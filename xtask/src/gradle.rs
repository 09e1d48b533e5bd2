//! `cargo xtask gradle`: tests the Gradle plugin on copies of its examples. Gradle takes too long for CI.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cortado_dist::{Binary, maven};
use cortado_testkit::{Jdk, Outcome, node, path_without_cortado, stdout_of, workspace_dir};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::tools;

const EXAMPLE: &str = "examples/gradle";
const PLUGIN: &str = "examples/plugin";
const SOURCE: &str = "src/main/java/example/Spelling.java";
const TEST: &str = "src/test/java/example/SpellingTest.java";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    cortado: tools::TestedBinary,
}

pub fn run(args: &Args) -> Result<()> {
    let mut example = Example::copy()?;
    let cortado = args.cortado.path()?;
    example.offer_packed_binary(cortado.clone())?;
    check_library(&example)?;
    example.folder = PLUGIN;
    example.offer_packed_binary(cortado)?;
    check_component(&example)
}

fn check_component(example: &Example) -> Result<()> {
    example.gradle(&["build"], 0, &["Task :cortadoBindgen\n", "Task :cortadoBuild\n"])?;
    let mut editor = Command::new(node()?);
    editor.arg(workspace_dir().join(PLUGIN).join("editor.mjs")).arg(example.path("build/wasm/plugin.wasm"));
    let printed = stdout_of(&mut editor)?;
    ensure!(printed.starts_with("line 2: longer than 20 characters"), "the editor printed {printed}");
    example.gradle(&["build"], 0, &[":cortadoBindgen UP-TO-DATE", ":cortadoBuild UP-TO-DATE"])?;

    example.edit("src/main/wit/plugin.wit", "check: func", "inspect: func")?;
    example.gradle(&["build"], 1, &["Task :cortadoBindgen\n", "does not override abstract method inspect"])
}

fn check_library(example: &Example) -> Result<()> {
    // Gradle's users expect a test to run whatever its class is called.
    example.edit(TEST, "class SpellingTest", "class SpellingSpec")?;
    let passed = "Tests run in WebAssembly: 2, Failures: 0";
    example.gradle(&["build"], 0, &["Configuration cache entry stored", "Task :cortadoBuild\n", passed])?;
    example.check_module()?;
    let reused = "Configuration cache entry reused";
    example.gradle(&["build"], 0, &[reused, ":cortadoBuild UP-TO-DATE", ":cortadoTest UP-TO-DATE"])?;

    example.edit(SOURCE, ".min(", ".max(")?;
    example.gradle(&["build"], 1, &[reused, "Task :cortadoBuild\n", "2, Failures: 1", "expected: <espresso>"])?;
    let report = fs::read_to_string(example.path("build/test-results/cortadoTest/TEST-cortado.xml"))?;
    ensure!(report.contains(r#"tests="2" failures="1""#), "the report is {report}");

    // Without guesses, the tests run only if the recording is linked.
    example.edit(SOURCE, ".max(", ".min(")?;
    let on_node = format!("-Pcortado.node={}", node()?.display());
    let tasks = ["cortadoTest", "--test", "*#finds*", "cortadoRecord", "-Pcortado.noGuess", &on_node];
    example.gradle(&tasks, 0, &["for the recording: 2, Failures: 0", "in WebAssembly: 1, Failures: 0"])
}

struct Example {
    /// Holds the examples and the plugin's sources, as the repository does.
    root: TempDir,
    /// The example that is being built.
    folder: &'static str,
    gradle: PathBuf,
    jdk: Jdk,
}

impl Example {
    fn copy() -> Result<Example> {
        let gradle = which::which(env::var_os("CORTADO_GRADLE").unwrap_or_else(|| "gradle".into()))
            .context("found no `gradle` on PATH; install Gradle 9, or set CORTADO_GRADLE to it")?;
        let root = tempfile::tempdir()?;
        let is_source = |path: &Path| ![".gradle", "build", "recording"].iter().any(|name| path.ends_with(name));
        for folder in ["gradle", "maven/common/src", EXAMPLE, PLUGIN] {
            for entry in WalkDir::new(workspace_dir().join(folder)).into_iter().filter_entry(|it| is_source(it.path()))
            {
                let source = entry?.into_path();
                let copy = root.path().join(source.strip_prefix(workspace_dir())?);
                if source.is_dir() { fs::create_dir_all(copy) } else { fs::copy(source, copy).map(drop) }?;
            }
        }
        Ok(Example { root, folder: EXAMPLE, gradle, jdk: Jdk::newest()? })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(self.folder).join(name)
    }

    fn edit(&self, name: &str, old: &str, new: &str) -> Result<()> {
        let text = fs::read_to_string(self.path(name))?;
        ensure!(text.contains(old), "`{old}` is not in {name}");
        Ok(fs::write(self.path(name), text.replacen(old, new, 1))?)
    }

    /// Lets Gradle find the binary nowhere but in the repository that `cargo xtask dist` writes.
    fn offer_packed_binary(&self, cortado: PathBuf) -> Result<()> {
        let repository = self.root.path().join("dist");
        maven::pack(&[Binary::native(cortado)?], &repository)?;
        let declaration = format!("repositories {{ maven {{ url = uri('{}') }}", maven::url(&repository)?);
        self.edit("build.gradle", "repositories {", &declaration)
    }

    /// Expects this status, and each of these texts in the log.
    fn gradle(&self, arguments: &[&str], status: i32, texts: &[&str]) -> Result<()> {
        let mut gradle = Command::new(&self.gradle);
        gradle.current_dir(self.path("")).env("JAVA_HOME", &self.jdk.home).env("PATH", path_without_cortado());
        // A JVM that ends with the build is better off without the optimising compiler.
        gradle.arg("-Dorg.gradle.jvmargs=-Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        gradle.env("GRADLE_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        let outcome =
            Outcome::of(gradle.args(["--no-daemon", "--console=plain", "--warning-mode=fail"]).args(arguments))?;
        let log = (outcome.text() + &outcome.stderr).replace("\r\n", "\n");
        ensure!(outcome.status == status, "Gradle ended with status {}:\n{log}", outcome.status);
        for text in texts {
            ensure!(log.contains(text), "`{}` is not in:\n{log}", text.trim_end());
        }
        println!("ok gradle {}: {}", arguments[0], texts.join("; ").replace('\n', ""));
        Ok(())
    }

    fn check_module(&self) -> Result<()> {
        let script = r#"const { load } = await import("./build/wasm/spelling.mjs");
            console.log((await load()).closest("late", ["mocha", "latte"]));"#;
        let printed = stdout_of(Command::new(node()?).current_dir(self.path("")).args(["--eval", script]))?;
        ensure!(printed.trim() == "latte", "the module gave {printed}");
        let declarations = fs::read_to_string(self.path("build/wasm/spelling.d.mts"))?;
        ensure!(declarations.contains("the fewest edits"), "the declarations lack the Javadoc:\n{declarations}");
        Ok(())
    }
}
