//! The system calls that `std` and `cap-primitives` lack.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::path::Path;
use std::{io, mem};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{AtFlags, Gid, OFlags, Timespec, Timestamps, Uid};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// An open file description lock is not lost when the process closes another descriptor of the same file.
#[cfg(target_os = "linux")]
const SET_LOCK: libc::c_int = libc::F_OFD_SETLK;
#[cfg(not(target_os = "linux"))]
const SET_LOCK: libc::c_int = libc::F_SETLK;

/// Allows as many open files as HotSpot does. Where that fails, the lower limit is reported when it is reached.
pub(super) fn raise_descriptor_limit() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
}

/// Dropping a `File` would ignore an error, which on a network file system may be that of a delayed write.
#[allow(unsafe_code, reason = "no safe function reports the result of `close`")]
pub(super) fn close(file: File) -> io::Result<()> {
    // SAFETY: `into_raw_fd` has given up the only owner of the descriptor.
    check(unsafe { libc::close(file.into_raw_fd()) })
}

/// The request is 0 for a shared lock, 1 for an exclusive one, and 2 to unlock.
#[allow(unsafe_code, reason = "the safe wrappers of `fcntl` lock only whole files")]
pub(super) fn lock(file: &File, request: usize, start: libc::off_t, length: libc::off_t) -> io::Result<()> {
    let kind = *[libc::F_RDLCK, libc::F_WRLCK, libc::F_UNLCK].get(request).ok_or(Errno::INVAL)?;
    // SAFETY: `flock` holds only integers, whose set differs between systems. Zero is `SEEK_SET`.
    let mut region: libc::flock = unsafe { mem::zeroed() };
    (region.l_type, region.l_start, region.l_len) = (kind as libc::c_short, start, length);
    // SAFETY: the descriptor is open, and this command only reads the `flock`.
    check(unsafe { libc::fcntl(file.as_raw_fd(), SET_LOCK, &raw const region) })
}

/// Whether a non-blocking file has nothing to read yet. Reading a pipe before its first writer would report its end.
pub(super) fn would_block(file: &File) -> io::Result<bool> {
    let no_wait = Timespec { tv_sec: 0, tv_nsec: 0 };
    Ok(rustix::fs::fcntl_getfl(file)?.contains(OFlags::NONBLOCK)
        && poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&no_wait))? == 0)
}

fn check(result: libc::c_int) -> io::Result<()> {
    if result == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub(super) fn set_times(folder: &File, path: &Path, accessed: Timespec, modified: Timespec) -> io::Result<()> {
    let (parent, name) = open_parent(folder, path)?;
    let times = Timestamps { last_access: accessed, last_modification: modified };
    Ok(rustix::fs::utimensat(parent, name, &times, AtFlags::SYMLINK_NOFOLLOW)?)
}

pub(super) fn set_owner(folder: &File, path: &Path, user: Option<u32>, group: Option<u32>) -> io::Result<()> {
    let (parent, name) = open_parent(folder, path)?;
    let (user, group) = (user.map(Uid::from_raw), group.map(Gid::from_raw));
    Ok(rustix::fs::chownat(parent, name, user, group, AtFlags::SYMLINK_NOFOLLOW)?)
}

/// A directory inside `folder` and a single name in it, on which a call that follows no link cannot leave the folder.
fn open_parent<'p>(folder: &File, path: &'p Path) -> io::Result<(File, &'p OsStr)> {
    let (parent, name) = path.parent().zip(path.file_name()).unwrap_or((path, OsStr::new(".")));
    Ok((cap_primitives::fs::open_dir(folder, &Path::new(".").join(parent))?, name))
}

/// The names and IDs of the local users or groups.
pub(super) fn accounts(are_groups: bool) -> io::Result<Vec<(String, u32)>> {
    let parse = |line: &str| {
        let mut fields = line.split(':');
        Some((fields.next()?.to_owned(), fields.nth(1)?.parse().ok()?))
    };
    let table = fs::read(if are_groups { "/etc/group" } else { "/etc/passwd" })?;
    Ok(String::from_utf8_lossy(&table).lines().filter_map(parse).collect())
}
