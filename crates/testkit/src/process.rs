//! Runs other programs.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use tempfile::tempfile;
use wait4::{ResUse, Wait4};

/// A process that runs for longer is taken to hang.
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// Runs a command that is expected to succeed, and returns what it printed to stdout.
pub fn stdout_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed with {}\n{stdout}{stderr}", output.status);
    Ok(stdout)
}

/// `PATH` without the folders in which cortado is installed.
pub fn path_without_cortado() -> OsString {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).filter(|folder| which::which(folder.join("cortado")).is_err());
    env::join_paths(folders).expect("the folders were joined before")
}

/// How a process ended, what it printed, and what it cost.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status.
    pub status: i32,
    /// The bytes of its standard output.
    pub stdout: Vec<u8>,
    /// The text of its standard error.
    pub stderr: String,
    /// The time from its start to its end.
    pub elapsed: Duration,
    /// The time that its threads spent running, added up.
    pub cpu_time: Duration,
    /// The largest size of its resident memory, in bytes.
    pub peak_memory: u64,
}

impl Outcome {
    /// Runs a command with no input. Death by a signal is an error, and so is a hang.
    pub fn of(command: &mut Command) -> Result<Outcome> {
        Outcome::with_input(command, &[])
    }

    /// Like [`Outcome::of`], with `input` as the command's standard input.
    pub fn with_input(command: &mut Command, input: &[u8]) -> Result<Outcome> {
        // Files, unlike pipes, need no thread to serve them.
        let (mut stdin, stdout, stderr) = (tempfile()?, tempfile()?, tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        // The locale decides how a JVM encodes its output.
        command.env("LC_ALL", "C.UTF-8").env("TZ", "UTC");
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let started = Instant::now();
        let child = command.spawn().with_context(|| format!("cannot start {}", command.get_program().display()))?;
        let usage = wait(child, started)?.with_context(|| format!("{command:?} ran past {TIME_LIMIT:?}"))?;
        let elapsed = started.elapsed();

        let stderr = String::from_utf8_lossy(&contents(stderr)?).into_owned();
        let status =
            usage.status.code().with_context(|| format!("{command:?} died with {}\n{stderr}", usage.status))?;
        let cpu_time = usage.rusage.utime + usage.rusage.stime;
        Ok(Outcome { status, stdout: contents(stdout)?, stderr, elapsed, cpu_time, peak_memory: usage.rusage.maxrss })
    }

    /// Makes an error of any status but 0.
    pub fn success(self) -> Result<Outcome> {
        ensure!(self.status == 0, "exit status {}\n{}", self.status, self.stderr.trim_end());
        Ok(self)
    }

    /// The standard output as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }
}

/// `None` if the child had to be killed.
fn wait(mut child: Child, started: Instant) -> Result<Option<ResUse>> {
    while started.elapsed() < TIME_LIMIT {
        if let Some(usage) = child.try_wait4()? {
            return Ok(Some(usage));
        }
        // The end is noticed within 1% of the time, and a long run is hardly disturbed.
        thread::sleep((started.elapsed() / 100).clamp(Duration::from_micros(200), Duration::from_millis(50)));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

fn contents(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
