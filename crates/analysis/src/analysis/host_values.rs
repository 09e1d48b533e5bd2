//! The runtime's class `HostValue`, whose instances are values of the host that imports make and take.

use cortado_abi::host_value;
use cortado_ir::{MethodId, Reference, Type};
use cortado_universe::Error;

use super::Analysis;
use crate::fact::Fact;
use crate::supplier::Supplier;

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// Counts the class as instantiated if this import declares it.
    pub(super) fn note_host_values(&mut self, import: MethodId) -> Result<(), Error> {
        if self.supplier.program()[import].descriptor.contains(host_value::CLASS) {
            let class = self.supplier.universe_mut().class(host_value::CLASS)?;
            self.instantiate(class);
        }
        Ok(())
    }

    /// Puts the class into the signatures of the imports that declare it. Their other references are just `Object`s.
    /// So are the fields that nothing reads, unless they hold such a value.
    pub(super) fn type_host_values(&mut self) {
        let universe = self.supplier.universe_mut();
        let Some(class) = universe.loaded(host_value::CLASS) else { return };
        let ty = Type::Ref(Reference::subtype_of(class));
        for (field, state) in self.heap.fields.iter().filter(|(_, state)| matches!(state.all, Fact::Objects { .. })) {
            let held = self.sets.type_of(&universe.program, state.all, Type::OBJECT);
            if held.reference().is_some_and(|reference| reference.class == class) {
                universe.program.fields[field].ty = ty;
            }
        }
        let imports = universe.program.methods.iter().filter(|(_, method)| method.import.is_some());
        for import in imports.map(|(id, _)| id).collect::<Vec<_>>() {
            for index in 0..universe.program[import].params.len() {
                if universe.declared_type(import, Some(index)) == Some(class) {
                    universe.program.methods[import].params[index] = ty;
                }
            }
            if universe.declared_type(import, None) == Some(class) {
                universe.program.methods[import].result = ty;
            }
        }
    }
}
