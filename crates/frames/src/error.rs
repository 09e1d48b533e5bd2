//! Why a class was rejected, with all that is needed to show where.

use std::fmt;
use std::ops::Deref;

use crate::{Frame, Slot};

/// The result of an operation of this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A rejection. It is one word wide, and dereferences to its [`Report`].
///
/// It displays as one line. The alternate form, `{:#}`, adds the nearby instructions and the frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) Box<Report>);

/// The details of an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The kind of rule that was broken.
    pub kind: ErrorKind,
    /// What is wrong.
    pub message: String,
    /// The internal name of the class.
    pub class: Option<String>,
    /// The method's name and descriptor.
    pub method: Option<(String, String)>,
    /// The offset of the instruction.
    pub offset: Option<u32>,
    /// Its source line.
    pub line: Option<u16>,
    /// The instructions around it, each with its offset.
    pub instructions: Vec<(u32, String)>,
    /// The frame that reaches the instruction, or that it passes on to a jump target or handler.
    pub found: Option<Frame>,
    /// A frame that would have been accepted.
    pub expected: Option<Frame>,
    /// Where the two differ.
    pub slot: Option<Slot>,
}

/// The kinds of [`Error`]. The first four are those that a JVM tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The class file is malformed: a `ClassFormatError`.
    Format,
    /// Its version is unknown: an `UnsupportedClassVersionError`.
    Version,
    /// Its code is unsafe: a `VerifyError`.
    Verify,
    /// It does not fit its supertypes: an `IncompatibleClassChangeError`, or one of the like.
    Inheritance,
    /// The answer depends on a class that the hierarchy does not have.
    Missing,
    /// The work would pass one of the [`limits`](crate::limits).
    Limit,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self(Box::new(Report {
            kind,
            message: message.to_string(),
            class: None,
            method: None,
            offset: None,
            line: None,
            instructions: Vec::new(),
            found: None,
            expected: None,
            slot: None,
        }))
    }

    /// Says which part of the class the message is about.
    #[cold]
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Self {
        self.0.message = format!("{part}: {}", self.message);
        self
    }

    /// Sets the offset, unless a more exact one is known.
    #[cold]
    pub(crate) fn at(mut self, offset: impl Into<u32>) -> Self {
        self.0.offset.get_or_insert(offset.into());
        self
    }

    #[cold]
    pub(crate) fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }
}

/// Returns an error of a kind, with a formatted message.
macro_rules! reject {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)*)))
    };
}

/// Like `reject!`, unless a condition holds.
macro_rules! require {
    ($condition:expr, $($rejection:tt)*) => {{
        let holds: bool = $condition;
        if !holds {
            $crate::error::reject!($($rejection)*);
        }
    }};
}

pub(crate) use {reject, require};

impl Deref for Error {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

impl From<cortado_classfile::Error> for Error {
    fn from(error: cortado_classfile::Error) -> Self {
        Self::new(if error.is_past_limit() { ErrorKind::Limit } else { ErrorKind::Format }, error)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(class) = &self.class {
            f.write_str(class)?;
            self.method.iter().try_for_each(|(name, descriptor)| write!(f, ".{name}{descriptor}"))?;
            self.offset.iter().try_for_each(|offset| write!(f, " at offset {offset}"))?;
            self.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
            f.write_str(": ")?;
        }
        f.write_str(&self.message)?;
        if f.alternate() { self.write_details(f) } else { Ok(()) }
    }
}

impl Report {
    fn write_details(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (offset, text) in &self.instructions {
            write!(f, "\n  {} {offset:>5}: {text}", if self.offset == Some(*offset) { '>' } else { ' ' })?;
        }
        self.expected.iter().try_for_each(|frame| write!(f, "\n  expected: {frame}"))?;
        self.found.iter().try_for_each(|frame| write!(f, "\n  found:    {frame}"))?;
        self.slot.iter().try_for_each(|slot| write!(f, "\n  differs:  {slot}"))
    }
}
