//! The function `file-call` of `cortado:run/engine`. The host of a component cannot see its memory, so a call works on
//! a copy of what it needs, and returns that.

use wasmtime::component::LinkerInstance;

use super::state::State;
use crate::wasi::Role;

pub(super) fn define(interface: &mut LinkerInstance<'_, State>, role: Role) -> wasmtime::Result<()> {
    interface.func_wrap_async(
        "file-call",
        move |store, (number, slots, origin, bytes): (u32, Vec<u8>, u32, Vec<u8>)| {
            let files = store.data().files.clone();
            let call = move || {
                let mut files = files.lock().expect("nothing panics under the lock");
                (files.call_on_copy(number, &slots, origin, bytes),)
            };
            Box::new(async move {
                match role {
                    Role::Command => Ok(call()),
                    // A call that blocks, as on a named pipe, must not take a thread from the other requests.
                    Role::Handler => Ok(tokio::task::spawn_blocking(call).await?),
                }
            })
        },
    )
}
