//! Runs a core module on WASI preview 1.

use wasmtime::{Linker, Module, Store, StoreLimits};
use wasmtime_wasi::I32Exit;
use wasmtime_wasi::p1::{self, WasiP1Ctx};

use crate::error::exit_status;
use crate::folders::Folders;
use crate::wasi::{self, Role};
use crate::{Error, Options, engine, print, program_thread};

const MODULE: &str = "wasi_snapshot_preview1";

/// What the engine keeps for the running program.
pub(crate) struct State {
    wasi: WasiP1Ctx,
    #[cfg(unix)]
    pub(crate) files: crate::files::Files,
    limits: StoreLimits,
}

pub(crate) fn run(module: &[u8], options: &Options) -> Result<u8, Error> {
    let module = engine::compile(module, options, Module::from_binary)?;
    let engine = module.engine().clone();
    let folders = Folders::new(options, module.imports().any(|import| import.name() == "fd_prestat_get"))?;
    let state = State {
        wasi: wasi::context(options, &folders, Role::Command)?.build_p1(),
        #[cfg(unix)]
        files: crate::files::Files::new(&folders, Role::Command)?,
        limits: engine::limits(options),
    };
    let mut store = Store::new(&engine, state);
    store.limiter(|state| &mut state.limits);
    store.set_epoch_deadline(1);
    program_thread::run(&engine, options.timeout, move || start(&module, store))
}

fn start(module: &Module, mut store: Store<State>) -> Result<u8, Error> {
    let linked = linker(module).map_err(Error::engine)?.instantiate_pre(module).map_err(Error::module)?;
    let instance = match linked.instantiate(&mut store) {
        Ok(instance) => instance,
        Err(cause) => return exit_status(cause),
    };
    let start = instance.get_typed_func::<(), ()>(&mut store, "_start").map_err(Error::module)?;
    start.call(&mut store, ()).map_or_else(exit_status, |()| Ok(0))
}

fn linker(module: &Module) -> wasmtime::Result<Linker<State>> {
    let mut linker = Linker::new(module.engine());
    p1::add_to_linker_sync(&mut linker, |state: &mut State| &mut state.wasi)?;
    linker.allow_shadowing(true);
    // Wasmtime's own refuses a status of 126 or more, which a Java program may well use.
    linker.func_wrap(MODULE, "proc_exit", |status: i32| -> wasmtime::Result<()> { Err(I32Exit(status).into()) })?;
    linker.func_wrap("cortado", "backtrace", crate::backtrace::backtrace)?;
    #[cfg(unix)]
    {
        linker.func_wrap(MODULE, "fd_advise", crate::files::fd_advise)?;
        linker.func_wrap(MODULE, "poll_oneoff", crate::poll::poll_oneoff)?;
        linker.func_wrap("cortado", "pending_signal", crate::signals::pending_signal)?;
    }
    #[cfg(not(unix))]
    linker.func_wrap("cortado", "pending_signal", || -1)?;
    if print::is_enough_for(module) {
        linker.func_wrap(MODULE, "fd_write", print::fd_write)?;
    }
    Ok(linker)
}
