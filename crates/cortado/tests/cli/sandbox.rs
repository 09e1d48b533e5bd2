//! A temporary folder to run commands in.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use cortado_testkit::{Host, Jdk, Outcome, Program, node, workspace_dir};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const CORTADO: &str = env!("CARGO_BIN_EXE_cortado");

pub struct Sandbox {
    folder: TempDir,
    /// What `JAVA_HOME` names in the commands.
    pub jdk: Jdk,
}

impl Sandbox {
    pub fn new() -> Self {
        Self::on(Jdk::newest().unwrap())
    }

    pub fn on(jdk: Jdk) -> Self {
        Self { folder: tempfile::tempdir().unwrap(), jdk }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in the folder itself, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// Compiles a program of the repository, and puts its class files in `folder`.
    pub fn add_classes(&self, folder: &str, program: &Program) {
        for (name, bytes) in self.classes_of(program) {
            self.write(&format!("{folder}/{name}"), bytes);
        }
    }

    /// Compiles a program of the repository into a JAR.
    pub fn add_jar(&self, name: &str, manifest: &str, program: &Program) {
        let manifest = format!("Manifest-Version: 1.0\n{manifest}\n");
        let classes = self.classes_of(program);
        let mut files = vec![("META-INF/MANIFEST.MF", manifest.as_bytes())];
        files.extend(classes.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())));
        self.write_jar(name, &files);
    }

    /// Moves these classes from `folder` to a new JAR, which makes them a library's.
    pub fn move_to_jar(&self, folder: &str, classes: &[&str], jar: &str) {
        let take = |class: &&str| {
            let (name, path) = (format!("{class}.class"), format!("{folder}/{class}.class"));
            let bytes = self.read(&path);
            fs::remove_file(self.path(&path)).unwrap();
            (name, bytes)
        };
        let files: Vec<_> = classes.iter().map(take).collect();
        self.write_jar(jar, &files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())).collect::<Vec<_>>());
    }

    /// Writes an archive of just these files.
    pub fn write_jar(&self, name: &str, files: &[(&str, &[u8])]) {
        let mut jar = ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, bytes) in files {
            jar.start_file(*name, SimpleFileOptions::default()).unwrap();
            jar.write_all(bytes).unwrap();
        }
        self.write(name, jar.finish().unwrap().into_inner());
    }

    fn classes_of(&self, program: &Program) -> Vec<(String, Vec<u8>)> {
        let files = fs::read_dir(&program.class_path(&self.jdk).unwrap()[0]).unwrap().map(Result::unwrap);
        files.map(|file| (file.file_name().display().to_string(), fs::read(file.path()).unwrap())).collect()
    }

    /// Assembles a module, and writes its loader beside it.
    pub fn add_module(&self, name: &str, text: &str) {
        let imports = text.split(r#"(import "wasi_snapshot_preview1" ""#).skip(1);
        let imports: Vec<&str> = imports.map(|rest| rest.split('"').next().unwrap()).collect();
        self.write(&format!("{name}.wasm"), wat::parse_str(text).unwrap());
        self.write(
            &format!("{name}.mjs"),
            cortado_js::loader(&format!("{name}.wasm"), &imports, &Default::default()).unwrap(),
        );
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("JAVA_HOME", &self.jdk.home).env("CORTADO_CHECK_IR", "1");
        command
    }

    /// A command that runs the module `NAME.wasm`.
    pub fn launch(&self, host: Host, name: &str) -> Command {
        let mut command = host.command(Path::new(CORTADO), &self.path(&format!("{name}.wasm"))).unwrap();
        command.current_dir(&self.folder);
        command
    }

    /// Runs `cortado` with arguments that are separated by spaces.
    pub fn cortado(&self, arguments: &str) -> Outcome {
        Outcome::of(self.command(CORTADO).args(arguments.split(' '))).unwrap()
    }

    /// Runs `cortado`, expects success, and returns its standard output.
    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> String {
        self.cortado(arguments).success().unwrap().text()
    }

    /// Runs `cortado`, and expects [one error](assert_one_error).
    #[track_caller]
    pub fn fails(&self, arguments: &str, mentions: &[&str]) {
        assert_one_error(&self.cortado(arguments), mentions);
    }

    pub fn node(&self, arguments: &str) -> Outcome {
        Outcome::of(self.command(node().unwrap()).args(arguments.split(' '))).unwrap()
    }

    /// Copies a file of the `interop` folder.
    pub fn add_fixture(&self, name: &str) {
        self.write(name, fs::read(fixture("interop").join(name)).unwrap());
    }

    /// Writes `A.java`, whose class has these members.
    pub fn add_members(&self, members: &str) {
        self.write("A.java", format!("import cortado.annotation.*; public class A {{ {members} }}"));
    }

    /// Runs an ES module, and returns what it prints.
    #[track_caller]
    pub fn script(&self, code: &str) -> String {
        self.write("script.mjs", code);
        self.node("script.mjs").success().unwrap().text()
    }

    /// Loads `A.mjs` as `lib`, and prints an expression.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> String {
        let load = r#"import { load } from "./A.mjs"; const lib = await load();"#;
        self.script(&format!("{load} process.stdout.write(String({expression}));"))
    }

    #[track_caller]
    pub fn type_check(&self, file: &str) {
        let modules = workspace_dir().join("node_modules");
        let mut tsc = self.command(node().unwrap());
        tsc.arg(modules.join("typescript/bin/tsc")).args(["--strict", "--noEmit", "--module", "nodenext"]);
        // Without the DOM's library, as in a project for Node.
        tsc.args(["--lib", "esnext", "--types", "node", "--typeRoots"]).arg(modules.join("@types")).arg(file);
        cortado_testkit::stdout_of(&mut tsc).unwrap();
    }
}

/// Expects status 1, and nothing but one error message that mentions all of these.
#[track_caller]
pub fn assert_one_error(outcome: &Outcome, mentions: &[&str]) {
    let stderr = &outcome.stderr;
    assert_eq!((outcome.status, outcome.text().as_str()), (1, ""), "{stderr}");
    assert!(stderr.starts_with("error: ") && !stderr.contains("\nerror: "), "{stderr}");
    for text in mentions {
        assert!(stderr.contains(text), "`{text}` is not in: {stderr}");
    }
}

/// A file beside these tests.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli").join(name)
}

/// A program of the `java` folder beside these tests.
pub fn own_program(name: &str) -> Program {
    Program::open(&fixture(&format!("java/{name}.java"))).unwrap()
}

/// A program under `tests/programs`, such as `size/Hello`.
pub fn program(name: &str) -> Program {
    Program::open(&workspace_dir().join(format!("tests/programs/{name}.java"))).unwrap()
}
