//! Hands one instance's outgoing requests to the [`Client`].

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::{Body, Frame};
use hyper::{Request, Response};
use wasmtime_wasi_http::{Error, RequestOptions, WasiBody, WasiHttpHooks};

use super::Client;

/// An instance can write so many chunks of a body, and each so large, before it has to wait.
const CHUNKS: usize = 16;
const CHUNK_SIZE: usize = 64 << 10;

type Completion = Box<dyn Future<Output = Result<(), Error>> + Send>;

pub(crate) struct Sender {
    client: Arc<Client>,
    is_dropped: Arc<AtomicBool>,
}

impl Sender {
    pub(crate) fn new(client: Arc<Client>) -> Self {
        Self { client, is_dropped: Arc::default() }
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Release);
    }
}

impl WasiHttpHooks for Sender {
    fn send_request(
        &mut self,
        request: Request<WasiBody>,
        options: Option<RequestOptions>,
        _: Completion,
    ) -> Box<dyn Future<Output = Result<(Response<WasiBody>, Completion), Error>> + Send> {
        let (client, is_abandoned) = (self.client.clone(), self.is_dropped.clone());
        let request = request.map(|body| RequestBody { body, is_abandoned }.boxed_unsync());
        Box::new(async move {
            let response = client.send(request, options.unwrap_or_default()).await?;
            // The client drives its connections itself.
            Ok((response, Box::new(async { Ok(()) }) as Completion))
        })
    }

    fn p2_outgoing_body_buffer_chunks(&mut self) -> usize {
        CHUNKS
    }

    fn p2_outgoing_body_chunk_size(&mut self) -> usize {
        CHUNK_SIZE
    }
}

/// Wasmtime ends a body cleanly when its instance is dropped, and the server would take half an upload for all of it.
struct RequestBody {
    body: WasiBody,
    is_abandoned: Arc<AtomicBool>,
}

impl Body for RequestBody {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        Poll::Ready(
            frame.or_else(|| self.is_abandoned.load(Ordering::Acquire).then_some(Err(Error::ConnectionTerminated))),
        )
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
