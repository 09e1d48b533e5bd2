//! Takes one request to an instance, and its response back.

use std::future;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::{Body, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Request, Response, StatusCode};
use tokio::sync::oneshot;
use tokio::time;
use wasmtime_wasi_http::WasiBody;
use wasmtime_wasi_http::p2::bindings::http::types::ErrorCode;

use super::bodies::{Download, Progress, Upload};
use super::connection::{Attention, Client};
use super::instance::Instance;
use super::pool::Lease;
use super::service::Service;
use crate::Error;

/// A body that declares at most this size is read before its request takes an instance.
const SMALL_BODY: u64 = 64 << 10;

/// How long a handler has to return once its slow client has been cut off.
const GRACE: Duration = Duration::from_secs(1);

type Head = Result<Response<WasiBody>, ErrorCode>;

pub(super) async fn answer(
    service: Arc<Service>,
    request: Request<Incoming>,
    client: Arc<Client>,
) -> Response<WasiBody> {
    try_to_answer(service, request, client).await.unwrap_or_else(|status| {
        let mut response = Response::new(whole(format!("{status}\n").into()));
        *response.status_mut() = status;
        response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("text/plain"));
        response
    })
}

async fn try_to_answer(
    service: Arc<Service>,
    request: Request<Incoming>,
    client: Arc<Client>,
) -> Result<Response<WasiBody>, StatusCode> {
    let progress = Arc::new(Progress::default());
    let request = admit(request, service.limits.max_body, &progress).await?;
    let attention = client.attend();
    let lease = service.pool.lease().await.ok_or(StatusCode::SERVICE_UNAVAILABLE)?;

    let (head_sender, mut head) = oneshot::channel();
    let mut call = Box::pin(Call { service, attention, progress: progress.clone() }.run(lease, request, head_sender));
    // Most calls never wait, and so need no task. One that does must not end with its connection, which would cost the
    // instance and its state.
    let head = if future::poll_fn(|context| Poll::Ready(call.as_mut().poll(context))).await.is_ready() {
        head.try_recv().ok()
    } else {
        let call = tokio::spawn(call);
        tokio::select! {
            biased;
            Ok(head) = &mut head => Some(head),
            _ = call => head.try_recv().ok(),
        }
    };
    match head {
        _ if progress.is_too_large.get() => Err(StatusCode::PAYLOAD_TOO_LARGE),
        Some(Ok(response)) if !progress.has_failed.get() => {
            Ok(response.map(|body| Download { body, progress }.boxed_unsync()))
        }
        _ => Err(StatusCode::INTERNAL_SERVER_ERROR),
    }
}

/// Refuses what no instance needs to see, and puts the rest into the form that `wasi:http` has.
async fn admit(
    request: Request<Incoming>,
    max_body: u64,
    progress: &Arc<Progress>,
) -> Result<Request<WasiBody>, StatusCode> {
    let (mut head, body) = request.into_parts();
    // Wasmtime needs an authority, which HTTP/1.0 does not have.
    let host = head.headers.entry(header::HOST).or_insert(HeaderValue::from_static("localhost"));
    host.to_str().map_err(|_| StatusCode::BAD_REQUEST)?;
    let body = match body.size_hint().exact() {
        Some(size) if size > max_body => return Err(StatusCode::PAYLOAD_TOO_LARGE),
        Some(..=SMALL_BODY) => whole(body.collect().await.map_err(|_| StatusCode::BAD_REQUEST)?.to_bytes()),
        _ => Upload { body, bytes_left: max_body, progress: progress.clone() }.boxed_unsync(),
    };
    Ok(Request::from_parts(head, body))
}

fn whole(bytes: bytes::Bytes) -> WasiBody {
    Full::new(bytes).map_err(Into::into).boxed_unsync()
}

/// One call of the handler, which may go on after the response is sent.
struct Call {
    service: Arc<Service>,
    attention: Attention,
    progress: Arc<Progress>,
}

impl Call {
    async fn run(self, mut lease: Lease<Instance>, request: Request<WasiBody>, head: oneshot::Sender<Head>) {
        let (method, uri) = (request.method().clone(), request.uri().clone());
        let warn = |problem: &dyn std::fmt::Display| self.service.warn(format!("{method} {}: {problem}", uri.path()));
        // The instance is out of the lease while it runs, so that nothing but success returns it to the pool.
        let mut instance = match lease.instance.take() {
            Some(instance) => instance,
            None => match Box::pin(self.service.handler.start()).await {
                Ok(instance) => instance,
                Err(error) => return warn(&error),
            },
        };
        match self.within_time(instance.handle(request, |response| drop(head.send(response)))).await {
            Ok(()) => lease.instance = Some(instance),
            Err(error) => {
                self.progress.has_failed.set(true);
                warn(&format!("{error}\nIts instance is dropped, with the state that it had in memory."));
            }
        }
    }

    async fn within_time(&self, handling: impl Future<Output = Result<(), Error>>) -> Result<(), Error> {
        let (limit, mut handling) = (self.service.limits.timeout, pin!(handling));
        let mut outcome = time::timeout(limit, &mut handling).await;
        if outcome.is_err() && self.progress.awaits_client() {
            // The handler is not to blame. It gets an error from its stream, and keeps its state if it then returns.
            self.attention.cut_connection();
            outcome = time::timeout(GRACE, handling).await;
        }
        outcome.unwrap_or(Err(Error::Timeout(limit)))
    }
}
