//! Runs cortado's modules on an embedded Wasmtime.
//!
//! The program shares this process's standard streams and environment, and sees no files but those under
//! [`Options::dirs`] and in a temporary folder of its own.

mod backtrace;
mod engine;
mod error;
mod print;
mod wasi;

use std::path::PathBuf;
use std::{panic, thread};

pub use error::Error;
use wasmtime::{Module, Store};

/// What a program is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The arguments of `main`.
    pub args: Vec<String>,
    /// The folders that the program may read and write. It knows each by the name that it has here.
    pub dirs: Vec<PathBuf>,
}

/// Runs a WASI command to its end, and returns its exit status.
pub fn run(module: &[u8], options: &Options) -> Result<u8, Error> {
    // Wasm frames lie on the stack of the calling thread, so that has to be a large one.
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(engine::THREAD_STACK);
        let program = thread.spawn_scoped(scope, || run_on_this_thread(module, options)).map_err(Error::engine)?;
        program.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn run_on_this_thread(module: &[u8], options: &Options) -> Result<u8, Error> {
    let engine = engine::new().map_err(Error::engine)?;
    let module = Module::from_binary(&engine, module).map_err(Error::module)?;
    let temporary = wasi::temporary_folder(&module, options)?;
    let mut store = Store::new(&engine, wasi::context(&module, options, temporary.as_ref())?);
    let linked = wasi::linker(&module).map_err(Error::engine)?.instantiate_pre(&module).map_err(Error::module)?;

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
