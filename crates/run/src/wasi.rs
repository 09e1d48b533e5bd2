//! The arguments, streams, environment and folders that a program sees, in either version of WASI.

use std::env;

use wasmtime_wasi::{FsPerms, WasiCtxBuilder};

use crate::folders::{Folders, guest_name};
use crate::streams::Output;
use crate::{Error, Options};

/// Whether a program has the process to itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It reads standard input, gets the signals, and may block its thread.
    Command,
    /// It is one of a server's instances, which share their threads.
    Handler,
}

pub(crate) fn context(options: &Options, folders: &Folders, role: Role) -> Result<WasiCtxBuilder, Error> {
    let mut builder = WasiCtxBuilder::new();
    if role == Role::Command {
        // This must be said before any folder is opened.
        builder.allow_blocking_current_thread(true).inherit_stdin();
        #[cfg(unix)]
        builder.stdin(crate::input::Input);
    }
    // In WASI, as in C, the program's name comes first.
    builder.arg("java").args(&options.args);
    builder.stdout(Output::Stdout).stderr(Output::Stderr);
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
    Ok(builder)
}
