//! `cortado build --watch`: builds again whenever an input changes.
//!
//! Each build is a process of its own, with the same arguments. So it reads the argument file anew, gives back all its
//! memory, and cannot take the watcher with it if a JAR that it has mapped is rewritten.

mod child;

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use anyhow::{Context, Result};

pub use self::child::{Report, Watcher};
use crate::cli::snapshot::Snapshot;
use crate::cli::{arguments, diagnostics};

/// The least time between two snapshots.
const PAUSE: Duration = Duration::from_millis(150);
/// A pause is also this many times as long as a snapshot takes, so that a huge folder does not keep a core busy.
const PAUSE_FACTOR: u32 = 10;

/// The files that the builds so far have used.
struct Files {
    read: BTreeSet<PathBuf>,
    /// These may lie in a folder that is read, and must not start another build.
    written: BTreeSet<PathBuf>,
}

/// Goes on until a signal ends the process. `inputs` are the files and folders that the arguments name.
pub fn run(inputs: Vec<PathBuf>) -> Result<Infallible> {
    // A shell starts a background job with this signal ignored.
    #[cfg(unix)]
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, std::sync::Arc::new(true.into()))?;
    let program = env::current_exe().context("cannot find cortado's own file")?;
    let argument_file = arguments::file(&env::args_os().collect::<Vec<_>>()).map(Path::to_owned);
    let log = Path::new("/dev/stderr").canonicalize();
    let mut files =
        Files { read: inputs.into_iter().chain(argument_file).collect(), written: log.into_iter().collect() };
    let mut built = files.snapshot();
    loop {
        let (start, start_time, known) = (Instant::now(), SystemTime::now(), files.read.clone());
        let status = build(&program, &mut files)?;
        built.add_older(Snapshot::take(files.read.difference(&known)), start_time);
        let outcome = match status.code() {
            Some(0) => format!("built in {:.1} s", start.elapsed().as_secs_f64()),
            Some(_) => "the build has failed".to_owned(),
            None => format!("the build was stopped ({status})"),
        };
        diagnostics::note(format_args!("{outcome}; waiting for a change"));
        built = files.wait_for_change(&built.without(&files.written));
    }
}

fn build(program: &Path, files: &mut Files) -> Result<ExitStatus> {
    let mut command = Command::new(program);
    command.args(env::args_os().skip(1)).env(child::VARIABLE, "1").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().with_context(|| format!("cannot run {}", program.display()))?;
    // `wait` would close the pipe, which tells the child to stop.
    let _input = child.stdin.take();
    let mut written = Vec::new();
    for line in BufReader::new(child.stdout.take().expect("it is piped")).lines() {
        match serde_json::from_str(&line?) {
            Ok(Report::Reads(path)) => _ = files.read.insert(path.into()),
            Ok(Report::Writes(path)) => written.push(PathBuf::from(path)),
            // An argument file may have asked for `--help`.
            Err(_) => {}
        }
    }
    let status = child.wait()?;
    files.written.extend(written.iter().filter_map(|path| path.canonicalize().ok()));
    Ok(status)
}

impl Files {
    fn snapshot(&self) -> Snapshot {
        Snapshot::take(&self.read).without(&self.written)
    }

    /// Returns once the files differ from `built` and have stopped changing, since a compiler writes many in turn.
    fn wait_for_change(&self, built: &Snapshot) -> Snapshot {
        let mut last = None;
        loop {
            let start = Instant::now();
            let now = self.snapshot();
            if let Some(path) = built.first_change(&now).filter(|_| last.as_ref() == Some(&now)) {
                diagnostics::note(format_args!("{} has changed", path.display()));
                return now;
            }
            last = Some(now);
            thread::sleep(PAUSE.max(start.elapsed() * PAUSE_FACTOR));
        }
    }
}
