//! The side of one build: it tells the watcher which files it uses, and ends when the watcher does.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::{env, process, thread};

use anyhow::Result;
use serde::{Deserialize, Serialize};

/// Is set for the process of a build.
pub const VARIABLE: &str = "CORTADO_WATCHED";

/// Is held while the outputs are written.
static WRITING: Mutex<()> = Mutex::new(());

/// A line of JSON on the build's stdout.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Reads(OsString),
    Writes(OsString),
}

/// The process that watches for this build. If there is none, the methods do nothing.
pub struct Watcher {
    pub is_present: bool,
}

impl Watcher {
    pub fn connect() -> Self {
        let is_present = env::var_os(VARIABLE).is_some();
        if is_present {
            thread::spawn(|| {
                // The watcher writes nothing, so this returns when the watcher has ended, however that came about.
                _ = io::copy(&mut io::stdin(), &mut io::sink());
                let _writing = WRITING.lock();
                process::exit(1)
            });
        }
        Watcher { is_present }
    }

    pub fn report(
        &self,
        kind: fn(OsString) -> Report,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<()> {
        for path in paths.into_iter().filter(|_| self.is_present) {
            writeln!(io::stdout(), "{}", serde_json::to_string(&kind(path.as_ref().into()))?)?;
        }
        Ok(())
    }

    /// Keeps Ctrl-C and the watcher's end from stopping this process between one output and the next.
    pub fn protect_writing(&self) -> Result<MutexGuard<'static, ()>> {
        #[cfg(unix)]
        if self.is_present {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
            for signal in [SIGHUP, SIGINT, SIGTERM] {
                signal_hook::flag::register(signal, std::sync::Arc::default())?;
            }
        }
        Ok(WRITING.lock().expect("nothing panics under the lock"))
    }
}
