//! Runs a child process in our place: it gets our signals, and we outlive it.

use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::signals::Forwarder;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

pub enum End {
    /// As a shell gives it: 128 plus its number if a signal has ended the process.
    Status(u8),
    /// The process was killed at this limit.
    Timeout(Duration),
}

pub fn supervise(command: &mut Command, timeout: Option<Duration>) -> Result<End> {
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    // This comes second, so that the child goes on ignoring what we were told to ignore, as under `nohup`.
    let mut forwarder = Forwarder::new().context("cannot handle signals")?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(End::Status(signals::shell_status(status)));
        }
        if let Some(limit) = timeout.filter(|&limit| start.elapsed() >= limit) {
            child.kill()?;
            child.wait()?;
            return Ok(End::Timeout(limit));
        }
        forwarder.forward_to(&child);
        thread::sleep(POLL_INTERVAL);
    }
}

#[cfg(unix)]
mod signals {
    use std::io;
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{Child, ExitStatus};

    pub struct Forwarder(Signals);

    impl Forwarder {
        pub fn new() -> io::Result<Self> {
            Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]).map(Self)
        }

        /// A terminal's signal reaches the child twice, and a JVM that is shutting down passes over the second.
        pub fn forward_to(&mut self, child: &Child) {
            for signal in self.0.pending().filter_map(Signal::from_named_raw) {
                // The child may have just ended.
                _ = kill_process(Pid::from_child(child), signal);
            }
        }
    }

    pub fn shell_status(status: ExitStatus) -> u8 {
        status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or_default()) as u8
    }
}

#[cfg(not(unix))]
mod signals {
    use super::{Child, ExitStatus};

    pub struct Forwarder;

    impl Forwarder {
        pub fn new() -> std::io::Result<Self> {
            Ok(Self)
        }

        pub fn forward_to(&mut self, _: &Child) {}
    }

    pub fn shell_status(status: ExitStatus) -> u8 {
        status.code().and_then(|code| code.try_into().ok()).unwrap_or(u8::MAX)
    }
}
