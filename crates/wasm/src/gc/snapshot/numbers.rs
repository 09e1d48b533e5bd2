//! The encoding of numbers and references in the stream, and the helper functions that decode it.

use cortado_ir::Constant;
use wasm_encoder::{BlockType, MemArg, ValType};

use crate::code::Signature;
use crate::gc::layout::Struct;
use crate::gc::symbols::{Body, Helper, Variable};

const OBJECT: ValType = Struct::OBJECT.val_type();

/// Appends `number` as a big-endian varint: seven bits a byte, with the top bit clear only in the last byte.
pub fn write_number(stream: &mut Vec<u8>, number: u64) {
    let higher = (1..10).rev().map(|place| number >> (7 * place)).skip_while(|&digits| digits == 0);
    stream.extend(higher.map(|digits| digits as u8 | 0x80).chain([number as u8 & 0x7f]));
}

/// Encodes a pool index as its zigzag-encoded difference from the `previous` one, plus one. Zero stands for null.
pub fn reference(index: usize, previous: usize) -> u64 {
    let distance = index as i64 - previous as i64;
    ((distance << 1) ^ (distance >> 63)) as u64 + 1
}

/// The function that reads what [`write_number`] wrote.
pub fn read_number() -> Body {
    let mut body = Body::new(Signature::new(&[], Some(ValType::I64)));
    let (number, byte) = (body.add_local(ValType::I64), body.add_local(ValType::I64));
    let code = &mut body.code;
    code.op().loop_(BlockType::Empty).local_get(number).i64_const(7).i64_shl();
    code.load(Variable::Cursor).op().i64_load8_s(MemArg { offset: 0, align: 0, memory_index: 0 }).local_tee(byte);
    code.op().i64_const(0x7f).i64_and().i64_or().local_set(number);
    code.load(Variable::Cursor).op().i32_const(1).i32_add();
    code.store(Variable::Cursor).op().local_get(byte).i64_const(0).i64_lt_s().br_if(0).end().local_get(number);
    body
}

/// The function that reads a [`reference`], and gives the object.
pub fn read_reference() -> Body {
    let mut body = Body::new(Signature::new(&[], Some(OBJECT)));
    let zigzag = body.add_local(ValType::I32);
    let code = &mut body.code;
    code.call_helper(Helper::ReadNumber).op().i32_wrap_i64().local_tee(zigzag).if_(BlockType::Result(OBJECT));
    code.op().local_get(zigzag).i32_const(1).i32_sub().local_tee(zigzag).i32_const(1).i32_shr_u();
    code.op().i32_const(0).local_get(zigzag).i32_const(1).i32_and().i32_sub().i32_xor();
    code.load(Variable::Previous).op().i32_add();
    code.store(Variable::Previous).load(Variable::Previous).call_helper(Helper::Pooled(Struct::OBJECT)).op().else_();
    code.constant(Constant::Null, false).op().end();
    body
}

/// The function that appends an object to the pool, whose Wasm array type is `pool_type`.
pub fn append(pool_type: u32) -> Body {
    let mut body = Body::new(Signature::new(&[OBJECT], Some(ValType::I32)));
    let code = &mut body.code;
    code.load(Variable::Pool).load(Variable::PoolSize).op().local_get(0).array_set(pool_type);
    code.load(Variable::PoolSize).op().i32_const(1).i32_add();
    code.store(Variable::PoolSize).load(Variable::PoolSize);
    body
}
