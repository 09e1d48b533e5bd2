//! An HTTP/1.1 server for a component of the world `wasi:http/proxy`.
//!
//! A [`connection`] reads requests. Each becomes an [`exchange`], which borrows an [`instance`] from the [`pool`].

mod bodies;
mod connection;
mod exchange;
mod instance;
mod pool;
mod service;
mod stop;

use std::io;
use std::net::SocketAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use service::Service;
use stop::StopSignals;
use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;
use tokio::sync::{Semaphore, watch};
use tokio::time;

use crate::{Error, Options};

/// Further connections wait in the system's backlog.
const MAX_CONNECTIONS: usize = 4096;
const BACKLOG: u32 = 1024;

/// An error in accepting is most likely a lack of descriptors, which only time can mend.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

/// How long the requests under way may take once the server is told to stop.
const DRAIN_TIME: Duration = Duration::from_secs(5);

/// What a server grants to requests.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a request may hold its instance.
    pub timeout: Duration,
    /// The bytes of a request's body.
    pub max_body: u64,
    /// How many instances may answer at once.
    pub instances: NonZero<u16>,
}

/// A server that has its address, but does not listen yet.
pub struct Server {
    socket: TcpSocket,
    address: SocketAddr,
}

impl Server {
    /// Takes the address, so that the user learns that it is in use before the program is built.
    pub fn bind(address: SocketAddr) -> Result<Self, Error> {
        let bind = || {
            let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
            // On Windows this would let two servers share the port.
            socket.set_reuseaddr(cfg!(unix))?;
            socket.bind(address)?;
            Ok(Self { address: socket.local_addr()?, socket })
        };
        bind().map_err(|cause| cannot_listen(address, &cause))
    }

    /// Starts one instance, calls `on_ready` once it listens, and serves until Ctrl-C or SIGTERM.
    pub fn run(
        self,
        component: &[u8],
        options: &Options,
        limits: Limits,
        on_ready: impl FnOnce(SocketAddr),
    ) -> Result<(), Error> {
        let service = Arc::new(Service::new(component, options, limits)?);
        let runtime = Runtime::new().map_err(Error::engine)?;
        let outcome = runtime.block_on(async {
            service.start().await?;
            let listener = self.socket.listen(BACKLOG).map_err(|cause| cannot_listen(self.address, &cause))?;
            let mut signals = StopSignals::new().map_err(Error::engine)?;
            on_ready(self.address);
            let (stopping, _) = watch::channel(());
            tokio::select! {
                () = accept(listener, &service, &stopping) => {}
                () = service.pool.retire_spares() => {}
                () = signals.next() => {}
            }
            stopping.send_replace(());
            tokio::select! {
                () = stopping.closed() => {}
                () = time::sleep(DRAIN_TIME) => service.warn("the server has stopped with requests under way".to_owned()),
                () = signals.next() => {}
            }
            Ok(())
        });
        // A thread may be stuck in a call that cannot be cancelled, such as a write to a full pipe.
        runtime.shutdown_timeout(Duration::from_secs(1));
        outcome
    }
}

/// Each connection holds a receiver of `stopping` until its last request is done.
async fn accept(listener: TcpListener, service: &Arc<Service>, stopping: &watch::Sender<()>) {
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let (service, stopping) = (service.clone(), stopping.subscribe());
        tokio::spawn(async move {
            connection::serve(stream, stopping, |request, client| exchange::answer(service.clone(), request, client))
                .await;
            drop(place);
        });
    }
}

fn cannot_listen(address: SocketAddr, cause: &io::Error) -> Error {
    Error::Listen { address, reason: cause.to_string() }
}
