//! Gives every instruction its offset, and widens the jumps that cannot reach.
//!
//! Only jumps and switches have sizes that depend on where they are, so they are kept apart from the other bytes.
//! Widening one jump can put others out of reach, so the layout is repeated until nothing changes. Jumps only ever
//! widen, so this ends; each round costs one step for each jump.

use std::ops::Range;

use cortado_classfile::{Opcode, Shape, limits};
use rustc_hash::FxHashMap;

use super::input::Input;
use super::lexer::{Token, TokenKind};
use super::literals;
use crate::error::{Error, Result};

const SHORT_JUMP: u32 = 3;
const LONG_JUMP: u32 = 5;

/// A place in the code: how many plain bytes and how many jumps come before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    bytes: usize,
    jumps: usize,
}

/// A label, an offset or a distance, which can be resolved once the method is complete.
#[derive(Clone, Copy)]
pub(super) struct Target<'s> {
    name: &'s str,
    token: Token,
}

impl<'s> Target<'s> {
    pub fn read(input: &mut Input<'s>) -> Result<Self> {
        let target = Self { name: input.word(), token: input.peek() };
        input.expect_kind(TokenKind::Word, "a label").map(|()| target)
    }
}

/// A branch or a switch.
pub(super) struct Jump<'s> {
    pub opcode: Opcode,
    /// For a switch, its default.
    pub target: Target<'s>,
    /// Sorted by key.
    pub cases: Vec<(i32, Target<'s>)>,
}

/// The code of a method, before its layout.
#[derive(Default)]
pub(super) struct CodeBuffer<'s> {
    pub bytes: Vec<u8>,
    /// Each with the number of plain bytes before it.
    jumps: Vec<(usize, Jump<'s>)>,
    labels: FxHashMap<&'s str, Position>,
}

/// Finished code.
pub(super) struct Layout<'s> {
    pub bytecode: Vec<u8>,
    pub offsets: Offsets<'s>,
    /// Whether a conditional jump became two instructions, which makes a new jump target.
    pub has_new_targets: bool,
}

/// Where positions and labels ended up.
pub(super) struct Offsets<'s> {
    labels: FxHashMap<&'s str, Position>,
    /// The total size of the first `n` jumps.
    jump_bytes: Vec<u32>,
}

impl<'s> CodeBuffer<'s> {
    pub fn position(&self) -> Position {
        Position { bytes: self.bytes.len(), jumps: self.jumps.len() }
    }

    /// Returns whether the name was free.
    pub fn define_label(&mut self, name: &'s str) -> bool {
        self.labels.insert(name, self.position()).is_none()
    }

    pub fn add_jump(&mut self, jump: Jump<'s>) {
        self.jumps.push((self.bytes.len(), jump));
    }

    /// `method` is blamed if the code is too long.
    pub fn lay_out(mut self, method: Range<usize>) -> Result<Layout<'s>> {
        let mut offsets = Offsets { labels: std::mem::take(&mut self.labels), jump_bytes: Vec::new() };
        let mut is_far = vec![false; self.jumps.len()];
        loop {
            let length = self.measure(&is_far, &mut offsets.jump_bytes);
            if length > limits::CODE_LENGTH {
                let limit = limits::CODE_LENGTH;
                return Err(Error::new(
                    method,
                    format_args!("this method has {length} bytes of code, but the limit is {limit}; split it"),
                ));
            }
            if !self.widen(&offsets, &mut is_far)? {
                break;
            }
        }
        let has_new_targets =
            self.jumps.iter().zip(&is_far).any(|((_, jump), &far)| far && opposite(jump.opcode).is_some());
        Ok(Layout { bytecode: self.encode(&offsets, &is_far)?, offsets, has_new_targets })
    }

    /// Returns the length of the code.
    fn measure(&self, is_far: &[bool], jump_bytes: &mut Vec<u32>) -> usize {
        let mut total = 0;
        jump_bytes.clear();
        jump_bytes.push(0);
        for ((bytes_before, jump), &is_far) in self.jumps.iter().zip(is_far) {
            total += jump.size(bytes_before + total, is_far);
            jump_bytes.push(total as u32);
        }
        self.bytes.len() + total
    }

    /// Returns whether any more jumps were found to be far.
    fn widen(&self, offsets: &Offsets<'s>, is_far: &mut [bool]) -> Result<bool> {
        let mut has_changed = false;
        for (number, (bytes, jump)) in self.jumps.iter().enumerate() {
            if jump.opcode.shape() == Shape::Branch && !is_far[number] {
                let from = offsets.of(Position { bytes: *bytes, jumps: number });
                is_far[number] = i16::try_from(offsets.distance(from, jump.target)?).is_err();
                has_changed |= is_far[number];
            }
        }
        Ok(has_changed)
    }

    fn encode(&self, offsets: &Offsets<'s>, is_far: &[bool]) -> Result<Vec<u8>> {
        let (mut code, mut copied) = (Vec::with_capacity(offsets.of(self.position()) as usize), 0);
        for ((bytes_before, jump), &is_far) in self.jumps.iter().zip(is_far) {
            code.extend_from_slice(&self.bytes[copied..*bytes_before]);
            copied = *bytes_before;
            jump.encode(is_far, offsets, &mut code)?;
        }
        code.extend_from_slice(&self.bytes[copied..]);
        Ok(code)
    }
}

impl<'s> Jump<'s> {
    fn size(&self, offset: usize, is_far: bool) -> usize {
        let opcode_and_padding = 4 - offset % 4;
        match self.opcode.shape() {
            Shape::TableSwitch => opcode_and_padding + 12 + 4 * self.cases.len(),
            Shape::LookupSwitch => opcode_and_padding + 8 + 8 * self.cases.len(),
            Shape::Branch if !is_far => SHORT_JUMP as usize,
            _ if opposite(self.opcode).is_some() => (SHORT_JUMP + LONG_JUMP) as usize,
            _ => LONG_JUMP as usize,
        }
    }

    fn encode(&self, is_far: bool, offsets: &Offsets<'s>, code: &mut Vec<u8>) -> Result<()> {
        let from = code.len() as u32;
        let distance = offsets.distance(from, self.target)?;
        let mut emit = |opcode: Opcode, operand: &[u8]| {
            code.push(opcode as u8);
            code.extend_from_slice(operand);
        };
        match (self.opcode, opposite(self.opcode)) {
            (Opcode::Tableswitch | Opcode::Lookupswitch, _) => return self.encode_switch(offsets, code),
            (Opcode::GotoW | Opcode::JsrW, _) => emit(self.opcode, &distance.to_be_bytes()),
            _ if !is_far => emit(self.opcode, &(distance as i16).to_be_bytes()),
            (Opcode::Jsr, _) => emit(Opcode::JsrW, &distance.to_be_bytes()),
            (_, None) => emit(Opcode::GotoW, &distance.to_be_bytes()),
            (_, Some(opposite)) => {
                emit(opposite, &((SHORT_JUMP + LONG_JUMP) as u16).to_be_bytes());
                emit(Opcode::GotoW, &distance.wrapping_sub_unsigned(SHORT_JUMP).to_be_bytes());
            }
        }
        Ok(())
    }

    fn encode_switch(&self, offsets: &Offsets<'s>, code: &mut Vec<u8>) -> Result<()> {
        let from = code.len() as u32;
        let mut words = vec![offsets.distance(from, self.target)?];
        match (self.opcode, self.cases.first(), self.cases.last()) {
            (Opcode::Tableswitch, Some(&(low, _)), Some(&(high, _))) => words.extend([low, high]),
            _ => words.push(self.cases.len() as i32),
        }
        for &(key, target) in &self.cases {
            words.extend((self.opcode == Opcode::Lookupswitch).then_some(key));
            words.push(offsets.distance(from, target)?);
        }
        code.push(self.opcode as u8);
        code.resize(code.len().next_multiple_of(4), 0);
        code.extend(words.into_iter().flat_map(i32::to_be_bytes));
        Ok(())
    }
}

/// The jump on the opposite condition. Such pairs are neighbours in the list of opcodes.
fn opposite(opcode: Opcode) -> Option<Opcode> {
    let first = match opcode {
        Opcode::Ifnull | Opcode::Ifnonnull => Opcode::Ifnull,
        _ if (Opcode::Ifeq..=Opcode::IfAcmpne).contains(&opcode) => Opcode::Ifeq,
        _ => return None,
    };
    Opcode::from_byte(first as u8 + ((opcode as u8 - first as u8) ^ 1))
}

impl<'s> Offsets<'s> {
    pub fn of(&self, position: Position) -> u32 {
        position.bytes as u32 + self.jump_bytes[position.jumps]
    }

    /// Reads a label or an offset.
    pub fn place(&self, input: &mut Input<'s>) -> Result<u16> {
        let offset = self.resolve(Target::read(input)?)?;
        u16::try_from(offset).map_err(|_| input.fault("no code can have this offset"))
    }

    /// Reads `from START to END`, and gives the start and the length.
    pub fn range(&self, input: &mut Input<'s>) -> Result<(u16, u16)> {
        input.expect("from")?;
        let start = self.place(input)?;
        input.expect("to")?;
        let length = self.resolve(Target::read(input)?)? - i64::from(start);
        Ok((start, u16::try_from(length).map_err(|_| input.fault("the end of a range must come after its start"))?))
    }

    fn distance(&self, from: u32, target: Target<'s>) -> Result<i32> {
        let signed = target.name.strip_prefix('$').unwrap_or(target.name);
        let relative = literals::integer(signed).filter(|_| signed.starts_with(['+', '-']));
        let distance = relative.map_or_else(|| self.resolve(target).map(|to| (to - i64::from(from)).into()), Ok)?;
        i32::try_from(distance).map_err(|_| Error::new(target.token.span(), "no jump reaches this far"))
    }

    /// A number is an offset, unless a label has that name.
    fn resolve(&self, target: Target<'s>) -> Result<i64> {
        let offset = self.labels.get(target.name).map(|&position| self.of(position));
        let offset = offset.or_else(|| literals::integer(target.name)?.try_into().ok());
        offset.map(i64::from).ok_or_else(|| Error::new(target.token.span(), "this method has no label of this name"))
    }
}
