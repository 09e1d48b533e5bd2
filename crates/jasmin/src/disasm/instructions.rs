//! Prints instructions, and whatever else stands in their place in damaged code.

use cortado_classfile::{Code, Encoded, Opcode, Operands, Shape, Switch};

use super::Printer;
use super::labels::Labels;
use crate::syntax::Expected;

/// One statement's worth of code.
pub(super) enum Piece<'a> {
    Instruction(Encoded<'a>),
    /// A jump by this distance, which leaves the code.
    StrayJump(Opcode, i16),
    /// What no instruction's syntax can say, and why.
    Bytes(&'a [u8], String),
}

impl Piece<'_> {
    #[inline]
    pub fn add_targets(&self, targets: &mut Vec<u32>) {
        match self {
            Self::Instruction(Encoded { operands: Operands::Branch(target), .. }) => targets.push(*target),
            Self::Instruction(Encoded { operands: Operands::Switch(switch), .. }) => {
                targets.push(switch.default());
                targets.extend(switch.cases().map(|(_, target)| target));
            }
            _ => {}
        }
    }

    pub fn opcode(&self) -> Option<Opcode> {
        if let Self::Instruction(encoded) = self { Some(encoded.opcode) } else { None }
    }
}

/// Cuts all of the code into pieces, each with its offset.
pub(super) fn pieces<'a>(code: &Code<'a>) -> Vec<(u32, Piece<'a>)> {
    let mut pieces = Vec::with_capacity(code.bytecode.len() / 2 + 1);
    let mut decoder = code.encoded_instructions();
    loop {
        let offset = decoder.offset();
        let piece = match decoder.next() {
            None => return pieces,
            Some(Ok((_, encoded))) => match oddity(&encoded) {
                None => Piece::Instruction(encoded),
                Some(oddity) => Piece::Bytes(&code.bytecode[offset as usize..decoder.offset() as usize], oddity.into()),
            },
            Some(Err(error)) => {
                let (length, piece) = salvage(&code.bytecode[offset as usize..], error.message());
                decoder.seek(offset + length as u32);
                piece
            }
        };
        pieces.push((offset, piece));
    }
}

#[inline]
fn oddity(encoded: &Encoded<'_>) -> Option<&'static str> {
    match encoded.operands {
        Operands::InterfaceMethod { reserved: 1.., .. } => Some("invokeinterface with a reserved byte set"),
        Operands::CallSite { reserved: 1.., .. } => Some("invokedynamic with reserved bytes set"),
        Operands::Switch(switch) if !switch.has_zero_padding() => Some("a switch whose padding is not zero"),
        Operands::Switch(switch) if !switch.cases().is_sorted_by(|a, b| a.0 < b.0) => {
            Some("a switch with keys out of order")
        }
        _ => None,
    }
}

/// Steps over an instruction that does not decode. Where its length is unknown, it takes the rest of the code.
fn salvage<'a>(rest: &'a [u8], reason: &str) -> (usize, Piece<'a>) {
    let opcode = Opcode::from_byte(rest[0]);
    let length = match (opcode.map(|opcode| (opcode, opcode.shape())), rest) {
        (Some((opcode, Shape::Branch)), &[_, high, low, ..]) => {
            return (3, Piece::StrayJump(opcode, i16::from_be_bytes([high, low])));
        }
        (None | Some((_, Shape::Wide)), _) => 1,
        (Some((_, Shape::ArrayType)), [_, _, ..]) => 2,
        (Some((_, Shape::WideBranch)), [_, _, _, _, _, ..]) => 5,
        _ => rest.len(),
    };
    (length, Piece::Bytes(&rest[..length], reason.to_owned()))
}

impl Printer<'_> {
    /// Prints all of a piece but the table of a switch.
    #[inline]
    pub(super) fn piece(&mut self, piece: &Piece<'_>, labels: &Labels) {
        match piece {
            Piece::Instruction(encoded) => return self.instruction(encoded, labels),
            Piece::StrayJump(opcode, distance) => {
                self.out.line(opcode.mnemonic()).display(format_args!("${distance:+}")).comment("this leaves the code")
            }
            Piece::Bytes(bytes, reason) => self.out.line(".bytes").hex(bytes).comment(reason),
        };
        self.needs_exact = true;
    }

    #[inline]
    fn instruction(&mut self, &Encoded { opcode, wide, operands }: &Encoded<'_>, labels: &Labels) {
        // Whether an index fits a byte depends on the pool's order, so the assembler chooses unless that is given.
        self.line(if opcode == Opcode::LdcW && !self.is_exact() { Opcode::Ldc } else { opcode }.mnemonic());
        let widening = |is_implied: bool| if wide && !is_implied { "_w" } else { "" };
        match operands {
            Operands::None => {}
            Operands::Immediate(value) => _ = self.out.number(value),
            Operands::Local(slot) => _ = self.out.glue(widening(u8::try_from(slot).is_err())).number(slot),
            Operands::Increment(slot, amount) => {
                let is_implied = u8::try_from(slot).is_err() || i8::try_from(amount).is_err();
                self.out.glue(widening(is_implied)).number(slot).number(amount);
            }
            Operands::Index(index) => self.index_operand(opcode, index),
            Operands::InterfaceMethod { index, count, .. } => _ = self.method_ref(index, true).out.number(count),
            Operands::CallSite { index, .. } => _ = self.call_site(index),
            Operands::ArrayType(element) => _ = self.word(element.name()),
            Operands::MultiArray(class, dimensions) => _ = self.class_ref(class).out.number(dimensions),
            Operands::Branch(target) => _ = self.place(labels, target),
            Operands::Switch(switch) => {
                if let Some((low, _)) = switch.cases().next().filter(|_| switch.is_table()) {
                    self.out.number(low).number(i64::from(low) + switch.cases().len() as i64 - 1);
                }
            }
        }
    }

    #[inline]
    fn index_operand(&mut self, opcode: Opcode, index: u16) {
        match opcode.shape() {
            Shape::Class => self.class_ref(index),
            Shape::Field => self.field_ref(index),
            Shape::Method => self.method_ref(index, false),
            _ if opcode == Opcode::Ldc2W => self.loadable(index, Expected::TwoWords),
            _ => self.loadable(index, Expected::OneWord),
        };
    }

    pub(super) fn switch_table(&mut self, switch: &Switch<'_>, labels: &Labels) {
        self.out.indent();
        for (key, target) in switch.cases() {
            self.out.continued_line();
            if !switch.is_table() {
                self.out.number(key).word(":");
            }
            self.place(labels, target);
        }
        self.line("default :").place(labels, switch.default()).out.outdent();
    }
}
