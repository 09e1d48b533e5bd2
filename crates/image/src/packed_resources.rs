//! Moves large resources out of the build-time heap, so that start-up does not copy them.
//!
//! Each is compressed by itself, and appended to the packed data. Its array then holds only the start and the end of
//! those bytes, as little-endian 32-bit words, which the runtime's `Resource` follows whenever the file is read.

use cortado_ir::{ObjectId, Program};
use cortado_universe::Error;
use rayon::prelude::*;

use crate::packed_data::deflate;

/// The runtime's `Resource` has the same limit. A smaller file would not pay for the code that inflates it.
const PACKED_SIZE: usize = 128 << 10;

/// Packs the large ones among the arrays of the linked resources.
pub fn pack_resources(program: &mut Program, arrays: &[ObjectId]) -> Result<(), Error> {
    let heap = &mut program.heap;
    let large: Vec<ObjectId> = arrays.iter().copied().filter(|&array| heap[array].data.len() >= PACKED_SIZE).collect();
    let deflated: Result<Vec<_>, _> = large.par_iter().map(|&array| deflate(&heap[array].data)).collect();
    for (array, bytes) in large.into_iter().zip(deflated.map_err(|error| Error::Internal(error.to_string()))?) {
        let start = program.packed_data.len();
        program.packed_data.extend(bytes);
        let bounds = [start, program.packed_data.len()].map(|offset| (offset as u32).to_le_bytes());
        heap[array].data = bounds.as_flattened().into();
    }
    Ok(())
}
