//! The import through which a module that `cortado run` has built gets its stack traces.

use wasmtime::{Caller, Extern, WasmBacktrace};

use crate::module::State;

/// Writes the offset in the module of each call under way, the innermost first, and returns how many it wrote.
pub(crate) fn backtrace(mut caller: Caller<'_, State>, address: u32, limit: u32) -> u32 {
    let trace = WasmBacktrace::force_capture(&caller);
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else { return 0 };
    let words = memory.data_mut(&mut caller).get_mut(address as usize..).unwrap_or_default().as_chunks_mut().0;
    let offsets = trace.frames().iter().filter_map(|frame| frame.module_offset()).take(limit as usize);
    let mut count = 0;
    for (word, offset) in words.iter_mut().zip(offsets) {
        *word = (offset as u32).to_le_bytes();
        count += 1;
    }
    count
}
