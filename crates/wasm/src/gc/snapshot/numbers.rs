//! The encoding of numbers in the stream, and the helper functions that decode it.

use wasm_encoder::{BlockType, MemArg, ValType};

use crate::code::Signature;
use crate::gc::layout::Struct;
use crate::gc::symbols::{Body, Variable};

const OBJECT: ValType = Struct::OBJECT.val_type();

/// Appends `number` as a big-endian varint: seven bits a byte, with the top bit clear only in the last byte.
pub fn write_number(stream: &mut Vec<u8>, number: u64) {
    let higher = (1..10).rev().map(|place| number >> (7 * place)).skip_while(|&digits| digits == 0);
    stream.extend(higher.map(|digits| digits as u8 | 0x80).chain([number as u8 & 0x7f]));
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

/// The function that appends an object to the pool, whose Wasm array type is `pool_type`.
pub fn append(pool_type: u32) -> Body {
    let mut body = Body::new(Signature::new(&[OBJECT], Some(ValType::I32)));
    let code = &mut body.code;
    code.load(Variable::Pool).load(Variable::PoolSize).op().local_get(0).array_set(pool_type);
    code.load(Variable::PoolSize).op().i32_const(1).i32_add();
    code.store(Variable::PoolSize).load(Variable::PoolSize);
    body
}
