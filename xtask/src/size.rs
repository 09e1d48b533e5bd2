//! Measures what a user would ship.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub bytes: usize,
    pub gzipped_bytes: usize,
}

impl Size {
    /// The total of some files in a folder. Each is compressed alone, as a web server would.
    pub fn of(folder: &Path, files: &[&str]) -> Result<Size> {
        let mut size = Size::default();
        for file in files {
            let bytes = fs::read(folder.join(file))?;
            let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
            gzip.write_all(&bytes)?;
            size.bytes += bytes.len();
            size.gzipped_bytes += gzip.finish()?.len();
        }
        Ok(size)
    }
}
