//! Packs cortado's binaries for npm and for Maven, so that their users need no Rust. It publishes nothing.

pub mod maven;
pub mod npm;

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const DESCRIPTION: &str = "Compiles JVM bytecode to WebAssembly";

/// Rust's name for each system and processor, and then Node's, which the packages use.
const SYSTEMS: [(&str, &str); 3] = [("linux", "linux"), ("macos", "darwin"), ("windows", "win32")];
const PROCESSORS: [(&str, &str); 2] = [("x86_64", "x64"), ("aarch64", "arm64")];

/// A binary, and the platform that it was built for.
#[derive(Clone, Debug)]
pub struct Binary {
    path: PathBuf,
    system: &'static str,
    processor: &'static str,
}

impl Binary {
    /// A binary that was built for the machine that this runs on.
    pub fn native(path: PathBuf) -> Result<Binary> {
        let translate = |names: &[(&str, &'static str)], name| names.iter().find(|it| it.0 == name).map(|it| it.1);
        let platform = translate(&SYSTEMS, OS).zip(translate(&PROCESSORS, ARCH));
        let (system, processor) = platform.with_context(|| format!("there is no package for {OS} on {ARCH}"))?;
        Binary::new(path, system, processor)
    }

    fn new(path: PathBuf, system: &'static str, processor: &'static str) -> Result<Binary> {
        ensure!(path.is_file(), "{} is not a file", path.display());
        Ok(Binary { path, system, processor })
    }

    /// The platform's name, such as `linux-x64`.
    pub fn platform(&self) -> String {
        format!("{}-{}", self.system, self.processor)
    }
}

impl FromStr for Binary {
    type Err = Error;

    /// Reads `PLATFORM=PATH`, or the path of a native binary.
    fn from_str(text: &str) -> Result<Binary> {
        let Some((platform, path)) = text.split_once('=').filter(|_| !PathBuf::from(text).exists()) else {
            return Binary::native(text.into());
        };
        let mut platforms = SYSTEMS.iter().flat_map(|system| PROCESSORS.map(|processor| (system.1, processor.1)));
        let (system, processor) = platforms
            .find(|&known| platform.split_once('-') == Some(known))
            .with_context(|| format!("`{platform}` is not linux, darwin or win32, followed by -x64 or -arm64"))?;
        Binary::new(path.into(), system, processor)
    }
}

/// A command for a program on `PATH`, which on Windows may be a script.
fn tool(name: &str) -> Result<Command> {
    Ok(Command::new(which::which(name).with_context(|| format!("found no `{name}` on PATH"))?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_platform_and_a_path() {
        let parse = |text: &str| text.parse().map(|it: Binary| it.platform()).map_err(|error| error.to_string());
        assert_eq!(parse("darwin-arm64=Cargo.toml").unwrap(), "darwin-arm64");
        assert!(parse("mac-arm64=Cargo.toml").unwrap_err().starts_with("`mac-arm64` is not linux, darwin or win32"));
        assert_eq!(parse("linux-x64=absent").unwrap_err(), "absent is not a file");
    }
}
