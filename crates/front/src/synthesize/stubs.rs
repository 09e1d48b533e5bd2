//! The code behind reflection's accessors and class actions.

use cortado_abi::{Access, BoxNames};
use cortado_ir::{Block, ClassId, Edge, Exit, Kind, MethodId, Op, Switch, Type, Value};
use cortado_reflect::Stub;
use cortado_universe::{Fallible, Member};

use crate::emitter::{Emitter, Invocation};

pub fn write_stub(emitter: &mut Emitter<'_, '_>, stub: Stub) -> Fallible<()> {
    let result = match stub {
        Stub::Accessor(member, access) => {
            let params = emitter.params();
            let (result, ty) = use_member(emitter, (member, access), params[1], params[params.len() - 1])?;
            return emitter.return_as(result, ty, boxed_result(access));
        }
        Stub::Switch(index) => return write_switch(emitter, index),
        Stub::Case(member, access) => {
            let params = emitter.params();
            let (result, ty) = use_member(emitter, (member, access), params[0], params[1])?;
            return emitter.return_as(result, ty, ty);
        }
        Stub::Call(method) => emitter.call_static(method, &[]),
        Stub::New(class, constructor) => {
            let object = emitter.new_object(class)?;
            if let Some(constructor) = constructor {
                emitter.call_direct(constructor, &[object]);
            }
            object
        }
        Stub::Initialize(class) => {
            emitter.initialize(class);
            emitter.null()
        }
    };
    emitter.ret(result);
    Ok(())
}

/// Each result is boxed in one place, which all cases with that type of result share.
fn write_switch(emitter: &mut Emitter<'_, '_>, index: usize) -> Fallible<()> {
    let (params, switch) = (emitter.params(), emitter.reflection.packing.switch(index));
    let (access, cases) = (switch.access, switch.cases.clone());
    let (receiver, operand) = (params[2], params.get(3).copied().unwrap_or_else(|| emitter.null()));
    // These checks make those of the cases redundant.
    emitter.require_non_null(receiver);
    if matches!(access, Access::Invoke | Access::Special) {
        emitter.require_non_null(operand);
    }
    let arms: Vec<Block> = cases.iter().map(|_| emitter.function.add_block()).collect();
    emitter.exit(Exit::switch(params[1], Switch::by_index(arms.len()), arms.iter().copied().map(Edge::from)));
    let mut exits: Vec<(ClassId, Block)> = Vec::new();
    for (arm, (_, case)) in arms.into_iter().zip(cases) {
        let ty = emitter.universe.type_of_method(case)?.result;
        let exit = match exits.iter().find(|&&(result, _)| result == ty) {
            Some(&(_, exit)) => exit,
            None => write_exit(emitter, ty, access).inspect(|&exit| exits.push((ty, exit)))?,
        };
        emitter.block = arm;
        let result = emitter.call_static(case, &[receiver, operand]);
        emitter.exit(Exit::jump(Edge::new(exit, (ty != ClassId::VOID).then_some(result).as_slice())));
    }
    Ok(())
}

/// A block that takes a value of type `ty`, and returns it as an accessor does.
fn write_exit(emitter: &mut Emitter<'_, '_>, ty: ClassId, access: Access) -> Fallible<Block> {
    let exit = emitter.function.add_block();
    emitter.block = exit;
    let result = match emitter.universe.program[ty].kind() {
        Some(kind) => emitter.function.add_param(exit, kind.ty()),
        None => emitter.null(),
    };
    emitter.return_as(result, ty, boxed_result(access))?;
    Ok(exit)
}

fn boxed_result(access: Access) -> ClassId {
    if access == Access::Write { ClassId::VOID } else { ClassId::OBJECT }
}

/// Uses a member. `operand` is the value to write or the array of arguments. Returns the result, with its type.
fn use_member(
    emitter: &mut Emitter<'_, '_>,
    (member, access): (Member, Access),
    receiver: Value,
    operand: Value,
) -> Fallible<(Value, ClassId)> {
    let class = emitter.universe.member_class(member);
    match member {
        Member::Field(field) => {
            let ty = emitter.universe.member_types(member).map_or(ClassId::OBJECT, |types| types[0]);
            let holder = emitter.universe.program[field].slot.map(|_| narrow(emitter, receiver, class)).transpose()?;
            if access == Access::Read {
                return Ok((emitter.get(field, holder), ty));
            }
            let value = widen_argument(emitter, operand, ty)?;
            Ok((emitter.set(field, holder, value), ClassId::VOID))
        }
        Member::Method(method) => {
            let ty = emitter.universe.type_of_method(method)?;
            let makes_object = emitter.universe.program[method].is_constructor() && access == Access::Invoke;
            let has_receiver = !emitter.universe.is_static(method) && !makes_object;
            let mut args = Vec::from_iter(has_receiver.then(|| narrow(emitter, receiver, class)).transpose()?);
            for (index, &param) in (0..).zip(&ty.params) {
                let argument = unchecked_element(emitter, operand, index);
                args.push(widen_argument(emitter, argument, param)?);
            }
            Ok((invoke_member(emitter, method, access, &args)?, if makes_object { class } else { ty.result }))
        }
    }
}

/// The runtime has checked the receiver and the arguments already, so a cast need only give them their types. But
/// `explicitCastArguments` lets any object pass for an interface.
fn narrow(emitter: &mut Emitter<'_, '_>, value: Value, class: ClassId) -> Fallible<Value> {
    if class == ClassId::OBJECT || emitter.universe.is_interface(class) {
        return Ok(emitter.cast(value, class)?);
    }
    Ok(emitter.assume(value, class))
}

/// Calls a method or constructor for reflection, and returns the result or the new object.
pub fn invoke_member(
    emitter: &mut Emitter<'_, '_>,
    method: MethodId,
    access: Access,
    args: &[Value],
) -> Fallible<Value> {
    let callee = &emitter.universe.program[method];
    let usual = Invocation::as_in_source(callee.class, callee);
    emitter.invoke(method, if access == Access::Special { Invocation::Exact } else { usual }, args)
}

fn unchecked_element(emitter: &mut Emitter<'_, '_>, array: Value, index: i32) -> Value {
    let index = emitter.int(index);
    emitter.require_non_null(array);
    let elements = emitter.elements(Kind::Reference, array);
    emitter.emit(Op::GetElement(Kind::Reference), &[elements, index], Type::OBJECT)
}

/// Converts an `Object` as reflection does: it casts, or unboxes and widens.
fn widen_argument(emitter: &mut Emitter<'_, '_>, value: Value, to: ClassId) -> Fallible<Value> {
    Ok(match emitter.universe.program[to].kind() {
        None | Some(Kind::Reference) => narrow(emitter, value, to)?,
        Some(kind) => emitter.call_known(BoxNames::of(kind).widen, &[value])?,
    })
}
