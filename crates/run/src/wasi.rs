//! The WASI preview 1 that a program sees.

use std::env;

use wasmtime::{Linker, Module};
use wasmtime_wasi::p1::{self, WasiP1Ctx};
use wasmtime_wasi::{FsPerms, WasiCtxBuilder};

use crate::{Error, Options, print};

const MODULE: &str = "wasi_snapshot_preview1";

/// Unwinds the program when it calls `proc_exit`.
#[derive(Debug, thiserror::Error)]
#[error("the program exited with status {0}")]
pub(crate) struct Exit(pub(crate) u8);

pub(crate) fn context(options: &Options) -> Result<WasiP1Ctx, Error> {
    let mut builder = WasiCtxBuilder::new();
    // The thread has nothing else to do. This must be said before any folder is opened.
    builder.allow_blocking_current_thread(true);
    // In WASI, as in C, the program's name comes first.
    builder.inherit_stdio().arg("java").args(&options.args);
    // `inherit_env` would panic on a variable that is not Unicode.
    for (name, value) in env::vars_os() {
        builder.env(name.to_string_lossy(), value.to_string_lossy());
    }
    for path in &options.dirs {
        let opened = builder.preopened_dir(path, path.to_string_lossy(), FsPerms::ReadWrite);
        opened.map_err(|cause| Error::Dir { path: path.clone(), reason: format!("{cause:#}") })?;
    }
    Ok(builder.build_p1())
}

pub(crate) fn linker(module: &Module) -> wasmtime::Result<Linker<WasiP1Ctx>> {
    let mut linker = Linker::new(module.engine());
    p1::add_to_linker_sync(&mut linker, |context| context)?;
    linker.allow_shadowing(true);
    // Wasmtime's own refuses a status of 126 or more, which a Java program may well use.
    linker.func_wrap(MODULE, "proc_exit", |status: u32| -> wasmtime::Result<()> { Err(Exit(status as u8).into()) })?;
    linker.func_wrap("cortado", "backtrace", crate::backtrace::backtrace)?;
    if print::is_enough_for(module) {
        linker.func_wrap(MODULE, "fd_write", print::fd_write)?;
    }
    Ok(linker)
}
