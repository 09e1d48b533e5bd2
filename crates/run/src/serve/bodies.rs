//! The two bodies of an exchange, on their way between the client and the instance.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use hyper::body::{Body, Frame, Incoming, SizeHint};
use wasmtime_wasi_http::{Error, WasiBody};

type NextFrame = Poll<Option<Result<Frame<Bytes>, Error>>>;

/// What the bodies and the call of the handler know of each other.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) has_failed: Flag,
    pub(super) is_too_large: Flag,
    awaits_upload: Flag,
    awaits_download: Flag,
}

impl Progress {
    /// Whether it is the client's turn, to send more of the request or to take more of the response.
    pub(super) fn awaits_client(&self) -> bool {
        self.awaits_upload.get() || self.awaits_download.get()
    }
}

#[derive(Default)]
pub(super) struct Flag(AtomicBool);

impl Flag {
    pub(super) fn get(&self) -> bool {
        self.0.load(Ordering::Acquire)
    }

    pub(super) fn set(&self, value: bool) {
        self.0.store(value, Ordering::Release);
    }
}

/// A request's body, which fails once it exceeds its limit.
pub(super) struct Upload {
    pub(super) body: Incoming,
    pub(super) bytes_left: u64,
    pub(super) progress: Arc<Progress>,
}

impl Body for Upload {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> NextFrame {
        let next = Pin::new(&mut self.body).poll_frame(context);
        self.progress.awaits_upload.set(next.is_pending());
        Poll::Ready(ready!(next).map(|frame| {
            let frame = frame.map_err(|_| Error::ConnectionTerminated)?;
            let size = frame.data_ref().map_or(0, Bytes::len) as u64;
            self.progress.is_too_large.set(size > self.bytes_left);
            self.bytes_left = self.bytes_left.checked_sub(size).ok_or(Error::HttpRequestBodySize(None))?;
            Ok(frame)
        }))
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        self.progress.awaits_upload.set(false);
    }
}

/// A response's body, which fails if its handler has. Wasmtime would end it cleanly when the instance is dropped.
pub(super) struct Download {
    pub(super) body: WasiBody,
    pub(super) progress: Arc<Progress>,
}

impl Body for Download {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> NextFrame {
        let next = Pin::new(&mut self.body).poll_frame(context);
        // The connection asks for more as soon as the client has made room.
        self.progress.awaits_download.set(matches!(next, Poll::Ready(Some(_))));
        Poll::Ready(
            ready!(next).or_else(|| self.progress.has_failed.get().then_some(Err(Error::HttpResponseIncomplete))),
        )
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Download {
    fn drop(&mut self) {
        self.progress.awaits_download.set(false);
    }
}
