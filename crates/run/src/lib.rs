//! Runs cortado's modules on an embedded Wasmtime.
//!
//! The program shares this process's standard streams and environment, and sees no files but those under
//! [`Options::dirs`] and in a temporary folder of its own.

mod backtrace;
mod code_cache;
mod engine;
mod error;
#[cfg(unix)]
mod files;
mod folders;
#[cfg(unix)]
mod input;
#[cfg(unix)]
mod poll;
mod print;
#[cfg(unix)]
mod signals;
mod streams;
mod wasi;

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

pub use error::Error;
use folders::Folders;
use wasmtime::{Module, Store, StoreLimits, StoreLimitsBuilder};
use wasmtime_wasi::p1::WasiP1Ctx;

/// What a program is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The arguments of `main`.
    pub args: Vec<String>,
    /// The folders that the program may read and write. It knows each by the name that it has here.
    pub dirs: Vec<PathBuf>,
    /// The folder that the program finds beside its own JAR, in place of the working directory. It may use the files
    /// there only if [`Options::dirs`] covers them.
    pub program_folder: Option<PathBuf>,
    /// How long the program may run, once it is compiled to machine code.
    pub timeout: Option<Duration>,
    /// The bytes to which its linear memory, and its heap in the engine, may each grow.
    pub max_memory: Option<usize>,
    /// A file, in a folder that exists, in which the machine code of a large module's functions is kept. The next module
    /// that is run with this file reuses the code of the functions that it has too.
    pub code_cache: Option<PathBuf>,
    /// Is told what the user should know, such as where the files are that the program left in its `/tmp`.
    pub warn: Option<fn(String)>,
}

/// What the engine keeps for the running program.
struct State {
    wasi: WasiP1Ctx,
    #[cfg(unix)]
    files: files::Files,
    limits: StoreLimits,
}

/// Runs a WASI command to its end, and returns its exit status.
pub fn run(module: &[u8], options: &Options) -> Result<u8, Error> {
    let module = engine::compile(module, options)?;
    let engine = module.engine().clone();
    let folders = Folders::new(&module, options)?;
    let wasi = wasi::context(options, &folders)?;
    let limits = StoreLimitsBuilder::new().memory_size(options.max_memory.unwrap_or(usize::MAX)).build();
    let state = State {
        wasi,
        #[cfg(unix)]
        files: files::Files::new(&folders)?,
        limits,
    };
    let mut store = Store::new(&engine, state);
    store.limiter(|state| &mut state.limits);
    store.set_epoch_deadline(1);

    let (running, ended) = mpsc::channel::<()>();
    // Wasm frames lie on the stack of the calling thread, so that has to be a large one.
    let program = thread::Builder::new().stack_size(engine::THREAD_STACK).spawn(move || {
        let _running = running;
        start(&module, store)
    });
    let program = program.map_err(Error::engine)?;
    if let Some(timeout) = options.timeout
        && ended.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout)
    {
        // A program that sleeps or waits for input notices only afterwards, so its thread is not joined.
        engine.increment_epoch();
        return Err(Error::Timeout(timeout));
    }
    program.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn start(module: &Module, mut store: Store<State>) -> Result<u8, Error> {
    let linked = wasi::linker(module).map_err(Error::engine)?.instantiate_pre(module).map_err(Error::module)?;
    let instance = match linked.instantiate(&mut store) {
        Ok(instance) => instance,
        Err(cause) => return exit_status(cause),
    };
    let start = instance.get_typed_func::<(), ()>(&mut store, "_start").map_err(Error::module)?;
    start.call(&mut store, ()).map_or_else(exit_status, |()| Ok(0))
}

/// Whatever ends a program early arrives as an error, even a call of `proc_exit`.
fn exit_status(cause: wasmtime::Error) -> Result<u8, Error> {
    cause.downcast_ref::<wasi::Exit>().map(|exit| exit.0).ok_or_else(|| Error::stopped(cause))
}
