//! Keeps a component's machine code in a file that can be mapped as it is.
//!
//! Wasmtime's own cache is compressed, and unpacking that takes most of a server's start. The file holds Wasmtime's
//! artifact, followed by a CRC-32 of the engine's settings and of the artifact.

use std::fs::File;
use std::hash::Hash;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use crc32fast::Hasher;
use tempfile::NamedTempFile;
use wasmtime::Engine;
use wasmtime::component::Component;

const CHECKSUM_SIZE: usize = 4;
const BUFFER_SIZE: usize = 64 << 10;

/// `file` must be used for no other bytes.
#[allow(unsafe_code, reason = "Wasmtime cannot verify machine code")]
pub(crate) fn load_or_compile(engine: &Engine, bytes: &[u8], file: &Path) -> wasmtime::Result<Component> {
    if is_intact(engine, file).unwrap_or(false) {
        // SAFETY: `save` has written the file for such an engine, and only ever replaces it by renaming.
        if let Ok(component) = unsafe { Component::deserialize_file(engine, file) } {
            return Ok(component);
        }
    }
    let component = Component::from_binary(engine, bytes)?;
    // The file only saves time.
    _ = save(&component, file);
    Ok(component)
}

fn is_intact(engine: &Engine, file: &Path) -> io::Result<bool> {
    let file = File::open(file)?;
    let size = file.metadata()?.len().saturating_sub(CHECKSUM_SIZE as u64);
    let (mut artifact, mut checksum) = (BufReader::with_capacity(BUFFER_SIZE, (&file).take(size)), checksum(engine));
    while let block @ [_, ..] = artifact.fill_buf()? {
        checksum.update(block);
        let count = block.len();
        artifact.consume(count);
    }
    let mut stored = [0; CHECKSUM_SIZE];
    (&file).read_exact(&mut stored)?;
    Ok(stored == checksum.finalize().to_le_bytes())
}

fn save(component: &Component, file: &Path) -> wasmtime::Result<()> {
    let (artifact, mut checksum) = (component.serialize()?, checksum(component.engine()));
    checksum.update(&artifact);
    let mut draft = NamedTempFile::new_in(file.parent().unwrap_or(file))?;
    draft.write_all(&artifact)?;
    draft.write_all(&checksum.finalize().to_le_bytes())?;
    draft.persist(file)?;
    Ok(())
}

fn checksum(engine: &Engine) -> Hasher {
    let mut checksum = Hasher::new();
    (env!("CARGO_PKG_VERSION"), engine.precompile_compatibility_hash()).hash(&mut checksum);
    checksum
}
