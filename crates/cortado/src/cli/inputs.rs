//! The `INPUT...`, `--jdk` and `--classpath` arguments that most commands share.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cortado_classpath::{ClassPath, Input, Jdk, expand_wildcards};
use cortado_wit::{Source, World};

use crate::cli::coordinates::Coordinates;
use crate::cli::javac::{self, Compiled};
use crate::cli::text_files::TextFile;
use crate::cli::{diagnostics, maven};

/// Goes into a command's arguments with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Inputs {
    /// JARs, folders of classes, .class files, .java files and GROUP:ARTIFACT:VERSION, in class path order
    #[arg(value_name = "INPUT", required = true)]
    pub paths: Vec<PathBuf>,

    /// The JDK to use [default: JAVA_HOME, then that of `java` on PATH]
    #[arg(long, value_name = "DIR")]
    pub jdk: Option<PathBuf>,
}

impl Inputs {
    /// The JDK and the inputs, followed by `libraries` and by the inputs' dependencies, which only resolve names.
    pub fn class_path(&self, libraries: &[PathBuf]) -> Result<Opened<ClassPath>> {
        self.open(libraries, None)
    }

    /// The same for a component. If its `.java` files come without bindings, those are generated for them.
    pub fn class_path_in(&self, world: &World, libraries: &[PathBuf]) -> Result<Opened<ClassPath>> {
        self.open(libraries, Some(world))
    }

    fn open(&self, libraries: &[PathBuf], world: Option<&World>) -> Result<Opened<ClassPath>> {
        let jdk = Jdk::locate(self.jdk.as_deref())?;
        let files = self.files(libraries, Some(&jdk), world)?;
        let value = ClassPath::new(jdk, &files.inputs)?.with_libraries(&files.libraries)?;
        Ok(Opened { value, files })
    }

    /// The inputs one by one. This needs a JDK only if some are `.java` files.
    pub fn each(&self) -> Result<Opened<Vec<Input>>> {
        let jdk = self.sources().next().map(|_| Jdk::locate(self.jdk.as_deref())).transpose()?;
        let files = self.files(&[], jdk.as_ref(), None)?;
        Ok(Opened { value: files.inputs.iter().map(Input::open).collect::<Result<_, _>>()?, files })
    }

    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().map(PathBuf::as_path).filter(|path| has_extension(path, "java"))
    }

    fn files(&self, libraries: &[PathBuf], jdk: Option<&Jdk>, world: Option<&World>) -> Result<Files> {
        let sources = self.sources().map(TextFile::read).collect::<Result<Vec<_>>>()?;
        let mut resolved = self.resolve(&sources)?;
        let (mut inputs, mut place_of_sources) = (Vec::<PathBuf>::new(), None);
        for path in &self.paths {
            if let Some(artifact) = Coordinates::of_input(path) {
                inputs.extend(resolved.extract_if(.., |jar| artifact.owns(jar)));
                if !inputs.iter().any(|jar| artifact.owns(jar)) {
                    diagnostics::warning(format_args!(
                        "{artifact} has moved, so its JAR counts only as a dependency; give its new coordinates"
                    ));
                }
            } else if has_extension(path, "java") {
                place_of_sources.get_or_insert(inputs.len());
            } else {
                ensure!(
                    !Coordinates::are_meant_by(path),
                    "{} is neither a file nor group:artifact:version[:classifier]",
                    path.display()
                );
                inputs.extend(expand_wildcards([path])?);
            }
        }
        let libraries = [expand_wildcards(libraries)?, resolved].concat();
        let mut compiled = None;
        if let Some((place, jdk)) = place_of_sources.zip(jdk) {
            let class_path: Vec<&Path> = inputs.iter().chain(&libraries).map(PathBuf::as_path).collect();
            let bindings = world.map(|world| missing_bindings(world, &sources, &class_path)).transpose()?;
            let output = compiled.insert(javac::compile(jdk, &sources, &bindings.unwrap_or_default(), &class_path)?);
            inputs.insert(place, output.classes());
        }
        Ok(Files { inputs, libraries, compiled })
    }

    /// The JARs that coordinates and `//DEPS` lines lead to. One run of Maven settles the versions of all.
    fn resolve(&self, sources: &[TextFile]) -> Result<Vec<PathBuf>> {
        let mut artifacts: Vec<Coordinates> = self.paths.iter().filter_map(|it| Coordinates::of_input(it)).collect();
        let may_be_given = artifacts.is_empty();
        for source in sources {
            artifacts.extend(Coordinates::in_source(&source.path, &source.text)?);
        }
        match maven::resolve(&artifacts) {
            // The JARs of `//DEPS` lines may be among the other inputs.
            Err(error) if may_be_given && error.is::<maven::NotInstalled>() => {
                diagnostics::warning(error);
                Ok(Vec::new())
            }
            jars => jars,
        }
    }
}

/// The sources of a world's bindings, unless the user has brought some of them, as sources or as classes.
fn missing_bindings(world: &World, sources: &[TextFile], class_path: &[&Path]) -> Result<Vec<Source>> {
    let bindings = cortado_wit::generate(world);
    let classes: HashSet<&str> = bindings.iter().filter_map(|source| source.path.strip_suffix(".java")).collect();
    let mut are_given = sources.iter().any(|source| Source::generated_path(&source.text).is_some());
    for path in class_path {
        let input = Input::open(path)?;
        are_given |= input.entries()?.iter().any(|entry| entry.class_name().is_some_and(|it| classes.contains(it)));
    }
    Ok(if are_given { Vec::new() } else { bindings })
}

/// Goes into a command's arguments with `#[command(flatten)]`.
#[derive(clap::Args)]
pub struct Libraries {
    /// JARs and folders that only resolve names, separated as for `java`
    #[arg(long, visible_alias = "class-path", value_name = "PATH")]
    classpath: Vec<OsString>,
}

impl Libraries {
    pub fn paths(&self) -> Vec<PathBuf> {
        split_class_path(&self.classpath)
    }
}

/// The elements of the values of `--classpath`.
pub fn split_class_path(values: &[OsString]) -> Vec<PathBuf> {
    values.iter().flat_map(env::split_paths).filter(|path| !path.as_os_str().is_empty()).collect()
}

/// What the arguments stand for, once Maven and javac have run.
struct Files {
    /// With the folder of javac's classes in the place of the first source file.
    inputs: Vec<PathBuf>,
    libraries: Vec<PathBuf>,
    compiled: Option<Compiled>,
}

/// Opened inputs. The classes that javac made of `.java` files exist for as long as this does.
pub struct Opened<T> {
    value: T,
    files: Files,
}

impl Opened<ClassPath> {
    /// The input that holds the classes of the `.java` files, if there were any.
    pub fn sources(&self) -> Option<&Input> {
        let classes = self.files.compiled.as_ref()?.classes();
        self.inputs().find(|input| input.path() == classes)
    }

    /// All that is searched, with what Maven and manifests have added, but without javac's temporary folder.
    pub fn lasting_paths(&self) -> impl Iterator<Item = &Path> {
        let temporary = self.sources().map(Input::path);
        self.elements().iter().map(Input::path).filter(move |&path| Some(path) != temporary)
    }

    /// The inputs, and then the libraries.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.inputs.iter().chain(&self.files.libraries)
    }

    /// Makes inputs of the libraries, so that the compiler searches them for annotations and for classes to reflect on.
    pub fn with_libraries_as_inputs(mut self) -> Result<Self> {
        if !self.files.libraries.is_empty() {
            self.value = ClassPath::new(Jdk::locate(Some(self.jdk().home()))?, self.paths())?;
        }
        Ok(self)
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
