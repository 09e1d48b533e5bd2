//! Moves values between compiled code and a frame of the runtime's interpreter.

use cortado_abi::{MethodName, interpreted_frame as frame};
use cortado_ir::{ClassId, Kind, Type, Value};
use cortado_universe::Fallible;

use crate::emitter::Emitter;

/// Consecutive values in a frame, from its base on.
pub struct Slots {
    frame: Value,
    next: i32,
}

impl Slots {
    pub fn of(frame: Value) -> Self {
        Slots { frame, next: 0 }
    }

    pub fn skip_receiver(mut self) -> Self {
        self.next += 1;
        self
    }

    /// Interpreted code is not verified, so a reference is cast and a small integer is narrowed.
    pub fn read(&mut self, emitter: &mut Emitter<'_, '_>, ty: ClassId) -> Fallible<Value> {
        let kind = emitter.universe.program[ty].kind().unwrap_or(Kind::Reference);
        let slot = emitter.int(self.advance(kind));
        let value = emitter.call_known(accessors(kind).0, &[self.frame, slot])?;
        Ok(if kind == Kind::Reference { emitter.cast(value, ty)? } else { emitter.convert(value, kind) })
    }

    /// Does nothing for void.
    pub fn write(&mut self, emitter: &mut Emitter<'_, '_>, ty: ClassId, value: Value) -> Fallible<()> {
        if let Some(kind) = emitter.universe.program[ty].kind() {
            let slot = emitter.int(self.advance(kind));
            emitter.call_known(accessors(kind).1, &[self.frame, slot, value])?;
        }
        Ok(())
    }

    fn advance(&mut self, kind: Kind) -> i32 {
        let slot = self.next;
        self.next += if matches!(kind, Kind::Long | Kind::Double) { 2 } else { 1 };
        slot
    }
}

fn accessors(kind: Kind) -> (MethodName, MethodName) {
    match kind.ty() {
        Type::Int => (frame::GET_INT, frame::SET_INT),
        Type::Long => (frame::GET_LONG, frame::SET_LONG),
        Type::Float => (frame::GET_FLOAT, frame::SET_FLOAT),
        Type::Double => (frame::GET_DOUBLE, frame::SET_DOUBLE),
        _ => (frame::GET_REFERENCE, frame::SET_REFERENCE),
    }
}
