//! The state of some files at one moment.
//!
//! Comparing snapshots needs nothing from the operating system but file names and times. So it works on network and
//! container mounts, for files that do not exist yet, and for editors that save by renaming.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cortado_classpath::expand_wildcards;
use walkdir::WalkDir;

/// The files by their canonical paths. One that is missing or unreadable has no entry.
#[derive(Debug, PartialEq)]
pub struct Snapshot(BTreeMap<PathBuf, Stamp>);

#[derive(Debug, PartialEq)]
struct Stamp {
    size: u64,
    modified: Option<SystemTime>,
    changed: Option<SystemTime>,
}

impl Snapshot {
    /// Each of `roots` is a file, a folder, or a wildcard such as `lib/*`.
    pub fn take<'r>(roots: impl IntoIterator<Item = &'r PathBuf>) -> Self {
        let roots = roots.into_iter().flat_map(|root| expand_wildcards([root]).unwrap_or_default());
        let roots = roots.filter_map(|root| root.canonicalize().ok());
        let entries = roots.flat_map(|root| WalkDir::new(root).follow_links(true)).flatten();
        let files = entries.filter(|entry| entry.file_type().is_file());
        Self(files.filter_map(|file| Some((file.path().to_owned(), Stamp::of(&file.metadata().ok()?)))).collect())
    }

    pub fn without(mut self, ignored: &BTreeSet<PathBuf>) -> Self {
        self.0.retain(|path, _| !ignored.contains(path));
        self
    }

    /// Adds those files of `later` that have not changed since `time`.
    pub fn add_older(&mut self, later: Snapshot, time: SystemTime) {
        for (path, stamp) in later.0.into_iter().filter(|(_, stamp)| stamp.changed < Some(time)) {
            self.0.entry(path).or_insert(stamp);
        }
    }

    #[cfg(feature = "run")]
    pub fn is_older_than(&self, time: SystemTime) -> bool {
        self.0.values().all(|stamp| stamp.changed.is_some_and(|changed| changed < time))
    }

    /// A file that has been changed, added or removed.
    pub fn first_change<'s>(&'s self, later: &'s Snapshot) -> Option<&'s Path> {
        later.0.keys().chain(self.0.keys()).find(|&path| self.0.get(path) != later.0.get(path)).map(PathBuf::as_path)
    }
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Stamp { size: metadata.len(), modified: metadata.modified().ok(), changed: last_change(metadata) }
    }
}

/// Tools for reproducible builds give each file the same time of modification, but they cannot set this one.
#[cfg(unix)]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let since_epoch = std::time::Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_epoch)
}

#[cfg(not(unix))]
fn last_change(metadata: &Metadata) -> Option<SystemTime> {
    metadata.modified().ok()
}
