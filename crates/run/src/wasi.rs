//! The WASI preview 1 that a program sees.

use std::env;

use wasmtime::{Linker, Module};
use wasmtime_wasi::p1::{self, WasiP1Ctx};
use wasmtime_wasi::{FsPerms, WasiCtxBuilder};

use crate::folders::{Folders, guest_name};
use crate::streams::Output;
use crate::{Error, Options, State, print};

const MODULE: &str = "wasi_snapshot_preview1";

/// Unwinds the program when it calls `proc_exit`.
#[derive(Debug, thiserror::Error)]
#[error("the program exited with status {0}")]
pub(crate) struct Exit(pub(crate) u8);

pub(crate) fn context(options: &Options, folders: &Folders) -> Result<WasiP1Ctx, Error> {
    let mut builder = WasiCtxBuilder::new();
    // The thread has nothing else to do. This must be said before any folder is opened.
    builder.allow_blocking_current_thread(true);
    // In WASI, as in C, the program's name comes first.
    builder.arg("java").args(&options.args);
    builder.inherit_stdin().stdout(Output::Stdout).stderr(Output::Stderr);
    #[cfg(unix)]
    builder.stdin(crate::input::Input);
    // The runtime's `Environment` hides these variables from the program.
    if let Ok(zone) = iana_time_zone::get_timezone() {
        builder.env("cortado.zone", zone);
    }
    builder.env("cortado.pid", std::process::id().to_string());
    if let Some(folder) = &options.program_folder {
        builder.env("cortado.folder", guest_name(folder));
    }
    // `inherit_env` would panic on a variable that is not Unicode.
    let here = env::current_dir().ok();
    // The program takes this for its working directory, and only shells keep it true.
    if let Some(here) = &here {
        builder.env("PWD", guest_name(here));
    }
    for (name, value) in env::vars_os().filter(|(name, _)| here.is_none() || name != "PWD") {
        builder.env(name.to_string_lossy(), value.to_string_lossy());
    }
    for folder in &folders.preopened {
        let opened = builder.preopened_dir(&folder.path, &folder.name, FsPerms::ReadWrite);
        opened.map_err(|cause| Error::dir(&folder.path, cause))?;
    }
    Ok(builder.build_p1())
}

pub(crate) fn linker(module: &Module) -> wasmtime::Result<Linker<State>> {
    let mut linker = Linker::new(module.engine());
    p1::add_to_linker_sync(&mut linker, |state: &mut State| &mut state.wasi)?;
    linker.allow_shadowing(true);
    // Wasmtime's own refuses a status of 126 or more, which a Java program may well use.
    linker.func_wrap(MODULE, "proc_exit", |status: u32| -> wasmtime::Result<()> { Err(Exit(status as u8).into()) })?;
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
