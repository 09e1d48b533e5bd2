//! The shadow stack: a word in linear memory for each call under way, which holds the call's frame.
//!
//! A global has the stack's size. A function takes the next word on entry, and before each call it stores the frame
//! there and sets the size for the callee. So returns and exceptions cost nothing.
//!
//! Nothing resets the size. An export or a resumed thread starts wherever the last call has left it, with a word that
//! marks the bottom, so the words of a call that waits for an import stay as they are.

use wasm_encoder::{MemArg, ValType};

use super::{Frame, WORD};
use crate::code::{Body, Callee, Code, Global, Relocation, Signature, Symbol};
use crate::context::Context;

/// The stack is a ring buffer, so this is a power of two.
const CAPACITY: usize = 4 << 20;
/// A word's address is the size that the stack has with it, so the first is unused. This keeps what follows aligned.
pub const BYTES: usize = CAPACITY + 8;

/// Emits the prologue that takes a word, and puts the size of the stack with that word into `local`.
pub fn enter<S: Symbol>(context: Context<'_, S>, code: &mut Code<S>, is_export: bool, local: u32) {
    let take_word = |code: &mut Code<S>| {
        code.get(Global::ShadowSize)
            .op()
            .i32_const(CAPACITY as i32 - 1)
            .i32_and()
            .i32_const(4)
            .i32_add()
            .local_set(local);
    };
    take_word(code);
    if is_export {
        note(context, code, local, Frame::BOTTOM, true);
        take_word(code);
    }
}

/// Gives up the function's word before a tail call.
pub fn leave<S: Symbol>(code: &mut Code<S>, local: u32) {
    code.op().local_get(local).i32_const(4).i32_sub();
    code.set(Global::ShadowSize);
}

/// Notes the frame of the call that follows, and leaves the operand stack as it is.
pub fn note<S: Symbol>(context: Context<'_, S>, code: &mut Code<S>, local: u32, frame: Frame, is_shared: bool) {
    code.op().local_get(local).i32_const(frame.0);
    if is_shared {
        code.relocation(Relocation::Call(Callee::ShadowNote));
    } else {
        store(context, code, local);
    }
}

/// The shared function that does the work of [`note`] where size counts. It takes the function's word and the frame.
pub fn note_function<S: Symbol>(context: Context<'_, S>) -> Body<S> {
    let mut body = Body::new(Signature::new(&[ValType::I32; 2], None));
    body.code.op().local_get(0).local_get(1);
    store(context, &mut body.code, 0);
    body
}

fn store<S: Symbol>(context: Context<'_, S>, code: &mut Code<S>, local: u32) {
    code.op().i32_store(MemArg { offset: context.heap.reserved_bytes() as u64, ..WORD }).local_get(local);
    code.set(Global::ShadowSize);
}
