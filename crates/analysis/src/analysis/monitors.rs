//! Decides whether monitors need any code.

use cortado_abi as abi;
use cortado_ir::{ClassId, MethodId, Op, Reference};
use cortado_universe::Error;
use cranelift_entity::EntityRef;

use super::Analysis;
use crate::fact::{Classes, Fact};
use crate::supplier::Supplier;

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// Monitors cost nothing until the program can ask who holds one. Returns whether tracking has just been turned on.
    pub fn track_monitors(&mut self) -> Result<bool, Error> {
        let asks = self.supplier.universe_mut().known_method(abi::monitors::HOLDS)?;
        if self.tracks_monitors || self.supplier.universe().has_threads || self.methods[asks].is_none() {
            return Ok(false);
        }
        self.tracks_monitors = true;
        for op in [Op::MonitorEnter, Op::MonitorExit] {
            let tracker = self.monitor_tracker(op)?;
            self.enter(tracker, &[Fact::subtypes(ClassId::OBJECT, false)])?;
        }
        Ok(true)
    }

    pub(super) fn monitor_tracker(&mut self, op: Op) -> Result<MethodId, Error> {
        let name = if op == Op::MonitorEnter { abi::monitors::ENTER } else { abi::monitors::EXIT };
        self.supplier.universe_mut().known_method(name)
    }

    /// Tells the optimiser which objects each method of a program with threads may lock.
    pub(super) fn list_locks(&mut self) {
        let Some(mut threads) = self.supplier.program_mut().threads.take() else { return };
        for &method in &self.reached {
            let Some(state) = &self.methods[method] else { continue };
            for enter in state.function.insts().filter(|inst| inst.op == Op::MonitorEnter) {
                let locked = threads.locked.entry(method).or_default();
                match self.sets.classes(self.supplier.program(), state.facts[enter.args[0].index()]) {
                    Some(Classes::Exact(set)) => {
                        locked.extend(self.sets.members(set).iter().copied().map(Reference::instance))
                    }
                    Some(Classes::Subtypes(bound)) => locked.push(Reference::subtype_of(bound)),
                    None => {}
                }
            }
        }
        self.supplier.program_mut().threads = Some(threads);
    }
}
