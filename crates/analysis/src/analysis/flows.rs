//! Keeps the [pools](crate::pools) in step with the facts.

use cortado_ir::{ClassId, Kind, MethodId};
use cortado_universe::Error;

use super::Analysis;
use super::calls::Facts;
use crate::fact::{Classes, Fact};
use crate::supplier::Supplier;

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// Notes that `joined` has taken the place of these two facts.
    pub(super) fn note_join(&mut self, parts: [Fact; 2], joined: Fact) {
        if let Fact::Objects { classes: Classes::Subtypes(pool), .. } = joined {
            parts.into_iter().for_each(|part| self.pour(part, pool));
        }
    }

    /// Puts the objects that `fact` allows into a pool.
    pub(super) fn pour(&mut self, fact: Fact, pool: ClassId) {
        let program = self.supplier.program();
        match self.sets.classes(program, fact) {
            Some(Classes::Subtypes(source)) => self.pools.connect(program, source, pool),
            Some(Classes::Exact(set)) if self.poured.insert((set, pool)) => {
                self.sets.members(set).iter().for_each(|&class| self.pools.add(program, class, pool));
            }
            _ => {}
        }
    }

    /// Stores `value` in one of the arrays that `array` allows.
    pub(super) fn store_element(&mut self, array: Fact, value: Fact) {
        let arrays = self.sets.classes(self.supplier.program(), array);
        for array in arrays.map(|arrays| self.array_classes(arrays)).unwrap_or_default() {
            self.pour(value, self.supplier.program()[array].component().unwrap_or(ClassId::OBJECT));
        }
    }

    /// Calls one of the runtime's type checks, which asks its arguments for nothing but their classes. Passing them in the
    /// usual way would put all that is ever checked into the pool of `Object`.
    pub(super) fn enter_type_check(&mut self, method: MethodId, args: &[Fact]) -> Result<(), Error> {
        let mut opaque = Facts::new();
        for (index, &arg) in args.iter().enumerate() {
            let declared = self.supplier.universe().declared_type(method, Some(index)).unwrap_or(ClassId::OBJECT);
            match self.sets.classes(self.supplier.program(), arg) {
                Some(classes) if self.supplier.program().is_subtype(ClassId::array_of(Kind::Reference), declared) => {
                    self.reflect_all(classes);
                    opaque.push(Fact::subtypes(declared, arg.is_nullable()));
                }
                _ => opaque.push(arg),
            }
        }
        self.enter(method, &opaque)
    }

    /// Has the calls on a pool, and those of `getClass`, see its new members.
    pub(super) fn follow_pools(&mut self) {
        while let Some((pool, class)) = self.pools.take_news() {
            let state = &self.heap.classes[pool];
            if state.reflects_subtypes {
                self.reflect(class);
            }
            for index in 0..self.heap.classes[pool].groups.len() {
                self.queue_group(self.heap.classes[pool].groups[index]);
            }
        }
    }
}
