//! Shows on a terminal what a long build is doing.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// A build that is done within this time shows nothing.
const TICK: Duration = Duration::from_secs(1);
const WIDTH: usize = 32;

static STAGE: Mutex<&str> = Mutex::new("");

/// For [`crate::Options::progress`].
pub fn enter(stage: &'static str) {
    *STAGE.lock().expect("nothing panics under the lock") = stage;
}

/// Runs `build`, and meanwhile keeps a line on stderr up to date, if that is a terminal.
pub fn during<T>(build: impl FnOnce() -> T) -> T {
    if io::stderr().is_terminal() && !crate::cli::diagnostics::are_json() {
        show(&mut io::stderr(), TICK, build)
    } else {
        build()
    }
}

fn show<T>(terminal: &mut (impl Write + Send), tick: Duration, build: impl FnOnce() -> T) -> T {
    let (running, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let start = Instant::now();
            let mut is_shown = false;
            while done.recv_timeout(tick) == Err(RecvTimeoutError::Timeout) {
                let stage = *STAGE.lock().expect("nothing panics under the lock");
                is_shown |=
                    write!(terminal, "\r{:WIDTH$}", format!("{:>3} s  {stage}", start.elapsed().as_secs())).is_ok();
            }
            if is_shown {
                _ = write!(terminal, "\r{:WIDTH$}\r", "");
            }
        });
        let _running = running;
        build()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_build_shows_its_stage_and_then_clears_the_line() {
        enter("linking");
        let (mut reader, mut writer) = io::pipe().unwrap();
        let mut first = [0; 1 + WIDTH];
        show(&mut writer, Duration::from_millis(1), || io::Read::read_exact(&mut reader, &mut first).unwrap());
        drop(writer);
        assert!(String::from_utf8_lossy(&first).contains(" s  linking"));
        assert!(io::read_to_string(reader).unwrap().ends_with(&format!("\r{:WIDTH$}\r", "")));
    }

    #[test]
    fn a_short_build_shows_nothing() {
        let mut terminal = Vec::new();
        assert_eq!(show(&mut terminal, Duration::from_secs(600), || 7), 7);
        assert_eq!(terminal, b"");
    }
}
