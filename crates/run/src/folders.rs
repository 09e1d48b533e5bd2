//! The folders that a program may use, and the names that it knows them by.

use std::path::{self, Component, Path, PathBuf};
use std::{env, fs, io};

use crate::{Error, Options};

/// A program's `java.io.tmpdir`.
const TEMPORARY: &str = "/tmp";

pub(crate) struct Preopened {
    pub(crate) path: PathBuf,
    /// The path in the program.
    pub(crate) name: String,
}

pub(crate) struct Folders {
    /// In the order of their descriptors.
    pub(crate) preopened: Vec<Preopened>,
    _temporary: Option<Temporary>,
}

impl Folders {
    pub(crate) fn new(options: &Options, uses_files: bool) -> Result<Self, Error> {
        let mut preopened = Vec::new();
        let mut covers_temporary = false;
        for dir in &options.dirs {
            // The working directory is a real path, so a folder that is given through a link needs that name too.
            let real = dir.canonicalize().map_err(|cause| Error::dir(dir, cause))?;
            let absolute = path::absolute(dir).map_err(|cause| Error::dir(dir, cause))?;
            let given = without_parent_components(&absolute);
            let is_alias = given != real && given.canonicalize().is_ok_and(|resolved| resolved == real);
            let first_name = if is_alias || given == real { dir } else { &real };
            preopened.push(Preopened { path: real.clone(), name: guest_name(first_name) });
            preopened.extend(is_alias.then(|| Preopened { path: real.clone(), name: guest_name(&real) }));
            covers_temporary |= Path::new(TEMPORARY).starts_with(&real) || is_alias && given == Path::new(TEMPORARY);
        }
        let temporary = (uses_files && !covers_temporary).then(|| Temporary::new(options.warn)).transpose();
        let temporary = temporary.map_err(|cause| Error::dir(&env::temp_dir(), cause))?;
        preopened.extend(temporary.iter().map(|it| Preopened { path: it.path.clone(), name: TEMPORARY.to_owned() }));
        Ok(Self { preopened, _temporary: temporary })
    }
}

/// A program's paths have slashes and no drive, whatever the system.
pub(crate) fn guest_name(path: &Path) -> String {
    let without_drive: PathBuf = path.components().filter(|part| !matches!(part, Component::Prefix(_))).collect();
    without_drive.to_string_lossy().replace(path::MAIN_SEPARATOR, "/")
}

/// Removes each `..` with the name before it, as the program does with the name of a preopened folder.
fn without_parent_components(absolute: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}

/// A fresh folder that stands for `/tmp`. It is removed at the end only if it is empty, as its files may be results.
struct Temporary {
    path: PathBuf,
    warn: Option<fn(String)>,
}

impl Temporary {
    fn new(warn: Option<fn(String)>) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self { path: builder.prefix("cortado-run-").tempdir()?.keep(), warn })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if fs::remove_dir(&self.path).is_err()
            && let Some(warn) = self.warn
        {
            warn(format!(
                "the files that the program left in {TEMPORARY} are in {}\n\
                 To let it use the real {TEMPORARY}, add `--dir {TEMPORARY}`.",
                self.path.display()
            ));
        }
    }
}
