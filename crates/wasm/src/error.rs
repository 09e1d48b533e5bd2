//! The errors of the back end.

use cortado_ir::{MethodId, Program};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{subject} needs {count} {what}, and WebAssembly engines allow {limit}; split it up")]
    Limit { subject: String, what: &'static str, count: usize, limit: usize },
    #[error("{0} is Wasm text that takes or gives a reference, which needs `--heap gc`")]
    TextReferences(String),
    /// A compiler bug. The subject is a Java method, a function that the back end wrote, or the module.
    #[error("internal error: at the stage `{stage}`, in {subject}: {problem}")]
    Internal { stage: &'static str, subject: String, problem: String },
}

/// A broken invariant, such as a missing index. The code that runs the stage adds where it happened.
#[derive(Debug)]
pub struct Bug(pub String);

/// Makes a [`Bug`] from format arguments.
macro_rules! bug {
    ($($message:tt)*) => {
        $crate::error::Bug(format!($($message)*))
    };
}
pub(crate) use bug;

impl Bug {
    pub fn in_subject(self, stage: &'static str, subject: String) -> Error {
        Error::Internal { stage, subject, problem: self.0 }
    }

    pub fn in_method(self, stage: &'static str, program: &Program, method: MethodId) -> Error {
        self.in_subject(stage, program.method_name(method))
    }

    pub fn in_module(self, stage: &'static str) -> Error {
        self.in_subject(stage, "the module".to_owned())
    }
}

/// Fails if `subject` has more of `what` than engines allow.
pub fn within_limit(count: usize, limit: usize, what: &'static str, subject: impl Fn() -> String) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::Limit { subject: subject(), what, count, limit }) }
}
