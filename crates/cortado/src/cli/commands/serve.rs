//! `cortado serve`: builds an HTTP handler, or takes one, and serves it on the embedded engine.

use std::ffi::OsString;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use cortado_run::{Limits, Server};
use sha2::{Digest, Sha256};

use crate::cli::cache;
use crate::cli::diagnostics::{self, WrongUsage};
use crate::cli::embedded::{self, Grants, Kind};
use crate::cli::inputs::has_extension;
use crate::cli::program::{self, Program};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub program: Program,

    /// Where to listen, whatever address the program asks for. Port 0 takes a free one
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080", value_parser = address)]
    addr: SocketAddr,

    #[command(flatten)]
    grants: Grants,

    /// Answer up to N requests at once, each on an instance with its own state
    #[arg(long, value_name = "N", default_value = "1")]
    instances: NonZero<u16>,

    /// End a request that holds its instance for longer, such as 30, 500ms or 2m
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = program::duration)]
    timeout: Duration,

    /// Refuse a request with a larger body
    #[arg(long, value_name = "SIZE", default_value = "128m", value_parser = program::size)]
    max_body: u64,

    /// The arguments of main
    #[arg(last = true)]
    args: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if !args.args.is_empty() && args.program.inputs.paths.iter().any(|path| has_extension(path, "wasm")) {
        bail!(WrongUsage(
            "a handler that is built already takes no arguments; let it read variables instead".to_owned()
        ));
    }
    let server = Server::bind(args.addr)?;
    let (component, mut options) = embedded::prepare(&args.program, args.grants, Kind::Handler)?;
    options.args = args.args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
    options.mapped_code = cache::file("servers", Sha256::digest(&component));
    let limits = Limits { timeout: args.timeout, max_body: args.max_body, instances: args.instances };
    server.run(&component, &options, limits, |address| {
        diagnostics::note(format_args!("serving http://{address}"));
        if let count @ 2.. = args.instances.get() {
            diagnostics::note(format_args!(
                "requests that overlap go to up to {count} instances, each with its own state"
            ));
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

/// A port alone is one on loopback. Of a name's addresses, one of IPv4 is preferred, as in Java.
fn address(argument: &str) -> Result<SocketAddr, String> {
    if let Ok(port) = argument.parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let expected = "expected a host and a port, such as 127.0.0.1:8080 or [::]:80";
    let addresses = argument.to_socket_addrs().map_err(|cause| format!("{expected} ({cause})"))?;
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| expected.to_owned())
}
