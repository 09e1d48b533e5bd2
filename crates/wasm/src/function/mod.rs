//! Compiles functions to Wasm code. Each stage has a file, and gives a plain value to the next.

mod arithmetic;
mod emit;
mod instructions;
mod localify;
mod prepare;
mod select;
mod stackify;
mod structure;
mod switch;

use cortado_ir::{Cfg, MethodId};
use rayon::prelude::*;

use crate::code::{Bodies, Body, Callee, Relocation, Symbol, relocations};
use crate::context::Context;
use crate::error::{Bug, Error, bug, within_limit};
use crate::{text, traces};

const MAX_LOCALS: usize = 50_000;

/// Compiles every function of the survey, in parallel.
pub fn compile_all<S: Symbol>(context: Context<'_, S>) -> Result<Bodies<S>, Error> {
    let Context { program, survey, .. } = context;
    let compiled: Vec<_> = survey.functions.par_iter().map(|&method| compile(context, method)).collect();
    let mut bodies = Bodies::default();
    for (&method, body) in survey.functions.iter().zip(compiled) {
        bodies.insert(Callee::Method(method), body?);
    }
    for (method, module) in survey.functions.iter().filter_map(|&id| Some((id, text::module_of(program, id)?))) {
        let body = text::function(context, method, module).map_err(|bug| bug.in_method("text", program, method))?;
        bodies.insert(Callee::Text(method), body);
    }
    if relocations(&bodies).any(|relocation| relocation == Relocation::Call(Callee::ShadowNote)) {
        bodies.insert(Callee::ShadowNote, traces::shadow::note_function(context));
    }
    Ok(bodies)
}

fn compile<S: Symbol>(context: Context<'_, S>, method: MethodId) -> Result<Body<S>, Error> {
    let Context { program, stages, .. } = context;
    let at = |stage| move |bug: Bug| bug.in_method(stage, program, method);
    if text::module_of(program, method).is_some() {
        return text::adapter(context, method).map_err(at("text"));
    }
    if let Some(body) = traces::built_in(context, method) {
        return Ok(body);
    }
    let body = program[method].body.clone().ok_or_else(|| bug!("the method is called but has no code"));
    let mut function = body.map_err(at("prepare"))?;
    stages.run("prepare", program, method, &mut function, |function| {
        prepare::prepare(function);
        Ok(())
    })?;
    if let Some(references) = context.heap.references() {
        stages.run("casts", program, method, &mut function, |function| {
            references.insert_casts(method, function);
            Ok(())
        })?;
    }

    let (function, cfg) = (&function, &Cfg::new(&function));
    let selection = select::select(context, method, function, cfg);
    let schedule = stackify::stackify(function, cfg, &selection);
    let locals = localify::localify(context, function, cfg, &schedule).map_err(at("localify"))?;
    within_limit(locals.types.len(), MAX_LOCALS, "locals", || program.method_name(method))?;
    let steps = structure::structure(function, cfg, &locals);
    emit::emit(context, method, &emit::Plan { function, cfg, selection, schedule, locals }, &steps).map_err(at("emit"))
}
