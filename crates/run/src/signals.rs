//! Forwards SIGHUP, SIGINT and SIGTERM to a program that has shutdown hooks. Any other dies of them as usual.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::time::Duration;
use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

const NOT_FORWARDED: i32 = -1;

/// How long a program may take to notice a signal. Its hooks may then take as long as they like.
const PATIENCE: Duration = Duration::from_secs(5);

static PENDING: AtomicI32 = AtomicI32::new(0);
static IS_NOTICED: AtomicBool = AtomicBool::new(false);

/// The import `pending_signal`: the first signal since its first call, or zero.
pub(crate) fn pending_signal() -> i32 {
    static IS_WATCHING: OnceLock<bool> = OnceLock::new();
    if !IS_WATCHING.get_or_init(|| watch().is_ok()) {
        return NOT_FORWARDED;
    }
    let signal = PENDING.load(Ordering::Relaxed);
    IS_NOTICED.fetch_or(signal != 0, Ordering::Relaxed);
    signal
}

fn watch() -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)))?;
    thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        PENDING.store(signal, Ordering::Relaxed);
        thread::sleep(PATIENCE);
        if !IS_NOTICED.load(Ordering::Relaxed) {
            eprintln!("error: the shutdown hooks did not run, since a thread did not give way within {PATIENCE:?}");
            // It returns only for a signal that does not end the process.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// A JVM leaves a signal alone that its parent, such as `nohup`, has made it ignore.
#[allow(unsafe_code, reason = "no safe wrapper reads a signal's action without changing it")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
