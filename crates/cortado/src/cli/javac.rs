//! Compiles `.java` inputs with the JDK's own compiler.

use std::path::{Component, Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use cortado_classpath::{Input, Jdk};
use tempfile::TempDir;

use crate::cli::diagnostics::{self, Diagnostic, Severity};
use crate::cli::inputs::has_extension;

/// javac's output, in a temporary folder.
pub struct Compiled {
    scratch: TempDir,
}

/// Compiles `sources` against the JARs, folders and class files of `class_path`. javac's messages go to stderr.
pub fn compile(jdk: &Jdk, sources: &[&Path], class_path: &[&Path]) -> Result<Compiled> {
    let compiled = Compiled { scratch: TempDir::with_prefix("cortado").context("cannot create a temporary folder")? };
    let classes = compiled.classes();
    fs::create_dir(&classes)?;

    // An empty path would stand for the current folder, so both paths begin with the output folder.
    let mut searched = vec![classes.clone()];
    for element in class_path {
        searched.push(compiled.searchable(element)?);
    }
    let api = compiled.scratch.path().join("api");
    crate::cli::api::files().try_for_each(|(name, bytes)| write_new(&api.join(name), bytes))?;
    searched.push(api);
    let program = jdk.tool("javac");
    let mut javac = Command::new(&program);
    // The first two suit a JVM that runs for only a second.
    javac.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-g", "-encoding", "UTF-8", "-proc:none"]);
    javac.arg("-d").arg(&classes).arg("-sourcepath").arg(&classes);
    javac.arg("-classpath").arg(env::join_paths(searched).context("an input's name cannot go on javac's class path")?);
    for (index, source) in sources.iter().enumerate() {
        javac.arg(compiled.readable(index, source).with_context(|| format!("cannot read {}", source.display()))?);
    }

    let status = run(javac.stdin(Stdio::null()).stdout(io::stderr()));
    let status = status.with_context(|| format!("a .java input needs a full JDK: cannot run {}", program.display()))?;
    ensure!(status.success(), "javac could not compile the sources");
    Ok(compiled)
}

fn run(javac: &mut Command) -> io::Result<ExitStatus> {
    if !diagnostics::are_json() {
        return javac.status();
    }
    // JDK 17 takes its encoding from the first of these properties, and later ones from the second.
    let output =
        javac.args(["-J-Dfile.encoding=UTF-8", "-J-Dstderr.encoding=UTF-8", "-J-Duser.language=en"]).output()?;
    parse_messages(&String::from_utf8_lossy(&output.stderr)).iter().for_each(Diagnostic::report);
    Ok(output.status)
}

impl Compiled {
    /// The folder of the class files.
    pub fn classes(&self) -> PathBuf {
        self.scratch.path().join("classes")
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

    /// An argument for a source file. javac rejects a byte-order mark, so it gets a copy without one.
    fn readable(&self, index: usize, source: &Path) -> io::Result<PathBuf> {
        let bytes = fs::read(source)?;
        let Some(text) = bytes.strip_prefix("\u{feff}".as_bytes()) else {
            // The `./` keeps a name that begins with `-` or `@` from being read as an option.
            return Ok(Path::new(".").join(source));
        };
        let copy = self.scratch.path().join(index.to_string()).join(source.file_name().unwrap_or_default());
        write_new(&copy, text)?;
        Ok(copy)
    }
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().expect("it lies in the scratch folder"))?;
    fs::write(path, bytes)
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
        let file = Path::new(file).strip_prefix(".").unwrap_or(Path::new(file));
        (diagnostic.file, diagnostic.line) = (Some(file.display().to_string()), Some(number.parse().ok()?));
    }
    Some(diagnostic)
}
