//! Takes operands from the stack and the locals, and says what is wrong with those that do not fit.

use std::fmt::Display;

use cortado_classfile::{ArrayKind, Kind};

use super::{Machine, Rules, type_of};
use crate::error::require;
use crate::lattice::{Name, Value};
use crate::{Error, ErrorKind, Frame, Result, Slot, Type};

/// A report leaves out a frame with more bytes of names than this.
const REPORTED_BYTES: usize = 1 << 20;

impl Machine<'_, '_> {
    #[inline]
    pub(super) fn push(&mut self, value: Value) {
        self.state.frame.stack.truncate(self.height);
        self.state.frame.push(value);
        self.height = self.state.frame.stack.len();
    }

    /// The next value to pop.
    #[inline]
    pub(super) fn peek(&self) -> Option<Value> {
        match self.state.frame.stack[..self.height] {
            [.., wide @ (Type::Long | Type::Double), _] => Some(wide),
            [.., value] => Some(value),
            [] => None,
        }
    }

    /// The slot of the value that was popped last.
    pub(super) fn popped_slot(&self) -> Slot {
        Slot::Stack(self.height)
    }

    #[inline]
    fn pop_any(&mut self) -> Option<Value> {
        let value = self.peek()?;
        self.height -= 1 + usize::from(value.is_wide());
        Some(value)
    }

    /// Pops a value that may be used as `expected`, and returns its own type.
    #[inline]
    pub(super) fn pop(&mut self, expected: Value) -> Result<Value> {
        match self.pop_any() {
            Some(found) if found == expected || self.is_assignable(found, expected) => Ok(found),
            found => Err(self.wrong_type(found.is_some(), expected)),
        }
    }

    pub(super) fn is_assignable(&mut self, from: Value, to: Value) -> bool {
        let lattice = &mut self.symbols.lattice;
        match self.rules {
            Rules::Checking => lattice.is_assignable(from, to),
            // HotSpot's inference takes an array of primitives for a plain `Object`, which fits any interface.
            Rules::Inference => {
                lattice.is_assignable(from, to) || {
                    let widened = from.map(|&name| lattice.without_primitive_array(name));
                    lattice.is_assignable(widened, to)
                }
            }
            Rules::Computing | Rules::Measuring => lattice.is_assignable(from, to.map(|_| Name::OBJECT)),
        }
    }

    /// Pops a reference, initialised or not.
    pub(super) fn pop_reference(&mut self) -> Result<Value> {
        match self.pop_any() {
            Some(found) if is_reference(found) => Ok(found),
            found => Err(self.wrong_operand(found.is_some(), "a reference", type_of(Kind::Reference))),
        }
    }

    /// Pops a reference to compare or lock. Only type checking allows one that is not initialised.
    pub(super) fn pop_identity(&mut self) -> Result<()> {
        if self.rules == Rules::Inference { self.pop(type_of(Kind::Reference)) } else { self.pop_reference() }.map(drop)
    }

    /// Pops whole values that add up to this many words.
    pub(super) fn pop_words(&mut self, words: usize) -> Result<()> {
        require!(words <= self.height, Verify, "the stack has too few values");
        let height = self.height - words;
        while self.height > height {
            if self.pop_any() == Some(Type::Top) || self.height < height {
                return Err(self.wrong_operand(true, "a value of one word", Type::Int));
            }
        }
        Ok(())
    }

    pub(super) fn pop_array_of(&mut self, kind: ArrayKind) -> Result<Option<Name>> {
        let (example, letters): (_, &[u8]) = match kind {
            ArrayKind::Int => ("[I", b"I"),
            ArrayKind::Long => ("[J", b"J"),
            ArrayKind::Float => ("[F", b"F"),
            ArrayKind::Double => ("[D", b"D"),
            ArrayKind::Char => ("[C", b"C"),
            ArrayKind::Short => ("[S", b"S"),
            ArrayKind::Byte => ("[B", b"BZ"),
            ArrayKind::Reference => ("[Ljava/lang/Object;", b"L["),
        };
        self.pop_array(Some(example), |letter| letters.contains(&letter))
    }

    /// Pops null, or an array whose elements' descriptor starts with a letter that `accepts` takes.
    pub(super) fn pop_array(
        &mut self,
        example: Option<&'static str>,
        accepts: impl Fn(u8) -> bool,
    ) -> Result<Option<Name>> {
        let found = self.pop_any();
        match found {
            Some(Type::Null) => return Ok(None),
            Some(Type::Reference(_)) if self.rules == Rules::Measuring => return Ok(None),
            Some(Type::Reference(name)) => match *self.symbols.lattice.bytes(name) {
                [b'[', letter, ..] if accepts(letter) => return Ok(Some(name)),
                _ => {}
            },
            _ => {}
        }
        let expected = self.symbols.named(example.unwrap_or("[Ljava/lang/Object;"));
        Err(self.wrong_operand(found.is_some(), example.unwrap_or("an array"), expected))
    }

    #[inline]
    pub(super) fn local(&mut self, kind: Kind, slot: u16) -> Result<Value> {
        let slot = Slot::Local(slot.into());
        let (found, expected) = (self.state.frame.get(slot), type_of(kind));
        match kind {
            Kind::Reference if is_reference(found) => Ok(found),
            Kind::Reference => Err(self.mismatch(slot, "a reference", expected)),
            _ if found == expected => Ok(found),
            _ => Err(self.mismatch(slot, self.symbols.lattice.show(expected), expected)),
        }
    }

    /// The start of the subroutine whose return address is in a local.
    pub(crate) fn subroutine_in(&self, slot: u16) -> Result<u16> {
        match self.state.frame.get(Slot::Local(slot.into())) {
            Type::ReturnAddress(start) => Ok(start),
            _ => Err(self.mismatch(Slot::Local(slot.into()), "a return address", Type::ReturnAddress(0))),
        }
    }

    #[cold]
    fn wrong_type(&self, was_popped: bool, expected: Value) -> Error {
        self.wrong_operand(was_popped, self.symbols.lattice.show(expected), expected)
    }

    #[cold]
    fn wrong_operand(&self, was_popped: bool, wanted: impl Display, example: Value) -> Error {
        if was_popped {
            return self.mismatch(self.popped_slot(), wanted, example);
        }
        let mut expected = Frame { locals: self.state.frame.locals.clone(), stack: Vec::new() };
        expected.push(example);
        expected.stack.extend(&self.state.frame.stack);
        let message = format!("expected {wanted}, but the stack has too few values");
        self.with_frames(Error::new(ErrorKind::Verify, message), &self.state.frame, &expected, Slot::Stack(0))
    }

    /// An error for a slot that is not what is `wanted`. The expected frame has `example` there.
    #[cold]
    pub(super) fn mismatch(&self, slot: Slot, wanted: impl Display, example: Value) -> Error {
        let (found, mut expected) = (self.state.frame.get(slot), self.state.frame.clone());
        match slot {
            Slot::Local(index) => expected.set_local(index, example),
            Slot::Stack(index) => {
                expected.stack.truncate(index);
                expected.push(example);
                expected.stack.extend(&self.state.frame.stack[index + 1 + usize::from(found.is_wide())..]);
            }
        }
        let message = format!("expected {wanted} in {slot}, but found {}", self.symbols.lattice.show(found));
        self.with_frames(Error::new(ErrorKind::Verify, message), &self.state.frame, &expected, slot)
    }

    #[cold]
    pub(crate) fn with_frames(
        &self,
        mut error: Error,
        found: &Frame<Name>,
        expected: &Frame<Name>,
        slot: Slot,
    ) -> Error {
        error.0.found = self.report(found);
        error.0.expected = self.report(expected);
        error.0.slot = Some(slot);
        error
    }

    /// Places an error at an instruction, with the current frame unless it compares two.
    #[cold]
    pub(crate) fn locate(&self, mut error: Error, offset: u32) -> Error {
        if error.slot.is_none() {
            error.0.found = self.report(&self.state.frame);
        }
        error.at(offset)
    }

    fn report(&self, frame: &Frame<Name>) -> Option<Frame> {
        let lattice = &self.symbols.lattice;
        (lattice.spelled_size(frame) <= REPORTED_BYTES).then(|| lattice.export(frame))
    }
}

fn is_reference(value: Value) -> bool {
    matches!(value, Type::Null | Type::Reference(_)) || value.is_uninitialized()
}
