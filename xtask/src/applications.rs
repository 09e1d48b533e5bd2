//! `cargo xtask tools`: records whole applications, builds each with its recording, and compares it on Node with
//! HotSpot through its own command line.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cortado_testkit::{Host, Jdk, Outcome, chromium, maven, node, stdout_of, target_dir, workspace_dir};
use walkdir::WalkDir;

use crate::tools;

struct Application {
    name: &'static str,
    /// None for a tool of the JDK.
    artifact: Option<&'static str>,
    main_class: &'static str,
    /// The packages of javac that `java` must export to it.
    javac_packages: &'static [&'static str],
    /// Command lines, for a folder with the sources of `tests/tools` and, in `classes`, javac's output for one of them.
    runs: &'static [&'static str],
}

const APPLICATIONS: [Application; 5] = [
    Application {
        name: "javac",
        artifact: None,
        main_class: "com.sun.tools.javac.Main",
        javac_packages: &[],
        runs: &["-g -d out Inventory.java", "-Xlint:all -d out Faulty.java", "--release 17 -d out Inventory.java"],
    },
    Application {
        name: "ecj",
        artifact: Some("org.eclipse.jdt:ecj:3.43.0"),
        main_class: "org.eclipse.jdt.internal.compiler.batch.Main",
        javac_packages: &[],
        runs: &["-17 -g -d out Inventory.java", "-17 -d out Faulty.java"],
    },
    Application {
        name: "google-java-format",
        artifact: Some("com.google.googlejavaformat:google-java-format:1.28.0"),
        main_class: "com.google.googlejavaformat.java.Main",
        javac_packages: &["api", "code", "file", "parser", "tree", "util"],
        runs: &["Inventory.java", "--aosp --replace Inventory.java Faulty.java"],
    },
    Application {
        name: "cfr",
        artifact: Some("org.benf:cfr:0.152"),
        main_class: "org.benf.cfr.reader.Main",
        javac_packages: &[],
        runs: &["classes/Inventory.class", "java.util.ArrayList"],
    },
    Application {
        name: "vineflower",
        artifact: Some("org.vineflower:vineflower:1.11.2"),
        main_class: "org.jetbrains.java.decompiler.main.decompiler.ConsoleDecompiler",
        javac_packages: &[],
        runs: &["--log-level=warn classes out"],
    },
];

/// The name of the example, which counts as one more application.
const PAGE: &str = "compiler";

#[derive(clap::Args)]
pub struct Args {
    /// Only these of javac, ecj, google-java-format, cfr, vineflower and compiler, which is the example page
    names: Vec<String>,
    /// The JDK's feature release [default: the newest that is installed]
    #[arg(long)]
    jdk: Option<u32>,
    /// Use this binary, and build none
    #[arg(long)]
    cortado: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let is_known = |name: &String| name == PAGE || APPLICATIONS.iter().any(|it| it.name == name);
    ensure!(args.names.iter().all(is_known), "`cargo xtask tools --help` lists the names");
    let is_chosen = |name: &str| args.names.is_empty() || args.names.iter().any(|chosen| chosen == name);
    let cortado = args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(std::path::absolute(path)?))?;
    let bench = Bench { cortado, jdk: args.jdk.map_or_else(Jdk::newest, Jdk::find)? };

    let mut failed = Vec::new();
    let mut report = |name: &'static str, result: Result<String>| match result {
        Ok(figures) => println!("{name}: {figures}"),
        Err(error) => {
            println!("{name}: {error:#}");
            failed.push(name);
        }
    };
    for application in APPLICATIONS.iter().filter(|it| is_chosen(it.name)) {
        report(application.name, bench.compare(application));
    }
    if is_chosen(PAGE) {
        report(PAGE, bench.drive_page());
    }
    ensure!(failed.is_empty(), "these failed: {}; their files are in {}", failed.join(", "), kept_folder().display());
    Ok(())
}

struct Bench {
    cortado: PathBuf,
    jdk: Jdk,
}

impl Bench {
    /// Returns the module's size and the times of the first run.
    fn compare(&self, application: &Application) -> Result<String> {
        let folder = empty_folder(kept_folder().join(application.name))?;
        let jars = maven::with_dependencies(application.artifact.as_slice())?;
        let (inputs, work) = (self.prepare_inputs(&folder)?, folder.join("work"));
        let (recording, module) = (folder.join("recording"), folder.join("tool.wasm"));
        let cortado = |subcommand: &str| {
            let mut command = Command::new(&self.cortado);
            command.arg(subcommand).args(&jars).args(["--main", application.main_class, "--jdk"]).arg(&self.jdk.home);
            command
        };

        for line in application.runs {
            Run::of(cortado("record").arg("-o").arg(&recording).arg("--"), line, &inputs, &work)?;
        }
        stdout_of(cortado("build").arg("--recording").arg(&recording).arg("-o").arg(&module))?;
        let mut figures = None;
        for line in application.runs {
            let expected = Run::of(&mut self.java(application, &jars)?, line, &inputs, &work)?;
            let actual = Run::of(&mut Host::Node.command(&self.cortado, &module)?, line, &inputs, &work)?;
            actual.check(&expected).with_context(|| format!("`{line}`"))?;
            figures.get_or_insert((actual.outcome.cpu_time, expected.outcome.cpu_time));
        }
        let (on_node, on_hotspot) = figures.unwrap_or_default();
        let kilobytes = fs::metadata(&module)?.len() / 1000;
        Ok(format!("same as HotSpot; {kilobytes} kB; {on_node:.1?} of CPU on Node, {on_hotspot:.1?} on HotSpot"))
    }

    fn prepare_inputs(&self, folder: &Path) -> Result<Files> {
        let inputs = folder.join("inputs");
        write_files(&read_files(&workspace_dir().join("tests/tools"))?, &inputs)?;
        let arguments = ["-g", "--release", "17", "-encoding", "UTF-8", "-d", "classes", "Inventory.java"];
        stdout_of(self.jdk.tool("javac").current_dir(&inputs).args(arguments))?;
        read_files(&inputs)
    }

    fn java(&self, application: &Application, jars: &[PathBuf]) -> Result<Command> {
        let export = |package| format!("--add-exports=jdk.compiler/com.sun.tools.javac.{package}=ALL-UNNAMED");
        let class_path: OsString = env::join_paths(jars)?;
        let mut java = self.jdk.tool("java");
        java.args(application.javac_packages.iter().map(export)).arg("-cp").arg(class_path).arg(application.main_class);
        Ok(java)
    }

    /// Builds the example by the commands in its README, and runs the checks that the tests have for it.
    fn drive_page(&self) -> Result<String> {
        tools::install_node_modules()?;
        let (examples, folder) = (workspace_dir().join("examples"), empty_folder(kept_folder().join(PAGE))?);
        write_files(&read_files(&examples.join(PAGE))?, &folder)?;
        let readme = fs::read_to_string(examples.join("README.md"))?.replace("\\\n", "");
        let section = readme.split("\n## ").find(|section| section.starts_with(&format!("`{PAGE}`")));
        for line in section.context("the README lacks it")?.lines().filter_map(|line| line.strip_prefix("cortado ")) {
            let arguments = line.split_whitespace().map(|word| word.trim_matches('\''));
            let mut build = Command::new(&self.cortado);
            stdout_of(build.current_dir(&folder).args(arguments).arg("--jdk").arg(&self.jdk.home))?;
        }

        let (mut driver, screenshots) = (Command::new(node()?), target_dir().join("screenshots"));
        driver.arg(workspace_dir().join("crates/cortado/tests/cli/js/examples.mjs"));
        let outcome = Outcome::of(driver.arg(chromium()?).arg(PAGE).arg(&folder).arg(&screenshots))?.success()?;
        ensure!(outcome.stderr.is_empty(), "{}", outcome.stderr);
        Ok(format!("works in Chromium; the screenshot is in {}", screenshots.display()))
    }
}

/// What one command printed, and the files that it left.
struct Run {
    outcome: Outcome,
    files: Files,
}

impl Run {
    /// Every run has the same folder, since messages may hold absolute paths.
    fn of(command: &mut Command, line: &str, inputs: &Files, folder: &Path) -> Result<Run> {
        write_files(inputs, &empty_folder(folder.to_owned())?)?;
        let outcome = Outcome::of(command.args(line.split(' ')).current_dir(folder))?;
        Ok(Run { outcome, files: read_files(folder)? })
    }

    fn check(&self, expected: &Run) -> Result<()> {
        let (ours, theirs) = (&self.outcome, &expected.outcome);
        ensure!(ours.stderr == theirs.stderr, "stderr is\n{}\nand on HotSpot\n{}", ours.stderr, theirs.stderr);
        ensure!(ours.stdout == theirs.stdout, "stdout is\n{}\nand on HotSpot\n{}", ours.text(), theirs.text());
        ensure!(ours.status == theirs.status, "the status is {}, and {} on HotSpot", ours.status, theirs.status);
        let mut paths = self.files.keys().chain(expected.files.keys());
        let different = paths.find(|&path| self.files.get(path) != expected.files.get(path));
        ensure!(different.is_none(), "the file {different:?} differs from HotSpot's");
        Ok(())
    }
}

/// Contents by relative path.
type Files = BTreeMap<PathBuf, Vec<u8>>;

fn read_files(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.insert(entry.path().strip_prefix(folder)?.to_owned(), fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn write_files(files: &Files, folder: &Path) -> Result<()> {
    for (path, contents) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, contents)?;
    }
    Ok(())
}

fn kept_folder() -> PathBuf {
    target_dir().join("tools")
}

fn empty_folder(path: PathBuf) -> Result<PathBuf> {
    if path.exists() {
        fs::remove_dir_all(&path)?;
    }
    fs::create_dir_all(&path)?;
    Ok(path)
}
