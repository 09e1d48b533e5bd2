//! The Wasm instructions for the IR's operations on vectors.

use cortado_ir::{Binary, Condition, Half, Lanes, Unary, Vector};
use wasm_encoder::InstructionSink;

use crate::error::{Bug, bug};

/// The ints 0, 1, 2 and 3.
const INDICES: i128 = 1 << 32 | 2 << 64 | 3 << 96;

/// Emits the instruction that a row gives for the lanes, in the order of [`Lanes`], with these immediate operands. Gives
/// false where the row has `_`.
macro_rules! by_lanes {
    ($op:ident, $lanes:expr, $operands:tt, [$i8:tt, $i16:tt, $i32:tt, $i64:tt, $f32:tt, $f64:tt]) => {
        match $lanes {
            Lanes::I8 => by_lanes!(@one $op, $i8, $operands),
            Lanes::I16 => by_lanes!(@one $op, $i16, $operands),
            Lanes::I32 => by_lanes!(@one $op, $i32, $operands),
            Lanes::I64 => by_lanes!(@one $op, $i64, $operands),
            Lanes::F32 => by_lanes!(@one $op, $f32, $operands),
            Lanes::F64 => by_lanes!(@one $op, $f64, $operands),
        }
    };
    ($op:ident, $lanes:expr, $key:expr; $($pattern:pat => $row:tt,)*) => {
        match $key {
            $($pattern => by_lanes!($op, $lanes, (), $row),)*
            _ => false,
        }
    };
    (@one $op:ident, _, $operands:tt) => { false };
    (@one $op:ident, $name:ident, $operands:tt) => {{ $op.$name $operands; true }};
}

pub fn operation(mut op: InstructionSink<'_>, vector: Vector) -> Result<(), Bug> {
    match vector {
        Vector::Indices => op.v128_const(INDICES),
        Vector::Blend => op.v128_bitselect(),
        Vector::IsNonZero => op.v128_any_true(),
        Vector::Dot => op.i32x4_dot_i16x8_s(),
        Vector::Binary(Binary::And, _) => op.v128_and(),
        Vector::Binary(Binary::Or, _) => op.v128_or(),
        Vector::Binary(Binary::Xor, _) => op.v128_xor(),
        _ if on_lanes(&mut op, vector) => &mut op,
        _ => return Err(bug!("Wasm has no instruction for {vector:?}")),
    };
    Ok(())
}

/// Emits an operation that depends on the type of its lanes. Returns whether Wasm has it.
fn on_lanes(op: &mut InstructionSink<'_>, vector: Vector) -> bool {
    use Vector as V;
    let lanes = match vector {
        V::Extract(lanes, index) => {
            return by_lanes! { op, lanes, (index as u8), [
                i8x16_extract_lane_s, i16x8_extract_lane_s, i32x4_extract_lane, i64x2_extract_lane,
                f32x4_extract_lane, f64x2_extract_lane
            ] };
        }
        V::Splat(lanes) | V::Unary(_, lanes) | V::Binary(_, lanes) | V::Compare(_, lanes) | V::Signs(lanes) => lanes,
        V::SignExtend(lanes, _) | V::ZeroExtend(lanes, _) | V::Pack(lanes) | V::Convert(lanes, _) => lanes,
        V::Indices | V::Blend | V::IsNonZero | V::Dot => return false,
    };
    by_lanes! { op, lanes, vector;
        V::Splat(_) => [i8x16_splat, i16x8_splat, i32x4_splat, i64x2_splat, f32x4_splat, f64x2_splat],
        V::Unary(Unary::Negate, _) => [_, _, _, _, f32x4_neg, f64x2_neg],
        V::Unary(Unary::Abs, _) => [_, _, _, _, f32x4_abs, f64x2_abs],
        V::Unary(Unary::Sqrt, _) => [_, _, _, _, f32x4_sqrt, f64x2_sqrt],
        V::Unary(Unary::Floor, _) => [_, _, _, _, f32x4_floor, f64x2_floor],
        V::Unary(Unary::Ceil, _) => [_, _, _, _, f32x4_ceil, f64x2_ceil],
        V::Unary(Unary::Nearest, _) => [_, _, _, _, f32x4_nearest, f64x2_nearest],
        V::Binary(Binary::Add, _) => [i8x16_add, i16x8_add, i32x4_add, i64x2_add, f32x4_add, f64x2_add],
        V::Binary(Binary::Sub, _) => [i8x16_sub, i16x8_sub, i32x4_sub, i64x2_sub, f32x4_sub, f64x2_sub],
        V::Binary(Binary::Mul, _) => [_, i16x8_mul, i32x4_mul, i64x2_mul, f32x4_mul, f64x2_mul],
        V::Binary(Binary::Div, _) => [_, _, _, _, f32x4_div, f64x2_div],
        V::Binary(Binary::Shl, _) => [i8x16_shl, i16x8_shl, i32x4_shl, i64x2_shl, _, _],
        V::Binary(Binary::Shr, _) => [i8x16_shr_s, i16x8_shr_s, i32x4_shr_s, i64x2_shr_s, _, _],
        V::Binary(Binary::ShrUnsigned, _) => [i8x16_shr_u, i16x8_shr_u, i32x4_shr_u, i64x2_shr_u, _, _],
        V::Binary(Binary::Min, _) => [i8x16_min_s, i16x8_min_s, i32x4_min_s, _, f32x4_min, f64x2_min],
        V::Binary(Binary::Max, _) => [i8x16_max_s, i16x8_max_s, i32x4_max_s, _, f32x4_max, f64x2_max],
        V::Compare(Condition::Eq, _) => [i8x16_eq, i16x8_eq, i32x4_eq, i64x2_eq, f32x4_eq, f64x2_eq],
        V::Compare(Condition::Ne, _) => [i8x16_ne, i16x8_ne, i32x4_ne, i64x2_ne, f32x4_ne, f64x2_ne],
        V::Compare(Condition::Lt, _) => [i8x16_lt_s, i16x8_lt_s, i32x4_lt_s, i64x2_lt_s, f32x4_lt, f64x2_lt],
        V::Compare(Condition::Ge, _) => [i8x16_ge_s, i16x8_ge_s, i32x4_ge_s, i64x2_ge_s, f32x4_ge, f64x2_ge],
        V::Compare(Condition::Gt, _) => [i8x16_gt_s, i16x8_gt_s, i32x4_gt_s, i64x2_gt_s, f32x4_gt, f64x2_gt],
        V::Compare(Condition::Le, _) => [i8x16_le_s, i16x8_le_s, i32x4_le_s, i64x2_le_s, f32x4_le, f64x2_le],
        V::Signs(_) => [i8x16_bitmask, i16x8_bitmask, i32x4_bitmask, i64x2_bitmask, _, _],
        V::SignExtend(_, Half::Low) =>
            [i16x8_extend_low_i8x16_s, i32x4_extend_low_i16x8_s, i64x2_extend_low_i32x4_s, _, _, _],
        V::SignExtend(_, Half::High) =>
            [i16x8_extend_high_i8x16_s, i32x4_extend_high_i16x8_s, i64x2_extend_high_i32x4_s, _, _, _],
        V::ZeroExtend(_, Half::Low) =>
            [i16x8_extend_low_i8x16_u, i32x4_extend_low_i16x8_u, i64x2_extend_low_i32x4_u, _, _, _],
        V::ZeroExtend(_, Half::High) =>
            [i16x8_extend_high_i8x16_u, i32x4_extend_high_i16x8_u, i64x2_extend_high_i32x4_u, _, _, _],
        V::Pack(_) => [_, i8x16_narrow_i16x8_u, i16x8_narrow_i32x4_u, _, _, _],
        V::Convert(_, Lanes::I32) => [_, _, _, _, i32x4_trunc_sat_f32x4_s, i32x4_trunc_sat_f64x2_s_zero],
        V::Convert(_, Lanes::F32) => [_, _, f32x4_convert_i32x4_s, _, _, f32x4_demote_f64x2_zero],
        V::Convert(_, Lanes::F64) => [_, _, f64x2_convert_low_i32x4_s, _, f64x2_promote_low_f32x4, _],
    }
}
