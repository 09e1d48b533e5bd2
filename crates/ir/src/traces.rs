//! What stack traces need to know of a program, besides the positions of its instructions.

use rustc_hash::FxHashMap;

use crate::{Function, Inst, MethodId, Op, Position, Program, Role};

/// The remarks on bytecode instructions, by their method and offset.
pub type Remarks = FxHashMap<(MethodId, u16), Remark>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A call by which an exception's constructor gets to `fillInStackTrace`. No trace starts with such a frame.
    FillsInTrace,
    /// The two halves of the message of a `NullPointerException` here: what fails, and why. The second may be empty.
    NullMessage { action: String, reason: String },
}

impl Program {
    /// The position that stack traces show for a call, if it has any frames.
    pub fn traced_position(&self, function: &Function, call: &Inst) -> Option<Position> {
        let position = match call.op {
            // An outlined loop shows the frame of the method that it came from, so that method must not.
            Op::Call(callee) if self[callee].role == Role::Loop => function.origins[call.position].caller,
            _ => Some(call.position),
        };
        position.filter(|_| function.origins_at(position).any(|origin| self.sources[origin.method].is_some()))
    }
}
