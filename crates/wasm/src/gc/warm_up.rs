//! Has V8 optimise the helpers that allocate arrays of small elements.
//!
//! Its baseline code zeroes an array one element at a time. A function leaves that tier after so many bytes of its code
//! have run, which a helper that makes few but large arrays takes minutes to reach. So for its first large arrays, the
//! helper also runs an idle loop.

use cortado_ir::Kind;
use wasm_encoder::BlockType;

use super::symbols::{Code, Variable};
use crate::options::{Engine, Options};

/// With the loop's twenty bytes, these use up V8's budget of 13 million.
pub const WARM_UP_ITERATIONS: i32 = 1 << 20;
const ITERATIONS_PER_ARRAY: i32 = 1 << 12;
const LARGE_LENGTH: i32 = 512;

pub fn is_worthwhile(kind: Kind, options: Options) -> bool {
    options.engine == Engine::V8 && !options.compact && matches!(kind, Kind::Byte | Kind::Char)
}

/// Emits the idle loop, for a new array whose length is in `length`.
pub fn warm_up(code: &mut Code, kind: Kind, length: u32) {
    let left = Variable::WarmUp(kind);
    code.op().local_get(length).i32_const(LARGE_LENGTH).i32_ge_u().if_(BlockType::Empty).loop_(BlockType::Empty);
    code.load(left).op().i32_eqz().br_if(1);
    code.load(left).op().i32_const(1).i32_sub();
    code.store(left).load(left).op().i32_const(ITERATIONS_PER_ARRAY - 1).i32_and().br_if(0).end().end();
}
