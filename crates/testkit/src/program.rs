//! Programs of one file, in Java, Jasmin, Kotlin or Scala, with HotSpot as their judge.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs, iter};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::language::{LANGUAGES, Language};
use crate::{Jdk, Outcome, cached, maven, web};

/// A source file whose main class has the file's name. A line `//DEPS group:artifact:version` names a library.
/// A folder `NAME.resources` beside the file joins the class path.
#[derive(Clone, Debug)]
pub struct Program {
    /// The file.
    pub path: PathBuf,
    /// The simple name of the main class.
    pub name: String,
    text: String,
    /// For Jasmin text, the `cortado` binary and when it was built. Another build may make other classes of the text.
    assembler: Option<(PathBuf, SystemTime)>,
}

impl Program {
    /// Reads one program.
    pub fn open(path: &Path) -> Result<Program> {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Program { path: path::absolute(path)?, name, text, assembler: None })
    }

    /// The Java programs at or below a path, in the order of their paths.
    pub fn all_in(folder: &Path) -> Result<Vec<Program>> {
        Self::all_with_extension(folder, "java")
    }

    /// The Jasmin programs at or below a path, which this `cortado` binary will assemble.
    pub fn all_jasmin_in(folder: &Path, cortado: &Path) -> Result<Vec<Program>> {
        let assembler = Some((cortado.to_owned(), fs::metadata(cortado)?.modified()?));
        let programs = Self::all_with_extension(folder, "j")?.into_iter();
        Ok(programs.map(|program| Program { assembler: assembler.clone(), ..program }).collect())
    }

    /// The Kotlin and Scala programs at or below a path.
    pub fn all_of_other_languages_in(folder: &Path) -> Result<Vec<Program>> {
        let each = LANGUAGES.iter().map(|language| Self::all_with_extension(folder, language.extension));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    fn language(&self) -> Option<&'static Language> {
        LANGUAGES.iter().find(|language| self.path.extension().is_some_and(|found| found == language.extension))
    }

    fn all_with_extension(folder: &Path, extension: &str) -> Result<Vec<Program>> {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
        let sources = entries.iter().filter(|entry| entry.path().extension().is_some_and(|found| found == extension));
        sources.map(|entry| Program::open(entry.path())).collect()
    }

    /// The binary name of the main class.
    fn main_class(&self) -> String {
        let package = self.text.lines().find_map(|line| line.strip_prefix("package ")?.strip_suffix(';'));
        package.map_or_else(|| self.name.clone(), |package| format!("{package}.{}", self.name))
    }

    fn resources(&self) -> Option<PathBuf> {
        Some(self.path.with_extension("resources")).filter(|folder| folder.is_dir())
    }

    /// A text that changes whenever the source or one of the resources does.
    pub fn fingerprint(&self) -> Result<String> {
        let mut text = self.text.clone();
        for entry in self.resources().into_iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()) {
            let path = entry?.into_path();
            if path.is_file() {
                text += &format!("{}\n{}", path.display(), fs::read(&path)?.escape_ascii());
            }
        }
        Ok(text)
    }

    /// The coordinates in the `//DEPS` lines, and those of the language's own library.
    pub fn dependencies(&self) -> Vec<&str> {
        let lines = self.text.lines().filter_map(|line| line.strip_prefix("//DEPS "));
        let standard = self.language().map(|language| language.library);
        lines.flat_map(str::split_whitespace).chain(standard).collect()
    }

    /// The JARs that the dependencies lead to.
    pub fn libraries(&self) -> Result<Vec<PathBuf>> {
        let (own, published): (Vec<_>, Vec<_>) =
            self.dependencies().into_iter().partition(|&it| it == web::COORDINATES);
        let own = own.first().map(|_| web::jar()).transpose()?;
        Ok(own.into_iter().chain(maven::with_dependencies(&published)?).collect())
    }

    /// A `javac` command that compiles the program into `classes`.
    pub fn javac(&self, jdk: &Jdk, classes: &Path) -> Result<Command> {
        let class_path = env::join_paths(iter::once(classes.to_owned()).chain(self.libraries()?))?;
        let mut javac = jdk.tool("javac");
        javac.args(["-J-XX:TieredStopAtLevel=1", "-g", "-proc:none", "-encoding", "UTF-8"]);
        // For the annotations and classes of `cortado api`.
        javac.arg("-implicit:none").arg("-sourcepath").arg(crate::workspace_dir().join("runtime/java"));
        javac.arg("-classpath").arg(class_path).arg("-d").arg(classes).arg(&self.path);
        Ok(javac)
    }

    /// A command that makes the program's classes, whichever its language.
    fn translate(&self, jdk: &Jdk, classes: &Path) -> Result<Command> {
        let Some((cortado, _)) = &self.assembler else { return self.javac(jdk, classes) };
        let mut asm = Command::new(cortado);
        asm.arg("asm").arg(&self.path).arg("--jdk").arg(&jdk.home).arg("-o").arg(classes);
        Ok(asm)
    }

    /// The folder of the program's classes, followed by its resources and its libraries.
    pub fn class_path(&self, jdk: &Jdk) -> Result<Vec<PathBuf>> {
        let compile = |classes: &Path| crate::stdout_of(&mut self.translate(jdk, classes)?).map(drop);
        let classes = match self.language() {
            // These compilers are slow, so what they make for the oldest JDK serves for all.
            Some(language) => cached("classes", (language, &self.name, &self.text), |classes| {
                let mut compile = language.compile(&Jdk::installed()?[0], &self.path, &self.libraries()?, classes)?;
                crate::stdout_of(&mut compile).map(drop)
            })?,
            None => cached("classes", (jdk, &self.name, &self.text, &self.assembler), compile)?,
        };
        Ok(iter::once(classes).chain(self.resources()).chain(self.libraries()?).collect())
    }

    /// A command that runs the program on HotSpot. Any further arguments go to the program.
    pub fn java(&self, jdk: &Jdk) -> Result<Command> {
        self.java_with(jdk, &[])
    }

    /// Like [`Program::java`], with options for the JVM.
    pub fn java_with(&self, jdk: &Jdk, options: &[&str]) -> Result<Command> {
        let mut java = jdk.tool("java");
        java.args(options).arg("-classpath").arg(env::join_paths(self.class_path(jdk)?)?).arg(self.main_class());
        Ok(java)
    }

    /// A `cortado build` command for the program. Flags, such as `-o`, are the caller's to add.
    pub fn build(&self, cortado: &Path, jdk: &Jdk) -> Result<Command> {
        self.cortado(cortado, "build", jdk)
    }

    /// Like [`Program::build`], for any subcommand that takes a program.
    pub fn cortado(&self, cortado: &Path, subcommand: &str, jdk: &Jdk) -> Result<Command> {
        let mut command = Command::new(cortado);
        command.arg(subcommand).args(self.class_path(jdk)?);
        command.args(["--main", &self.main_class()]).arg("--jdk").arg(&jdk.home);
        Ok(command)
    }

    /// What the program does on HotSpot, with no arguments and in an empty folder.
    pub fn expected(&self, jdk: &Jdk) -> Result<Expected> {
        let folder = cached("hotspot", (jdk, &self.name, self.fingerprint()?, &self.assembler), |folder| {
            let scratch = tempfile::tempdir()?;
            let mut outcome = Outcome::of(self.java(jdk)?.current_dir(&scratch))?;
            // A program that is silent, unverifiable, or broken against its library, would prove nothing.
            ensure!(!outcome.stdout.is_empty(), "{} prints nothing on HotSpot\n{}", self.name, outcome.stderr);
            if !self.libraries()?.is_empty() || self.assembler.is_some() {
                outcome = outcome.success().with_context(|| format!("{} fails on HotSpot", self.name))?;
            }
            fs::write(folder.join("stdout"), outcome.stdout)?;
            Ok(fs::write(folder.join("status"), outcome.status.to_string())?)
        })?;
        let status = fs::read_to_string(folder.join("status"))?.parse()?;
        Ok(Expected { status, stdout: fs::read(folder.join("stdout"))? })
    }
}

/// HotSpot's standard output and exit status.
#[derive(Debug)]
pub struct Expected {
    status: i32,
    stdout: Vec<u8>,
}

impl Expected {
    /// Fails at the first way in which a run differs from HotSpot's.
    pub fn check(&self, actual: &Outcome) -> Result<()> {
        let stderr = actual.stderr.trim_end();
        if actual.stdout != self.stdout {
            let same = iter::zip(lines(&self.stdout), lines(&actual.stdout)).take_while(|(a, b)| a == b).count();
            let show =
                |text| lines(text).nth(same).map_or("nothing".into(), |l| format!("{:?}", String::from_utf8_lossy(l)));
            bail!(
                "line {} differs\nHotSpot: {}\n   Wasm: {}\n{stderr}",
                same + 1,
                show(&self.stdout),
                show(&actual.stdout)
            );
        }
        ensure!(
            actual.status == self.status,
            "exit status {}, but {} on HotSpot\n{stderr}",
            actual.status,
            self.status
        );
        Ok(())
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn verdict(stdout: &str, status: i32) -> Result<(), String> {
        let actual = Outcome {
            status,
            stdout: stdout.into(),
            stderr: String::new(),
            elapsed: Duration::ZERO,
            cpu_time: Duration::ZERO,
            peak_memory: 0,
        };
        Expected { status: 3, stdout: "a\nb\n".into() }.check(&actual).map_err(|error| error.to_string())
    }

    #[test]
    fn every_difference_from_hotspot_fails() {
        assert_eq!(verdict("a\nb\n", 3), Ok(()));
        assert_eq!(verdict("a\nb\n", 0).unwrap_err(), "exit status 0, but 3 on HotSpot\n");
        assert_eq!(verdict("a\nb", 3).unwrap_err(), "line 2 differs\nHotSpot: \"b\\n\"\n   Wasm: \"b\"\n");
        assert_eq!(verdict("a\nb\nc", 3).unwrap_err(), "line 3 differs\nHotSpot: nothing\n   Wasm: \"c\"\n");
    }
}
