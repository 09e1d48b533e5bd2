//! WASI's `poll_oneoff` for the modules that cortado builds. Wasmtime's own does not count waiting bytes, and takes a
//! millisecond for any wait that involves a stream.

use std::thread;
use std::time::Duration;

use wasmtime::{Caller, Extern};

use crate::input;
use crate::module::State;
use crate::print::Errno;

// The offsets in WASI's `subscription` and `event`, and two of their types.
const USER_DATA: usize = 8;
const SUBSCRIPTION_TYPE: usize = 8;
const SUBSCRIPTION_DESCRIPTOR: usize = 16;
const SUBSCRIPTION_TIMEOUT: usize = 24;
const SUBSCRIPTION_FLAGS: usize = 40;
const SUBSCRIPTION_SIZE: usize = 48;
const EVENT_TYPE: usize = 10;
const EVENT_BYTES: usize = 16;
const EVENT_SIZE: usize = 32;
const CLOCK: u8 = 0;
const READABLE: u8 = 1;

type Subscription = [u8; SUBSCRIPTION_SIZE];

pub(crate) fn poll_oneoff(mut caller: Caller<'_, State>, list: u32, events: u32, count: u32, result: u32) -> u32 {
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else { return Errno::Fault as u32 };
    poll(memory.data_mut(&mut caller), list, events, count, result).map_or_else(|errno| errno as u32, |()| 0)
}

fn poll(memory: &mut [u8], list: u32, events: u32, count: u32, result: u32) -> Result<(), Errno> {
    let subscriptions = memory.get(list as usize..).and_then(|rest| rest.as_chunks().0.get(..count as usize));
    let event = match subscriptions.ok_or(Errno::Fault)? {
        [clock] => {
            thread::sleep(timeout(clock)?);
            event(clock, 0)
        }
        [stdin, clock] if is_stdin(stdin) => match input::wait(timeout(clock)?)? {
            Some(waiting) => event(stdin, waiting),
            None => event(clock, 0),
        },
        _ => return Err(Errno::NotSupported),
    };
    store(memory, events, event)?;
    store(memory, result, 1_u32.to_le_bytes())
}

fn is_stdin(subscription: &Subscription) -> bool {
    subscription[SUBSCRIPTION_TYPE] == READABLE && subscription[SUBSCRIPTION_DESCRIPTOR..][..4] == [0; 4]
}

/// Only a relative time is supported.
fn timeout(subscription: &Subscription) -> Result<Duration, Errno> {
    let is_relative = subscription[SUBSCRIPTION_TYPE] == CLOCK && subscription[SUBSCRIPTION_FLAGS] == 0;
    let nanos = subscription[SUBSCRIPTION_TIMEOUT..].first_chunk().filter(|_| is_relative);
    nanos.map(|&nanos| Duration::from_nanos(u64::from_le_bytes(nanos))).ok_or(Errno::NotSupported)
}

fn event(subscription: &Subscription, bytes: u64) -> [u8; EVENT_SIZE] {
    let mut event = [0; EVENT_SIZE];
    event[..USER_DATA].copy_from_slice(&subscription[..USER_DATA]);
    event[EVENT_TYPE] = subscription[SUBSCRIPTION_TYPE];
    event[EVENT_BYTES..][..8].copy_from_slice(&bytes.to_le_bytes());
    event
}

fn store<const N: usize>(memory: &mut [u8], address: u32, bytes: [u8; N]) -> Result<(), Errno> {
    *memory.get_mut(address as usize..).and_then(<[u8]>::first_chunk_mut).ok_or(Errno::Fault)? = bytes;
    Ok(())
}
