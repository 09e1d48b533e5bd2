//! The ranges of ints, and the checks that they decide.

use cortado_ir::{Binary, Block, Condition, Constant, ExitKind, Kind, Op, Type, Unary, Value, Values};

use super::{Outcome, Simplifier};

/// The ints from `low` to `high`. It is empty only on a path that cannot be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub low: i32,
    pub high: i32,
}

impl Range {
    pub const ALL: Range = Range { low: i32::MIN, high: i32::MAX };
    pub const NATURAL: Range = Range { low: 0, high: i32::MAX };
    /// HotSpot makes no longer array, and neither does any engine.
    const LENGTHS: Range = Range { low: 0, high: i32::MAX - 2 };

    pub fn point(value: i32) -> Range {
        Range { low: value, high: value }
    }

    /// All ints if a bound overflows, since the result then wraps around.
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

    /// The part of this range that can stand in `condition` to something in `other`.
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

    fn apply(self, binary: Binary, other: Range) -> Range {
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

impl Simplifier<'_> {
    pub(super) fn range(&self, value: Value) -> Range {
        self.function.as_constant(value).and_then(Constant::int).map_or_else(|| self.known.range(value), Range::point)
    }

    /// The range that an int has by the way it is computed.
    pub(super) fn defined_range(&self, value: Value) -> Range {
        let inst = &self.function[value];
        match inst.op {
            Op::Binary(binary) => self.range(inst.args[0]).apply(binary, self.range(inst.args[1])),
            Op::Select => self.range(inst.args[0]).hull(self.range(inst.args[1])),
            Op::Compare(_) | Op::InstanceOf(_) => Range { low: 0, high: 1 },
            Op::Unary(Unary::LeadingZeros | Unary::TrailingZeros | Unary::BitCount) => Range { low: 0, high: 32 },
            Op::Unary(Unary::ToByte) => Range::of_kind(Kind::Byte),
            Op::Unary(Unary::ToShort) => Range::of_kind(Kind::Short),
            Op::Length => Range::LENGTHS,
            Op::GetElement(Kind::Boolean) => Range { low: 0, high: 1 },
            Op::GetElement(kind) => Range::of_kind(kind),
            Op::GetField(field) => Range::of_kind(self.program[field].kind),
            Op::ClassNumber => self.class_numbers(inst.args[0]).unwrap_or(Range::NATURAL),
            _ => Range::ALL,
        }
    }

    fn class_numbers(&self, object: Value) -> Option<Range> {
        let numbers = &self.program[self.program.numbered_as(self.type_of(object).reference()?.class)].numbers;
        Some(Range { low: numbers.first()?.start as i32, high: numbers.last()?.end as i32 - 1 })
    }

    pub(super) fn numeric_check(&mut self, check: Op, args: Values) -> Outcome {
        let first = self.range(args[0]);
        let passes = match (check, self.function.as_constant(args[0])) {
            (Op::ZeroCheck, Some(divisor)) => Some(!divisor.is_zero()),
            (Op::ZeroCheck, None) => (first.low > 0 || first.high < 0).then_some(true),
            _ if first.high < 0 => Some(false),
            (Op::SizeCheck, _) => (first.low >= 0).then_some(true),
            _ => self.is_below(args[0], args[1]).filter(|&is_below| !is_below || first.low >= 0),
        };
        passes.map_or(Outcome::Keep, |passes| if passes { Outcome::Remove } else { Outcome::Fails })
    }

    /// Whether `index < length`, also where it is a little less than something that is at most the length.
    pub(super) fn is_below(&self, index: Value, length: Value) -> Option<bool> {
        let inst = &self.function[index];
        let follows = match (inst.op, &inst.args[..]) {
            (Op::Binary(Binary::Add), &[base, offset]) => {
                self.range(offset).high < 0
                    && self.range(base).low >= 0
                    && [Condition::Lt, Condition::Le]
                        .iter()
                        .any(|&test| self.comparison(test, base, length) == Some(true))
            }
            (Op::Binary(Binary::RemUnsigned), &[_, divisor]) => divisor == length && self.range(length).low >= 0,
            (Op::Binary(Binary::And), &[left, right]) if self.range(length).low >= 0 => {
                [left, right].iter().any(|&mask| self.range(mask).low >= 0 && self.is_one_less(mask, length))
            }
            _ => false,
        };
        follows.then_some(true).or_else(|| self.comparison(Condition::Lt, index, length))
    }

    fn is_one_less(&self, value: Value, than: Value) -> bool {
        let inst = &self.function[value];
        inst.op == Op::Binary(Binary::Add) && inst.args[0] == than && self.range(inst.args[1]) == Range::point(-1)
    }

    /// A counter that only steps one way, and only after a test that leaves room for the step, never passes its start.
    pub(super) fn bound_induction(&mut self, header: Block, index: usize, start: Range) {
        let function = &*self.function;
        let counter = function[header].params[index];
        let direction = |&latch: &Block| {
            let mut edges = function[latch].exit.edges.iter().filter(|edge| edge.target == header);
            let next = &function[edges.next().filter(|_| edges.next().is_none())?.args[index]];
            let step = function.as_constant(*next.args.get(1)?)?.int()?;
            let is_step = next.op == Op::Binary(Binary::Add) && next.args[0] == counter;
            (is_step && self.has_room(header, latch, counter, step)).then_some(step.signum())
        };
        match self.cfg.latches(header).iter().map(direction).reduce(|a, b| a.filter(|_| a == b)).flatten() {
            Some(1) => self.known.bound(counter, Range { low: start.low, ..Range::ALL }),
            Some(-1) => self.known.bound(counter, Range { high: start.high, ..Range::ALL }),
            _ => {}
        }
    }

    /// Whether each way from `header` to `latch` tests `counter` so that adding `step` cannot overflow.
    fn has_room(&self, header: Block, latch: Block, counter: Value, step: i32) -> bool {
        let function = &*self.function;
        let limit = |value: Value| if function[value].op == Op::Length { Range::LENGTHS } else { Range::ALL };
        let leaves_room = |condition, other| {
            let range = Range::ALL.satisfying(condition, self.range(other).intersect(limit(other)));
            range.low.checked_add(step).is_some() && range.high.checked_add(step).is_some()
        };
        let above = std::iter::successors(Some(latch), |&block| Some(self.dominators.parent(block)));
        above.take_while(|&block| block != header).any(|block| match self.test_before(block) {
            Some((condition, left, right)) if left == counter => leaves_room(condition, right),
            Some((condition, left, right)) if right == counter => leaves_room(condition.swapped(), left),
            _ => false,
        })
    }

    /// The comparison of ints that holds on the only way into `block`.
    fn test_before(&self, block: Block) -> Option<(Condition, Value, Value)> {
        let &[from] = self.cfg.predecessors(block) else { return None };
        let exit = &self.function[from].exit;
        let test = &self.function[exit.arg.filter(|_| exit.kind == ExitKind::Branch)?];
        let Op::Compare(condition) = test.op else { return None };
        let condition = if exit.edges[0].target == block { condition } else { condition.negated(Type::Int)? };
        Some((condition, test.args[0], test.args[1]))
    }
}
