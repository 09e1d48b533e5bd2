//! Folders that are filled once and then reused.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

/// Cargo's target folder.
pub fn target_dir() -> PathBuf {
    crate::workspace_dir().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The folder that holds everything that [`cached`] keeps. Deleting it is always safe.
pub fn cache_dir() -> PathBuf {
    target_dir().join("testkit")
}

/// A folder that `fill` writes once for each `kind` and `key`. The key must cover all that the contents depend on.
///
/// Threads and processes that ask for the same folder wait for the first. `fill` works in a draft that is renamed when
/// it succeeds, so it must not record the path that it is given.
pub fn cached(kind: &str, key: impl Hash, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let (parent, folder) = (cache_dir().join(kind), folder_of(kind, key));
    fs::create_dir_all(&parent).with_context(|| format!("cannot create {}", parent.display()))?;
    let lock = fs::File::create(folder.with_extension("lock"))?;
    lock.lock()?;
    if !folder.exists() {
        let draft = tempfile::tempdir_in(&parent)?;
        fill(draft.path())?;
        fs::rename(draft.path(), &folder)?;
    }
    Ok(folder)
}

/// Whether [`cached`] has filled this folder already.
pub(crate) fn is_cached(kind: &str, key: impl Hash) -> bool {
    folder_of(kind, key).exists()
}

fn folder_of(kind: &str, key: impl Hash) -> PathBuf {
    cache_dir().join(kind).join(format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(key)))
}
