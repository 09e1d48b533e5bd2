//! Runs cortado's modules and components on an embedded Wasmtime, and serves its HTTP handlers.
//!
//! The program shares this process's standard streams and environment. It sees no files but those under
//! [`Options::dirs`] and in a temporary folder of its own, and no address but those of [`Options::network`].

mod backtrace;
mod code_cache;
mod component;
mod engine;
mod error;
#[cfg(unix)]
mod files;
mod folders;
#[cfg(unix)]
mod input;
mod mapped_code;
mod module;
mod network;
#[cfg(unix)]
mod poll;
mod print;
mod program_thread;
mod serve;
#[cfg(unix)]
mod signals;
mod streams;
mod wasi;

use std::path::PathBuf;
use std::time::Duration;

pub use error::Error;
pub use network::Rule;
pub use serve::{Limits, Server};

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
    /// The names and addresses that a component may look up, connect to and listen on.
    pub network: Vec<Rule>,
    /// How long the program may run, once it is compiled to machine code. A [`Server`] has [`Limits`] instead.
    pub timeout: Option<Duration>,
    /// The bytes to which its linear memory, and its heap in the engine, may each grow.
    pub max_memory: Option<usize>,
    /// A file, in a folder that exists, in which the machine code of a large module's functions is kept. The next module
    /// that is run with this file reuses the code of the functions that it has too.
    pub code_cache: Option<PathBuf>,
    /// A file, in a folder that exists, in which a component's machine code is kept in the form that loads fastest. It
    /// must be used for no other component, and is trusted as an executable is.
    pub mapped_code: Option<PathBuf>,
    /// Is told what the user should know, such as where the files are that the program left in its `/tmp`.
    pub warn: Option<fn(String)>,
}

/// Runs a WASI command, which is a module or a component, to its end, and returns its exit status.
pub fn run(program: &[u8], options: &Options) -> Result<u8, Error> {
    if wasmparser::Parser::is_component(program) {
        component::run(program, options)
    } else {
        module::run(program, options)
    }
}
