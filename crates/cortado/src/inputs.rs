//! The `INPUT...` and `--jdk` arguments that most commands share.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cortado_classpath::{ClassPath, Input, Jdk, expand_wildcards};

use crate::javac::{self, Compiled};

/// Goes into a command's arguments with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Inputs {
    /// JARs, folders of classes, .class files and .java files, in class path order
    #[arg(value_name = "INPUT", required = true)]
    pub paths: Vec<PathBuf>,

    /// The JDK to use [default: JAVA_HOME, then that of `java` on PATH]
    #[arg(long, value_name = "DIR")]
    pub jdk: Option<PathBuf>,
}

impl Inputs {
    /// The JDK and the inputs, followed by `libraries`, which only resolve names.
    pub fn class_path(&self, libraries: &[PathBuf]) -> Result<Opened<ClassPath>> {
        let jdk = Jdk::locate(self.jdk.as_deref())?;
        let compiled = self.has_sources().then(|| self.compile_sources(&jdk, libraries)).transpose()?;
        let value = ClassPath::new(jdk, self.binary_paths(compiled.as_ref()))?.with_libraries(libraries)?;
        Ok(Opened { value, compiled })
    }

    /// The inputs one by one. This needs a JDK only if some are `.java` files.
    pub fn each(&self) -> Result<Opened<Vec<Input>>> {
        let compile = || self.compile_sources(&Jdk::locate(self.jdk.as_deref())?, &[]);
        let compiled = self.has_sources().then(compile).transpose()?;
        let value = expand_wildcards(self.binary_paths(compiled.as_ref()))?
            .iter()
            .map(Input::open)
            .collect::<Result<_, _>>()?;
        Ok(Opened { value, compiled })
    }

    fn has_sources(&self) -> bool {
        self.paths.iter().any(|path| has_extension(path, "java"))
    }

    fn compile_sources(&self, jdk: &Jdk, libraries: &[PathBuf]) -> Result<Compiled> {
        let (sources, mut others): (Vec<&Path>, Vec<&Path>) =
            self.paths.iter().map(PathBuf::as_path).partition(|path| has_extension(path, "java"));
        others.extend(libraries.iter().map(PathBuf::as_path));
        let others = expand_wildcards(others)?;
        javac::compile(jdk, &sources, &others.iter().map(PathBuf::as_path).collect::<Vec<_>>())
    }

    /// The inputs, with the folder of javac's classes in the place of the first source file.
    fn binary_paths(&self, compiled: Option<&Compiled>) -> Vec<PathBuf> {
        let mut classes = compiled.map(Compiled::classes);
        let replace = |path: &PathBuf| if has_extension(path, "java") { classes.take() } else { Some(path.clone()) };
        self.paths.iter().filter_map(replace).collect()
    }
}

/// Opened inputs. The classes that javac made of `.java` files exist for as long as this does.
pub struct Opened<T> {
    value: T,
    compiled: Option<Compiled>,
}

impl Opened<ClassPath> {
    /// The input that holds the classes of the `.java` files, if there were any.
    pub fn sources(&self) -> Option<&Input> {
        let classes = self.compiled.as_ref()?.classes();
        self.inputs().find(|input| input.path() == classes)
    }
}

impl<T> Deref for Opened<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Whether `path` is named like a file of this kind, and is no folder.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) && !path.is_dir()
}
