//! A method's code, and where its instructions start.

use cortado_classfile::attribute::LocalVariableTable;
use cortado_classfile::{Code, Instruction, Method, MethodFlags, Opcode, Shape};

use crate::error::{reject, require};
use crate::lattice::{Name, Value};
use crate::symbols::{Signature, Symbols};
use crate::{Error, ErrorKind, Frame, Result, Type, syntax};

pub(crate) struct Body<'m> {
    pub(crate) code: &'m Code<'m>,
    pub(crate) signature: Signature,
    pub(crate) is_constructor: bool,
    is_static: bool,
    /// By offset, with one more for the end of the code.
    marks: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Inside,
    Instruction,
    /// An instruction that is the first that some handler covers.
    TryStart,
    End,
}

impl<'m> Body<'m> {
    /// Finds the instructions, and checks that the exception table points at them.
    pub(crate) fn new(symbols: &mut Symbols<'_>, method: &Method<'_>, code: &'m Code<'m>) -> Result<Self> {
        let length = code.bytecode.len();
        let lengths = 1..=cortado_classfile::limits::CODE_LENGTH;
        require!(lengths.contains(&length), Format, "the code has {length} bytes, not 1 to {}", lengths.end());
        require!(method.descriptor.starts_with('('), Format, "`{}` is not a method descriptor", method.descriptor);
        symbols.budget.start_method();
        let mut body = Self {
            code,
            signature: symbols.signature(method.descriptor_index)?,
            is_constructor: method.name == "<init>",
            is_static: is_static(method),
            marks: mark_instructions(code.bytecode)?,
        };
        for entry in &code.handlers {
            let (start, end, handler) = (entry.start, entry.end, entry.handler);
            let is_sound = start < end && body.spans_instructions(start, end.into()) && body.is_instruction(handler);
            require!(is_sound, Format, "the handler at {handler} for {start} to {end} does not point at instructions");
            body.marks[usize::from(start)] = Mark::TryStart;
        }
        Ok(body)
    }

    pub(crate) fn initial_frame(&self, symbols: &Symbols<'_>) -> Frame<Name> {
        let is_uninitialized = self.is_constructor && symbols.this != Name::OBJECT;
        let this = if is_uninitialized { Type::UninitializedThis } else { Type::Reference(symbols.this) };
        let parameters = self.signature.parameters().map(|position| symbols.parameter(position));
        Frame::from_values((!self.is_static).then_some(this).into_iter().chain(parameters), [])
    }

    /// Each instruction with its offset.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = Result<(u32, Instruction<'m>)>> + use<'m> {
        let mut encoded = self.code.encoded_instructions();
        std::iter::from_fn(move || {
            let offset = encoded.offset();
            Some(encoded.next_normalised()?.map_err(|error| Error::new(ErrorKind::Verify, error.message()).at(offset)))
        })
    }

    #[inline]
    pub(crate) fn is_instruction(&self, offset: impl Into<u32>) -> bool {
        matches!(self.marks.get(offset.into() as usize), Some(Mark::Instruction | Mark::TryStart))
    }

    #[inline]
    pub(crate) fn starts_try(&self, offset: u32) -> bool {
        self.marks[offset as usize] == Mark::TryStart
    }

    /// The `Class` operand of the `new` at an offset.
    pub(crate) fn class_created_at(&self, offset: u16) -> Option<u16> {
        match *self.code.bytecode.get(usize::from(offset)..)? {
            [opcode, high, low, ..] if opcode == Opcode::New as u8 && self.is_instruction(offset) => {
                Some(u16::from_be_bytes([high, low]))
            }
            _ => None,
        }
    }

    /// The type that each handler catches. It must be a `Throwable`.
    pub(crate) fn check_catch_types(&self, symbols: &mut Symbols<'_>) -> Result<Vec<Value>> {
        let check = |entry: &cortado_classfile::attribute::ExceptionHandler| {
            let (caught, throwable) = (symbols.caught(entry.catch_type)?, symbols.throwable());
            if symbols.lattice.is_assignable(caught, throwable) {
                return Ok(caught);
            }
            let message = format!("the handler catches {}, which is no Throwable", symbols.lattice.show(caught));
            Err(Error::new(ErrorKind::Verify, message).at(entry.handler))
        };
        self.code.handlers.iter().map(check).collect()
    }

    pub(crate) fn check_variable_ranges(&self, symbols: &Symbols<'_>) -> Result<()> {
        for table in self.code.attributes.all::<LocalVariableTable>(symbols.pool()) {
            for variable in table?.variables {
                if !self.spans_instructions(variable.start, u32::from(variable.start) + u32::from(variable.length)) {
                    let name = syntax::text(symbols.pool().utf8_bytes(variable.name)?);
                    reject!(Format, "the range of the local variable `{name}` starts or ends inside an instruction");
                }
            }
        }
        Ok(())
    }

    fn spans_instructions(&self, start: u16, end: u32) -> bool {
        self.is_instruction(start) && self.marks.get(end as usize).is_some_and(|&mark| mark != Mark::Inside)
    }
}

/// Before version 51, the class initialiser is static whatever its flags say.
pub(crate) fn is_static(method: &Method<'_>) -> bool {
    method.flags.contains(MethodFlags::STATIC) || method.name == "<clinit>"
}

/// Looks at lengths only. A JVM finds faults in the tables before faults in operands, and the two are different errors.
fn mark_instructions(bytecode: &[u8]) -> Result<Vec<Mark>> {
    let mut marks = vec![Mark::Inside; bytecode.len() + 1];
    let mut offset = 0;
    while let Some(&byte) = bytecode.get(offset) {
        marks[offset] = Mark::Instruction;
        match instruction_length(bytecode, offset).filter(|&length| length <= bytecode.len() - offset) {
            Some(length) => offset += length,
            None => return Err(malformed(byte).at(offset as u32)),
        }
    }
    marks[offset] = Mark::End;
    Ok(marks)
}

#[inline]
fn instruction_length(bytecode: &[u8], offset: usize) -> Option<usize> {
    let shape = |offset: usize| Some(Opcode::from_byte(*bytecode.get(offset)?)?.shape());
    let table = (offset + 1).next_multiple_of(4);
    let word = |index: usize| Some(i64::from(i32::from_be_bytes(*bytecode.get(table + 4 * index..)?.first_chunk()?)));
    let with_words = |fixed: i64, more: i64| usize::try_from(4 * (fixed + more)).ok()?.checked_add(table - offset);
    Some(match shape(offset)? {
        Shape::None => 1,
        Shape::Byte | Shape::Local | Shape::NarrowConstant | Shape::ArrayType => 2,
        Shape::Short | Shape::Increment | Shape::Constant | Shape::Branch => 3,
        Shape::Class | Shape::Field | Shape::Method => 3,
        Shape::MultiArray => 4,
        Shape::InterfaceMethod | Shape::CallSite | Shape::WideBranch => 5,
        Shape::TableSwitch => with_words(4, Some(word(2)? - word(1)?).filter(|&span| span >= 0)?)?,
        Shape::LookupSwitch => with_words(2, 2 * word(1).filter(|&pairs| pairs >= 0)?)?,
        Shape::Wide => match shape(offset + 1)? {
            Shape::Local => 4,
            Shape::Increment => 6,
            _ => return None,
        },
    })
}

fn malformed(byte: u8) -> Error {
    match Opcode::from_byte(byte) {
        Some(opcode) => Error::new(ErrorKind::Verify, format_args!("this `{opcode}` is malformed or cut short")),
        None => Error::new(ErrorKind::Verify, format_args!("{byte} is not an opcode")),
    }
}
