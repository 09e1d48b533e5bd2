//! Compiles functions to Wasm code. Each stage has a file, and gives a plain value to the next.

mod arithmetic;
mod emit;
mod frames;
mod instructions;
mod localify;
mod prepare;
mod select;
mod sites;
mod stackify;
mod structure;
mod switch;
mod vectors;

use cortado_ir::{Cfg, MethodId};
use rayon::prelude::*;

use self::frames::Frame;
use self::sites::Chain;
use crate::code::{Bodies, Body, Callee, Relocation, Symbol, relocations};
use crate::context::Context;
use crate::error::{Bug, Error, bug, within_limit};
use crate::traces::SuspensionSite;
use crate::{text, traces};

const MAX_LOCALS: usize = 50_000;

/// Compiles every function of the survey, in parallel. Gives the sites of the resumable ones too.
pub fn compile_all<S: Symbol>(context: Context<'_, S>) -> Result<(Bodies<S>, Vec<SuspensionSite>), Error> {
    let Context { program, survey, .. } = context;
    let compiled: Vec<_> = survey.functions.par_iter().map(|&method| compile(context, method)).collect();
    let (mut bodies, mut all_sites) = (Bodies::default(), Vec::new());
    for (&method, compiled) in survey.functions.iter().zip(compiled) {
        let (body, sites) = compiled?;
        bodies.insert(Callee::Method(method), body);
        all_sites.extend(sites);
    }
    for (method, module) in survey.functions.iter().filter_map(|&id| Some((id, text::module_of(program, id)?))) {
        let body = text::function(context, method, module).map_err(|bug| bug.in_method("text", program, method))?;
        bodies.insert(Callee::Text(method), body);
    }
    if relocations(&bodies).any(|relocation| relocation == Relocation::Call(Callee::ShadowNote)) {
        bodies.insert(Callee::ShadowNote, traces::shadow::note_function(context));
    }
    Ok((bodies, all_sites))
}

fn compile<S: Symbol>(context: Context<'_, S>, method: MethodId) -> Result<(Body<S>, Vec<SuspensionSite>), Error> {
    let Context { program, stages, .. } = context;
    let at = |stage| move |bug: Bug| bug.in_method(stage, program, method);
    if text::module_of(program, method).is_some() {
        return Ok((text::adapter(context, method).map_err(at("text"))?, Vec::new()));
    }
    if let Some(body) = traces::built_in(context, method) {
        return Ok((body, Vec::new()));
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

    let chain = Chain::cut(context, method, &mut function);
    let lasting = chain.as_ref().map_or(&[][..], |chain| &chain.root_addresses);

    let mut cfg = Cfg::new(&function);
    let selection = select::select(context, method, &function, &cfg);
    let mut schedule = stackify::stackify(&function, &cfg, &selection);
    lasting.iter().for_each(|&value| schedule.needs_local[value] = true);
    let live_in = localify::liveness(&function, &cfg, &schedule, lasting);
    let locals = localify::localify(context, &function, &cfg, &schedule, &live_in).map_err(at("localify"))?;
    within_limit(locals.types.len(), MAX_LOCALS, "locals", || program.method_name(method))?;

    let frame = chain.map(|chain| Frame::new(chain, &function, &cfg, &live_in, &locals));
    let mut sites = Vec::new();
    if let Some(Frame { chain, .. }) = &frame {
        chain.connect(&mut function);
        cfg = Cfg::new(&function);
        sites.extend((1..).zip(chain.sites()).filter_map(|(site, (_, call))| {
            SuspensionSite::new(method, chain.number, site, program.traced_position(&function, &function[call])?)
        }));
    }
    let steps = structure::structure(&function, &cfg, &locals);
    let plan = emit::Plan { function: &function, cfg: &cfg, selection, schedule, locals, frame };
    Ok((emit::emit(context, method, &plan, &steps).map_err(at("emit"))?, sites))
}
