//! What the engine keeps for one instance of a component.

use std::sync::Arc;

use wasmtime::StoreLimits;
use wasmtime::component::ResourceTable;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};
use wasmtime_wasi_http::{WasiHttpCtx, WasiHttpCtxView, WasiHttpView};

use crate::folders::Folders;
use crate::network::{Client, Network, Sender};
use crate::wasi::Role;
use crate::{Error, Options, engine, wasi};

pub(crate) struct State {
    /// This is dropped before `table`, so that the request bodies in there do not seem to be complete.
    sender: Sender,
    table: ResourceTable,
    wasi: WasiCtx,
    http: WasiHttpCtx,
    #[cfg(unix)]
    pub(super) files: Arc<std::sync::Mutex<crate::files::Files>>,
    pub(super) network: Arc<Network>,
    pub(super) limits: StoreLimits,
}

/// What all instances of a component may reach.
pub(super) struct Environment {
    role: Role,
    options: Options,
    folders: Folders,
    network: Arc<Network>,
    client: Arc<Client>,
}

impl Environment {
    pub(super) fn new(options: &Options, role: Role, uses_files: bool) -> Result<Self, Error> {
        let network = Arc::new(Network::new(options.network.clone(), options.warn));
        let client = Arc::new(Client::new(network.clone()));
        Ok(Self { role, options: options.clone(), folders: Folders::new(options, uses_files)?, network, client })
    }
}

impl State {
    pub(super) fn new(environment: &Environment) -> Result<Self, Error> {
        let Environment { role, options, folders, network, client } = environment;
        let mut wasi = wasi::context(options, folders, *role)?;
        let judge = network.clone();
        // Sockets can always be made, so that a denial can name the address.
        wasi.allow_tcp(true).allow_udp(true);
        wasi.socket_addr_check(move |address, usage| Box::pin(std::future::ready(judge.permits(address, usage))));
        Ok(Self {
            sender: Sender::new(client.clone()),
            table: ResourceTable::new(),
            wasi: wasi.build(),
            http: WasiHttpCtx::new(),
            #[cfg(unix)]
            files: Arc::new(crate::files::Files::new(folders, *role)?.into()),
            network: network.clone(),
            limits: engine::limits(options),
        })
    }
}

impl WasiView for State {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        WasiCtxView { ctx: &mut self.wasi, table: &mut self.table }
    }
}

impl WasiHttpView for State {
    fn http(&mut self) -> WasiHttpCtxView<'_> {
        WasiHttpCtxView { hooks: &mut self.sender, table: &mut self.table, ctx: &mut self.http }
    }
}
