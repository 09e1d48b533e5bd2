//! The standard streams, for Wasmtime's WASI. Its own fail on a pipe that another process has made non-blocking, and
//! its input reads ahead on a thread, which hides from `poll` what is waiting.

use std::io::{self, ErrorKind, Write};
use std::thread;
use std::time::Duration;

use bytes::Bytes;
use tokio::io::AsyncWrite;
use wasmtime_wasi::async_trait;
use wasmtime_wasi::cli::{self, IsTerminal, StdoutStream};
use wasmtime_wasi::p2::{OutputStream, Pollable, StreamError, StreamResult};

pub(crate) const RETRY_PAUSE: Duration = Duration::from_millis(1);

/// Repeats a call for as long as its stream is not ready.
pub(crate) fn blocking<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                thread::sleep(RETRY_PAUSE);
            }
            outcome => return outcome,
        }
    }
}

pub(crate) fn stream_error(error: io::Error) -> StreamError {
    StreamError::LastOperationFailed(error.into())
}

#[derive(Clone, Copy)]
pub(crate) enum Output {
    Stdout,
    Stderr,
}

impl Output {
    pub(crate) fn write_all(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Output::Stdout => write_and_flush(&mut io::stdout().lock(), bytes),
            Output::Stderr => write_and_flush(&mut io::stderr().lock(), bytes),
        }
    }
}

fn write_and_flush(stream: &mut impl Write, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match blocking(|| stream.write(bytes))? {
            0 => return Err(ErrorKind::WriteZero.into()),
            count => bytes = &bytes[count..],
        }
    }
    blocking(|| stream.flush())
}

impl IsTerminal for Output {
    fn is_terminal(&self) -> bool {
        match self {
            Output::Stdout => io::stdout().is_terminal(),
            Output::Stderr => io::stderr().is_terminal(),
        }
    }
}

impl StdoutStream for Output {
    fn p2_stream(&self) -> Box<dyn OutputStream> {
        Box::new(*self)
    }

    /// Only WASI preview 3 uses this.
    fn async_stream(&self) -> Box<dyn AsyncWrite + Send + Sync> {
        match self {
            Output::Stdout => Box::new(cli::stdout()),
            Output::Stderr => Box::new(cli::stderr()),
        }
    }
}

impl OutputStream for Output {
    fn write(&mut self, bytes: Bytes) -> StreamResult<()> {
        self.write_all(&bytes).map_err(stream_error)
    }

    fn flush(&mut self) -> StreamResult<()> {
        Ok(())
    }

    fn check_write(&mut self) -> StreamResult<usize> {
        Ok(i32::MAX as usize)
    }
}

/// A write blocks the thread, which has nothing else to do.
#[async_trait]
impl Pollable for Output {
    async fn ready(&mut self) {}
}
