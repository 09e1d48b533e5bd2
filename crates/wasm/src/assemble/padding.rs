//! Pads a module with empty functions, so that V8 gives it a full budget for inlining.
//!
//! V8 takes a module with few small functions to have been inlined already. It then lets a function double at most, and
//! one of more than 700 bytes grow by a tenth. Our modules are of that kind, but only V8 knows which calls are hot. An
//! empty function takes four bytes, which compress to nothing.

use wasm_encoder::{CodeSection, Function};

use crate::options::{Engine, Options};

/// V8 counts a body as small if it is shorter. The budget is full if half of all bodies are small.
const SMALL_BYTES: usize = 50;

/// Appends empty functions to those of these `sizes`.
pub fn pad(section: &mut CodeSection, sizes: &[usize], options: Options) {
    if options.engine != Engine::V8 || options.compact {
        return;
    }
    let small = sizes.iter().filter(|&&size| size < SMALL_BYTES).count();
    let mut empty = Function::new([]);
    empty.instructions().end();
    for _ in 2 * small..sizes.len() {
        section.function(&empty);
    }
}
