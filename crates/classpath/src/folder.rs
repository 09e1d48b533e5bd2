//! A folder of classes and resources. A search never lists it, since it may be as large as a home folder.

use std::fs;
use std::path::{Component, Path, PathBuf};

use elsa::sync::FrozenMap;
use walkdir::WalkDir;

use crate::entry::Place;
use crate::{Entry, Error, Found, Origin, Result};

pub(crate) struct Folder {
    root: PathBuf,
    loaded: FrozenMap<String, Box<(PathBuf, Vec<u8>)>>,
}

impl Folder {
    pub(crate) fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), loaded: FrozenMap::new() }
    }

    pub(crate) fn find(&self, name: &str) -> Result<Option<Found<'_>>> {
        // Names come from class files, so they must not lead out of the folder.
        let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        if stays_inside && self.root.join(name).is_file() { self.read(name).map(Some) } else { Ok(None) }
    }

    pub(crate) fn read(&self, name: &str) -> Result<Found<'_>> {
        let (path, bytes) = match self.loaded.get(name) {
            Some(file) => file,
            None => {
                let path = self.root.join(name);
                Error::check_size(path.display(), fs::metadata(&path).map_err(Error::io(&path))?.len())?;
                let bytes = fs::read(&path).map_err(Error::io(&path))?;
                self.loaded.insert(name.to_owned(), Box::new((path, bytes)))
            }
        };
        Ok(Found { bytes, origin: Origin::File(path) })
    }

    pub(crate) fn entries(&self) -> Result<Vec<Entry<'_>>> {
        let mut entries = Vec::new();
        for file in WalkDir::new(&self.root).follow_links(true) {
            match file {
                Ok(file) if file.file_type().is_file() => {
                    entries.push(Entry { name: self.name_of(file.path()).into(), place: Place::Folder(self) });
                }
                Ok(_) => {}
                // A link that dangles or goes round in a circle leads to no further file.
                Err(error) if error.depth() > 0 && error.path().is_some_and(Path::is_symlink) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&self.root).to_owned();
                    return Err(Error::Io { path, cause: error.into() });
                }
            }
        }
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    fn name_of(&self, file: &Path) -> String {
        let parts = file.strip_prefix(&self.root).unwrap_or(file).iter().map(|part| part.to_string_lossy());
        parts.collect::<Vec<_>>().join("/")
    }
}
