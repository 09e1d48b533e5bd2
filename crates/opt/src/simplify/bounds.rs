//! Range analysis of ints, and the checks that it decides.

use cortado_ir::{Binary, Block, Condition, Constant, ExitKind, Kind, Op, Type, Unary, Value, Values};

use super::range::Range;
use super::{Outcome, Simplifier};

impl Simplifier<'_> {
    pub(super) fn range(&self, value: Value) -> Range {
        self.function.as_constant(value).and_then(Constant::int).map_or_else(|| self.known.range(value), Range::point)
    }

    /// The range of an int that follows from its defining instruction.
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

    /// Whether `index < length`, if known. It also recognises `i - c` with `i <= length`, `x % length` and `x & (length
    /// - 1)`.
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

    /// Bounds an induction variable by its start, if it steps in one direction and a test keeps each step from
    /// overflowing.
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

    /// Whether every path from `header` to `latch` tests `counter` so that adding `step` cannot overflow.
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

    /// The comparison of ints that holds on entry to `block`, if its only predecessor branches on one.
    fn test_before(&self, block: Block) -> Option<(Condition, Value, Value)> {
        let &[from] = self.cfg.predecessors(block) else { return None };
        let exit = &self.function[from].exit;
        let test = &self.function[exit.arg.filter(|_| exit.kind == ExitKind::Branch)?];
        let Op::Compare(condition) = test.op else { return None };
        let condition = if exit.edges[0].target == block { condition } else { condition.negated(Type::Int)? };
        Some((condition, test.args[0], test.args[1]))
    }
}
