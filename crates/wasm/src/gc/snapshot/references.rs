//! The encoding of references in the stream, and the helper function that decodes it.
//!
//! The references of a column tend to walk through a few parts of the pool side by side, as the keys and the values of
//! a table do. So each is written as its distance from one of four *fingers*, which then moves there. The reader keeps
//! the fingers in a block of the stream that starts as zeros.

use cortado_ir::Constant;
use wasm_encoder::{BlockType, MemArg, ValType};

use crate::code::Signature;
use crate::gc::layout::Struct;
use crate::gc::symbols::{Body, Helper, Variable};

const FINGER_BITS: u32 = 2;
const FINGERS: usize = 1 << FINGER_BITS;
const WORD_SIZE: usize = 4;
/// The bytes in the reader's block of fingers.
pub const BLOCK_SIZE: usize = FINGERS * WORD_SIZE;
/// A reference that is farther than this from every finger starts a new walk, with the finger that has rested longest.
const NEAR: usize = 100;

/// The writer's copy of a block of fingers.
#[derive(Default)]
pub struct Fingers {
    /// The pool index of each.
    indices: [usize; FINGERS],
    /// When each was last moved.
    times: [usize; FINGERS],
    clock: usize,
}

impl Fingers {
    /// The zigzag-encoded distance and then the bits of the finger, plus one. Zero stands for null.
    pub fn encode(&mut self, index: usize) -> u64 {
        let rank = |finger: &usize| (self.indices[*finger].abs_diff(index).min(NEAR), self.times[*finger]);
        let finger = (0..FINGERS).min_by_key(rank).unwrap_or_default();
        let distance = index as i64 - std::mem::replace(&mut self.indices[finger], index) as i64;
        self.clock += 1;
        self.times[finger] = self.clock;
        ((((distance << 1) ^ (distance >> 63)) as u64) << FINGER_BITS | finger as u64) + 1
    }
}

/// The function that reads what [`Fingers::encode`] gave, and returns the object.
pub fn read_reference() -> Body {
    const OBJECT: ValType = Struct::OBJECT.val_type();
    const WORD: MemArg = MemArg { offset: 0, align: 0, memory_index: 0 };
    let mut body = Body::new(Signature::new(&[], Some(OBJECT)));
    let [number, finger] = [ValType::I32; 2].map(|ty| body.add_local(ty));
    let code = &mut body.code;
    code.call_helper(Helper::ReadNumber).op().i32_wrap_i64().local_tee(number).if_(BlockType::Result(OBJECT));
    code.op().local_get(number).i32_const(1).i32_sub().local_tee(number);
    code.op().i32_const(FINGERS as i32 - 1).i32_and().i32_const(WORD_SIZE as i32).i32_mul();
    code.load(Variable::Fingers).op().i32_add().local_tee(finger);
    // The distance is the bits above the sign, all flipped if that is set.
    code.op().local_get(number).i32_const(FINGER_BITS as i32 + 1).i32_shr_u();
    code.op().local_get(number).i32_const(31 - FINGER_BITS as i32).i32_shl().i32_const(31).i32_shr_s().i32_xor();
    code.op().local_get(finger).i32_load(WORD).i32_add().local_tee(number).i32_store(WORD).local_get(number);
    code.call_helper(Helper::Pooled(Struct::OBJECT)).op().else_();
    code.constant(Constant::Null, false).op().end();
    body
}
