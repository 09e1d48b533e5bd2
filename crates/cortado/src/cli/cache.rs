//! The files that save time from one command to the next. Any of them may be deleted at any time.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The files of one kind that were used longest ago are deleted, once all of that kind have more bytes than this.
const LIMIT: u64 = 256 << 20;

pub fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("cortado"))
}

pub fn digest(key: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(key))
}

/// The place of the file of this kind for `key`, whether or not it exists; `None` if its folder cannot be made.
pub fn file(kind: &str, key: impl Hash) -> Option<PathBuf> {
    let folder = folder()?.join(kind);
    fs::create_dir_all(&folder).ok()?;
    let file = folder.join(digest(key));
    _ = File::open(&file).and_then(|file| file.set_modified(SystemTime::now()));
    trim(&folder, LIMIT);
    Some(file)
}

/// The newest file always stays.
fn trim(folder: &Path, limit: u64) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.filter_map(|entry| Some((entry.metadata().ok()?, entry.path()))).collect();
    files.sort_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
    let mut total = 0;
    for (age, (metadata, path)) in files.iter().enumerate() {
        total += metadata.len();
        if total > limit && age > 0 {
            _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_oldest_files_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["new", "older", "oldest"].map(|name| folder.path().join(name));
        for (path, age) in paths.iter().zip(0..) {
            let file = File::create(path).unwrap();
            file.set_len(10).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60 * age)).unwrap();
        }
        for (limit, stay) in [(30, [true; 3]), (29, [true, true, false]), (1, [true, false, false])] {
            trim(folder.path(), limit);
            assert_eq!(paths.each_ref().map(|path| path.exists()), stay);
        }
    }
}
