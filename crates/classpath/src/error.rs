//! What can go wrong while finding a JDK or reading an input.

use std::io;
use std::path::{Path, PathBuf};

use crate::MAX_ENTRY_SIZE;

/// The result of an operation of this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure to find or read something. The message is complete: it names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Error {
    /// Nothing says where a JDK is.
    #[error("no JDK found: pass --jdk DIR, set JAVA_HOME, or put `java` on PATH")]
    NoJdk,
    /// The folder that should hold a JDK does not.
    #[error("{} (from {chosen_by}) is not a JDK: {reason}; pass --jdk with the folder of one", home.display())]
    NotAJdk { home: PathBuf, chosen_by: &'static str, reason: String },
    /// The JDK's `lib/modules` is damaged, or of a kind that is not supported.
    #[error("cannot read the JDK's image {}: {reason}", path.display())]
    Image { path: PathBuf, reason: String },
    /// The operating system refused.
    #[error("cannot read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// A file is neither a class file nor a sound archive.
    #[error("{} is not a valid JAR: {reason}", path.display())]
    Jar { path: PathBuf, reason: String },
    /// A signed archive does not match its digests.
    #[error(
        "{} is signed, but {part} has changed since; get the original, or sign it again or remove META-INF/*.SF",
        path.display()
    )]
    Signature { path: PathBuf, part: String },
    /// One entry of an archive is damaged.
    #[error("cannot unpack {entry}: {reason}")]
    Unpack { entry: String, reason: String },
    /// A class or resource is over [`MAX_ENTRY_SIZE`].
    #[error("{entry} has {size} bytes, and the limit for one class or resource is {} MiB", MAX_ENTRY_SIZE >> 20)]
    TooLarge { entry: String, size: u64 },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn check_size(entry: impl std::fmt::Display, size: u64) -> Result<()> {
        if size > MAX_ENTRY_SIZE { Err(Self::TooLarge { entry: entry.to_string(), size }) } else { Ok(()) }
    }
}
