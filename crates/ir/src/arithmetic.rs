//! Java's arithmetic on constants, shared by the interpreter, the analysis and the optimiser.

use crate::Constant::{Double, Float, Int, Long};
use crate::{Binary, Condition, Constant, Op, Type, Unary};

impl Op {
    /// The result of type `ty`, if this is arithmetic and is defined on these arguments.
    pub fn evaluate(self, args: &[Constant], ty: Type) -> Option<Constant> {
        match (self, args) {
            (Op::Unary(unary), &[operand]) => unary.evaluate(operand, ty),
            (Op::Binary(binary), &[left, right]) => binary.evaluate(left, right),
            (Op::Compare(condition), &[left, right]) => Some(condition.holds(left, right).into()),
            (Op::Select, &[if_true, if_false, condition]) => Some(if condition.is_zero() { if_false } else { if_true }),
            _ => None,
        }
    }
}

macro_rules! floating_unary {
    ($unary:expr, $value:expr) => {
        Constant::from(match $unary {
            Unary::Negate => -$value,
            Unary::Abs => $value.abs(),
            Unary::Sqrt => $value.sqrt(),
            Unary::Floor => $value.floor(),
            Unary::Ceil => $value.ceil(),
            Unary::Nearest => $value.round_ties_even(),
            _ => return None,
        })
    };
}

macro_rules! count_bits {
    ($unary:expr, $value:expr) => {
        match $unary {
            Unary::LeadingZeros => $value.leading_zeros(),
            Unary::TrailingZeros => $value.trailing_zeros(),
            Unary::BitCount => $value.count_ones(),
            _ => return None,
        }
    };
}

// Rust's `as` saturates and turns NaN into zero, exactly as JLS 5.1.3 asks.
macro_rules! convert {
    ($value:expr, $ty:expr) => {
        match $ty {
            Type::Int => Int($value as i32),
            Type::Long => Long($value as i64),
            Type::Float => Constant::from($value as f32),
            _ => Constant::from($value as f64),
        }
    };
}

impl Unary {
    fn evaluate(self, operand: Constant, ty: Type) -> Option<Constant> {
        Some(match (self, operand) {
            (Unary::Convert, Int(value)) => convert!(value, ty),
            (Unary::Convert, Long(value)) => convert!(value, ty),
            (Unary::Convert, Float(bits)) => convert!(f32::from_bits(bits), ty),
            (Unary::Convert, Double(bits)) => convert!(f64::from_bits(bits), ty),
            (Unary::Reinterpret, Int(value)) => Float(value as u32),
            (Unary::Reinterpret, Long(value)) => Double(value as u64),
            (Unary::Reinterpret, Float(bits)) => Int(bits as i32),
            (Unary::Reinterpret, Double(bits)) => Long(bits as i64),
            (Unary::ToByte, Int(value)) => Int((value as i8).into()),
            (Unary::ToShort, Int(value)) => Int((value as i16).into()),
            (_, Int(value)) => Int(count_bits!(self, value) as i32),
            (_, Long(value)) => Long(count_bits!(self, value).into()),
            (_, Float(bits)) => floating_unary!(self, f32::from_bits(bits)),
            (_, Double(bits)) => floating_unary!(self, f64::from_bits(bits)),
            _ => return None,
        })
    }
}

macro_rules! integer_binary {
    ($binary:expr, $left:expr, $right:expr) => {
        match $binary {
            _ if $binary.divides() && $right == 0 => return None,
            Binary::Add => $left.wrapping_add($right),
            Binary::Sub => $left.wrapping_sub($right),
            Binary::Mul => $left.wrapping_mul($right),
            Binary::Div => $left.wrapping_div($right),
            Binary::Rem => $left.wrapping_rem($right),
            Binary::DivUnsigned => ($left.cast_unsigned() / $right.cast_unsigned()).cast_signed(),
            Binary::RemUnsigned => ($left.cast_unsigned() % $right.cast_unsigned()).cast_signed(),
            Binary::And => $left & $right,
            Binary::Or => $left | $right,
            Binary::Xor => $left ^ $right,
            Binary::Shl => $left.wrapping_shl($right as u32),
            Binary::Shr => $left.wrapping_shr($right as u32),
            Binary::ShrUnsigned => $left.cast_unsigned().wrapping_shr($right as u32).cast_signed(),
            Binary::RotateLeft => $left.rotate_left($right as u32),
            Binary::Min | Binary::Max | Binary::CopySign => return None,
        }
    };
}

macro_rules! floating_binary {
    ($binary:expr, $left:expr, $right:expr) => {{
        let (left, right) = ($left, $right);
        Constant::from(match $binary {
            Binary::Add => left + right,
            Binary::Sub => left - right,
            Binary::Mul => left * right,
            Binary::Div => left / right,
            Binary::CopySign => left.copysign(right),
            Binary::Min | Binary::Max if left.is_nan() || right.is_nan() => left + right,
            Binary::Min => std::cmp::min_by(left, right, |a, b| a.total_cmp(b)),
            Binary::Max => std::cmp::max_by(left, right, |a, b| a.total_cmp(b)),
            _ => return None,
        })
    }};
}

impl Binary {
    /// The result, if the operation is defined on these operands.
    #[inline]
    pub fn evaluate(self, left: Constant, right: Constant) -> Option<Constant> {
        Some(match (left, right) {
            (Int(left), Int(right)) => Int(integer_binary!(self, left, right)),
            (Long(left), Long(right)) => Long(integer_binary!(self, left, right)),
            (Float(left), Float(right)) => floating_binary!(self, f32::from_bits(left), f32::from_bits(right)),
            (Double(left), Double(right)) => floating_binary!(self, f64::from_bits(left), f64::from_bits(right)),
            _ => return None,
        })
    }
}

impl Condition {
    #[inline]
    pub fn holds(self, left: Constant, right: Constant) -> bool {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let order = match (left, right) {
            (Int(left), Int(right)) => Some(left.cmp(&right)),
            (Long(left), Long(right)) => Some(left.cmp(&right)),
            (Float(left), Float(right)) => f32::from_bits(left).partial_cmp(&f32::from_bits(right)),
            (Double(left), Double(right)) => f64::from_bits(left).partial_cmp(&f64::from_bits(right)),
            _ => (left == right).then_some(Equal),
        };
        match self {
            Condition::Eq => order == Some(Equal),
            Condition::Ne => order != Some(Equal),
            Condition::Lt => order == Some(Less),
            Condition::Ge => matches!(order, Some(Greater | Equal)),
            Condition::Gt => order == Some(Greater),
            Condition::Le => matches!(order, Some(Less | Equal)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_follow_java() {
        assert_eq!(Binary::Div.evaluate(Int(i32::MIN), Int(-1)), Some(Int(i32::MIN)));
        assert_eq!(Binary::Rem.evaluate(Long(1), Long(0)), None);
        assert_eq!(Binary::Shl.evaluate(Int(1), Int(33)), Some(Int(2)));
        assert_eq!(Binary::Min.evaluate(0f64.into(), (-0f64).into()), Some((-0f64).into()));
        assert_eq!(Unary::Convert.evaluate(f64::NAN.into(), Type::Int), Some(Int(0)));
        assert_eq!(Unary::Convert.evaluate(1e30f32.into(), Type::Long), Some(Long(i64::MAX)));
        assert!(Condition::Ne.holds(f32::NAN.into(), f32::NAN.into()));
        assert!(!Condition::Ge.holds(f32::NAN.into(), 0f32.into()));
    }
}
