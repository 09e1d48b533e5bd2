//! The methods of shells, which pass calls from compiled code on to the interpreter.

use cortado_abi as abi;
use cortado_classfile::{FieldFlags, MethodFlags};
use cortado_ir::{ClassId, Condition, Exit, MethodId, Value};
use cortado_universe::{Error, Fallible, ShellCall, Source};

use super::interpreted_frame::Slots;
use crate::emitter::Emitter;
use crate::front::Front;

/// Defines the shell for the subclasses of `base`.
pub fn define_shell(front: &mut Front<'_>, base: ClassId) -> Result<ClassId, Error> {
    let shell = front.universe.define_shell(base)?;
    // The runtime answers `getClass` from the defined class.
    front.universe.program.classes[shell].mirror = Some(front.image.mirror(&mut front.universe, base)?);
    let (getter, setter) = if base == ClassId::OBJECT {
        // This shell is its own `Instance`.
        let setter = front.recipes.source(|emitter| {
            emitter.exit(Exit::ret(None));
            Ok(())
        });
        (Source::Identity, setter)
    } else {
        let descriptor = format!("L{};", abi::defined_instance::CLASS);
        let field = front.universe.define_field(shell, "instance", &descriptor, FieldFlags::PRIVATE)?;
        let getter = front.recipes.source(move |emitter| {
            let instance = emitter.get(field, Some(emitter.params()[0]));
            emitter.ret(instance);
            Ok(())
        });
        let setter = front.recipes.source(move |emitter| {
            let params = emitter.params();
            emitter.set(field, Some(params[0]), params[1]);
            emitter.exit(Exit::ret(None));
            Ok(())
        });
        (getter, setter)
    };
    for (method, source) in [(abi::shell::INSTANCE, getter), (abi::shell::HOLD, setter)] {
        front.universe.define_method(shell, method.signature(), MethodFlags::PUBLIC, source)?;
    }
    Ok(shell)
}

pub fn call_defined(emitter: &mut Emitter<'_, '_>, number: usize) -> Fallible<()> {
    let (call, shell) = (emitter.universe.shell_call(number).clone(), emitter.params()[0]);
    let (name, descriptor) = emitter.universe.signature_of(emitter.method);
    let key = emitter.symbol(&format!("{name}.{descriptor}"))?;
    let restriction = match call.inherited.filter(|&method| is_package_private(emitter, method)) {
        Some(method) => emitter.mirror(emitter.universe.program[method].class)?,
        None => emitter.null(),
    };
    let args = [shell, emitter.int(number as i32), key, restriction, emitter.int(call.inherited.is_some().into())];
    let (frame, null) = (emitter.call_known(abi::shells::ENTER, &args)?, emitter.null());
    let is_overridden = emitter.compare(Condition::Ne, frame, null);
    let (overridden, inherited) = emitter.branch(is_overridden);
    emitter.block = overridden;
    interpret(emitter, frame)?;
    emitter.block = inherited;
    call_inherited(emitter, &call, key)
}

fn is_package_private(emitter: &Emitter<'_, '_>, method: MethodId) -> bool {
    !emitter.universe.methods[method].flags.intersects(MethodFlags::PUBLIC | MethodFlags::PROTECTED)
}

fn interpret(emitter: &mut Emitter<'_, '_>, frame: Value) -> Fallible<()> {
    let (params, ty) = (emitter.params(), emitter.universe.type_of_method(emitter.method)?);
    let mut arguments = Slots::of(frame).skip_receiver();
    for (&value, &ty) in params[1..].iter().zip(&ty.params) {
        arguments.write(emitter, ty, value)?;
    }
    emitter.call_known(abi::interpreted_frame::CALL, &[frame])?;
    let result = (ty.result != ClassId::VOID).then(|| Slots::of(frame).read(emitter, ty.result)).transpose()?;
    emitter.exit(Exit::ret(result));
    Ok(())
}

fn call_inherited(emitter: &mut Emitter<'_, '_>, call: &ShellCall, key: Value) -> Fallible<()> {
    if let Some(method) = call.inherited.filter(|&method| !emitter.universe.is_abstract(method)) {
        return_call(emitter, method);
        return Ok(());
    }
    let shell = emitter.params()[0];
    for &method in &call.defaults {
        let args = [shell, emitter.mirror(emitter.universe.program[method].class)?];
        let applies = emitter.call_known(abi::shells::IS_INSTANCE, &args)?;
        let (taken, rest) = emitter.branch(applies);
        emitter.block = taken;
        return_call(emitter, method);
        emitter.block = rest;
    }
    emitter.call_known(abi::shells::LACKS, &[shell, key])?;
    emitter.exit(Exit::default());
    Ok(())
}

fn return_call(emitter: &mut Emitter<'_, '_>, method: MethodId) {
    let mut args = emitter.params();
    args[0] = emitter.assume(args[0], emitter.universe.program[method].class);
    let result = emitter.call_direct(method, &args);
    emitter.ret(result);
}
