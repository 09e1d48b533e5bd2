//! A short way to the standard streams. A Java program calls `fd_write` for every print, and Wasmtime's own goes
//! through its asynchronous runtime, which costs several times as much as the system call.

use std::io::{self, ErrorKind};

use wasmtime::{Caller, Extern, Module};

use crate::module::State;
use crate::streams::Output;

/// WASI's error numbers.
#[derive(Clone, Copy)]
pub(crate) enum Errno {
    BadFile = 8,
    Fault = 21,
    Io = 29,
    #[cfg(unix)]
    NotSupported = 58,
    BrokenPipe = 64,
}

/// Whether the standard streams are all that the module can ever write to.
pub(crate) fn is_enough_for(module: &Module) -> bool {
    !module.imports().any(|import| matches!(import.name(), "path_open" | "fd_close" | "fd_renumber"))
}

pub(crate) fn fd_write(mut caller: Caller<'_, State>, fd: u32, vectors: u32, count: u32, result: u32) -> u32 {
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else { return Errno::Fault as u32 };
    let memory = memory.data_mut(&mut caller);
    let written = match fd {
        1 => write_vectors(Output::Stdout, memory, vectors, count),
        2 => write_vectors(Output::Stderr, memory, vectors, count),
        _ => Err(Errno::BadFile),
    };
    let stored = written.and_then(|total| {
        let place = memory.get_mut(result as usize..).and_then(<[u8]>::first_chunk_mut).ok_or(Errno::Fault)?;
        *place = total.to_le_bytes();
        Ok(())
    });
    stored.map_or_else(|errno| errno as u32, |()| 0)
}

fn write_vectors(stream: Output, memory: &[u8], vectors: u32, count: u32) -> Result<u32, Errno> {
    let slice = |start: u32, length: u32| {
        memory.get(start as usize..).and_then(|rest| rest.get(..length as usize)).ok_or(Errno::Fault)
    };
    // A vector is two words: an address and a length.
    let words = slice(vectors, count.saturating_mul(8))?.as_chunks::<4>().0;
    let mut total = 0_u32;
    for &[start, length] in words.as_chunks().0 {
        let length = u32::from_le_bytes(length);
        stream.write_all(slice(u32::from_le_bytes(start), length)?)?;
        total = total.saturating_add(length);
    }
    Ok(total)
}

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::BrokenPipe { Errno::BrokenPipe } else { Errno::Io }
    }
}
