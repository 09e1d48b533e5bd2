//! The `Code` attribute and its debug tables.

use super::Attributes;
use crate::codec::{Item, Reader, count, structures};
use crate::{ConstantPool, EncodedInstructions, Instruction, Result};

/// The body of a method (JVMS 4.7.3).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code<'a> {
    /// The most words on the operand stack.
    pub max_stack: u16,
    /// The number of local-variable slots.
    pub max_locals: u16,
    /// The instructions, as they are encoded.
    pub bytecode: &'a [u8],
    /// Where the instructions start in the class file. Only errors use it.
    pub file_offset: usize,
    /// The exception table, in the order in which it is searched.
    pub handlers: Vec<ExceptionHandler>,
    /// Debug tables and stack-map frames.
    pub attributes: Attributes<'a>,
}

impl<'a> Code<'a> {
    /// Each instruction with its offset, in normal form. An instruction that cannot be decoded gives an error.
    pub fn instructions(&self) -> impl Iterator<Item = Result<(u32, Instruction<'a>)>> + Clone + use<'a> {
        let mut encoded = self.encoded_instructions();
        std::iter::from_fn(move || encoded.next_normalised())
    }

    /// Each instruction with its offset, exactly as it is encoded.
    pub fn encoded_instructions(&self) -> EncodedInstructions<'a> {
        EncodedInstructions::new(self.bytecode, self.file_offset)
    }

    /// The entries of every `LineNumberTable`, sorted by offset.
    pub fn line_numbers(&self, pool: &ConstantPool<'a>) -> Result<Vec<LineNumber>> {
        let mut lines = Vec::new();
        for table in self.attributes.all::<LineNumberTable>(pool) {
            lines.append(&mut table?.lines);
        }
        lines.sort_by_key(|line| line.start);
        Ok(lines)
    }

    /// The entries of every `LocalVariableTable`.
    pub fn local_variables(&self, pool: &ConstantPool<'a>) -> Result<Vec<LocalVariable>> {
        let mut variables = Vec::new();
        for table in self.attributes.all::<LocalVariableTable>(pool) {
            variables.append(&mut table?.variables);
        }
        Ok(variables)
    }
}

impl<'a> Item<'a> for Code<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (max_stack, max_locals, length) = (reader.read()?, reader.read()?, reader.read::<u32>()?);
        let file_offset = reader.offset();
        let bytecode = reader.bytes(length as usize)?;
        Ok(Self { max_stack, max_locals, bytecode, file_offset, handlers: reader.read()?, attributes: reader.read()? })
    }

    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        self.max_stack.write(out)?;
        self.max_locals.write(out)?;
        count::<u32>(self.bytecode.len())?.write(out)?;
        out.extend_from_slice(self.bytecode);
        self.handlers.write(out)?;
        self.attributes.write(out)
    }
}

structures! {
    /// An entry of the exception table.
    #[derive(Copy)]
    pub struct ExceptionHandler {
        /// The first offset that it covers.
        pub start: u16,
        /// The offset after the last that it covers.
        pub end: u16,
        /// Where the handler starts.
        pub handler: u16,
        /// The `Class` that it catches, or 0 for everything.
        pub catch_type: u16,
    }

    /// Source lines by offset (JVMS 4.7.12).
    pub struct LineNumberTable {
        /// In any order.
        pub lines: Vec<LineNumber>,
    }

    /// An entry of a [`LineNumberTable`].
    #[derive(Copy)]
    pub struct LineNumber {
        /// The offset at which the line begins.
        pub start: u16,
        /// Its number.
        pub line: u16,
    }

    /// The names and descriptors of local variables (JVMS 4.7.13).
    pub struct LocalVariableTable {
        /// In any order.
        pub variables: Vec<LocalVariable>,
    }

    /// The generic types of local variables (JVMS 4.7.14).
    pub struct LocalVariableTypeTable {
        /// In any order, with signatures in place of descriptors.
        pub variables: Vec<LocalVariable>,
    }

    /// An entry of a [`LocalVariableTable`] or [`LocalVariableTypeTable`].
    #[derive(Copy)]
    pub struct LocalVariable {
        /// The first offset at which it has a value.
        pub start: u16,
        /// For how many bytes of code it has one.
        pub length: u16,
        /// A `Utf8`.
        pub name: u16,
        /// A `Utf8`.
        pub descriptor: u16,
        /// Its slot.
        pub slot: u16,
    }
}
