//! The *ports*, through which interpreted code uses the opened members of a compiled class.

use cortado_abi as abi;
use cortado_classfile::MethodFlags;
use cortado_ir::{Block, ClassId, Edge, Exit, FieldId, MethodId, Role, Switch, Value};
use cortado_universe::{Error, Fallible, Member};

use super::interpreted_frame::Slots;
use crate::emitter::{Emitter, Invocation};
use crate::front::Front;

#[derive(Clone, Copy)]
pub enum Port {
    /// Calls a method as Java source would, or makes an object with a constructor.
    Call(MethodId),
    /// Runs just this method or constructor on an instance of the class.
    SuperCall(MethodId),
    Read(FieldId),
    Write(FieldId),
}

/// Defines a subclass of the runtime's `Ports` for `class`, in which a port's number is its index.
pub fn define_ports(front: &mut Front<'_>, class: ClassId, ports: Vec<Port>) -> Result<ClassId, Error> {
    let base = front.universe.class(abi::ports::CLASS)?;
    let holder = front.universe.define_hidden(class, "Ports", base, Vec::new());
    // Programs never see these objects, so they need no class objects of their own.
    front.universe.program.classes[holder].mirror = Some(front.image.mirror(&mut front.universe, base)?);
    let source = front.recipes.source(move |emitter| write_switch(emitter, class, &ports));
    let method = front.universe.define_method(holder, abi::ports::USE.signature(), MethodFlags::PUBLIC, source)?;
    front.universe.program.methods[method].role = Role::Cold;
    Ok(holder)
}

fn write_switch(emitter: &mut Emitter<'_, '_>, class: ClassId, ports: &[Port]) -> Fallible<()> {
    let params = emitter.params();
    let arms: Vec<Block> = ports.iter().map(|_| emitter.function.add_block()).collect();
    emitter.exit(Exit::switch(params[1], Switch::by_index(arms.len()), arms.iter().copied().map(Edge::from)));
    for (arm, &port) in arms.into_iter().zip(ports) {
        emitter.block = arm;
        let written = write_port(emitter, class, port, params[2]);
        if emitter.recover(written)? {
            emitter.exit(Exit::ret(None));
        }
    }
    Ok(())
}

fn write_port(emitter: &mut Emitter<'_, '_>, class: ClassId, port: Port, frame: Value) -> Fallible<()> {
    let mut operands = Slots::of(frame);
    let (result, ty) = match port {
        Port::Read(field) | Port::Write(field) => {
            let ty = emitter.universe.member_types(Member::Field(field)).map_or(ClassId::OBJECT, |types| types[0]);
            let object = emitter.universe.program[field].slot.map(|_| operands.read(emitter, class)).transpose()?;
            if matches!(port, Port::Read(_)) {
                (emitter.get(field, object), ty)
            } else {
                let value = operands.read(emitter, ty)?;
                (emitter.set(field, object, value), ClassId::VOID)
            }
        }
        Port::Call(method) if emitter.universe.program[method].is_constructor() => {
            // The interpreter has refused the `new` already.
            if !emitter.universe.is_concrete(class) {
                return Ok(());
            }
            let (args, _) = read_arguments(emitter, method, operands.skip_receiver(), None)?;
            (emitter.invoke(method, Invocation::New(class), &args)?, class)
        }
        Port::Call(method) | Port::SuperCall(method) => {
            let receiver = Some(class).filter(|_| !emitter.universe.is_static(method));
            let (args, ty) = read_arguments(emitter, method, operands, receiver)?;
            let invocation = if matches!(port, Port::Call(_)) { Invocation::Virtual(class) } else { Invocation::Exact };
            (emitter.invoke(method, invocation, &args)?, ty)
        }
    };
    Slots::of(frame).write(emitter, ty, result)
}

/// Returns the arguments, and the type of the result.
fn read_arguments(
    emitter: &mut Emitter<'_, '_>,
    method: MethodId,
    mut operands: Slots,
    receiver: Option<ClassId>,
) -> Fallible<(Vec<Value>, ClassId)> {
    let ty = emitter.universe.type_of_method(method)?;
    let args = receiver.into_iter().chain(ty.params).map(|ty| operands.read(emitter, ty));
    Ok((args.collect::<Fallible<_>>()?, ty.result))
}
