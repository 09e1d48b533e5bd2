//! Sets up a run of `java` with the recorder, and reads its log afterwards.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result};
use cortado_classfile::ClassFile;
use cortado_classpath::Input;
use cortado_record::{
    LOG_PROPERTY, Observation, PROFILING_OPTIONS, Profile, RECORDER_PACKAGE, REFUSAL_PROPERTY, Recorder,
};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::cli::javac::write_new;
use crate::cli::{api, diagnostics, jvm};
use crate::compile::list;
use crate::{ClassPath, Options};

/// The minor version of a class file that needs `--enable-preview` (JVMS 4.1).
const PREVIEW_VERSION: u16 = u16::MAX;

/// The files of one run, in a temporary folder.
pub struct RecordedRun {
    scratch: TempDir,
    java: PathBuf,
    main_class: String,
}

impl RecordedRun {
    /// `main_class` is an internal name.
    pub fn prepare(class_path: &ClassPath, options: &Options, main_class: &str) -> Result<Self> {
        let scratch = TempDir::with_prefix("cortado").context("cannot create a temporary folder")?;
        let run = Self { scratch, java: class_path.jdk().tool("java"), main_class: main_class.replace('/', ".") };
        let mut arguments: Vec<OsString> =
            options.properties.iter().map(|(key, value)| format!("-D{key}={value}").into()).collect();
        arguments.extend(options.enable_assertions.then(|| "-ea".into()));
        arguments.extend(uses_preview(class_path, main_class)?.then(|| "--enable-preview".into()));
        arguments
            .extend(added_exports(class_path).map(|package| format!("--add-exports={package}=ALL-UNNAMED").into()));
        arguments.extend(run.add_recorder(class_path)?);
        arguments.extend(run.add_class_path(class_path)?);
        // They may be too long for a command line.
        let words: Vec<String> = arguments.iter().map(|argument| jvm::quote(argument)).collect();
        write_new(&run.path("arguments"), words.join("\n").as_bytes())?;
        Ok(run)
    }

    /// The command, up to the arguments of `main`.
    pub fn command(&self, refuses_definitions: bool, takes_profile: bool) -> Command {
        let mut command = jvm::command(&self.java);
        if takes_profile {
            command.args(PROFILING_OPTIONS).arg(with_path("-XX:LogFile=", &self.path("counters")));
        }
        command.args(refuses_definitions.then(|| format!("-D{REFUSAL_PROPERTY}")));
        command.stdin(Stdio::inherit()).arg(with_path("@", &self.path("arguments"))).arg(&self.main_class);
        command
    }

    pub fn observe(&self, class_path: &ClassPath) -> Result<Observation> {
        Ok(cortado_record::observe(&self.read_log("log")?, class_path)?)
    }

    pub fn profile(&self, class_path: &ClassPath) -> Result<Profile> {
        let is_known = |class: &str| class_path.find_class(class).is_ok_and(|found| found.is_some());
        Ok(Profile::from_log(&self.read_log("counters")?, is_known))
    }

    /// A JVM that fails to start leaves no log.
    fn read_log(&self, name: &str) -> Result<String> {
        match fs::read(self.path(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            log => Ok(String::from_utf8_lossy(&log.context("cannot read the recorder's log")?).into_owned()),
        }
    }

    /// Writes the patched classes, and returns the JVM's options for them.
    fn add_recorder(&self, class_path: &ClassPath) -> Result<Vec<OsString>> {
        let Recorder { modules, unmatched } = Recorder::new(class_path)?;
        if !unmatched.is_empty() {
            let problem =
                format!("the recorder does not know these parts of the JDK in {}", class_path.jdk().home().display());
            let advice = "The recording may be incomplete. Name another JDK with --jdk, or upgrade cortado.";
            diagnostics::warning(format_args!("{problem}:{}\n  {advice}", list(unmatched.into_iter())));
        }
        let mut arguments = vec![with_path(&format!("-D{LOG_PROPERTY}="), &self.path("log"))];
        for (module, classes) in modules {
            let folder = self.path(&module);
            classes.iter().try_for_each(|(name, bytes)| write_new(&folder.join(name), bytes))?;
            arguments.push(with_path(&format!("--patch-module={module}="), &folder));
            if module != "java.base" {
                arguments.push(format!("--add-exports=java.base/{RECORDER_PACKAGE}={module}").into());
            }
        }
        Ok(arguments)
    }

    /// Returns the JVM's options for the class path. As in a module, the program need not bring cortado's API.
    fn add_class_path(&self, class_path: &ClassPath) -> Result<[OsString; 2]> {
        let mut paths = Vec::new();
        for (index, input) in class_path.elements().iter().enumerate() {
            let is_plain = input.is_folder() || input.is_archive() && !input.has_launcher();
            // The path of a library inside a Spring Boot archive names no file.
            match input.path().canonicalize().ok().filter(|_| is_plain) {
                Some(path) => paths.push(path),
                None => {
                    let jar = paths.push_mut(self.path(&format!("{index}.jar")));
                    repack(input, class_path.jdk().feature_version(), jar)
                        .with_context(|| format!("cannot copy {} for `java`", input.path().display()))?;
                }
            }
        }
        let api = self.path("cortado-api.jar");
        write_new(&api, &api::jar()?)?;
        let joined = env::join_paths(paths).context("an input's name cannot go on java's class path")?;
        // Unlike the value of `-classpath` in an argument file, this may be empty.
        Ok([with_path("-Xbootclasspath/a:", &api), with_path("-Djava.class.path=", joined.as_ref())])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }
}

fn with_path(start: &str, path: &Path) -> OsString {
    [OsStr::new(start), path.as_os_str()].into_iter().collect()
}

fn uses_preview(class_path: &ClassPath, main_class: &str) -> Result<bool> {
    let is_marked = |bytes| ClassFile::parse(bytes).is_ok_and(|class| class.version.minor == PREVIEW_VERSION);
    Ok(class_path.find_class(main_class)?.is_some_and(|found| is_marked(found.bytes)))
}

/// What the manifests ask for, as `MODULE/PACKAGE`. `java` reads only that of `-jar`, and warns of unknown packages.
fn added_exports(class_path: &ClassPath) -> impl Iterator<Item = &str> {
    let wanted: BTreeSet<&str> = class_path.elements().iter().flat_map(Input::added_exports).collect();
    let entries = if wanted.is_empty() { Vec::new() } else { class_path.jdk().entries() };
    let package_of = |entry: &cortado_classpath::Entry<'_>| {
        Some(format!("{}/{}", entry.module()?, entry.class_name()?.rsplit_once('/')?.0.replace('/', ".")))
    };
    let known: BTreeSet<String> = entries.iter().filter_map(package_of).collect();
    wanted.into_iter().filter(move |&package| known.contains(package))
}

/// Writes a plain JAR in which a JVM finds what cortado finds in the input.
fn repack(input: &Input, jvm_version: u16, path: &Path) -> Result<()> {
    let names: BTreeSet<String> = match input.has_launcher() {
        true => input.visible_names(jvm_version)?.into_iter().collect(),
        // Its signatures hold only for the names as they are stored.
        false => input.entries()?.iter().map(|entry| entry.name().to_owned()).collect(),
    };
    let folders: BTreeSet<&str> =
        names.iter().flat_map(|name| name.match_indices('/').map(|(end, _)| &name[..=end])).collect();
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut jar = ZipWriter::new(BufWriter::new(File::create(path)?));
    folders.into_iter().try_for_each(|folder| jar.add_directory(folder, options))?;
    for name in &names {
        // Version 0 sees no entry in place of another.
        if let Some(found) = input.find(name, if input.has_launcher() { jvm_version } else { 0 })? {
            jar.start_file(name, options)?;
            jar.write_all(found.bytes)?;
        }
    }
    Ok(jar.finish()?.flush()?)
}
