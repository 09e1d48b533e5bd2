//! Where facts come from the host.

use cortado_ir::{ClassId, Kind, Root};

use super::Flow;
use super::calls::Facts;
use super::fact::Fact;
use crate::error::Error;
use crate::names::THROWABLE;

impl Flow<'_> {
    /// Calls the new exports with all that the host can pass, and says whether there were any.
    pub(super) fn enter_exports(&mut self) -> Result<bool, Error> {
        let throwable = self.world.loaded(THROWABLE);
        let has_exceptions = throwable.is_some_and(|class| !self.heap.classes[class].instances.is_empty());
        self.link_host_references()?;
        let roots = self.world.take_roots(has_exceptions)?;
        for root in &roots {
            let mut args: Facts = root.params.iter().map(|&class| self.any_value(class)).collect();
            if root.has_receiver {
                args[0] = args[0].non_null();
            }
            self.world.program.roots.push(Root { kind: root.kind.clone(), method: root.method });
            self.enter(root.method, &args)?;
        }
        Ok(!roots.is_empty())
    }

    /// The host cannot make objects, so it has only those that the program has made.
    pub(super) fn any_value(&self, class: ClassId) -> Fact {
        if self.world.program[class].kind() == Some(Kind::Reference) { Fact::subtypes(class, true) } else { Fact::Any }
    }
}
