//! Why a program did not run to an exit status.

use std::fmt::Display;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use wasmtime::{GcHeapOutOfMemory, Trap, WasmBacktrace};
use wasmtime_wasi::I32Exit;

use crate::engine::{MAX_FRAMES, WASM_STACK};

const FRAMES_SHOWN: usize = 20;

/// A failure to start a program, or an end that Java code cannot catch.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are no valid module, or the module is no WASI command.
    #[error("the module cannot be run: {0}")]
    Module(String),
    /// A component that is to be run exports no `wasi:cli/run`, but it does export a handler.
    #[error("the component is an HTTP handler, and no command; `cortado serve` serves it")]
    OnlyHandler,
    /// A component imports what only its own host has.
    #[error("the component needs a host for its own world, since it imports what WASI lacks: {0}")]
    NeedsHost(String),
    /// What is to be served exports no `wasi:http/incoming-handler`.
    #[error(
        "the program starts no server, so it exports no wasi:http/incoming-handler\n\
         A program that uses com.sun.net.httpserver does, if it is built with `--target component`."
    )]
    NoHandler,
    /// A server cannot have its address.
    #[error("cannot listen on {address}: {reason}")]
    Listen {
        /// The address.
        address: SocketAddr,
        /// What the operating system said.
        reason: String,
    },
    /// An instance of a handler failed before its first request.
    #[error("the server did not start: {0}")]
    Start(Box<Error>),
    /// An instance of a handler ended itself.
    #[error("the program exited with status {0}")]
    Exit(u8),
    /// One of [`Options::dirs`](crate::Options::dirs) cannot be opened.
    #[error("cannot open the folder {}: {reason}", path.display())]
    Dir {
        /// The folder.
        path: PathBuf,
        /// What the operating system said.
        reason: String,
    },
    /// The program recursed too deeply.
    #[error("the program exhausted its stack of {} MiB", WASM_STACK >> 20)]
    StackExhausted,
    /// The program recursed too deeply for the stack on which a linear heap keeps references.
    #[error("the program exhausted its stack of references; -Dcortado.stack=KIB gives it another size")]
    RootStackExhausted,
    /// The program's live objects do not fit in the engine's heap.
    #[error("the program ran out of memory")]
    OutOfMemory,
    /// The program outlasted [`Options::timeout`](crate::Options::timeout).
    #[error("the program was stopped at its time limit of {0:?}")]
    Timeout(Duration),
    /// The engine stopped the program. The text has the reason, and then the innermost Wasm frames.
    #[error("the program was stopped: {0}")]
    Trap(String),
    /// Wasmtime could not be set up on this machine.
    #[error("cannot start the engine: {0}")]
    Engine(String),
}

/// Whatever ends a program early arrives as an error, even a call of `exit`.
pub(crate) fn exit_status(cause: wasmtime::Error) -> Result<u8, Error> {
    match Error::stopped(cause) {
        Error::Exit(status) => Ok(status),
        error => Err(error),
    }
}

impl Error {
    pub(crate) fn module(cause: impl Display) -> Self {
        Self::Module(format!("{cause:#}"))
    }

    pub(crate) fn dir(path: &Path, cause: impl Display) -> Self {
        Self::Dir { path: path.to_owned(), reason: format!("{cause:#}") }
    }

    pub(crate) fn engine(cause: impl Display) -> Self {
        Self::Engine(format!("{cause:#}"))
    }

    pub(crate) fn stopped(cause: wasmtime::Error) -> Self {
        if let Some(&I32Exit(status)) = cause.downcast_ref() {
            return Self::Exit(status as u8);
        }
        let frames = cause.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
        match cause.downcast_ref::<Trap>() {
            // That stack ends where memory does, and compiled Java has no other way to get there.
            Some(Trap::MemoryOutOfBounds) if frames.len() >= MAX_FRAMES => Self::RootStackExhausted,
            Some(Trap::StackOverflow) => Self::StackExhausted,
            Some(Trap::AllocationTooLarge) => Self::OutOfMemory,
            _ if cause.is::<GcHeapOutOfMemory<()>>() => Self::OutOfMemory,
            _ => {
                let lines = frames.iter().take(FRAMES_SHOWN).map(|frame| match frame.func_name() {
                    Some(name) => format!("\n\tat {name}"),
                    None => format!("\n\tat function {}", frame.func_index()),
                });
                Self::Trap(cause.root_cause().to_string() + &lines.collect::<String>())
            }
        }
    }
}
