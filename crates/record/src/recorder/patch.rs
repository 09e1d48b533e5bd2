//! Puts calls of hooks at the start of methods. They return before the method's own code runs, so the frames that
//! caller-sensitive methods and stack traces see are the usual ones.

use cortado_classfile::attribute::{ExceptionHandler, LineNumber, LineNumberTable};
use cortado_classfile::{AttributesBuilder, ClassBuilder, ClassFile, Code, Kind, Method, Opcode, PoolBuilder};
use cortado_frames::{Hierarchy, Recompute, Result, recompute_with};

use super::hooks::{Hook, first_slot};

/// The operands of a switch are aligned to this many bytes from the start of the code.
const SWITCH_ALIGNMENT: usize = 4;

pub fn call_hooks(class: &ClassFile<'_>, hooks: &[Hook<'_>], hierarchy: &impl Hierarchy) -> Result<Vec<u8>> {
    let mut builder = ClassBuilder::from(class);
    let mut is_changed = Vec::new();
    for (method, rebuilt) in class.methods.iter().zip(&mut builder.methods) {
        let prologue = prologue(method, hooks.iter().filter(|hook| hook.applies_to(class, method)), &mut builder.pool)?;
        is_changed.push(!prologue.is_empty());
        let Some(code) = method.code(&class.pool)?.filter(|_| !prologue.is_empty()) else { continue };
        let shift = |offset: u16| offset + prologue.len() as u16;
        let handlers = code.handlers.iter().map(|&ExceptionHandler { start, end, handler, catch_type }| {
            ExceptionHandler { start: shift(start), end: shift(end), handler: shift(handler), catch_type }
        });
        let lines = code.line_numbers(&class.pool)?.into_iter();
        let lines = lines.map(|LineNumber { start, line }| LineNumber { start: shift(start), line }).collect();
        let mut attributes = AttributesBuilder::default();
        attributes.set(&mut builder.pool, &LineNumberTable { lines })?;
        let bytecode = &[&prologue, code.bytecode].concat();
        let code = Code { bytecode, handlers: handlers.collect(), attributes: attributes.view(), ..code };
        rebuilt.attributes.set(&mut builder.pool, &code)?;
    }
    let without_frames = builder.to_bytes()?;
    recompute_with(&ClassFile::parse(&without_frames)?, hierarchy, |index| Recompute {
        frames: is_changed[index],
        max_stack: is_changed[index],
        max_locals: false,
    })
}

fn prologue<'h>(
    method: &Method<'_>,
    hooks: impl Iterator<Item = &'h Hook<'h>>,
    pool: &mut PoolBuilder<'_>,
) -> Result<Vec<u8>> {
    let mut code = Vec::new();
    for hook in hooks {
        let mut slot = first_slot(method);
        for parameter in hook.parameters() {
            code.extend([load(parameter.kind()) as u8, slot as u8]);
            slot += parameter.kind().slots();
        }
        code.push(Opcode::Invokestatic as u8);
        code.extend(pool.member_ref(&hook.callee)?.to_be_bytes());
    }
    code.resize(code.len().next_multiple_of(SWITCH_ALIGNMENT), Opcode::Nop as u8);
    Ok(code)
}

fn load(kind: Kind) -> Opcode {
    match kind {
        Kind::Int => Opcode::Iload,
        Kind::Long => Opcode::Lload,
        Kind::Float => Opcode::Fload,
        Kind::Double => Opcode::Dload,
        Kind::Reference => Opcode::Aload,
    }
}
