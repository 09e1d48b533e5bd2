//! The boundary between the runtime's `HostReferences` and the loader's `weak-references.mjs`.

use cortado_ir::{MethodId, RootKind};

use crate::error::Error;
use crate::world::World;

const HOST_REFERENCES: &str = "cortado/runtime/util/HostReferences";

impl World<'_> {
    pub(super) fn configure_host_references(&mut self) -> Result<(), Error> {
        let field = self.known_field(HOST_REFERENCES, "hasWeakRefs")?;
        self.program.fields[field].value = (self.options.for_javascript && self.options.linear_heap.is_none()).into();
        Ok(())
    }

    /// The method that a program reaches if it needs the host's `WeakRef`s.
    pub fn demand_for_host_references(&mut self) -> Result<MethodId, Error> {
        self.known_method(HOST_REFERENCES, ("track", "(Ljava/lang/ref/Reference;Z)V"))
    }

    /// Exports `processReferences#`, unless the instance runs only `main`, within one job of the event loop.
    pub fn open_host_references(&mut self) -> Result<(), Error> {
        self.boundary.api.has_weak_references = true;
        let outlives_job = self.has_threads || !self.boundary.api.is_empty();
        if outlives_job && !std::mem::replace(&mut self.boundary.exports_reference_hook, true) {
            let kind = RootKind::Export("processReferences#".to_owned());
            self.add_bridge_root(kind, HOST_REFERENCES, "processReferences", "()V")?;
        }
        Ok(())
    }
}
