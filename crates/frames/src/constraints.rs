//! The static constraints on one instruction (JVMS 4.9.1): those that hold whatever the types are.

use cortado_classfile::limits::ARRAY_DIMENSIONS;
use cortado_classfile::{Constant, Instruction, InvokeKind, Switch};

use crate::body::Body;
use crate::error::{reject, require};
use crate::symbols::Symbols;
use crate::{Result, syntax, versions};

#[inline]
pub(crate) fn check(
    symbols: &mut Symbols<'_>,
    body: &Body<'_>,
    offset: u32,
    instruction: &Instruction<'_>,
) -> Result<()> {
    use Instruction::*;
    if let Some(slots) = local_slots(instruction) {
        let (last, max_locals) = (slots.end - 1, body.code.max_locals);
        require!(last < max_locals.into(), Verify, "it uses local {last}, but max_locals is {max_locals}");
        return Ok(());
    }
    let encoding = &body.code.bytecode[offset as usize..];
    match *instruction {
        If(_, target) | IfInts(_, target) | IfSame(target) | IfNotSame(target) => check_target(body, target)?,
        IfNull(target) | IfNonNull(target) | Goto(target) | Jsr(target) => check_target(body, target)?,
        Switch(switch) => {
            check_switch(symbols, &switch)?;
            instruction.targets().try_for_each(|target| check_target(body, target))?;
        }
        Ldc(index) => check_constant(symbols, index, false)?,
        Ldc2(index) => check_constant(symbols, index, true)?,
        GetStatic(index) | PutStatic(index) | GetField(index) | PutField(index) => {
            let constant = symbols.operand(index)?;
            require_kind(matches!(constant, Constant::Fieldref(..)), index, constant, "Fieldref")?;
        }
        Invoke(kind, index) => check_invoke(symbols, kind, index, encoding)?,
        InvokeDynamic(index) => {
            let constant = symbols.operand(index)?;
            require_kind(matches!(constant, Constant::InvokeDynamic(..)), index, constant, "InvokeDynamic")?;
            require!(encoding[3..5] == [0, 0], Verify, "the last two bytes of `invokedynamic` must be zero");
            require!(!symbols.member(index)?.name.starts_with(b"<"), Verify, "a call site cannot be an initialiser");
        }
        New(class) => require!(dimensions(symbols, class)? == 0, Verify, "`new` cannot make an array"),
        NewReferenceArray(element) => {
            let fits = dimensions(symbols, element)? < ARRAY_DIMENSIONS;
            require!(fits, Verify, "the array would have more than {ARRAY_DIMENSIONS} dimensions");
        }
        NewMultiArray(class, count) => {
            let most = dimensions(symbols, class)?;
            require!((1..=most).contains(&count.into()), Verify, "it gives {count} lengths for {most} dimensions");
        }
        CheckCast(class) | InstanceOf(class) => drop(symbols.class(class)?),
        _ => {}
    }
    Ok(())
}

/// The local variables that an instruction reads or writes.
#[inline]
pub(crate) fn local_slots(instruction: &Instruction<'_>) -> Option<std::ops::Range<usize>> {
    let (slot, count) = match *instruction {
        Instruction::Load(kind, slot) | Instruction::Store(kind, slot) => (slot, kind.slots()),
        Instruction::Increment(slot, _) | Instruction::Ret(slot) => (slot, 1),
        _ => return None,
    };
    Some(usize::from(slot)..usize::from(slot) + usize::from(count))
}

pub(crate) fn check_target(body: &Body<'_>, target: u32) -> Result<()> {
    require!(body.is_instruction(target), Verify, "it jumps to {target}, which is inside an instruction");
    Ok(())
}

fn check_switch(symbols: &Symbols<'_>, switch: &Switch<'_>) -> Result<()> {
    let padding_is_free = symbols.class.version.major >= versions::JAVA_7;
    require!(padding_is_free || switch.has_zero_padding(), Verify, "the padding of the switch must be zero");
    require!(switch.cases().is_sorted_by(|a, b| a.0 < b.0), Verify, "the keys of the switch do not rise");
    Ok(())
}

fn check_constant(symbols: &mut Symbols<'_>, index: u16, is_wide: bool) -> Result<()> {
    let is_too_new =
        symbols.class.version.major < versions::JAVA_5 && matches!(symbols.operand(index)?, Constant::Class(_));
    require!(!is_too_new, Verify, "`ldc` of a class needs class file version {}", versions::JAVA_5);
    let words = if is_wide { "two words" } else { "one word" };
    require!(symbols.loadable(index)?.is_wide() == is_wide, Verify, "constant #{index} should have {words}");
    Ok(())
}

fn check_invoke(symbols: &mut Symbols<'_>, kind: InvokeKind, index: u16, encoding: &[u8]) -> Result<()> {
    let constant = symbols.operand(index)?;
    let names_interface = matches!(constant, Constant::InterfaceMethodref(..));
    let may_name_interface = kind != InvokeKind::Virtual && symbols.class.version.major >= versions::JAVA_8;
    if kind == InvokeKind::Interface {
        require_kind(names_interface, index, constant, "InterfaceMethodref")?;
    } else if !(names_interface && may_name_interface) {
        require_kind(matches!(constant, Constant::Methodref(..)), index, constant, "Methodref")?;
    }
    let method = symbols.member(index)?;
    if method.name.starts_with(b"<") && (kind != InvokeKind::Special || method.name != syntax::CONSTRUCTOR) {
        reject!(Verify, "this instruction cannot call {}", syntax::text(method.name));
    }
    if kind == InvokeKind::Interface {
        let slots = |position| 1 + usize::from(symbols.parameter(position).is_wide());
        let (count, words) = (encoding[3], 1 + method.signature.parameters().map(slots).sum::<usize>());
        require!(usize::from(count) == words, Verify, "`invokeinterface` counts {count} words, but passes {words}");
        require!(encoding[4] == 0, Verify, "the last byte of `invokeinterface` must be zero");
    }
    Ok(())
}

fn require_kind(is_right: bool, index: u16, constant: Constant<'_>, expected: &str) -> Result<()> {
    require!(is_right, Verify, "constant #{index} should be {expected}, but is {}", constant.kind_name());
    Ok(())
}

fn dimensions(symbols: &mut Symbols<'_>, class: u16) -> Result<usize> {
    let name = symbols.class(class)?;
    Ok(syntax::dimensions(symbols.lattice.bytes(name)))
}
