//! What is known of values in the current block, from their definitions and from the checks and branches above it.

use cortado_ir::{Block, Condition, Dominators, Op, Reference, Type, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Simplifier;
use super::ranges::Range;
use crate::identity::are_distinct_objects;

/// Facts about one subject, each with the block where it was learnt, and each implying those before it.
type Scoped<T> = SmallVec<[(Block, T); 1]>;

pub struct Knowledge<'a> {
    dominators: &'a Dominators,
    pub block: Block,
    types: SecondaryMap<Value, Scoped<Type>>,
    ranges: SecondaryMap<Value, Scoped<Range>>,
    /// Comparisons in normal form, and whether they hold.
    relations: FxHashMap<(Condition, Value, Value), (Block, bool)>,
}

impl<'a> Knowledge<'a> {
    pub fn new(dominators: &'a Dominators, values: usize) -> Self {
        Knowledge {
            dominators,
            block: Block::ENTRY,
            types: SecondaryMap::with_capacity(values),
            ranges: SecondaryMap::with_capacity(values),
            relations: FxHashMap::default(),
        }
    }

    fn current<T: Copy>(&self, facts: &Scoped<T>) -> Option<T> {
        facts.iter().rfind(|(block, _)| self.dominators.dominates(*block, self.block)).map(|&(_, fact)| fact)
    }

    pub fn range(&self, value: Value) -> Range {
        self.current(&self.ranges[value]).unwrap_or(Range::ALL)
    }

    pub fn bound(&mut self, value: Value, range: Range) {
        let known = self.range(value);
        let range = known.intersect(range);
        if range != known {
            push(&mut self.ranges[value], self.dominators, self.block, range);
        }
    }

    fn relation(&self, condition: Condition, left: Value, right: Value, ty: Type) -> Option<bool> {
        let (key, polarity) = normalize(condition, left, right, ty);
        let &(block, holds) = self.relations.get(&key)?;
        self.dominators.dominates(block, self.block).then_some(holds == polarity)
    }

    fn relate(&mut self, condition: Condition, left: Value, right: Value, ty: Type, holds: bool) {
        if self.relation(condition, left, right, ty).is_none() {
            let (key, polarity) = normalize(condition, left, right, ty);
            self.relations.insert(key, (self.block, holds == polarity));
        }
    }
}

/// The walk never comes back to a subtree that it has left, so what was learnt there can go.
fn push<T>(facts: &mut Scoped<T>, dominators: &Dominators, block: Block, fact: T) {
    while facts.last().is_some_and(|(learnt, _)| *learnt == block || !dominators.dominates(*learnt, block)) {
        facts.pop();
    }
    facts.push((block, fact));
}

/// An `Eq` or `Lt` where the type allows, and whether it says the same or the opposite.
fn normalize(condition: Condition, left: Value, right: Value, ty: Type) -> ((Condition, Value, Value), bool) {
    match condition {
        Condition::Eq | Condition::Ne => {
            ((Condition::Eq, left.min(right), left.max(right)), condition == Condition::Eq)
        }
        Condition::Gt => ((Condition::Lt, right, left), true),
        Condition::Ge if !ty.is_floating() => ((Condition::Lt, left, right), false),
        Condition::Le if !ty.is_floating() => ((Condition::Lt, right, left), false),
        _ => ((condition, left, right), true),
    }
}

impl Simplifier<'_> {
    pub(super) fn type_of(&self, value: Value) -> Type {
        let own = self.function[value].ty;
        if !own.is_reference() {
            return own;
        }
        self.known
            .current(&self.known.types[self.function.uncast(value)])
            .map_or(own, |known| self.program.meet(own, known))
    }

    fn narrow(&mut self, value: Value, ty: Type) {
        let ty = self.program.meet(self.type_of(value), ty);
        push(&mut self.known.types[self.function.uncast(value)], self.dominators, self.known.block, ty);
    }

    /// Whether an int is known to be other than zero, or zero.
    pub(super) fn truth(&self, value: Value) -> Option<bool> {
        let (range, inst) = (self.range(value), &self.function[value]);
        match inst.op {
            _ if range.low > 0 || range.high < 0 => Some(true),
            _ if range.low == range.high => Some(false),
            Op::Compare(condition) => self.comparison(condition, inst.args[0], inst.args[1]),
            _ => None,
        }
    }

    /// Learns from an instruction that stays, and has completed.
    pub(super) fn learn(&mut self, value: Value) {
        let inst = &self.function[value];
        match (inst.op, &inst.args[..]) {
            (Op::NullCheck, &[checked]) => self.narrow(checked, Type::NON_NULL),
            (Op::Cast(_) | Op::Narrow, &[checked, ..]) => self.narrow(checked, inst.ty),
            (Op::SizeCheck, &[length]) => self.known.bound(length, Range::NATURAL),
            (Op::BoundsCheck, &[index, length]) => {
                self.known.bound(index, Range::NATURAL);
                self.assume_comparison(Condition::Lt, index, length, true);
            }
            _ if inst.ty == Type::Int => self.known.bound(value, self.defined_range(value)),
            _ => {}
        }
    }

    /// Learns that an int is other than zero, or zero.
    pub(super) fn assume(&mut self, condition: Value, is_true: bool) {
        let range = self.range(condition);
        self.known.bound(condition, if is_true { range.without(0) } else { Range::point(0) });
        let inst = &self.function[condition];
        match (inst.op, &inst.args[..]) {
            (Op::Compare(test), &[left, right]) => self.assume_comparison(test, left, right, is_true),
            (Op::InstanceOf(class), &[object]) if is_true => {
                self.narrow(object, Type::Ref(Reference::subtype_of(class).non_null()))
            }
            _ => {}
        }
    }

    fn assume_comparison(&mut self, condition: Condition, left: Value, right: Value, holds: bool) {
        let ty = self.function[left].ty;
        self.known.relate(condition, self.function.uncast(left), self.function.uncast(right), ty, holds);
        let Some(condition) = (if holds { Some(condition) } else { condition.negated(ty) }) else { return };
        match (ty, condition) {
            (Type::Int, _) => {
                let (left_range, right_range) = (self.range(left), self.range(right));
                self.known.bound(left, left_range.satisfying(condition, right_range));
                self.known.bound(right, right_range.satisfying(condition.swapped(), left_range));
            }
            (Type::Ref(_), Condition::Ne) if self.function[right].ty == Type::Null => self.narrow(left, Type::NON_NULL),
            _ => {}
        }
    }

    /// The outcome of a comparison, if it is known.
    pub(super) fn comparison(&self, condition: Condition, left: Value, right: Value) -> Option<bool> {
        let ty = self.function[left].ty;
        let (bare_left, bare_right) = (self.function.uncast(left), self.function.uncast(right));
        if bare_left == bare_right && !ty.is_floating() {
            return Some(matches!(condition, Condition::Eq | Condition::Le | Condition::Ge));
        }
        let by_values = match ty {
            Type::Int => self.range(left).compare(condition, self.range(right)),
            _ if ty.is_reference() && self.are_distinct(left, right) => Some(condition == Condition::Ne),
            _ => None,
        };
        by_values.or_else(|| self.known.relation(condition, bare_left, bare_right, ty))
    }

    fn are_distinct(&self, left: Value, right: Value) -> bool {
        match (self.type_of(left), self.type_of(right)) {
            (Type::Null, other) | (other, Type::Null) => other.is_non_null(),
            (Type::Ref(a), Type::Ref(b)) if !(a.nullable && b.nullable) && a.exact && b.exact && a.class != b.class => {
                true
            }
            _ => are_distinct_objects(self.function, left, right),
        }
    }
}
