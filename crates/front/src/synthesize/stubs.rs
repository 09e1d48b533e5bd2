//! The code behind reflection's accessors and class actions.

use cortado_abi::{Access, BoxNames};
use cortado_ir::{ClassId, Exit, Kind, MethodId, Op, Type, Value};
use cortado_reflect::Stub;
use cortado_universe::{Fallible, Member};

use crate::emitter::{Emitter, Invocation};

pub fn write_stub(emitter: &mut Emitter<'_, '_>, stub: Stub) -> Fallible<()> {
    let result = match stub {
        Stub::Accessor(member, access) => return use_member(emitter, member, access),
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

/// The runtime has checked the receiver and the arguments already, so the casts here only give them their types.
fn use_member(emitter: &mut Emitter<'_, '_>, member: Member, access: Access) -> Fallible<()> {
    let (params, class) = (emitter.params(), emitter.universe.member_class(member));
    match member {
        Member::Field(field) => {
            let ty = emitter.universe.member_types(member).map_or(ClassId::OBJECT, |types| types[0]);
            let holder = emitter.universe.program[field].slot.map(|_| emitter.cast(params[1], class)).transpose()?;
            if access == Access::Read {
                let value = emitter.get(field, holder);
                return emitter.return_as(value, ty, ClassId::OBJECT);
            }
            let value = widen_argument(emitter, params[2], ty)?;
            emitter.set(field, holder, value);
            emitter.exit(Exit::ret(None));
            Ok(())
        }
        Member::Method(method) => {
            let ty = emitter.universe.type_of_method(method)?;
            let makes_object = emitter.universe.program[method].is_constructor() && access == Access::Invoke;
            let has_receiver = !emitter.universe.is_static(method) && !makes_object;
            let mut args = Vec::from_iter(has_receiver.then(|| emitter.cast(params[1], class)).transpose()?);
            for (index, &param) in (0..).zip(&ty.params) {
                let argument = unchecked_element(emitter, params[2], index);
                args.push(widen_argument(emitter, argument, param)?);
            }
            let result = invoke_member(emitter, method, access, &args)?;
            emitter.return_as(result, if makes_object { class } else { ty.result }, ClassId::OBJECT)
        }
    }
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
        None | Some(Kind::Reference) => emitter.cast(value, to)?,
        Some(kind) => emitter.call_known(BoxNames::of(kind).widen, &[value])?,
    })
}
