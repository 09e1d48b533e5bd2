//! Finds the source files that go into a source map.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::inputs::{Inputs, Opened};
use crate::{ClassPath, Jdk};

/// The `.java` inputs, and the other inputs with any `NAME-sources.jar` beside a `NAME.jar`.
pub struct JavaSources {
    files: Vec<PathBuf>,
    archives: ClassPath,
}

impl JavaSources {
    pub fn open(inputs: &Inputs, class_path: &Opened<ClassPath>) -> anyhow::Result<Self> {
        let beside = |jar: &PathBuf| Some(jar.with_file_name(format!("{}-sources.jar", jar.file_stem()?.to_str()?)));
        let beside: Vec<PathBuf> = class_path.paths().filter_map(beside).filter(|path| path.is_file()).collect();
        let archives = ClassPath::new(Jdk::locate(Some(class_path.jdk().home()))?, class_path.paths().chain(&beside))?;
        Ok(Self { files: inputs.sources().map(Path::to_owned).collect(), archives })
    }

    /// The text of a source such as `com/example/Main.java`.
    pub fn read(&self, path: &str) -> Option<String> {
        let in_archive = || Some(self.archives.find_resource(path).ok()??.bytes.to_vec());
        let named = self.files.iter().filter(|file| file.file_name() == Path::new(path).file_name());
        let mut texts = named.filter_map(|file| fs::read(file).ok()).map(|bytes| text_of(&bytes));
        // A file need not lie in the folder of its package.
        let package = path.rsplit_once('/').map(|(package, _)| package.replace('/', "."));
        texts.find(|text| package_of(text) == package.as_deref()).or_else(|| Some(text_of(&in_archive()?)))
    }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}

fn package_of(text: &str) -> Option<&str> {
    text.lines().find_map(|line| Some(line.trim().strip_prefix("package ")?.split_once(';')?.0.trim()))
}
