//! An archive of the classes that javac loads, with which its JVM starts in about half the time (class-data sharing).

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cortado_classpath::Jdk;
use tempfile::TempPath;

use crate::cli::cache;

/// The JVM checks the archive, and does without it in silence if it is damaged or is another JVM's.
const OPTIONS: [&str; 2] = ["-J-XX:+VerifySharedSpaces", "-J-Xlog:disable"];

pub struct ClassArchive {
    file: PathBuf,
    /// Where the JVM writes the archive as it exits, if there is none yet.
    draft: Option<TempPath>,
}

impl ClassArchive {
    pub fn of(jdk: &Jdk) -> Option<Self> {
        let modules = jdk.home().join("lib/modules").canonicalize().ok()?;
        let file = cache::file("javac", (&modules, modules.metadata().ok()?.modified().ok(), jdk.release()))?;
        let draft = if file.exists() { None } else { Some(new_draft(&file)?) };
        Some(ClassArchive { file, draft })
    }

    /// The options for javac.
    pub fn options(&self) -> impl Iterator<Item = OsString> {
        let (name, path) = match &self.draft {
            Some(draft) => ("-J-XX:ArchiveClassesAtExit=", draft.as_os_str()),
            None => ("-J-XX:SharedArchiveFile=", self.file.as_os_str()),
        };
        OPTIONS.map(OsString::from).into_iter().chain([[name.as_ref(), path].into_iter().collect()])
    }

    /// Keeps the archive that the JVM has written, if any.
    pub fn keep(self) {
        let written = self.draft.filter(|draft| draft.metadata().is_ok_and(|metadata| metadata.len() > 0));
        _ = written.map(|draft| draft.persist(&self.file));
    }
}

fn new_draft(file: &Path) -> Option<TempPath> {
    Some(tempfile::NamedTempFile::new_in(file.parent()?).ok()?.into_temp_path())
}
