//! Loads and stores of adjacent elements, and the tests that their order does not matter.

use cortado_ir::{Binary, Condition, Half, Kind, Lanes, Op, Type, Value, Vector};

use super::{Form, Vectorizer};
use crate::counted::Linear;

/// Each pair with a store takes a test in the prologue.
const MAX_ACCESSES: usize = 10;

#[derive(Clone, Copy)]
pub struct Access {
    kind: Kind,
    elements: Value,
    /// Its stride is 1, or 0 for a load.
    index: Linear,
    is_store: bool,
}

impl Vectorizer<'_> {
    pub(super) fn load(&mut self, value: Value, kind: Kind) -> Option<()> {
        let args = self.prologue.function[value].args.clone();
        let access = self.access(kind, &args, false)?;
        if access.index.stride == 0 {
            return self.prologue.evaluate(value).map(drop);
        }
        let (index, ty) = (self.first_lane(access.index), self.carrier(kind)?);
        let mut vector = self.emit(Op::GetWide(kind), &[access.elements, index], ty);
        if ty != Type::Vector {
            vector = self.apply(Vector::Splat(self.lanes(ty)?), &[vector]);
        }
        for lanes in self.steps_to_ints(kind)? {
            let extend = if kind == Kind::Char { Vector::ZeroExtend } else { Vector::SignExtend };
            vector = self.apply(extend(lanes, Half::Low), &[vector]);
        }
        self.forms.insert(value, Form::Each(vector));
        Some(())
    }

    pub(super) fn store(&mut self, kind: Kind, args: &[Value]) -> Option<()> {
        let access = self.access(kind, args, true).filter(|access| access.index.stride == 1)?;
        let (mut vector, steps) = (self.vector(args[2])?, self.steps_to_ints(kind)?);
        if !steps.is_empty() {
            // Packing clamps, where Java truncates.
            let low_bits = self.prologue.function.int((1 << (8 * kind.size())) - 1);
            let low_bits = self.vector(low_bits)?;
            vector = self.apply(Vector::Binary(Binary::And, self.ints), &[vector, low_bits]);
        }
        for lanes in [Lanes::I32, Lanes::I16].into_iter().take(steps.len()) {
            vector = self.apply(Vector::Pack(lanes), &[vector, vector]);
        }
        let (index, ty) = (self.first_lane(access.index), self.carrier(kind)?);
        if ty != Type::Vector {
            vector = self.apply(Vector::Extract(self.lanes(ty)?, 0), &[vector]);
        }
        self.emit(Op::SetWide(kind), &[access.elements, index, vector], Type::Void);
        Some(())
    }

    fn access(&mut self, kind: Kind, args: &[Value], is_store: bool) -> Option<Access> {
        let index = self.prologue.linear(args[1]).filter(|index| matches!(index.stride, 0 | 1))?;
        let access = Access { kind, elements: self.prologue.invariant(args[0])?, index, is_store };
        self.accesses.push(access);
        Some(access)
    }

    /// The type that is as large as the elements of one iteration of the new loop.
    fn carrier(&self, kind: Kind) -> Option<Type> {
        match kind.size() * self.width {
            4 => Some(Type::Int),
            8 => Some(Type::Long),
            Vector::BYTES => Some(Type::Vector),
            _ => None,
        }
    }

    /// The lanes whose widths must be doubled in turn to make ints of these elements.
    fn steps_to_ints(&self, kind: Kind) -> Option<Vec<Lanes>> {
        let size = self.lanes(kind.ty())?.size();
        let steps = [Lanes::I8, Lanes::I16].into_iter().filter(|lanes| (kind.size()..size).contains(&lanes.size()));
        (kind.size() == size || self.ints == Lanes::I32).then(|| steps.collect())
    }

    /// Skips the new loop if it would change the order of a store and another access of the same element.
    pub(super) fn separate_accesses(&mut self) -> Option<()> {
        let accesses = std::mem::take(&mut self.accesses);
        if accesses.len() > MAX_ACCESSES || accesses.iter().all(|access| access.index.stride == 0) {
            return None;
        }
        for (count, &later) in accesses.iter().enumerate() {
            for &earlier in
                accesses[..count].iter().filter(|it| it.kind == later.kind && (it.is_store || later.is_store))
            {
                if self.always_clash(earlier, later) {
                    return None;
                }
                let mut is_safe = self.keep_order(earlier, later);
                if let [Some(left), Some(right)] = [earlier, later].map(|access| self.array(access)) {
                    let are_apart = self.prologue.compare(Condition::Ne, left, right);
                    is_safe = self.prologue.binary(Binary::Or, is_safe, are_apart);
                }
                self.prologue.require(is_safe);
            }
        }
        Some(())
    }

    /// Whether the new loop could never run, as for `a[i] = a[i - 1]`.
    fn always_clash(&self, earlier: Access, later: Access) -> bool {
        let function = &*self.prologue.function;
        let [(base, offset), (later_base, later_offset)] = [earlier, later].map(|access| {
            let index = &function[access.index.first];
            let offset = (index.op == Op::Binary(Binary::Add)).then(|| function.as_constant(index.args[1])?.int());
            offset.flatten().map_or((access.index.first, 0), |offset| (index.args[0], offset))
        });
        (earlier.elements, earlier.index.stride, base) == (later.elements, later.index.stride, later_base)
            && (1..self.width as i32).contains(&later_offset.wrapping_sub(offset))
    }

    /// Whether two accesses, given in the order of the loop's body, are safe even in one array.
    fn keep_order(&mut self, earlier: Access, later: Access) -> Value {
        let (earlier, later, prologue) = (earlier.index, later.index, &mut self.prologue);
        if earlier.first == later.first && earlier.stride == later.stride {
            return prologue.function.int(1);
        }
        match (earlier.stride, later.stride) {
            // The element that is read once must lie before all that are stored.
            (0, _) => prologue.compare(Condition::Lt, earlier.first, later.first),
            (_, 0) => prologue.compare(Condition::Lt, later.first, earlier.first),
            // The later access must not be at an element that the earlier reaches within the same vector.
            _ => {
                let lead = prologue.binary(Binary::Sub, later.first, earlier.first);
                let width = prologue.function.int(self.width as i32);
                let is_behind = prologue.compare(Condition::Le, later.first, earlier.first);
                let is_far = prologue.compare(Condition::Ge, lead, width);
                prologue.binary(Binary::Or, is_behind, is_far)
            }
        }
    }

    fn array(&self, access: Access) -> Option<Value> {
        let elements = &self.prologue.function[access.elements];
        matches!(elements.op, Op::Elements(_)).then(|| elements.args[0])
    }
}
