//! Writes a JAR, packing it on all cores.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter, Cursor, Write};

use anyhow::Result;
use cortado_classpath::Entry;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::cli::classes::in_parallel;

/// How many entries one core packs at a time.
const PART_SIZE: usize = 32;
const PARTS_PER_THREAD: usize = 8;
/// About how many bytes an archive adds to each entry.
const HEADERS_SIZE: usize = 256;
const WRITE_SIZE: usize = 1 << 18;

type Part = ZipArchive<Cursor<Vec<u8>>>;

/// Packs one batch of parts while the one before is written, so that little of the JAR is ever in memory.
/// The entries of a folder must come together.
pub fn write<'a>(
    entries: &[Entry<'a>],
    method: CompressionMethod,
    contents: impl Fn(&Entry<'a>) -> Result<Cow<'a, [u8]>> + Sync,
    file: &mut File,
) -> Result<()> {
    let mut sink = Sink { out: BufWriter::with_capacity(WRITE_SIZE, file), outcome: Ok(()) };
    let mut jar = ZipWriter::new_stream(&mut sink);
    let starts: Vec<usize> = (0..entries.len()).step_by(PART_SIZE).collect();
    let mut ready = Vec::new();
    for batch in starts.chunks(PARTS_PER_THREAD * rayon::current_num_threads()).chain([&[][..]]) {
        let (written, packed) = rayon::join(
            || ready.drain(..).try_for_each(|part| jar.merge_archive(part)),
            || in_parallel(batch, |&start| pack(entries, start, method, &contents)),
        );
        written?;
        ready = packed?;
    }
    jar.finish()?;
    Ok(sink.outcome.and_then(|()| sink.out.flush())?)
}

/// An archive of the part of `entries` that begins at `start`. It has no dates, so every run gives the same bytes.
fn pack<'a>(
    entries: &[Entry<'a>],
    start: usize,
    method: CompressionMethod,
    contents: impl Fn(&Entry<'a>) -> Result<Cow<'a, [u8]>>,
) -> Result<Part> {
    let part = &entries[start..entries.len().min(start + PART_SIZE)];
    let contents = part.iter().map(contents).collect::<Result<Vec<_>>>()?;
    let options = SimpleFileOptions::DEFAULT.compression_method(method);
    let capacity = contents.iter().map(|bytes| bytes.len() + HEADERS_SIZE).sum();
    let mut archive = ZipWriter::new(Cursor::new(Vec::with_capacity(capacity)));
    let mut previous = entries[..start].last().map_or("", Entry::name);
    for (entry, bytes) in part.iter().zip(contents) {
        // Programs that scan a package ask for its folder.
        let folders = entry.name().match_indices('/').map(|(end, _)| &entry.name()[..=end]);
        for folder in folders.filter(|folder| !previous.starts_with(folder)) {
            archive.add_directory(folder, options)?;
        }
        archive.start_file(entry.name(), options)?;
        archive.write_all(&bytes)?;
        previous = entry.name();
    }
    Ok(archive.finish_into_readable()?)
}

/// Keeps the first failure for the end. A `ZipWriter` that has seen one prints a message of its own when dropped.
struct Sink<'f> {
    out: BufWriter<&'f mut File>,
    outcome: io::Result<()>,
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.outcome.is_ok() {
            self.outcome = self.out.write_all(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
