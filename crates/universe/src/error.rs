//! Errors that stop the build, and linkage errors, which the program throws only if it reaches the faulty instruction.

use cortado_abi::{self as abi, MethodName};

/// Why a program cannot be linked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    ClassPath(#[from] cortado_classpath::Error),
    #[error("{origin}: {problem}")]
    Class { origin: String, problem: String },
    #[error("{0}")]
    MainClass(String),
    #[error("{0} {1}")]
    Flag(&'static str, String),
    #[error("internal error: {0}")]
    Internal(String),
}

/// A `LinkageError` that the program throws if it reaches the instruction at fault (JVMS 5.4).
#[derive(Clone, Debug)]
pub struct Linkage {
    pub kind: LinkageKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkageKind {
    NoClass,
    NoField,
    NoMethod,
    IncompatibleChange,
    IllegalAccess,
    AbstractMethod,
    Instantiation,
    UnsatisfiedLink,
    Bootstrap,
}

impl LinkageKind {
    pub const ALL: [LinkageKind; 9] = {
        use LinkageKind::*;
        [
            NoClass,
            NoField,
            NoMethod,
            IncompatibleChange,
            IllegalAccess,
            AbstractMethod,
            Instantiation,
            UnsatisfiedLink,
            Bootstrap,
        ]
    };

    /// The runtime's method that throws this error.
    pub fn thrower(self) -> MethodName {
        match self {
            LinkageKind::NoClass => abi::linkage_errors::NO_CLASS_DEF_FOUND,
            LinkageKind::NoField => abi::linkage_errors::NO_SUCH_FIELD,
            LinkageKind::NoMethod => abi::linkage_errors::NO_SUCH_METHOD,
            LinkageKind::IncompatibleChange => abi::linkage_errors::INCOMPATIBLE_CLASS_CHANGE,
            LinkageKind::IllegalAccess => abi::linkage_errors::ILLEGAL_ACCESS,
            LinkageKind::AbstractMethod => abi::linkage_errors::ABSTRACT_METHOD,
            LinkageKind::Instantiation => abi::linkage_errors::INSTANTIATION,
            LinkageKind::UnsatisfiedLink => abi::linkage_errors::UNSATISFIED_LINK,
            LinkageKind::Bootstrap => abi::linkage_errors::BOOTSTRAP_METHOD,
        }
    }

    /// The words that precede the message in a build warning.
    pub fn label(self) -> &'static str {
        match self {
            LinkageKind::NoClass => "missing class",
            LinkageKind::NoField => "missing field",
            LinkageKind::NoMethod => "missing method",
            LinkageKind::IncompatibleChange => "incompatible change",
            LinkageKind::IllegalAccess => "illegal access",
            LinkageKind::AbstractMethod => "abstract method",
            LinkageKind::Instantiation => "abstract class",
            LinkageKind::UnsatisfiedLink => "native method",
            LinkageKind::Bootstrap => "unsupported",
        }
    }

    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure::Linkage(Linkage { kind: self, message: message.into() })
    }
}

#[derive(Debug)]
pub enum Failure {
    Linkage(Linkage),
    /// The class file being read is malformed. [`Unit::blame`](crate::Unit::blame) turns this into an [`Error`] that
    /// names the file.
    Malformed(String),
    Fatal(Error),
}

pub type Fallible<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Failure::Fatal(error)
    }
}

impl From<cortado_classfile::Error> for Failure {
    fn from(error: cortado_classfile::Error) -> Self {
        Failure::Malformed(error.to_string())
    }
}

/// For classes and members that the compiler itself relies on, whose absence is an internal error.
impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Linkage(Linkage { kind, message }) => Error::Internal(format!("{} {message}", kind.label())),
            Failure::Malformed(problem) => Error::Internal(problem),
            Failure::Fatal(error) => error,
        }
    }
}

/// Turns a linkage error into `None`.
pub fn optional<T>(result: Fallible<T>) -> Result<Option<T>, Error> {
    match result {
        Err(Failure::Linkage(_)) => Ok(None),
        result => Ok(Some(result?)),
    }
}
