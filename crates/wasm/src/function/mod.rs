//! Compiles one function. Each stage has a file, and gives a plain value to the next.

mod arithmetic;
mod coerce;
mod emit;
mod forms;
mod instructions;
mod localify;
mod prepare;
mod stackify;
mod structure;
mod switch;

use cortado_ir::{Cfg, MethodId};

use crate::code::Body;
use crate::{Context, Error, within_limit};

const MAX_LOCALS: usize = 50_000;

pub fn compile(context: Context<'_>, method: MethodId) -> Result<Body, Error> {
    if context.text_of(method).is_some() {
        return Ok(context.text_adapter(method));
    }
    if let Some(body) = context.built_in(method) {
        return Ok(body);
    }
    let Some(mut function) = context.program[method].body.clone() else {
        return Err(Error::Internal(format!("{} is called but has no code", context.program.method_name(method))));
    };
    prepare::prepare(context, method, &mut function);
    coerce::coerce(context, method, &mut function);
    let cfg = Cfg::new(&function);
    let forms = forms::Forms::new(context, method, &function, &cfg);
    let schedule = stackify::stackify(&function, &cfg, &forms);
    let locals = localify::localify(context, &function, &cfg, &schedule);
    within_limit(locals.types.len(), MAX_LOCALS, "locals", || context.program.method_name(method))?;
    let steps = structure::structure(&function, &cfg, &locals);
    Ok(emit::emit(context, method, emit::Plan { function: &function, cfg: &cfg, forms, schedule, locals }, &steps))
}
