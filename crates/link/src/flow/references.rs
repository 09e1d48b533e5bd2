//! What weak and phantom references need from the analysis.

use cortado_ir::Constant;

use super::Flow;
use super::fact::Fact;
use crate::error::Error;

const CLEARED: [&str; 2] = ["java/lang/ref/WeakReference", "java/lang/ref/PhantomReference"];
/// Its referent is a `ThreadLocal`, whose early death a program cannot observe.
const THREAD_LOCAL_ENTRY: &str = "java/lang/ThreadLocal$ThreadLocalMap$Entry";

impl Flow<'_> {
    /// Connects the program to the loader's `WeakRef`s once it creates a reference at run time.
    pub(super) fn link_host_references(&mut self) -> Result<(), Error> {
        let demand = self.world.demand_for_host_references()?;
        if self.methods[demand].is_some() { self.world.open_host_references() } else { Ok(()) }
    }

    /// If the program can observe that an object has died, an unread field must still keep it alive (JLS 12.6.1).
    pub(super) fn retain_unread_fields(&mut self) {
        let world = &mut self.world;
        let references = CLEARED.iter().filter_map(|name| world.loaded(name));
        let mut instances = references.flat_map(|class| &self.heap.classes[class].instances);
        let can_clear = world.options.linear_heap.is_some() || world.options.for_javascript;
        if can_clear && instances.any(|&class| &*world.program[class].name != THREAD_LOCAL_ENTRY) {
            for (id, field) in world.program.fields.iter_mut() {
                if matches!(self.heap.fields[id].all, Fact::Objects { .. }) {
                    field.is_retaining = true;
                    // What an unread field holds at build time is not part of the module.
                    field.value = if field.is_read { field.value } else { Constant::Null };
                }
            }
        }
    }
}
