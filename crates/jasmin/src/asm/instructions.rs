//! Reads instructions. Each is encoded as it is written, except that an operand too large for it widens it.

use cortado_classfile::{MethodDescriptor, Opcode, Primitive, Shape};

use super::layout::{CodeBuffer, Jump, Target};
use super::lexer::TokenKind;
use super::{Parser, lossy};
use crate::error::Result;
use crate::syntax::Expected;

impl<'s> Parser<'s> {
    pub(super) fn instruction(&mut self, code: &mut CodeBuffer<'s>) -> Result<()> {
        let (opcode, is_wide) = look_up(self.input.word())
            .ok_or_else(|| self.input.expected("an instruction, a label or a directive of a method"))?;
        self.input.advance();
        let bytes = &mut code.bytes;
        match opcode.shape() {
            Shape::None => bytes.push(opcode as u8),
            // The next instruction takes the prefix if it needs it.
            Shape::Wide => {}
            Shape::Byte => bytes.extend([opcode as u8, self.input.integer::<i8>("a byte (-128 to 127)")? as u8]),
            Shape::Short => emit(bytes, opcode, self.input.integer::<i16>("a short (-32768 to 32767)")? as u16),
            Shape::Local | Shape::Increment => self.local(opcode, is_wide, bytes)?,
            Shape::NarrowConstant => match self.loadable(Expected::OneWord)?.to_be_bytes() {
                [0, index] => bytes.extend([opcode as u8, index]),
                [high, low] => bytes.extend([Opcode::LdcW as u8, high, low]),
            },
            Shape::Constant if opcode == Opcode::LdcW => emit(bytes, opcode, self.loadable(Expected::OneWord)?),
            Shape::Constant => emit(bytes, opcode, self.loadable(Expected::TwoWords)?),
            Shape::Class => emit(bytes, opcode, self.class_ref()?),
            Shape::Field => emit(bytes, opcode, self.field_ref()?),
            Shape::Method => emit(bytes, opcode, self.method_ref(false)?.0),
            Shape::InterfaceMethod => self.interface_call(bytes)?,
            Shape::CallSite => {
                emit(bytes, opcode, self.call_site()?);
                bytes.extend([0, 0]);
            }
            Shape::ArrayType => {
                let types = Primitive::ALL.map(|primitive| (primitive.name(), primitive as u8));
                bytes.extend([opcode as u8, self.input.choice(types, "a primitive type, such as `int`")?]);
            }
            Shape::MultiArray => {
                emit(bytes, opcode, self.class_ref()?);
                bytes.push(self.input.integer("a number of dimensions")?);
            }
            Shape::Branch | Shape::WideBranch => {
                code.add_jump(Jump { opcode, target: Target::read(&mut self.input)?, cases: Vec::new() });
            }
            Shape::TableSwitch => code.add_jump(self.table_switch()?),
            Shape::LookupSwitch => code.add_jump(self.lookup_switch()?),
        }
        Ok(())
    }

    fn local(&mut self, opcode: Opcode, is_wide: bool, bytes: &mut Vec<u8>) -> Result<()> {
        let slot: u16 = self.input.integer("a slot (0 to 65535)")?;
        let amount =
            (opcode == Opcode::Iinc).then(|| self.input.integer::<i16>("an amount (-32768 to 32767)")).transpose()?;
        match (u8::try_from(slot), amount.map(i8::try_from).transpose()) {
            (Ok(slot), Ok(amount)) if !is_wide => {
                bytes.extend([opcode as u8, slot]);
                bytes.extend(amount.map(i8::cast_unsigned));
            }
            _ => {
                bytes.push(Opcode::Wide as u8);
                emit(bytes, opcode, slot);
                bytes.extend(amount.into_iter().flat_map(i16::to_be_bytes));
            }
        }
        Ok(())
    }

    fn interface_call(&mut self, bytes: &mut Vec<u8>) -> Result<()> {
        let (index, descriptor) = self.method_ref(true)?;
        let implied = descriptor.filter(|_| self.input.is_at_line_end()).and_then(|descriptor| {
            u8::try_from(MethodDescriptor::parse(&lossy(&descriptor)).ok()?.parameter_slots() + 1).ok()
        });
        emit(bytes, Opcode::Invokeinterface, index);
        bytes.extend([implied.map_or_else(|| self.input.integer("the number of argument words"), Ok)?, 0]);
        Ok(())
    }

    fn table_switch(&mut self) -> Result<Jump<'s>> {
        let low: i32 = self.input.integer("the lowest key")?;
        let high = (!self.input.is_at_line_end()).then(|| self.input.integer::<i32>("the highest key")).transpose()?;
        let header = self.input;
        let (mut cases, mut keys) = (Vec::new(), low..=i32::MAX);
        let target = self.switch_cases(|this| {
            let target = Target::read(&mut this.input)?;
            cases.push((
                keys.next().ok_or_else(|| this.input.fault("the key of this label is too large for an int"))?,
                target,
            ));
            Ok(())
        })?;
        match cases.last() {
            None => Err(header.fault("a tableswitch needs at least one label before `default`")),
            Some(&(last, _)) if high.is_some_and(|high| high != last) => {
                Err(header.fault(format_args!("the {} labels that follow make the highest key {last}", cases.len())))
            }
            Some(_) => Ok(Jump { opcode: Opcode::Tableswitch, target, cases }),
        }
    }

    fn lookup_switch(&mut self) -> Result<Jump<'s>> {
        let mut cases = std::collections::BTreeMap::new();
        let target = self.switch_cases(|this| {
            let key = this.input.integer("a key or `default`")?;
            if cases.contains_key(&key) {
                return Err(this.input.fault("this switch already has this key"));
            }
            this.input.expect_kind(TokenKind::Colon, "`:`")?;
            cases.insert(key, Target::read(&mut this.input)?);
            Ok(())
        })?;
        Ok(Jump { opcode: Opcode::Lookupswitch, target, cases: cases.into_iter().collect() })
    }

    /// Reads one case from each line up to `default`, and gives the target of that.
    fn switch_cases(&mut self, mut case: impl FnMut(&mut Self) -> Result<()>) -> Result<Target<'s>> {
        loop {
            self.input.end_line()?;
            if self.input.eat("default") {
                self.input.expect_kind(TokenKind::Colon, "`:`")?;
                return Target::read(&mut self.input);
            }
            case(self)?;
        }
    }
}

/// The opcode with this name, and whether the name asks for a `wide` prefix.
fn look_up(mnemonic: &str) -> Option<(Opcode, bool)> {
    if let Some(opcode) = Opcode::from_mnemonic(mnemonic) {
        return Some((opcode, false));
    }
    if mnemonic == "invokenonvirtual" {
        return Some((Opcode::Invokespecial, false));
    }
    let opcode = Opcode::from_mnemonic(mnemonic.strip_suffix("_w")?)?;
    matches!(opcode.shape(), Shape::Local | Shape::Increment).then_some((opcode, true))
}

fn emit(bytes: &mut Vec<u8>, opcode: Opcode, operand: u16) {
    bytes.push(opcode as u8);
    bytes.extend(operand.to_be_bytes());
}
