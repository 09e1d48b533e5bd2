//! Runs a component of the world `wasi:cli/command`.

use tokio::runtime;
use wasmtime_wasi::p2::bindings::CommandPre;

use super::program::Program;
use crate::error::exit_status;
use crate::wasi::Role;
use crate::{Error, Options, program_thread};

pub(crate) fn run(component: &[u8], options: &Options) -> Result<u8, Error> {
    let program = Program::new(component, options, Role::Command)?;
    let command = CommandPre::new(program.linked.clone())
        .map_err(|cause| if program.is_handler() { Error::OnlyHandler } else { Error::module(cause) })?;
    let mut store = program.store()?;
    // The worker keeps connections and timers going while the program computes.
    let runtime = runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().map_err(Error::engine)?;
    program_thread::run(program.engine(), options.timeout, move || {
        let outcome = runtime.block_on(async move {
            command.instantiate_async(&mut store).await?.wasi_cli_run().call_run(&mut store).await
        });
        // A name lookup cannot be cancelled, and is not worth waiting for.
        runtime.shutdown_background();
        outcome.map_or_else(exit_status, |result| Ok(result.is_err().into()))
    })
}
