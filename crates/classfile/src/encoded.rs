//! Instructions exactly as they are encoded (JVMS 6.5).

use crate::codec::Reader;
use crate::{Error, Instruction, Opcode, Primitive, Result, Shape};

/// An instruction with nothing lost, for tools that check or reproduce its encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoded<'a> {
    /// Its opcode. After a `wide` prefix, this is the opcode that was widened.
    pub opcode: Opcode,
    /// Whether it has a `wide` prefix.
    pub wide: bool,
    /// What follows the opcode.
    pub operands: Operands<'a>,
}

/// The operands of an [`Encoded`] instruction. Targets are offsets from the start of the code, and lie inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operands<'a> {
    /// There are none.
    None,
    /// The number of `bipush` or `sipush`.
    Immediate(i16),
    /// A slot.
    Local(u16),
    /// The slot and the amount of `iinc`.
    Increment(u16, i16),
    /// The index of a constant, class, field or method.
    Index(u16),
    /// The operands of `invokeinterface`.
    InterfaceMethod {
        /// An `InterfaceMethodref`.
        index: u16,
        /// The number of argument words, with the receiver.
        count: u8,
        /// Zero in valid code.
        reserved: u8,
    },
    /// The operands of `invokedynamic`.
    CallSite {
        /// An `InvokeDynamic`.
        index: u16,
        /// Zero in valid code.
        reserved: u16,
    },
    /// The element type of `newarray`.
    ArrayType(Primitive),
    /// The class and the number of dimensions of `multianewarray`.
    MultiArray(u16, u8),
    /// The target of a jump.
    Branch(u32),
    /// The table of either kind of switch.
    Switch(Switch<'a>),
}

/// The table of a `tableswitch` or `lookupswitch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch<'a> {
    /// Words of 32 bits: distances for a `tableswitch`, pairs of key and distance for a `lookupswitch`.
    words: &'a [[u8; 4]],
    offset: u32,
    default: u32,
    low: i32,
    is_table: bool,
    has_zero_padding: bool,
}

impl<'a> Switch<'a> {
    /// Where it goes when no key matches.
    pub fn default(&self) -> u32 {
        self.default
    }

    /// Each key with its target, in the order of the table. Valid code has them sorted.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (i32, u32)> + Clone + use<'a> {
        let Self { words, offset, low, is_table, .. } = *self;
        let word = move |position: usize| i32::from_be_bytes(words[position]);
        (0..if is_table { words.len() } else { words.len() / 2 }).map(move |case| {
            let (key, distance) = if is_table {
                (low.wrapping_add(case as i32), word(case))
            } else {
                (word(2 * case), word(2 * case + 1))
            };
            (key, offset.wrapping_add_signed(distance))
        })
    }

    /// Whether it is a `tableswitch`, whose keys are consecutive.
    pub fn is_table(&self) -> bool {
        self.is_table
    }

    /// Whether the bytes that align the table are zero, as versions before 51 demand.
    pub fn has_zero_padding(&self) -> bool {
        self.has_zero_padding
    }
}

/// Decodes the instructions of a method, each with its offset. It ends after the first error.
///
/// These are errors: an unknown opcode or array type, a misplaced `wide`, a switch with a negative size, a jump out
/// of the code, and an instruction that the end of the code cuts short.
#[derive(Clone, Debug)]
pub struct EncodedInstructions<'a> {
    bytecode: &'a [u8],
    /// Counts offsets from the start of the code.
    reader: Reader<'a>,
    file_offset: usize,
}

impl<'a> EncodedInstructions<'a> {
    pub(crate) fn new(bytecode: &'a [u8], file_offset: usize) -> Self {
        Self { bytecode, reader: Reader::new(bytecode, 0), file_offset }
    }

    /// The offset of the next instruction, or the length of the code after the last.
    #[inline]
    pub fn offset(&self) -> u32 {
        self.reader.offset() as u32
    }

    /// Goes on from another offset, even after an error.
    pub fn seek(&mut self, offset: u32) {
        let offset = self.bytecode.len().min(offset as usize);
        self.reader = Reader::new(&self.bytecode[offset..], offset);
    }

    /// The next instruction in normal form.
    #[inline]
    pub fn next_normalised(&mut self) -> Option<Result<(u32, Instruction<'a>)>> {
        Some(self.next()?.map(|(offset, encoded)| (offset, Instruction::normalise(encoded))))
    }

    #[inline]
    fn instruction(&mut self, offset: u32) -> Result<Encoded<'a>> {
        let opcode = self.opcode()?;
        let reader = &mut self.reader;
        let operands = match opcode.shape() {
            Shape::None => Operands::None,
            Shape::Byte => Operands::Immediate(reader.read::<i8>()?.into()),
            Shape::Short => Operands::Immediate(reader.read()?),
            Shape::Local => Operands::Local(reader.read::<u8>()?.into()),
            Shape::Increment => Operands::Increment(reader.read::<u8>()?.into(), reader.read::<i8>()?.into()),
            Shape::NarrowConstant => Operands::Index(reader.read::<u8>()?.into()),
            Shape::Constant | Shape::Class | Shape::Field | Shape::Method => Operands::Index(reader.read()?),
            Shape::InterfaceMethod => {
                Operands::InterfaceMethod { index: reader.read()?, count: reader.read()?, reserved: reader.read()? }
            }
            Shape::CallSite => Operands::CallSite { index: reader.read()?, reserved: reader.read()? },
            Shape::ArrayType => {
                let element = Primitive::from_array_code(reader.read()?);
                Operands::ArrayType(element.ok_or_else(|| Error::new("unknown array type"))?)
            }
            Shape::MultiArray => Operands::MultiArray(reader.read()?, reader.read()?),
            Shape::Branch => {
                let distance = reader.read::<i16>()?;
                Operands::Branch(self.inside(offset.wrapping_add_signed(distance.into()))?)
            }
            Shape::WideBranch => {
                let distance = reader.read()?;
                Operands::Branch(self.inside(offset.wrapping_add_signed(distance))?)
            }
            Shape::TableSwitch => Operands::Switch(self.switch(offset, true)?),
            Shape::LookupSwitch => Operands::Switch(self.switch(offset, false)?),
            Shape::Wide => return self.widened(),
        };
        Ok(Encoded { opcode, wide: false, operands })
    }

    #[inline]
    fn opcode(&mut self) -> Result<Opcode> {
        let byte = self.reader.read()?;
        Opcode::from_byte(byte).ok_or_else(|| Error::new(format!("unknown opcode {byte}")))
    }

    fn widened(&mut self) -> Result<Encoded<'a>> {
        let opcode = self.opcode()?;
        let operands = match opcode.shape() {
            Shape::Local => Operands::Local(self.reader.read()?),
            Shape::Increment => Operands::Increment(self.reader.read()?, self.reader.read()?),
            _ => return Err(Error::new(format_args!("`wide` cannot precede `{opcode}`"))),
        };
        Ok(Encoded { opcode, wide: true, operands })
    }

    fn switch(&mut self, offset: u32, is_table: bool) -> Result<Switch<'a>> {
        let reader = &mut self.reader;
        let has_zero_padding = reader.bytes(3 - offset as usize % 4)?.iter().all(|&byte| byte == 0);
        let default = offset.wrapping_add_signed(reader.read()?);
        let (low, words) = if is_table {
            let (low, high) = (reader.read::<i32>()?, reader.read::<i32>()?);
            if low > high {
                return Err(Error::new("the lowest key of a tableswitch is above its highest"));
            }
            (low, i64::from(high) - i64::from(low) + 1)
        } else {
            (0, 2 * i64::from(reader.read::<i32>()?))
        };
        let length = usize::try_from(4 * words).map_err(|_| Error::new("a switch has an impossible size"))?;
        let (words, _) = reader.bytes(length)?.as_chunks();
        let switch = Switch { words, offset, default: self.inside(default)?, low, is_table, has_zero_padding };
        switch.cases().try_for_each(|(_, target)| self.inside(target).map(drop))?;
        Ok(switch)
    }

    #[inline]
    fn inside(&self, target: u32) -> Result<u32> {
        if (target as usize) < self.bytecode.len() {
            Ok(target)
        } else {
            Err(Error::new(format!("the jump to {} leaves the code", target as i32)))
        }
    }

    #[cold]
    fn fail(&mut self, offset: u32, error: &Error) -> Error {
        self.reader = Reader::new(&[], self.bytecode.len());
        let message = format!("bad instruction at offset {offset}: {}", error.message());
        Error::at(self.file_offset + offset as usize, message)
    }
}

impl<'a> Iterator for EncodedInstructions<'a> {
    type Item = Result<(u32, Encoded<'a>)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.reader.rest().is_empty() {
            return None;
        }
        let offset = self.offset();
        Some(match self.instruction(offset) {
            Ok(encoded) => Ok((offset, encoded)),
            Err(error) => Err(self.fail(offset, &error)),
        })
    }
}
