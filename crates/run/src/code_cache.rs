//! Keeps the machine code of each function from one run of a program to the next.
//!
//! Wasmtime's own cache serves only a module that has not changed at all. Here the key is Cranelift's SHA-256 hash of one
//! function and of its own version and settings, so an entry is never stale. The file holds the functions of the last
//! module that was compiled: each key and value after its length, and at the end a CRC-32 of it all.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::{fs, mem};

use tempfile::NamedTempFile;
use wasmtime::CacheStore;

type Entries = HashMap<Vec<u8>, Vec<u8>>;

#[derive(Debug)]
pub(crate) struct CodeCache {
    file: PathBuf,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// What the file holds, less what has been used. It is not read if Wasmtime has the whole module.
    unused: Option<Entries>,
    used: Entries,
    has_grown: bool,
}

impl CodeCache {
    pub(crate) fn new(file: PathBuf) -> Self {
        CodeCache { file, state: Mutex::default() }
    }

    /// Replaces the file in one step if any function was new, and frees the memory.
    pub(crate) fn save(&self) -> io::Result<()> {
        let State { used, has_grown, .. } = mem::take(&mut *self.state());
        let Some(folder) = self.file.parent().filter(|_| has_grown) else { return Ok(()) };
        let (mut draft, mut checksum) = (BufWriter::new(NamedTempFile::new_in(folder)?), crc32fast::Hasher::new());
        for field in used.iter().flat_map(|(key, value)| [key, value]) {
            for bytes in [&(field.len() as u64).to_le_bytes()[..], field] {
                checksum.update(bytes);
                draft.write_all(bytes)?;
            }
        }
        draft.write_all(&checksum.finalize().to_le_bytes())?;
        draft.into_inner()?.persist(&self.file)?;
        Ok(())
    }

    /// `None` if the file is missing or damaged.
    fn read(&self) -> Option<Entries> {
        let bytes = fs::read(&self.file).ok()?;
        let (mut rest, _) =
            bytes.split_last_chunk().filter(|(body, checksum)| crc32fast::hash(body).to_le_bytes() == **checksum)?;
        let mut entries = Entries::new();
        while !rest.is_empty() {
            entries.insert(take_field(&mut rest)?, take_field(&mut rest)?);
        }
        Some(entries)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under the lock")
    }
}

fn take_field(rest: &mut &[u8]) -> Option<Vec<u8>> {
    let (length, tail) = rest.split_first_chunk()?;
    let (field, tail) = tail.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *rest = tail;
    Some(field.to_vec())
}

impl CacheStore for CodeCache {
    fn get(&self, key: &[u8]) -> Option<Cow<'_, [u8]>> {
        let State { unused, used, .. } = &mut *self.state();
        used.extend(unused.get_or_insert_with(|| self.read().unwrap_or_default()).remove_entry(key));
        used.get(key).cloned().map(Cow::Owned)
    }

    fn insert(&self, key: &[u8], value: Vec<u8>) -> bool {
        let mut state = self.state();
        state.used.insert(key.to_vec(), value);
        state.has_grown = true;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_functions_of_the_last_module_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let cache = CodeCache::new(folder.path().join("code"));
        cache.insert(b"kept", vec![1, 2]);
        cache.insert(b"edited", vec![3]);
        cache.save().unwrap();
        assert_eq!(cache.get(b"kept").as_deref(), Some(&[1, 2][..]));
        cache.insert(b"new", Vec::new());
        cache.save().unwrap();
        assert_eq!(cache.read(), Some([(b"kept".to_vec(), vec![1, 2]), (b"new".to_vec(), Vec::new())].into()));
    }

    #[test]
    fn a_damaged_file_gives_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let cache = CodeCache::new(folder.path().join("code"));
        cache.insert(b"key", vec![1, 2, 3]);
        cache.save().unwrap();
        let intact = fs::read(&cache.file).unwrap();
        for at in 0..intact.len() {
            let mut flipped = intact.clone();
            flipped[at] ^= 1;
            for damaged in [&intact[..at], &flipped] {
                fs::write(&cache.file, damaged).unwrap();
                assert_eq!(CodeCache::new(cache.file.clone()).get(b"key"), None, "{damaged:?}");
            }
        }
    }
}
