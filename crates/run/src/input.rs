//! Standard input without a buffer, so that the system can tell how many bytes are waiting there.

use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use bytes::Bytes;
use rustix::event::{PollFd, PollFlags, Timespec};
use tokio::io::unix::AsyncFd;
use tokio::io::{AsyncRead, Interest};
use wasmtime_wasi::async_trait;
use wasmtime_wasi::cli::{self, IsTerminal, StdinStream};
use wasmtime_wasi::p2::{InputStream, Pollable, StreamError, StreamResult};

use crate::streams::{RETRY_PAUSE, blocking, stream_error};

const MAX_READ: usize = 64 << 10;

pub(crate) struct Input;

impl IsTerminal for Input {
    fn is_terminal(&self) -> bool {
        io::stdin().is_terminal()
    }
}

impl StdinStream for Input {
    fn p2_stream(&self) -> Box<dyn InputStream> {
        Box::new(Input)
    }

    /// Only WASI preview 3 uses this.
    fn async_stream(&self) -> Box<dyn AsyncRead + Send + Sync> {
        Box::new(cli::stdin())
    }
}

#[async_trait]
impl InputStream for Input {
    fn read(&mut self, size: usize) -> StreamResult<Bytes> {
        if is_ready() { read(size) } else { Ok(Bytes::new()) }
    }

    /// The thread has nothing else to do.
    async fn blocking_read(&mut self, size: usize) -> StreamResult<Bytes> {
        read(size)
    }
}

#[async_trait]
impl Pollable for Input {
    async fn ready(&mut self) {
        while !is_ready() {
            if readable().await.is_err() {
                tokio::time::sleep(RETRY_PAUSE).await;
            }
        }
    }
}

fn read(size: usize) -> StreamResult<Bytes> {
    let mut bytes = vec![0; size.min(MAX_READ)];
    let count = blocking(|| Ok(rustix::io::read(io::stdin(), &mut bytes)?)).map_err(stream_error)?;
    bytes.truncate(count);
    if count == 0 && size > 0 { Err(StreamError::Closed) } else { Ok(bytes.into()) }
}

/// Whether a read would return at once, if only with an error.
fn is_ready() -> bool {
    !matches!(wait(Duration::ZERO), Ok(None))
}

/// Fails for a device that the system's event queue does not take.
#[allow(unsafe_code, reason = "Tokio has no safe way to wait for a descriptor that must stay blocking")]
async fn readable() -> io::Result<()> {
    // The queue takes each descriptor only once, and the program may wait on several streams.
    let duplicate = io::stdin().as_fd().try_clone_to_owned()?;
    // SAFETY: an `OwnedFd` keeps its one descriptor open until it is dropped.
    let registered = unsafe { AsyncFd::register_with_interest(duplicate, Interest::READABLE) }?;
    registered.readable().await.map(drop)
}

/// Waits at most so long for input, and gives the number of bytes that are waiting. That is zero at the end.
pub(crate) fn wait(timeout: Duration) -> io::Result<Option<u64>> {
    let stdin = io::stdin();
    let timeout = Timespec::try_from(timeout).ok();
    let ready = blocking(|| Ok(rustix::event::poll(&mut [PollFd::new(&stdin, PollFlags::IN)], timeout.as_ref())?))?;
    // A device such as `/dev/zero` has no count.
    Ok((ready > 0).then(|| rustix::io::ioctl_fionread(&stdin).unwrap_or(1)))
}
