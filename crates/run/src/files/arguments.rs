//! The arguments of a file call: 64-bit slots in the program's memory, which the results overwrite.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::fs::{Timespec, UTIME_OMIT};
use rustix::io::Errno;

const SLOT: usize = 8;

pub(super) struct Arguments<'m> {
    memory: &'m mut [u8],
    /// The program's address of the start of `memory`.
    origin: usize,
    first: usize,
    taken: usize,
}

impl<'m> Arguments<'m> {
    pub(super) fn new(memory: &'m mut [u8], address: u64) -> Self {
        Self { memory, origin: 0, first: address.try_into().unwrap_or(usize::MAX), taken: 0 }
    }

    /// `copy` has the program's memory from `origin` on, and the slots from the index `first` on.
    pub(super) fn in_copy(copy: &'m mut [u8], origin: u32, first: usize) -> Self {
        Self { memory: copy, origin: origin as usize, first, taken: 0 }
    }

    pub(super) fn next<T: TryFrom<i64>>(&mut self) -> io::Result<T> {
        let index = self.taken;
        self.taken += 1;
        let slot = *self.slots()?.get(index).ok_or(Errno::FAULT)?;
        Ok(i64::from_le_bytes(slot).try_into().map_err(|_| Errno::INVAL)?)
    }

    pub(super) fn flag(&mut self) -> io::Result<bool> {
        Ok(self.next::<i64>()? != 0)
    }

    /// `None` stands for the descriptor's own position.
    pub(super) fn position(&mut self) -> io::Result<Option<u64>> {
        Ok(self.next::<i64>()?.try_into().ok())
    }

    /// A user or group ID, which Java holds in a signed `int`. `None` leaves it unchanged.
    pub(super) fn id(&mut self) -> io::Result<Option<u32>> {
        Ok(Some(self.next::<i32>()?).filter(|&id| id != -1).map(i32::cast_unsigned))
    }

    pub(super) fn time(&mut self) -> io::Result<Timespec> {
        let (tv_sec, tv_nsec) = (self.next()?, self.next()?);
        Ok(Timespec { tv_sec, tv_nsec: if tv_nsec < 0 { UTIME_OMIT } else { tv_nsec } })
    }

    /// An address, which Java holds in a signed `int`, and a length.
    pub(super) fn bytes(&mut self) -> io::Result<&mut [u8]> {
        let (address, length) = (self.next::<i32>()?.cast_unsigned() as usize, self.next::<usize>()?);
        let rest = address.checked_sub(self.origin).and_then(|index| self.memory.get_mut(index..));
        Ok(rest.and_then(|rest| rest.get_mut(..length)).ok_or(Errno::FAULT)?)
    }

    pub(super) fn path(&mut self) -> io::Result<Box<Path>> {
        Ok(Path::new(OsStr::from_bytes(self.bytes()?)).into())
    }

    pub(super) fn overwrite(mut self, results: &[i64]) -> io::Result<()> {
        let slots = self.slots()?.get_mut(..results.len()).ok_or(Errno::FAULT)?;
        for (slot, result) in slots.iter_mut().zip(results) {
            *slot = result.to_le_bytes();
        }
        Ok(())
    }

    fn slots(&mut self) -> io::Result<&mut [[u8; SLOT]]> {
        Ok(self.memory.get_mut(self.first..).ok_or(Errno::FAULT)?.as_chunks_mut().0)
    }
}
