//! The methods of proxy classes, which pass each call to their superclass's `dispatch`.

use cortado_abi::{self as abi, MemberKind};
use cortado_ir::{Constant, MethodId};
use cortado_reflect::Asker;
use cortado_universe::{Fallible, Member};

use crate::emitter::Emitter;

pub fn call_handler(emitter: &mut Emitter<'_, '_>, method: MethodId) -> Fallible<()> {
    // Handlers pass calls on with `Method.invoke` and `invokeDefault`.
    emitter.reflector().grant_all(Member::Method(method), Asker::Code)?;
    list_duplicates(emitter, method)?;
    let (params, ty) = (emitter.params(), emitter.universe.type_of_method(method)?);
    let object = emitter.reflector().member_object(Member::Method(method))?;
    let arguments =
        if ty.params.is_empty() { emitter.null() } else { emitter.boxed_array(&params[1..], &ty.params)? };
    let args = [params[0], emitter.constant(Constant::Object(object)), arguments];
    let dispatch =
        if emitter.universe.extends_proxy(emitter.class) { abi::proxy::DISPATCH } else { abi::handle_lambda::DISPATCH };
    let result = emitter.call_known(dispatch, &args)?;
    let result = emitter.unbox_exactly(result, ty.result)?;
    emitter.return_as(result, ty.result, ty.result)
}

/// Lists the other declarations of `method` in the proxy's interfaces, since a checked exception must fit them all.
fn list_duplicates(emitter: &mut Emitter<'_, '_>, method: MethodId) -> Fallible<()> {
    let (name, descriptor) = emitter.universe.signature_of(method);
    let supertypes = emitter.universe.program[emitter.class].supertypes.to_vec();
    for class in supertypes {
        if emitter.universe.is_interface(class)
            && emitter.universe.declared_method(class, (&name, &descriptor))?.is_some_and(|other| other != method)
        {
            emitter.reflector().list_named(class, MemberKind::Method, &name, Asker::Code)?;
        }
    }
    Ok(())
}
