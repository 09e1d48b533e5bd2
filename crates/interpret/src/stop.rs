//! Why interpretation ends early.

use cortado_ir::ObjectId;
use cortado_universe::{Error, Failure};

/// Why the interpreter does not go on to the next instruction.
pub enum Stop {
    Throw(ObjectId),
    /// The code cannot run at build time, for this reason.
    Refused(&'static str),
    /// The transaction ran out of steps or stack. The classes that it had begun to initialise may still succeed alone.
    Exhausted,
    /// Boxed to keep `Stop` small, since every instruction returns one.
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
