//! Compiles `.java` inputs with the JDK's own compiler.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::process::Output;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};
use cortado_classpath::{Input, Jdk};
use cortado_wit::Source;
use tempfile::TempDir;

use crate::cli::class_archive::ClassArchive;
use crate::cli::diagnostics::{self, Diagnostic, Severity};
use crate::cli::inputs::has_extension;
use crate::cli::jvm::quote;
use crate::cli::text_files::TextFile;
use crate::cli::{api, jvm};

const OPTIONS: [&str; 8] = [
    "-g",
    "-proc:none",
    "-encoding",
    "UTF-8",
    // This suits a JVM that runs for only a second.
    "-J-XX:TieredStopAtLevel=1",
    // JDK 17 takes the encoding of its messages from the first of these, and later ones from the second.
    "-J-Dfile.encoding=UTF-8",
    "-J-Dstderr.encoding=UTF-8",
    "-J-Duser.language=en",
];

/// javac's output, in a temporary folder.
pub struct Compiled {
    scratch: TempDir,
}

/// Compiles `sources` and `bindings` against the JARs, folders and class files of `class_path`, and reports javac's messages.
pub fn compile(jdk: &Jdk, sources: &[TextFile], bindings: &[Source], class_path: &[&Path]) -> Result<Compiled> {
    let compiled = Compiled { scratch: TempDir::with_prefix("cortado").context("cannot create a temporary folder")? };
    let files = sources.iter().enumerate().map(|(index, source)| compiled.readable(index, source));
    let files = files.chain(bindings.iter().map(|source| compiled.generated(source))).collect::<Result<Vec<_>>>()?;
    let program = jdk.tool("javac");
    let output = run(jdk, &program, &compiled.argument_file(&files, class_path)?);
    let output = output.with_context(|| format!("a .java input needs a full JDK: cannot run {}", program.display()))?;

    let mut log = format!("\n{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    for (file, source) in files.iter().zip(sources) {
        log = log.replace(&format!("\n{}:", file.display()), &format!("\n{}:", source.path.display()));
    }
    let lacks_bindings = bindings.is_empty() && sources.iter().any(|source| source.text.contains("cortado.wit."));
    match report(log.trim(), output.status.success()) {
        Err(error) if lacks_bindings => bail!("{error}\n  If they need a world's bindings, name its WIT with --wit."),
        reported => reported.map(|()| compiled),
    }
}

fn run(jdk: &Jdk, program: &Path, argument_file: &OsStr) -> io::Result<Output> {
    let run_with = |more: Vec<OsString>| jvm::command(program).args(OPTIONS).args(more).arg(argument_file).output();
    if let Some(archive) = ClassArchive::of(jdk) {
        let output = run_with(archive.options().collect())?;
        if output.status.success() {
            archive.keep();
            return Ok(output);
        }
        // Any other failure may be that of a JVM which cannot use archives.
        if parse_messages(&String::from_utf8_lossy(&output.stderr)).iter().any(|message| message.file.is_some()) {
            return Ok(output);
        }
    }
    run_with(Vec::new())
}

fn report(log: &str, has_succeeded: bool) -> Result<()> {
    let messages = parse_messages(log);
    if !has_succeeded && messages.is_empty() {
        bail!("javac failed: {log}");
    }
    if diagnostics::are_json() {
        messages.iter().for_each(Diagnostic::report);
    } else if !log.is_empty() {
        diagnostics::print(log);
    }
    ensure!(has_succeeded, "javac could not compile the sources");
    Ok(())
}

impl Compiled {
    /// The folder of the class files.
    pub fn classes(&self) -> PathBuf {
        self.scratch.path().join("classes")
    }

    /// Writes the paths into a file, since they may be too long for a command line. Returns `@` and its name.
    fn argument_file(&self, sources: &[PathBuf], class_path: &[&Path]) -> Result<OsString> {
        let (classes, api) = (self.classes(), self.scratch.path().join("api"));
        fs::create_dir(&classes).with_context(|| format!("cannot create {}", classes.display()))?;
        api::files().try_for_each(|(name, bytes)| write_new(&api.join(name), bytes))?;
        let mut searched = class_path.iter().map(|path| self.searchable(path)).collect::<Result<Vec<_>>>()?;
        searched.push(api);
        let searched = env::join_paths(searched).context("an input's name cannot go on javac's class path")?;

        // Without a source path, javac would compile any sources that it finds on the class path.
        let (classes, searched) = (quote(classes.as_ref()), quote(&searched));
        let mut text = format!("-d {classes} -sourcepath {classes} -classpath {searched}");
        text.extend(sources.iter().map(|source| format!(" {}", quote(source.as_ref()))));
        let file = self.scratch.path().join("arguments");
        write_new(&file, text.as_bytes())?;
        Ok([OsStr::new("@"), file.as_ref()].into_iter().collect())
    }

    /// A class path element for an input. javac takes no single class files, so those are copied into a folder.
    fn searchable(&self, path: &Path) -> Result<PathBuf> {
        // javac would pass over a missing input, and then blame the sources.
        let input = Input::open(path)?;
        if !has_extension(path, "class") {
            return Ok(path.to_owned());
        }
        let folder = self.scratch.path().join("inputs");
        for entry in input.entries()? {
            let name = Path::new(entry.name());
            let is_plain = name.components().all(|part| matches!(part, Component::Normal(_)));
            ensure!(is_plain, "{} declares the malformed class name {}", path.display(), entry.name());
            write_new(&folder.join(name), entry.read()?.bytes)?;
        }
        Ok(folder)
    }

    fn generated(&self, source: &Source) -> Result<PathBuf> {
        let path = self.scratch.path().join("bindings").join(&source.path);
        write_new(&path, source.text.as_bytes()).map(|()| path)
    }

    /// An argument for a source file. javac rejects a byte-order mark and `.JAVA`, so then it gets a copy.
    fn readable(&self, index: usize, source: &TextFile) -> Result<PathBuf> {
        let (path, text) = (source.path.with_extension("java"), source.text.trim_start_matches('\u{feff}'));
        if path == source.path && text == source.text {
            // The `./` keeps a name that begins with `-` from being read as an option.
            return Ok(Path::new(".").join(path));
        }
        let copy = self.scratch.path().join(index.to_string()).join(path.file_name().unwrap_or_default());
        write_new(&copy, text.as_bytes())?;
        Ok(copy)
    }
}

pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().expect("it lies in the scratch folder");
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Takes apart what javac prints in English. A message goes on in the lines after the source line and its caret.
fn parse_messages(log: &str) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    let mut lines = log.lines().peekable();
    while let Some(line) = lines.next() {
        if lines.next_if(|next| next.trim() == "^").is_some() {
            continue;
        }
        match (parse_heading(line), found.last_mut()) {
            (Some(diagnostic), _) => found.push(diagnostic),
            (None, Some(last)) if line.starts_with(' ') => last.message += &format!("\n{line}"),
            (None, _) => {}
        }
    }
    found
}

/// `FILE:LINE: error: MESSAGE`, where the place is optional.
fn parse_heading(line: &str) -> Option<Diagnostic> {
    let labels = [("error: ", Severity::Error), ("warning: ", Severity::Warning)];
    let splits = labels.into_iter().filter_map(|(label, severity)| Some((line.split_once(label)?, severity)));
    let ((place, message), severity) = splits.min_by_key(|((place, _), _)| place.len())?;
    let mut diagnostic = Diagnostic::new(severity, message);
    if !place.is_empty() {
        let (file, number) = place.strip_suffix(": ")?.rsplit_once(':')?;
        (diagnostic.file, diagnostic.line) = (Some(file.to_owned()), Some(number.parse().ok()?));
    }
    Some(diagnostic)
}
