//! Keeps the [pools](crate::pools) in step with the facts.

use cortado_classfile::FieldType;
use cortado_ir::{ClassId, FieldId, Kind, MethodId};
use cortado_universe::Error;

use super::Analysis;
use super::calls::Facts;
use crate::fact::{Classes, Fact};
use crate::supplier::Supplier;

/// Something that holds a value of a declared type.
#[derive(Clone, Copy)]
pub enum Place {
    Parameter(MethodId, usize),
    Result(MethodId),
    Receiver(MethodId),
    Field(FieldId),
}

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// The fact that allows both of these.
    pub(super) fn join(&mut self, old: Fact, added: Fact) -> Fact {
        let joined = self.sets.join(self.supplier.program(), old, added);
        self.pour_widened([old, added], joined)
    }

    /// Like [`Analysis::join`], for a place that has a declared type.
    pub(super) fn join_declared(&mut self, old: Fact, added: Fact, place: Place) -> Fact {
        let joined = self.join_unread(old, added, place);
        self.pour_widened([old, added], joined)
    }

    /// The same where no code uses the objects, which therefore need not enter a pool.
    pub(super) fn join_unread(&mut self, old: Fact, added: Fact, place: Place) -> Fact {
        let universe = self.supplier.universe();
        self.sets.join_declared(&universe.program, old, added, || match place {
            Place::Parameter(method, index) => universe.declared_type(method, Some(index)),
            Place::Result(method) => universe.declared_type(method, None),
            Place::Receiver(method) => Some(universe.program[method].class),
            Place::Field(field) => universe.loaded_type(FieldType::parse(&universe.fields[field].descriptor).ok()?),
        })
    }

    /// Returns `widened`, which has taken the place of `parts`, after putting those into its pool if it has one.
    pub(super) fn pour_widened(&mut self, parts: impl IntoIterator<Item = Fact>, widened: Fact) -> Fact {
        if let Fact::Objects { classes: Classes::Subtypes(pool), .. } = widened {
            parts.into_iter().for_each(|part| self.pour(part, pool));
        }
        widened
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
