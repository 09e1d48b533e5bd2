//! A server that runs in a child process, on loopback.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

/// It may have to be built first.
const START_LIMIT: Duration = Duration::from_secs(300);
const STOP_LIMIT: Duration = Duration::from_secs(30);

/// The process is killed when this is dropped.
pub struct Server {
    child: Child,
    output: NamedTempFile,
    /// Where it listens.
    pub address: SocketAddr,
}

impl Server {
    /// Starts a `cortado serve` command on a free port.
    pub fn cortado(command: &mut Command) -> Result<Server> {
        Server::start(command.args(["--addr", "127.0.0.1:0"]), "serving http://127.0.0.1:")
    }

    /// Waits until the command has printed a line in which its port follows `marker`, on either stream.
    pub fn start(command: &mut Command, marker: &str) -> Result<Server> {
        let output = NamedTempFile::new()?;
        command.stdin(Stdio::null()).stdout(output.as_file().try_clone()?).stderr(output.as_file().try_clone()?);
        let child = command.spawn().with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let (mut server, started) =
            (Server { child, output, address: (Ipv4Addr::LOCALHOST, 0).into() }, Instant::now());
        loop {
            let (status, printed) = (server.child.try_wait()?, server.output()?);
            if let Some((port, _)) = printed.split_once(marker).and_then(|(_, rest)| rest.split_once('\n')) {
                server.address.set_port(port.trim().parse()?);
                return Ok(server);
            }
            ensure!(status.is_none() && started.elapsed() < START_LIMIT, "{command:?} did not start\n{printed}");
            thread::sleep((started.elapsed() / 100).clamp(Duration::from_micros(200), Duration::from_millis(50)));
        }
    }

    /// What it has printed so far, on both streams.
    pub fn output(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(&self.output)?).into_owned())
    }

    /// The bytes of its resident memory.
    pub fn memory(&self) -> Result<u64> {
        let printed = crate::stdout_of(Command::new("ps").args(["-o", "rss=", "-p", &self.child.id().to_string()]))?;
        Ok(printed.trim().parse::<u64>()? << 10)
    }

    /// Sends it a signal, such as `INT`.
    pub fn signal(&self, name: &str) -> Result<()> {
        crate::stdout_of(Command::new("kill").args(["-s", name, &self.child.id().to_string()])).map(drop)
    }

    /// Waits for its exit status.
    pub fn wait(&mut self) -> Result<i32> {
        let started = Instant::now();
        while started.elapsed() < STOP_LIMIT {
            if let Some(status) = self.child.try_wait()? {
                return status.code().with_context(|| format!("the server died with {status}"));
            }
            thread::sleep(Duration::from_millis(10));
        }
        bail!("the server did not end within {STOP_LIMIT:?}")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
