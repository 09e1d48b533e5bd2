//! The engines that run a built module.

use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

/// An engine that runs cortado's modules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// The Wasmtime inside `cortado run`.
    Wasmtime,
    /// Node, through the loader.
    Node,
}

impl Host {
    /// Every host.
    pub const ALL: [Host; 2] = [Host::Wasmtime, Host::Node];

    /// The value of `--target` that builds a module for this host.
    pub fn target(self) -> &'static str {
        match self {
            Host::Wasmtime => "wasi",
            Host::Node => "js",
        }
    }

    /// A command that runs `module`. Any further arguments go to the program.
    pub fn command(self, cortado: &Path, module: &Path) -> Result<Command> {
        let mut command;
        match self {
            Host::Wasmtime => {
                command = Command::new(cortado);
                command.arg("run").arg(module).args(["--dir", ".", "--"]);
            }
            Host::Node => {
                command = Command::new(crate::node()?);
                command.arg(module.with_extension("mjs"));
            }
        }
        Ok(command)
    }

    /// A command that runs a component on Wasmtime, and lets it reach loopback addresses.
    pub fn on_loopback(cortado: &Path, component: &Path) -> Command {
        let mut command = Command::new(cortado);
        command.arg("run").arg(component).args(["--dir", ".", "--allow-net", "localhost", "--"]);
        command
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Host::Wasmtime => "wasmtime",
            Host::Node => "node",
        })
    }
}
