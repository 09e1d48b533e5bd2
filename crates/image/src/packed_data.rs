//! Compresses a stream of bytes so that the runtime's `PackedData` can read any part of it without the rest.
//!
//! The stream is cut into blocks of equal size, and each is compressed by itself as bare DEFLATE (RFC 1951). The result
//! starts with the offset of each block and then that of the last one's end, as little-endian 32-bit words.

use std::io::{self, Read};

use flate2::Compression;
use flate2::bufread::DeflateEncoder;
use rayon::prelude::*;

/// Twice DEFLATE's window. Larger blocks compress little better, and make each small read slower.
const BLOCK_SIZE: usize = 64 << 10;
const WORD_SIZE: usize = 4;

pub fn compress(stream: &[u8]) -> io::Result<Vec<u8>> {
    let blocks: Vec<Vec<u8>> = stream.par_chunks(BLOCK_SIZE).map(deflate).collect::<io::Result<_>>()?;
    let mut offset = WORD_SIZE * (blocks.len() + 1);
    let mut packed = Vec::from((offset as u32).to_le_bytes());
    for block in &blocks {
        offset += block.len();
        packed.extend((offset as u32).to_le_bytes());
    }
    packed.extend(blocks.into_iter().flatten());
    Ok(packed)
}

pub fn deflate(block: &[u8]) -> io::Result<Vec<u8>> {
    let mut deflated = Vec::new();
    DeflateEncoder::new(block, Compression::default()).read_to_end(&mut deflated)?;
    Ok(deflated)
}
