//! The encoding of the stream, and the functions that decode it in the module.

use cortado_ir::Constant;
use wasm_encoder::{BlockType, MemArg, ValType};

use crate::code::{Body, Global};
use crate::gc::{Helper, Struct};

const OBJECT: ValType = Struct::OBJECT.val_type();

/// Writes it in base 128, highest digit first. The last byte is the one with its top bit clear.
pub fn write_number(stream: &mut Vec<u8>, number: u64) {
    let higher = (1..10).rev().map(|place| number >> (7 * place)).skip_while(|&digits| digits == 0);
    stream.extend(higher.map(|digits| digits as u8 | 0x80).chain([number as u8 & 0x7f]));
}

/// The number for an index into the pool: one more than its zigzag distance from the one before. Zero is null.
pub fn reference(index: usize, previous: usize) -> u64 {
    let distance = index as i64 - previous as i64;
    ((distance << 1) ^ (distance >> 63)) as u64 + 1
}

/// The function that reads what [`write_number`] wrote.
pub fn read_number() -> Body {
    let mut body = Body::new(&[], Some(ValType::I64));
    let (number, byte) = (body.add_local(ValType::I64), body.add_local(ValType::I64));
    let code = &mut body.code;
    code.op().loop_(BlockType::Empty).local_get(number).i64_const(7).i64_shl();
    code.get(Global::Cursor).op().i64_load8_s(MemArg { offset: 0, align: 0, memory_index: 0 }).local_tee(byte);
    code.op().i64_const(0x7f).i64_and().i64_or().local_set(number);
    code.get(Global::Cursor).op().i32_const(1).i32_add();
    code.set(Global::Cursor).op().local_get(byte).i64_const(0).i64_lt_s().br_if(0).end().local_get(number);
    body
}

/// The function that reads a [`reference`], and gives the object.
pub fn read_reference() -> Body {
    let mut body = Body::new(&[], Some(OBJECT));
    let zigzag = body.add_local(ValType::I32);
    let code = &mut body.code;
    code.help(Helper::ReadNumber).op().i32_wrap_i64().local_tee(zigzag).if_(BlockType::Result(OBJECT));
    code.op().local_get(zigzag).i32_const(1).i32_sub().local_tee(zigzag).i32_const(1).i32_shr_u();
    code.op().i32_const(0).local_get(zigzag).i32_const(1).i32_and().i32_sub().i32_xor();
    code.get(Global::Previous).op().i32_add();
    code.set(Global::Previous).get(Global::Previous).help(Helper::Pooled(Struct::OBJECT)).op().else_();
    code.constant(Constant::Null, false).op().end();
    body
}
