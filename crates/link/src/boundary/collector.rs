//! The boundary between the program and the linear heap's back end, which adds calls of the runtime's collector.

use cortado_ir::{Constant, Hook, RootKind};

use super::Root;
use crate::error::Error;
use crate::world::World;

const SETTINGS: &str = "cortado/runtime/heap/Heap";
const ENTRIES: &str = "cortado/runtime/heap/Entries";
const HANDLES: &str = "cortado/runtime/heap/Handles";

const HEAP_ENTRIES: [(&str, &str); 12] = [
    ("newObject", "(I)I"),
    ("newArray", "(II)I"),
    ("allocate", "(I)I"),
    ("copyObject", "(Ljava/lang/Object;)I"),
    ("recordStore", "(II)V"),
    ("recordRange", "(II)V"),
    ("fill", "(IIJI)V"),
    ("growBelow", "(I)I"),
    ("collect", "()V"),
    ("clear", "(Ljava/lang/Object;)V"),
    ("usedBytes", "()I"),
    ("totalBytes", "()I"),
];
const HANDLE_ENTRIES: [(&str, &str); 3] =
    [("open", "(Ljava/lang/Object;)I"), ("resolve", "(I)Ljava/lang/Object;"), ("takeAnswer", "()Ljava/lang/Object;")];
/// What the loader calls, by these names and a `#`.
const HANDLE_EXPORTS: [(&str, &str); 4] =
    [("close", "(IZ)V"), ("reopen", "(I)Z"), ("nextDead", "()I"), ("answer", "(IZ)V")];

/// The settings of a heap in linear memory.
#[derive(Clone, Copy, Debug)]
pub struct LinearHeap {
    /// The bytes of memory that it may take.
    pub limit: i32,
    /// Collect at every allocation, and check the heap.
    pub is_stressed: bool,
}

fn heap_hook(name: &str) -> RootKind {
    RootKind::Runtime(Hook::Heap(name.to_owned()))
}

impl World<'_> {
    pub fn link_collector(&mut self) -> Result<(), Error> {
        let Some(heap) = self.options.linear_heap else { return Ok(()) };
        for (name, value) in [("limit", Constant::Int(heap.limit)), ("isStressed", heap.is_stressed.into())] {
            let field = self.known_field(SETTINGS, name)?;
            self.program.fields[field].value = value;
        }
        self.add_roots(ENTRIES, &HEAP_ENTRIES, heap_hook)
    }

    /// Adds the table of handles, once there is anything for JavaScript to do but to start the program.
    pub(super) fn link_handles(&mut self) -> Result<(), Error> {
        let is_needed = self.options.linear_heap.is_some() && self.options.for_javascript;
        if is_needed && !self.boundary.symbols.is_empty() && !self.boundary.api.has_handles {
            self.boundary.api.has_handles = true;
            self.add_roots(HANDLES, &HANDLE_ENTRIES, heap_hook)?;
            self.add_roots(HANDLES, &HANDLE_EXPORTS, |name| RootKind::Export(format!("{name}#")))?;
        }
        Ok(())
    }

    fn add_roots(&mut self, class: &str, methods: &[(&str, &str)], kind: fn(&str) -> RootKind) -> Result<(), Error> {
        // A root is entered directly, and so does not initialise its class.
        let id = self.class(class)?;
        if !self.initialize_early(id)? {
            return Err(Error::Internal(format!("{class} cannot be initialised at build time")));
        }
        for &(name, descriptor) in methods {
            let (method, params) =
                (self.known_method(class, (name, descriptor))?, self.method_type(descriptor)?.params);
            self.boundary.roots.push(Root { kind: kind(name), method, params, has_receiver: false });
        }
        Ok(())
    }
}
