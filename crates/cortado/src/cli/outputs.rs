//! Writes a command's files all together or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// Files that wait under temporary names beside their destinations. Dropping this without a
/// [`commit`](Self::commit) removes them, and the folders that were made for them.
#[derive(Default)]
pub struct Outputs {
    drafts: Vec<(TempPath, PathBuf)>,
    /// Parents come before their children.
    new_folders: Vec<PathBuf>,
}

impl Outputs {
    /// Prepares `path` to hold `contents`, creating its folder. An earlier file of that name is not touched yet.
    pub fn add(&mut self, path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        self.add_with(path, |file| Ok(file.write_all(contents.as_ref())?))
    }

    /// Like [`add`](Self::add), where `write` produces the contents.
    pub fn add_with(&mut self, path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        self.write_draft(path, write).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Where the files will go.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.drafts.iter().map(|(_, path)| path.as_path())
    }

    /// Moves every file into place. All that is left to do is renaming, which needs no space.
    pub fn commit(mut self) -> Result<()> {
        for (draft, path) in self.drafts.drain(..) {
            draft
                .persist(&path)
                .map_err(|failure| failure.error)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.new_folders.clear();
        Ok(())
    }

    fn write_draft(&mut self, path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        // Renaming would replace a link or a device, where the user means what lies behind it.
        let path = if path.exists() { path.canonicalize()? } else { path::absolute(path)? };
        ensure!(path.is_file() || !path.exists(), "it is not a regular file");
        let folder = path.parent().context("it is not a file name")?;
        self.create_folder(folder)?;
        // The library's own files are private to their owner; these get the usual permissions.
        let mut draft = tempfile::Builder::new().prefix(".cortado").make_in(folder, |name| File::create_new(name))?;
        write(draft.as_file_mut())?;
        self.drafts.push((draft.into_temp_path(), path));
        Ok(())
    }

    fn create_folder(&mut self, folder: &Path) -> Result<()> {
        let missing: Vec<&Path> = folder.ancestors().take_while(|ancestor| !ancestor.exists()).collect();
        self.new_folders.extend(missing.into_iter().rev().map(Path::to_owned));
        Ok(fs::create_dir_all(folder)?)
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        self.drafts.clear();
        for folder in self.new_folders.iter().rev() {
            // This fails only if someone else has put a file there, and then the folder should stay.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// The place in `folder` of a name such as `a/B.class`, which comes from an input and may be any text.
pub fn path_inside(folder: &Path, name: &str) -> Result<PathBuf> {
    const LONGEST_FILE_NAME: usize = 255;
    let is_file_name = |part: &str| {
        Path::new(part).components().eq([path::Component::Normal(part.as_ref())])
            && part.len() <= LONGEST_FILE_NAME
            && !part.contains('\0')
    };
    ensure!(name.split('/').all(is_file_name), "{name:?} cannot be the name of a file inside {}", folder.display());
    Ok(folder.join(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_in(folder: &Path) -> Vec<String> {
        let mut names: Vec<_> =
            fs::read_dir(folder).unwrap().map(|e| e.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    #[test]
    fn commit_replaces_files_and_creates_folders() {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("a/b/new"));
        fs::write(&old, "before").unwrap();
        let usual_permissions = fs::metadata(&old).unwrap().permissions();

        let mut outputs = Outputs::default();
        outputs.add(&old, "after").unwrap();
        outputs.add(&new, "fresh").unwrap();
        outputs.commit().unwrap();

        assert_eq!(fs::read_to_string(&old).unwrap(), "after");
        assert_eq!(fs::read_to_string(&new).unwrap(), "fresh");
        assert_eq!(fs::metadata(&new).unwrap().permissions(), usual_permissions);
        assert_eq!(names_in(folder.path()), ["a", "old"]);
    }

    #[test]
    fn a_failure_leaves_everything_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let (old, blocked) = (folder.path().join("old"), folder.path().join("blocked"));
        fs::write(&old, "before").unwrap();
        fs::create_dir(&blocked).unwrap();

        let mut outputs = Outputs::default();
        outputs.add(&old, "after").unwrap();
        outputs.add(&folder.path().join("a/b/new"), "fresh").unwrap();
        let error = outputs.add(&blocked, "never").unwrap_err();
        drop(outputs);

        assert!(format!("{error:#}").ends_with("blocked: it is not a regular file"), "{error:#}");
        assert_eq!(fs::read_to_string(&old).unwrap(), "before");
        assert_eq!(names_in(folder.path()), ["blocked", "old"]);
    }
}
