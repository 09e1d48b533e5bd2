//! The Wasm instructions for the IR's arithmetic and memory accesses.

use cortado_ir::{Binary, Condition, Kind, Type, Unary};
use wasm_encoder::{InstructionSink, MemArg};

use crate::error::{Bug, bug};

/// Emits the instruction that a row gives for the type: int, long, float or double. `_` marks an invalid combination.
macro_rules! by_type {
    ($op:ident, $ty:expr, $key:expr, $($pattern:pat => [$int:tt, $long:tt, $float:tt, $double:tt],)*) => {{
        let is_emitted = match $key {
            $($pattern => match $ty {
                Type::Int => by_type!(@one $op, $int),
                Type::Long => by_type!(@one $op, $long),
                Type::Float => by_type!(@one $op, $float),
                Type::Double => by_type!(@one $op, $double),
                _ => false,
            },)*
        };
        if is_emitted { Ok(()) } else { Err(bug!("Wasm has no instruction for {:?} on {:?}", $key, $ty)) }
    }};
    (@one $op:ident, _) => { false };
    (@one $op:ident, $name:ident) => {{ $op.$name(); true }};
}

pub fn binary(mut op: InstructionSink<'_>, binary: Binary, ty: Type) -> Result<(), Bug> {
    by_type!(op, ty, binary,
        Binary::Add => [i32_add, i64_add, f32_add, f64_add],
        Binary::Sub => [i32_sub, i64_sub, f32_sub, f64_sub],
        Binary::Mul => [i32_mul, i64_mul, f32_mul, f64_mul],
        Binary::Div => [i32_div_s, i64_div_s, f32_div, f64_div],
        Binary::Rem => [i32_rem_s, i64_rem_s, _, _],
        Binary::DivUnsigned => [i32_div_u, i64_div_u, _, _],
        Binary::RemUnsigned => [i32_rem_u, i64_rem_u, _, _],
        Binary::And => [i32_and, i64_and, _, _],
        Binary::Or => [i32_or, i64_or, _, _],
        Binary::Xor => [i32_xor, i64_xor, _, _],
        Binary::Shl => [i32_shl, i64_shl, _, _],
        Binary::Shr => [i32_shr_s, i64_shr_s, _, _],
        Binary::ShrUnsigned => [i32_shr_u, i64_shr_u, _, _],
        Binary::RotateLeft => [i32_rotl, i64_rotl, _, _],
        Binary::Min => [_, _, f32_min, f64_min],
        Binary::Max => [_, _, f32_max, f64_max],
        Binary::CopySign => [_, _, f32_copysign, f64_copysign],
    )
}

pub fn unary(mut op: InstructionSink<'_>, unary: Unary, from: Type, to: Type) -> Result<(), Bug> {
    by_type!(op, from, (unary, to),
        (Unary::Negate, _) => [_, _, f32_neg, f64_neg],
        (Unary::Abs, _) => [_, _, f32_abs, f64_abs],
        (Unary::Sqrt, _) => [_, _, f32_sqrt, f64_sqrt],
        (Unary::Floor, _) => [_, _, f32_floor, f64_floor],
        (Unary::Ceil, _) => [_, _, f32_ceil, f64_ceil],
        (Unary::Nearest, _) => [_, _, f32_nearest, f64_nearest],
        (Unary::LeadingZeros, _) => [i32_clz, i64_clz, _, _],
        (Unary::TrailingZeros, _) => [i32_ctz, i64_ctz, _, _],
        (Unary::BitCount, _) => [i32_popcnt, i64_popcnt, _, _],
        (Unary::ToByte, _) => [i32_extend8_s, _, _, _],
        (Unary::ToShort, _) => [i32_extend16_s, _, _, _],
        (Unary::Reinterpret, _) => [f32_reinterpret_i32, f64_reinterpret_i64, i32_reinterpret_f32, i64_reinterpret_f64],
        (Unary::Convert, Type::Int) => [_, i32_wrap_i64, i32_trunc_sat_f32_s, i32_trunc_sat_f64_s],
        (Unary::Convert, Type::Long) => [i64_extend_i32_s, _, i64_trunc_sat_f32_s, i64_trunc_sat_f64_s],
        (Unary::Convert, Type::Float) => [f32_convert_i32_s, f32_convert_i64_s, _, f32_demote_f64],
        (Unary::Convert, _) => [f64_convert_i32_s, f64_convert_i64_s, f64_promote_f32, _],
    )
}

pub fn compare(mut op: InstructionSink<'_>, condition: Condition, ty: Type) -> Result<(), Bug> {
    by_type!(op, ty, condition,
        Condition::Eq => [i32_eq, i64_eq, f32_eq, f64_eq],
        Condition::Ne => [i32_ne, i64_ne, f32_ne, f64_ne],
        Condition::Lt => [i32_lt_s, i64_lt_s, f32_lt, f64_lt],
        Condition::Ge => [i32_ge_s, i64_ge_s, f32_ge, f64_ge],
        Condition::Gt => [i32_gt_s, i64_gt_s, f32_gt, f64_gt],
        Condition::Le => [i32_le_s, i64_le_s, f32_le, f64_le],
    )
}

pub fn compare_unsigned(mut op: InstructionSink<'_>, condition: Condition) {
    match condition {
        Condition::Eq => op.i32_eq(),
        Condition::Ne => op.i32_ne(),
        Condition::Lt => op.i32_lt_u(),
        Condition::Ge => op.i32_ge_u(),
        Condition::Gt => op.i32_gt_u(),
        Condition::Le => op.i32_le_u(),
    };
}

/// An access at this offset from its address, which need not be aligned.
pub fn at(offset: u32) -> MemArg {
    MemArg { offset: offset.into(), align: 0, memory_index: 0 }
}

pub fn load(mut op: InstructionSink<'_>, kind: Kind, offset: u32) {
    let access = at(offset);
    match kind {
        Kind::Long => op.i64_load(access),
        Kind::Int | Kind::Reference => op.i32_load(access),
        Kind::Float => op.f32_load(access),
        Kind::Double => op.f64_load(access),
        Kind::Char => op.i32_load16_u(access),
        Kind::Short => op.i32_load16_s(access),
        Kind::Boolean | Kind::Byte => op.i32_load8_s(access),
    };
}

pub fn store(mut op: InstructionSink<'_>, kind: Kind, offset: u32) {
    let access = at(offset);
    match kind {
        Kind::Long => op.i64_store(access),
        Kind::Int | Kind::Reference => op.i32_store(access),
        Kind::Float => op.f32_store(access),
        Kind::Double => op.f64_store(access),
        Kind::Char | Kind::Short => op.i32_store16(access),
        Kind::Boolean | Kind::Byte => op.i32_store8(access),
    };
}
