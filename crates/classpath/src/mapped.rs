//! A file mapped into memory, so that only the parts in use are ever read.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use memmap2::Mmap;

use crate::{Error, Result};

/// A read-only mapping, or a part of one. Clones share it.
#[derive(Clone)]
pub(crate) struct Mapped {
    whole: Arc<dyn AsRef<[u8]> + Send + Sync + RefUnwindSafe>,
    range: Range<usize>,
}

impl Mapped {
    #[allow(unsafe_code, reason = "there is no safe way to map a file")]
    pub(crate) fn open(path: &Path) -> Result<Self> {
        // A pipe cannot be mapped, and even opening one may wait for ever.
        if !path.metadata().map_err(Error::io(path))?.is_file() {
            return Err(Error::io(path)(io::Error::other("it is not a regular file")));
        }
        let file = File::open(path).map_err(Error::io(path))?;
        // SAFETY: the mapping is read-only, and we never write to an input in place. Like a JVM, we rely on other
        // programs not to rewrite the JDK or an archive while it is in use.
        let map = unsafe { Mmap::map(&file) }.map_err(Error::io(path))?;
        Ok(Self::in_memory(map))
    }

    pub(crate) fn in_memory(bytes: impl AsRef<[u8]> + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { range: 0..bytes.as_ref().len(), whole: Arc::new(bytes) }
    }

    pub(crate) fn part(&self, range: Range<usize>) -> Self {
        Self { whole: self.whole.clone(), range: self.range.start + range.start..self.range.start + range.end }
    }
}

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &(*self.whole).as_ref()[self.range.clone()]
    }
}
