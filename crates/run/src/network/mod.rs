//! A component's way to the network: what it may reach, name lookup, and outgoing HTTP.

mod client;
mod connector;
mod error_codes;
mod lookup;
mod permissions;
mod rule;
mod sender;

use std::sync::Arc;

pub(crate) use client::Client;
pub(crate) use permissions::Network;
pub use rule::Rule;
pub(crate) use sender::Sender;
use wasmtime::component::Linker;
use wasmtime_wasi::WasiView;

/// Replaces those of Wasmtime's functions that fall short. The linker must allow shadowing.
pub(crate) fn replace_in_linker<T: WasiView>(
    linker: &mut Linker<T>,
    network: fn(&T) -> Arc<Network>,
) -> wasmtime::Result<()> {
    // These are the names under which Wasmtime defines the interfaces, which serve all of 0.2.
    lookup::define(linker.instance("wasi:sockets/ip-name-lookup@0.2.12")?, network)?;
    error_codes::define(linker.instance("wasi:http/types@0.2.12")?)
}
