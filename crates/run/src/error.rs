//! Why a program did not run to an exit status.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use wasmtime::{GcHeapOutOfMemory, Trap, WasmBacktrace};

use crate::engine::{MAX_FRAMES, WASM_STACK};

const FRAMES_SHOWN: usize = 20;

/// A failure to start a program, or an end that Java code cannot catch.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are no valid module, or the module is no WASI command.
    #[error("the module cannot be run: {0}")]
    Module(String),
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
