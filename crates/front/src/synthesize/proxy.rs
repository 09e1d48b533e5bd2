//! The methods of proxy classes, which pass each call to their superclass's `dispatch`.

use cortado_abi as abi;
use cortado_ir::{Constant, MethodId};
use cortado_universe::{Fallible, Member};

use crate::emitter::Emitter;

pub fn call_handler(emitter: &mut Emitter<'_, '_>, method: MethodId) -> Fallible<()> {
    // Handlers pass calls on with `Method.invoke` and `invokeDefault`.
    emitter.reflector().grant_all(Member::Method(method))?;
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
