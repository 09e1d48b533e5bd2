//! The interface `wasi:sockets/ip-name-lookup`. Wasmtime's own allows either every name or none.

use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};
use std::{future, vec};

use wasmtime::component::{LinkerInstance, Resource, ResourceType};
use wasmtime_wasi::p2::bindings::sockets::network::{self, ErrorCode, IpAddress};
use wasmtime_wasi::p2::{Pollable, subscribe};
use wasmtime_wasi::{WasiView, async_trait};

use super::permissions::{LookupError, Network};

type Addresses = Result<vec::IntoIter<IpAddr>, ErrorCode>;

/// The resource `resolve-address-stream`.
enum Lookup {
    Pending(Pin<Box<dyn Future<Output = Addresses> + Send>>),
    Done(Addresses),
}

pub(super) fn define<T: WasiView>(
    mut interface: LinkerInstance<'_, T>,
    network: fn(&T) -> Arc<Network>,
) -> wasmtime::Result<()> {
    interface.resource("resolve-address-stream", ResourceType::host::<Lookup>(), |mut store, index| {
        store.data_mut().ctx().table.delete(Resource::<Lookup>::new_own(index))?;
        Ok(())
    })?;
    interface.func_wrap("resolve-addresses", move |mut store, (_, name): (Resource<network::Network>, String)| {
        let mut lookup = Lookup::Pending(Box::pin(resolve(network(store.data()), name)));
        Ok((match lookup.outcome() {
            Some(&mut Err(code)) => Err(code),
            _ => Ok(store.data_mut().ctx().table.push(lookup)?),
        },))
    })?;
    interface.func_wrap(
        "[method]resolve-address-stream.resolve-next-address",
        |mut store, (lookup,): (Resource<Lookup>,)| {
            Ok((match store.data_mut().ctx().table.get_mut(&lookup)?.outcome() {
                Some(Ok(addresses)) => Ok(addresses.next().map(IpAddress::from)),
                Some(&mut Err(code)) => Err(code),
                None => Err(ErrorCode::WouldBlock),
            },))
        },
    )?;
    interface.func_wrap("[method]resolve-address-stream.subscribe", |mut store, (lookup,): (Resource<Lookup>,)| {
        Ok((subscribe(store.data_mut().ctx().table, lookup)?,))
    })
}

async fn resolve(network: Arc<Network>, name: String) -> Addresses {
    network.resolve(&name, None).await.map(Vec::into_iter).map_err(|error| match error {
        LookupError::Denied => ErrorCode::AccessDenied,
        LookupError::Invalid => ErrorCode::InvalidArgument,
        LookupError::NotFound => ErrorCode::NameUnresolvable,
    })
}

impl Lookup {
    fn outcome(&mut self) -> Option<&mut Addresses> {
        _ = self.poll(&mut Context::from_waker(Waker::noop()));
        match self {
            Self::Pending(_) => None,
            Self::Done(addresses) => Some(addresses),
        }
    }

    fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        if let Self::Pending(addresses) = self {
            *self = Self::Done(ready!(addresses.as_mut().poll(context)));
        }
        Poll::Ready(())
    }
}

#[async_trait]
impl Pollable for Lookup {
    async fn ready(&mut self) {
        future::poll_fn(|context| self.poll(context)).await;
    }
}
