//! The format of the `Code` attribute and its tables (JVMS 4.7.3 and 4.7.12 to 4.7.14).

use cortado_classfile::Code;
use cortado_classfile::attribute::{LineNumberTable, LocalVariable, LocalVariableTable, LocalVariableTypeTable};
use cortado_classfile::limits::CODE_LENGTH;

use super::Format;
use super::attributes::Occurs;
use super::names::Role;
use crate::error::require;
use crate::versions::{JAVA_5, JAVA_6};
use crate::{Result, syntax};

impl Format<'_> {
    pub(super) fn check_code(&mut self, code: &Code<'_>, parameter_slots: usize) -> Result<()> {
        let (length, max_locals) = (code.bytecode.len(), code.max_locals);
        require!((1..=CODE_LENGTH).contains(&length), Format, "the code has {length} bytes, not 1 to {CODE_LENGTH}");
        let fits = parameter_slots <= max_locals.into();
        require!(fits, Format, "its parameters take {parameter_slots} slots, but max_locals is {max_locals}");
        for entry in &code.handlers {
            let (start, end, handler) = (entry.start, entry.end, entry.handler);
            let is_inside = start < end && usize::from(end) <= length && usize::from(handler) < length;
            require!(is_inside, Format, "the handler at {handler} for {start} to {end} is empty or outside the code");
            (entry.catch_type != 0).then(|| syntax::class_name(self.pool, entry.catch_type)).transpose()?;
        }
        let (mut plain, mut generic) = (Vec::new(), Vec::new());
        self.check_each(code.attributes, |format, name, attribute| {
            match (name, format.major) {
                (b"StackMapTable", JAVA_6..) => return Ok(Occurs::Once),
                (b"LineNumberTable", _) => check_lines(&attribute.decode()?, length)?,
                (b"LocalVariableTable", _) => plain.append(&mut attribute.decode::<LocalVariableTable>()?.variables),
                (b"LocalVariableTypeTable", JAVA_5..) => {
                    generic.append(&mut attribute.decode::<LocalVariableTypeTable>()?.variables);
                }
                _ => {}
            }
            Ok(Occurs::Freely)
        })?;
        for variable in &plain {
            let slots = syntax::slots(self.names.check(variable.descriptor, Role::FieldDescriptor)?);
            self.check_variable(code, variable, slots)?;
        }
        for variable in &generic {
            self.pool.utf8_bytes(variable.descriptor)?;
            self.check_variable(code, variable, 1)?;
        }
        if self.major >= JAVA_5 && !plain.is_empty() { check_variables_agree(plain, generic) } else { Ok(()) }
    }

    fn check_variable(&mut self, code: &Code<'_>, variable: &LocalVariable, slots: usize) -> Result<()> {
        let name = self.names.check(variable.name, Role::FieldName)?;
        let (start, length) = (usize::from(variable.start), code.bytecode.len());
        let is_inside = start < length && start + usize::from(variable.length) <= length;
        require!(is_inside, Format, "the range of the local variable `{}` is outside the code", syntax::text(name));
        let fits = usize::from(variable.slot) + slots <= code.max_locals.into();
        require!(fits, Format, "the slot of the local variable `{}` is past max_locals", syntax::text(name));
        Ok(())
    }
}

fn check_lines(table: &LineNumberTable, code_length: usize) -> Result<()> {
    for entry in &table.lines {
        require!(usize::from(entry.start) < code_length, Format, "line {} starts outside the code", entry.line);
    }
    Ok(())
}

fn check_variables_agree(mut plain: Vec<LocalVariable>, mut generic: Vec<LocalVariable>) -> Result<()> {
    let key = |variable: &LocalVariable| (variable.slot, variable.start, variable.length, variable.name);
    for table in [&mut plain, &mut generic] {
        table.sort_unstable_by_key(key);
        for pair in table.windows(2) {
            let slot = pair[0].slot;
            require!(key(&pair[0]) != key(&pair[1]), Format, "a local variable in slot {slot} is listed twice");
        }
    }
    for variable in &generic {
        let is_listed = plain.binary_search_by_key(&key(variable), key).is_ok();
        require!(is_listed, Format, "a generic variable in slot {} is not in the LocalVariableTable", variable.slot);
    }
    Ok(())
}
