//! The interface `cortado:run/engine`, which gives stack traces, signals and file calls to a component that was built
//! for this host.

use std::ops::Range;

use wasmparser::{Parser, Payload};
use wasmtime::WasmBacktrace;
use wasmtime::component::Linker;

use super::state::State;
use crate::wasi::Role;

pub(super) fn add_to_linker(linker: &mut Linker<State>, main_module: Range<usize>, role: Role) -> wasmtime::Result<()> {
    let mut interface = linker.instance("cortado:run/engine")?;
    interface.func_wrap("backtrace", move |store, (limit,): (u32,)| {
        let trace = WasmBacktrace::force_capture(&store);
        // Wasmtime counts from the start of the component, and the trace table from that of the module.
        let offsets = trace.frames().iter().filter_map(|frame| frame.module_offset());
        let offsets = offsets.filter(|offset| main_module.contains(offset)).map(|at| (at - main_module.start) as u32);
        Ok((offsets.take(limit as usize).collect::<Vec<_>>(),))
    })?;
    #[cfg(unix)]
    super::file_calls::define(&mut interface, role)?;
    // The program takes any error for the lack of file calls. This one is WASI's `notsup`.
    #[cfg(not(unix))]
    interface.func_wrap("file-call", |_, _: (u32, Vec<u8>, u32, Vec<u8>)| Ok((Err::<Vec<u8>, u32>(58),)))?;
    interface.func_wrap("pending-signal", move |_, ()| match role {
        #[cfg(unix)]
        Role::Command => Ok((crate::signals::pending_signal(),)),
        _ => Ok((-1_i32,)),
    })
}

/// Where the program is in a component. The later core modules only connect it to its imports.
pub(super) fn main_module(component: &[u8]) -> Range<usize> {
    let first = Parser::new(0).parse_all(component).map_while(Result::ok).find_map(|payload| match payload {
        Payload::ModuleSection { unchecked_range, .. } => Some(unchecked_range),
        _ => None,
    });
    first.unwrap_or_default()
}
