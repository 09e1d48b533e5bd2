//! The crate's one error type.

use std::fmt;

/// The result of reading or writing part of a class file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A fault in a class file, or a class that the format cannot hold. It is one word wide, to keep results cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    offset: Option<usize>,
    is_past_limit: bool,
}

impl Error {
    #[cold]
    pub(crate) fn at(offset: usize, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), offset: Some(offset), is_past_limit: false }))
    }

    #[cold]
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), offset: None, is_past_limit: false }))
    }

    #[cold]
    pub(crate) fn past_limit(offset: usize, message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), offset: Some(offset), is_past_limit: true }))
    }

    /// Whether the class may be sound, but exceeds one of the [limits](crate::limits) that this crate adds.
    pub fn is_past_limit(&self) -> bool {
        self.0.is_past_limit
    }

    /// What is wrong, without the offset.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The byte of the class file at which the fault was found. Descriptors and writing have none.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.offset {
            Some(offset) => write!(f, "{} (at byte {offset} of the class file)", self.0.message),
            None => f.write_str(&self.0.message),
        }
    }
}

impl std::error::Error for Error {}
