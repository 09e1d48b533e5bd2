//! Why interpretation ends early.

use cortado_ir::ObjectId;
use cortado_universe::{Error, Failure};

/// Why the interpreter does not go on to the next instruction.
pub enum Stop {
    Throw(ObjectId),
    /// The code cannot run at build time, for this reason.
    Refused(&'static str),
    /// The attempt ran out of steps or stack, which says nothing of the classes that it had started on.
    Exhausted,
    /// Boxed, since every instruction gives a result that has room for it.
    Fatal(Box<Error>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Fatal(Box::new(error))
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        if let Failure::Linkage(_) = failure {
            Stop::Refused("it meets a linkage error")
        } else {
            Error::from(failure).into()
        }
    }
}
