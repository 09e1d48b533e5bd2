//! Starts instances of a handler, and calls them.

use std::thread;
use std::time::Duration;

use hyper::{Request, Response};
use tokio::{task, time};
use wasmtime::{Engine, Store, UpdateDeadline};
use wasmtime_wasi_http::p2::bindings::http::types::{ErrorCode, Scheme};
use wasmtime_wasi_http::p2::bindings::{Proxy, ProxyPre};
use wasmtime_wasi_http::{WasiBody, WasiHttpView};

use crate::component::{Program, State};
use crate::wasi::Role;
use crate::{Error, Options};

/// A busy instance gives way this often, to other requests and to its own time limit.
const TIME_SLICE: Duration = Duration::from_millis(5);

/// `main` gets at least so long, however little a request gets.
const START_TIME: Duration = Duration::from_secs(30);

pub(super) struct Handler {
    program: Program,
    proxy: ProxyPre<State>,
    start_time: Duration,
}

pub(super) struct Instance {
    store: Store<State>,
    proxy: Proxy,
}

impl Handler {
    pub(super) fn new(component: &[u8], options: &Options, timeout: Duration) -> Result<Self, Error> {
        if !wasmparser::Parser::is_component(component) {
            return Err(Error::NoHandler);
        }
        // With a time limit, the machine code can be interrupted.
        let program = Program::new(component, &Options { timeout: Some(timeout), ..options.clone() }, Role::Handler)?;
        let proxy = ProxyPre::new(program.linked.clone())
            .map_err(|cause| if program.is_handler() { Error::module(cause) } else { Error::NoHandler })?;
        start_ticking(program.engine())?;
        Ok(Self { program, proxy, start_time: timeout.max(START_TIME) })
    }

    /// A Java program runs its `main` while it is instantiated.
    pub(super) async fn start(&self) -> Result<Instance, Error> {
        let mut store = self.program.store()?;
        // Only Tokio's own way to yield lets its thread look for I/O.
        store.epoch_deadline_callback(|_| Ok(UpdateDeadline::YieldCustom(1, Box::pin(task::yield_now()))));
        match time::timeout(self.start_time, self.proxy.instantiate_async(&mut store)).await {
            Ok(Ok(proxy)) => Ok(Instance { store, proxy }),
            Ok(Err(cause)) => Err(Error::Start(Error::stopped(cause).into())),
            Err(_) => Err(Error::Start(Error::Timeout(self.start_time).into())),
        }
    }
}

impl Instance {
    /// `respond` gets the response as soon as it has a head. After an error, or if the future is dropped before it is
    /// done, the instance is of no further use.
    pub(super) async fn handle(
        &mut self,
        request: Request<WasiBody>,
        respond: impl FnOnce(Result<Response<WasiBody>, ErrorCode>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        // The first tick may be due at once, and a short request should not have to yield.
        self.store.set_epoch_deadline(2);
        let mut http = self.store.data_mut().http();
        let request = http.new_incoming_request(Scheme::Http, request).map_err(Error::stopped)?;
        let response = http.new_response_outparam_from_callback(respond).map_err(Error::stopped)?;
        let handler = self.proxy.wasi_http_incoming_handler();
        handler.call_handle(&mut self.store, request, response).await.map_err(Error::stopped)
    }
}

/// The ticks come from a thread of their own, since busy instances may occupy all of Tokio's.
fn start_ticking(engine: &Engine) -> Result<(), Error> {
    let engine = engine.weak();
    let ticker = thread::Builder::new().spawn(move || {
        while engine.upgrade().map(|engine| engine.increment_epoch()).is_some() {
            thread::sleep(TIME_SLICE);
        }
    });
    ticker.map(drop).map_err(Error::engine)
}
