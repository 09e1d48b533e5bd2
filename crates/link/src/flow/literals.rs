//! Shows the program's constants to the runtime's `@ForEachConstant` hooks, which link what those may name.

use cortado_ir::{Constant, ObjectId};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Flow;
use crate::error::Error;
use crate::names::STRING;
use crate::world::Hook;

const LINK_PROPERTY: &str = "cortado.link";

#[derive(Default)]
pub struct Literals {
    pub all: IndexSet<ObjectId, FxBuildHasher>,
    /// Those that not only the JDK has.
    of_application: IndexSet<ObjectId, FxBuildHasher>,
    /// How many constants each hook has seen.
    offered: Vec<usize>,
}

impl Flow<'_> {
    pub(super) fn add_literal(&mut self, string: ObjectId) {
        self.literals.all.insert(string);
        self.literals.of_application.extend(self.world.is_application_literal(string).then_some(string));
    }

    pub(super) fn add_requested_literal(&mut self, string: ObjectId) {
        self.world.note_application_constant(string);
        self.add_literal(string);
    }

    /// Counts what the user has named with [`LINK_PROPERTY`] among the literals.
    pub(super) fn add_requested_literals(&mut self) -> Result<(), Error> {
        for (_, text) in self.world.options.properties.iter().filter(|(key, _)| key == LINK_PROPERTY) {
            let string = self.world.string(text)?;
            self.add_requested_literal(string);
        }
        Ok(())
    }

    /// Shows new constants to the hooks whose tables are read, and says whether there were any.
    pub(super) fn offer_literals(&mut self) -> Result<bool, Error> {
        for string in self.world.take_promoted_symbols() {
            if self.heap.is_included[string] {
                self.add_literal(string);
            }
        }
        let mut has_offered = false;
        for (index, hook) in self.world.literal_hooks().to_vec().into_iter().enumerate() {
            self.literals.offered.resize(self.literals.offered.len().max(index + 1), 0);
            let table = self.world.declared_field(self.world.program[hook.method].class, &hook.table, None);
            if table.is_some_and(|table| self.world.program[table].is_read) {
                while let Some(constant) = self.constant_for(&hook, self.literals.offered[index]) {
                    self.literals.offered[index] += 1;
                    self.world.fold(hook.method, &[Constant::Object(constant)])?;
                    has_offered = true;
                }
            }
        }
        Ok(has_offered)
    }

    /// One of the string literals, or of the build-time objects of whichever other class the hook takes.
    fn constant_for(&self, hook: &Hook, index: usize) -> Option<ObjectId> {
        let class = self.world.declared_type(hook.method, Some(0))?;
        match &*self.world.program[class].name {
            STRING if hook.skips_jdk => self.literals.of_application.get_index(index).copied(),
            STRING => self.literals.all.get_index(index).copied(),
            _ => self.heap.classes[class].objects.get(index).copied(),
        }
    }
}
