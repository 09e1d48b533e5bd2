//! Finds the source files that go into a source map, and give the declarations their Javadoc.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::inputs::{Inputs, Opened};
use crate::{ClassPath, Jdk};

/// The `.java` inputs, the `roots` of sources, and the other inputs with any `NAME-sources.jar` beside a `NAME.jar`.
pub struct JavaSources<'a> {
    files: Vec<PathBuf>,
    /// The folders and archives that have only sources.
    added: ClassPath,
    class_path: &'a ClassPath,
}

impl<'a> JavaSources<'a> {
    pub fn open(inputs: &Inputs, roots: &[PathBuf], class_path: &'a Opened<ClassPath>) -> anyhow::Result<Self> {
        let beside = |jar: &PathBuf| Some(jar.with_file_name(format!("{}-sources.jar", jar.file_stem()?.to_str()?)));
        let beside: Vec<PathBuf> = class_path.paths().filter_map(beside).filter(|path| path.is_file()).collect();
        let added = ClassPath::new(Jdk::locate(Some(class_path.jdk().home()))?, roots.iter().chain(&beside))?;
        Ok(Self { files: inputs.sources().map(Path::to_owned).collect(), added, class_path })
    }

    /// The text of a source such as `com/example/Main.java`.
    pub fn read(&self, path: &str) -> Option<String> {
        let in_archive = || [&self.added, self.class_path].into_iter().find_map(|it| it.find_resource(path).ok()?);
        let named = self.files.iter().filter(|file| file.file_name() == Path::new(path).file_name());
        let mut texts = named.filter_map(|file| fs::read(file).ok()).map(|bytes| text_of(&bytes));
        // A file need not lie in the folder of its package.
        let package = path.rsplit_once('/').map(|(package, _)| package.replace('/', "."));
        texts.find(|text| package_of(text) == package.as_deref()).or_else(|| Some(text_of(in_archive()?.bytes)))
    }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}

fn package_of(text: &str) -> Option<&str> {
    text.lines().find_map(|line| Some(line.trim().strip_prefix("package ")?.split_once(';')?.0.trim()))
}
