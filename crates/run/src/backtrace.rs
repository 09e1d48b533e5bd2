//! The import through which a module that `cortado run` has built gets its stack traces.
//!
//! Wasmtime decodes part of its address map for each frame, so a backtrace takes a few microseconds, as on HotSpot.
//! HotSpot stops making them for a check that fails often, and so does [`Bursts`].

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use wasmtime::{Caller, Extern, WasmBacktrace};

use crate::State;

/// After a burst of so many backtraces of one kind, only one is made in each [`INTERVAL`].
const BURST: u32 = 5000;
const INTERVAL: Duration = Duration::from_micros(100);

/// For each kind of backtrace that may be left out, the time up to which it has used its share.
#[derive(Default)]
pub(crate) struct Bursts(BTreeMap<u32, Instant>);

impl Bursts {
    fn admits(&mut self, kind: u32, now: Instant) -> bool {
        let spent = self.0.entry(kind).or_insert(now);
        let is_admitted = *spent <= now + BURST * INTERVAL;
        if is_admitted {
            *spent = now.max(*spent) + INTERVAL;
        }
        is_admitted
    }
}

/// Writes the offset in the module of each call under way, the innermost first, and returns how many it wrote. Unless
/// `kind` is zero, that may be none.
pub(crate) fn backtrace(mut caller: Caller<'_, State>, kind: u32, address: u32, limit: u32) -> u32 {
    if kind != 0 && !caller.data_mut().bursts.admits(kind, Instant::now()) {
        return 0;
    }
    let trace = WasmBacktrace::force_capture(&caller);
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else { return 0 };
    let words = memory.data_mut(&mut caller).get_mut(address as usize..).unwrap_or_default().as_chunks_mut().0;
    let offsets = trace.frames().iter().filter_map(|frame| frame.module_offset()).take(limit as usize);
    let mut count = 0;
    for (word, offset) in words.iter_mut().zip(offsets) {
        *word = (offset as u32).to_le_bytes();
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::{BURST, Bursts, INTERVAL};

    #[test]
    fn a_burst_limits_its_own_kind_for_a_moment() {
        let (mut bursts, now) = (Bursts::default(), Instant::now());
        assert!((0..=BURST).all(|_| bursts.admits(1, now)));
        assert!(!bursts.admits(1, now));
        assert!(bursts.admits(2, now));
        assert!(bursts.admits(1, now + INTERVAL));
        assert!(!bursts.admits(1, now + INTERVAL));
    }
}
