//! Interval arithmetic on ints.

use cortado_ir::{Binary, Condition, Kind, Type};

/// The ints from `low` to `high` inclusive. It is empty only in unreachable code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub low: i32,
    pub high: i32,
}

impl Range {
    pub const ALL: Range = Range { low: i32::MIN, high: i32::MAX };
    pub const NATURAL: Range = Range { low: 0, high: i32::MAX };
    /// The possible lengths of arrays. Neither HotSpot nor any engine allows a longer one.
    pub const LENGTHS: Range = Range { low: 0, high: i32::MAX - 2 };

    pub fn point(value: i32) -> Range {
        Range { low: value, high: value }
    }

    /// The smallest range with these bounds, or all ints if one overflows, since the result then wraps around.
    fn spanning(bounds: impl IntoIterator<Item = i64>) -> Range {
        let points = bounds.into_iter().map(|bound| i32::try_from(bound).map_or(Range::ALL, Range::point));
        points.reduce(Range::hull).unwrap_or(Range::ALL)
    }

    pub fn of_kind(kind: Kind) -> Range {
        match kind {
            Kind::Boolean | Kind::Byte => Range { low: i8::MIN.into(), high: i8::MAX.into() },
            Kind::Char => Range { low: 0, high: u16::MAX.into() },
            Kind::Short => Range { low: i16::MIN.into(), high: i16::MAX.into() },
            _ => Range::ALL,
        }
    }

    pub fn hull(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn intersect(self, other: Range) -> Range {
        Range { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn is_within(self, other: Range) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn without(self, value: i32) -> Range {
        Range {
            low: self.low.saturating_add((self.low == value).into()),
            high: self.high.saturating_sub((self.high == value).into()),
        }
    }

    /// The values `x` of this range for which `x condition y` can hold with some `y` in `other`.
    pub fn satisfying(self, condition: Condition, other: Range) -> Range {
        self.intersect(match condition {
            Condition::Eq => other,
            Condition::Ne if other.low == other.high => self.without(other.low),
            Condition::Ne => self,
            Condition::Lt => Range { high: other.high.saturating_sub(1), ..Range::ALL },
            Condition::Le => Range { high: other.high, ..Range::ALL },
            Condition::Gt => Range { low: other.low.saturating_add(1), ..Range::ALL },
            Condition::Ge => Range { low: other.low, ..Range::ALL },
        })
    }

    pub fn compare(self, condition: Condition, other: Range) -> Option<bool> {
        let (always, never) = match condition {
            Condition::Eq => (self == other && self.low == self.high, self.high < other.low || other.high < self.low),
            Condition::Lt => (self.high < other.low, self.low >= other.high),
            Condition::Gt => return other.compare(Condition::Lt, self),
            _ => return self.compare(condition.negated(Type::Int)?, other).map(|holds| !holds),
        };
        (always || never).then_some(always)
    }

    /// The range of `x binary y`, for `x` in this range and `y` in `other`.
    pub fn apply(self, binary: Binary, other: Range) -> Range {
        let [low, high, other_low, other_high] = [self.low, self.high, other.low, other.high].map(i64::from);
        let shift = (other_low == other_high).then_some(other_low & 31);
        match (binary, shift) {
            (Binary::Add, _) => Range::spanning([low + other_low, high + other_high]),
            (Binary::Sub, _) => Range::spanning([low - other_high, high - other_low]),
            (Binary::Mul, _) => {
                Range::spanning([low * other_low, low * other_high, high * other_low, high * other_high])
            }
            (Binary::Shl, Some(shift)) => Range::spanning([low << shift, high << shift]),
            (Binary::Shr, Some(shift)) => Range::spanning([low >> shift, high >> shift]),
            (Binary::Shr | Binary::ShrUnsigned, _) if low >= 0 => Range::spanning([0, high >> shift.unwrap_or(0)]),
            (Binary::ShrUnsigned, Some(shift)) => Range::spanning([0, i64::from(u32::MAX) >> shift]),
            (Binary::And, _) if low >= 0 && other_low >= 0 => Range::spanning([0, high.min(other_high)]),
            (Binary::And, _) if low >= 0 || other_low >= 0 => {
                Range::spanning([0, if low >= 0 { high } else { other_high }])
            }
            (Binary::Or | Binary::Xor, _) if low >= 0 && other_low >= 0 => {
                Range::spanning([0, (high.max(other_high).max(0) as u64 + 1).next_power_of_two() as i64 - 1])
            }
            (Binary::Div | Binary::DivUnsigned, _) if low >= 0 && other_low >= 0 => {
                Range::spanning([0, high / other_low.max(1)])
            }
            (Binary::Rem | Binary::RemUnsigned, _) if low >= 0 && other_low >= 0 => {
                Range::spanning([0, high.min(other_high - 1)])
            }
            _ => Range::ALL,
        }
    }
}
