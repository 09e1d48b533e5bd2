//! Components on WASI 0.2.

mod command;
mod engine_interface;
#[cfg(unix)]
mod file_calls;
mod program;
mod state;

pub(crate) use command::run;
pub(crate) use program::Program;
pub(crate) use state::State;
