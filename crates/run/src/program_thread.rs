//! The thread on which a command runs, while the main thread keeps its time limit.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use wasmtime::Engine;

use crate::{Error, engine};

/// The program's store must trap at the engine's next epoch.
pub(crate) fn run(
    engine: &Engine,
    timeout: Option<Duration>,
    program: impl FnOnce() -> Result<u8, Error> + Send + 'static,
) -> Result<u8, Error> {
    let (running, ended) = mpsc::channel::<()>();
    // A module's frames lie on the stack of the calling thread, so that has to be a large one.
    let program = thread::Builder::new().stack_size(engine::THREAD_STACK).spawn(move || {
        let _running = running;
        program()
    });
    let program = program.map_err(Error::engine)?;
    if let Some(timeout) = timeout
        && ended.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout)
    {
        // A program that sleeps or waits for input notices only afterwards, so its thread is not joined.
        engine.increment_epoch();
        return Err(Error::Timeout(timeout));
    }
    program.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
