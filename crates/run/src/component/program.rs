//! Compiles a component, and links it to this host.

use std::ops::Range;

use wasmtime::component::{Component, InstancePre, Linker};
use wasmtime::{Engine, Store};

use super::engine_interface;
use super::state::{Environment, State};
use crate::wasi::Role;
use crate::{Error, Options, engine, mapped_code, network};

/// A component that is compiled and linked, with all that its instances share.
pub(crate) struct Program {
    pub(crate) linked: InstancePre<State>,
    environment: Environment,
}

impl Program {
    pub(crate) fn new(bytes: &[u8], options: &Options, role: Role) -> Result<Self, Error> {
        let component = engine::compile(bytes, options, |engine, bytes| match &options.mapped_code {
            Some(file) => mapped_code::load_or_compile(engine, bytes, file),
            None => Component::from_binary(engine, bytes),
        })?;
        let linker = linker(component.engine(), engine_interface::main_module(bytes), role).map_err(Error::engine)?;
        let linked = linker.instantiate_pre(&component).map_err(|cause| unlinkable(&component, cause))?;
        let uses_files = component
            .component_type()
            .imports(component.engine())
            .any(|(name, _)| name.starts_with("wasi:filesystem/preopens"));
        Ok(Self { linked, environment: Environment::new(options, role, uses_files)? })
    }

    pub(crate) fn engine(&self) -> &Engine {
        self.linked.engine()
    }

    pub(crate) fn is_handler(&self) -> bool {
        let component = self.linked.component().component_type();
        component.exports(self.engine()).any(|(name, _)| name.starts_with("wasi:http/incoming-handler@"))
    }

    /// The store for one instance. It traps at the engine's next epoch.
    pub(crate) fn store(&self) -> Result<Store<State>, Error> {
        let mut store = Store::new(self.engine(), State::new(&self.environment)?);
        store.limiter(|state| &mut state.limits);
        store.set_epoch_deadline(1);
        Ok(store)
    }
}

fn unlinkable(component: &Component, cause: wasmtime::Error) -> Error {
    let ty = component.component_type();
    let is_provided = |name: &&str| ["wasi:", "cortado:run/"].iter().any(|prefix| name.starts_with(prefix));
    let foreign: Vec<_> = ty.imports(component.engine()).map(|(name, _)| name).filter(|it| !is_provided(it)).collect();
    if foreign.is_empty() { Error::module(cause) } else { Error::NeedsHost(foreign.join(", ")) }
}

fn linker(engine: &Engine, main_module: Range<usize>, role: Role) -> wasmtime::Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
    wasmtime_wasi_http::p2::add_only_http_to_linker_async(&mut linker)?;
    engine_interface::add_to_linker(&mut linker, main_module, role)?;
    network::replace_in_linker(linker.allow_shadowing(true), |state: &State| state.network.clone())?;
    Ok(linker)
}
