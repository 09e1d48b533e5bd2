//! Tells the optimiser which objects each method of a program with threads may lock.

use cortado_ir::{Op, Reference};
use cranelift_entity::EntityRef;

use super::Flow;
use super::fact::Classes;

impl Flow<'_> {
    pub(super) fn list_locks(&mut self) {
        let Some(mut threads) = self.world.program.threads.take() else { return };
        for &method in &self.reached {
            let Some(state) = &self.methods[method] else { continue };
            for enter in state.function.insts().filter(|inst| inst.op == Op::MonitorEnter) {
                let locked = threads.locked.entry(method).or_default();
                match self.sets.classes(&self.world.program, state.facts[enter.args[0].index()]) {
                    Some(Classes::Exact(set)) => {
                        locked.extend(self.sets.members(set).iter().copied().map(Reference::instance))
                    }
                    Some(Classes::Subtypes(bound)) => locked.push(Reference::subtype_of(bound)),
                    None => {}
                }
            }
        }
        self.world.program.threads = Some(threads);
    }
}
