//! The roots in the linear heap's collector, which the back end's code and the loader call.

use cortado_abi::{self as abi, MethodName, heap_entries as entries, heap_handles as handles};
use cortado_ir::{Constant, Hook, RootKind};
use cortado_universe::Error;

use super::Glue;
use crate::exports::PendingRoot;
use crate::settings::{LinearHeap, set_static};

const COLLECTOR_HOOKS: [MethodName; 12] = [
    entries::NEW_OBJECT,
    entries::NEW_ARRAY,
    entries::ALLOCATE,
    entries::COPY_OBJECT,
    entries::RECORD_STORE,
    entries::RECORD_RANGE,
    entries::FILL,
    entries::GROW_BELOW,
    entries::COLLECT,
    entries::CLEAR,
    entries::USED_BYTES,
    entries::TOTAL_BYTES,
];
const HANDLE_HOOKS: [MethodName; 3] = [handles::OPEN, handles::RESOLVE, handles::TAKE_ANSWER];
/// The loader calls these, by their names with a `#` appended.
const HANDLE_EXPORTS: [MethodName; 4] = [handles::CLOSE, handles::REOPEN, handles::NEXT_DEAD, handles::ANSWER];

impl Glue<'_, '_> {
    pub fn configure_collector(&mut self, heap: LinearHeap) -> Result<(), Error> {
        set_static(self.universe, abi::heap_settings::LIMIT, Constant::Int(heap.limit))?;
        set_static(self.universe, abi::heap_settings::IS_STRESSED, heap.is_stressed.into())
    }

    pub fn add_collector_hooks(&mut self) -> Result<(), Error> {
        self.add_roots(&COLLECTOR_HOOKS, heap_hook)
    }

    /// Adds the table through which JavaScript refers to objects in linear memory.
    pub fn add_handle_table(&mut self) -> Result<(), Error> {
        self.exports.api.has_handles = true;
        self.add_roots(&HANDLE_HOOKS, heap_hook)?;
        self.add_roots(&HANDLE_EXPORTS, |name| RootKind::Export(format!("{name}#")))
    }

    fn add_roots(&mut self, methods: &[MethodName], kind: fn(&str) -> RootKind) -> Result<(), Error> {
        for &name in methods {
            let (method, params) =
                (self.universe.known_method(name)?, self.universe.method_type(name.descriptor)?.params);
            self.exports.roots.push(PendingRoot { kind: kind(name.name), method, params, has_receiver: false });
        }
        Ok(())
    }
}

fn heap_hook(name: &str) -> RootKind {
    RootKind::Runtime(Hook::Heap(name.to_owned()))
}
