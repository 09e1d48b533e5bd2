//! The facts about values in the current block, from their definitions and from dominating checks and branches.

use cortado_ir::{Block, Condition, Dominators, Type, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::range::Range;

/// A stack of facts about one value, each with the block that established it. Later facts imply earlier ones.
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

    pub fn ty(&self, value: Value) -> Option<Type> {
        self.current(&self.types[value])
    }

    /// `ty` must imply what is already known of the value.
    pub fn narrow(&mut self, value: Value, ty: Type) {
        push(&mut self.types[value], self.dominators, self.block, ty);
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

    pub fn relation(&self, condition: Condition, left: Value, right: Value, ty: Type) -> Option<bool> {
        let (key, polarity) = normalize(condition, left, right, ty);
        let &(block, holds) = self.relations.get(&key)?;
        self.dominators.dominates(block, self.block).then_some(holds == polarity)
    }

    pub fn relate(&mut self, condition: Condition, left: Value, right: Value, ty: Type, holds: bool) {
        if self.relation(condition, left, right, ty).is_none() {
            let (key, polarity) = normalize(condition, left, right, ty);
            self.relations.insert(key, (self.block, holds == polarity));
        }
    }
}

/// Pushes a fact, and pops those from subtrees of the dominator tree that the walk has left for good.
fn push<T>(facts: &mut Scoped<T>, dominators: &Dominators, block: Block, fact: T) {
    while facts.last().is_some_and(|(learnt, _)| *learnt == block || !dominators.dominates(*learnt, block)) {
        facts.pop();
    }
    facts.push((block, fact));
}

/// Rewrites a comparison as `Eq` or `Lt` where the type allows. The flag is false if the result is its negation.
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
