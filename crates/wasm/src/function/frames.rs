//! Saves and restores the frame of a resumable function, at the links of its [chain](super::sites).
//!
//! A frame holds every local that is live across any site. So a reference that is dead at one site would stay reachable
//! while the thread waits there, and its local is cleared before.

use std::collections::BTreeMap;

use cortado_ir::{Block, Cfg, Constant, Function, MethodId, Type, Unary, Value, hook_index};
use cranelift_entity::SecondaryMap;
use wasm_encoder::BlockType;

use super::arithmetic;
use super::emit::Emitter;
use super::localify::{Liveness, Locals};
use super::sites::{Chain, LinkKind};
use super::structure::Label;
use crate::analysis::Heat;
use crate::code::{Global, Symbol};
use crate::error::{Bug, bug};

pub struct Frame<'a> {
    pub chain: Chain<'a>,
    /// The locals to save, each with the type of a value that it holds.
    saved: BTreeMap<u32, Type>,
    /// For each block that starts with a link's test, the index of that link.
    tests: SecondaryMap<Block, Option<usize>>,
    /// For each block that ends in a site's call, the locals to clear after that.
    cleared: SecondaryMap<Block, Vec<u32>>,
}

impl<'a> Frame<'a> {
    /// The chain must not be connected yet.
    pub fn new(chain: Chain<'a>, function: &Function, cfg: &Cfg, live_in: &Liveness, locals: &Locals) -> Self {
        let mut saved = BTreeMap::new();
        let mut live_at_site: SecondaryMap<Block, Option<Vec<u32>>> = SecondaryMap::new();
        for (link, call) in chain.sites() {
            let live = || live_in[link.target].iter().filter_map(|&value| Some((locals.of[value]?, value)));
            let is_saved = |value: Value| value != call && !chain.root_addresses.contains(&value);
            saved.extend(live().filter(|&(_, it)| is_saved(it)).map(|(local, it)| (local, function[it].ty)));
            live_at_site[link.target].insert(live().map(|(local, _)| local).collect()).sort_unstable();
        }
        let mut tests = SecondaryMap::new();
        chain.links.iter().enumerate().for_each(|(index, link)| tests[link.tested] = Some(index));
        let cleared = stale_references(function, cfg, locals, &saved, &live_at_site);
        Frame { chain, saved, tests, cleared }
    }
}

/// For each block before a site, the saved locals that may hold a dead reference there. `live_at_site` has the locals
/// that are live at the target of each site's link, ascending.
fn stale_references(
    function: &Function,
    cfg: &Cfg,
    locals: &Locals,
    saved: &BTreeMap<u32, Type>,
    live_at_site: &SecondaryMap<Block, Option<Vec<u32>>>,
) -> SecondaryMap<Block, Vec<u32>> {
    let holds_reference = |local: &u32| matches!(saved.get(local), Some(Type::Null | Type::Ref(_) | Type::Elements(_)));
    let mut writes: Vec<(u32, Block)> = Vec::new();
    for &block in &cfg.order {
        let written = function.defined_in(block).filter_map(|value| locals.of[value]).filter(holds_reference);
        writes.extend(written.map(|local| (local, block)));
    }
    writes.sort_unstable();

    let mut cleared: SecondaryMap<Block, Vec<u32>> = SecondaryMap::new();
    let mut followed: SecondaryMap<Block, Option<u32>> = SecondaryMap::new();
    for (local, block) in writes {
        let mut work = vec![block];
        while let Some(block) = work.pop() {
            if followed[block].replace(local) == Some(local) {
                continue;
            }
            for next in function[block].exit.successors().chain(cfg.landing(block)) {
                match &live_at_site[next] {
                    Some(live) if live.binary_search(&local).is_err() => cleared[block].push(local),
                    _ => work.push(next),
                }
            }
        }
    }
    cleared
}

impl<S: Symbol> Emitter<'_, S> {
    /// Encodes the test of the link that `block` starts with, if there is one.
    pub(super) fn test_link(&mut self, block: Block) -> Result<(), Bug> {
        let Some((frame, index)) = self.plan.frame.as_ref().and_then(|it| Some((it, it.tests[block]?))) else {
            return Ok(());
        };
        let (chain, hooks) = (&frame.chain, frame.chain.threads.frames);
        let next = chain.links.get(index + 1).map(|link| Label::Before(link.target));
        let next = next.map(|label| self.depth_of(label)).transpose()?;
        self.code.get(Global::Static(chain.threads.switching));
        match (chain.links[index].kind, next) {
            (LinkKind::Entry, Some(next)) => {
                self.code.op().if_(BlockType::Empty);
                self.restore(frame)?;
                self.code.op().br(next + 1).end();
            }
            (LinkKind::Loop, Some(next)) => _ = self.code.op().br_if(next),
            (LinkKind::Site(call), _) => {
                self.code.op().if_(BlockType::Empty);
                self.call_hook(frame, hooks.skips, 0)?;
                match next {
                    Some(next) => _ = self.code.op().br_if(next + 1),
                    None => self.save_if(frame)?,
                }
                if let Some(local) = self.plan.locals.of[call] {
                    self.load(frame, hooks.take, local, self.plan.function[call].ty)?;
                }
                self.code.op().end();
            }
            (_, None) => return Err(bug!("the chain does not end in a site")),
        }
        Ok(())
    }

    /// Clears the locals that hold dead references, if `block` ends in a site's call.
    pub(super) fn clear_stale_locals(&mut self, block: Block) -> Result<(), Bug> {
        for &local in self.plan.frame.iter().flat_map(|frame| &frame.cleared[block]) {
            self.constant(Constant::Null, Heat::Cold)?;
            self.code.op().local_set(local);
        }
        Ok(())
    }

    /// Saves the frame and returns a dummy value, if the condition on the stack holds.
    fn save_if(&mut self, frame: &Frame<'_>) -> Result<(), Bug> {
        let (threads, result) = (frame.chain.threads, self.context.program[self.method].result);
        self.code.op().if_(BlockType::Empty);
        if let Some(top) = self.top_of_roots(frame)? {
            // The hook allocates, so its own root stack must start below the roots that it is to save.
            self.code.op().local_get(top);
            self.code.get(Global::Static(threads.first_root)).call(threads.frames.save_roots);
        }
        for (&local, &ty) in &frame.saved {
            self.code.op().local_get(local);
            match bits_of(ty) {
                Some(bits) => arithmetic::unary(self.code.op(), Unary::Reinterpret, ty, bits)?,
                None if matches!(ty, Type::Int | Type::Long) => {}
                None => self.context.references()?.emit_to_object(&mut self.code, ty),
            }
            self.call_hook(frame, threads.frames.save[hook_index(ty)], 1)?;
        }
        self.code.op().i32_const(frame.chain.sites().count() as i32);
        self.code.op().i32_const(frame.chain.number as i32);
        self.call_hook(frame, threads.frames.end_frame, 2)?;
        if result != Type::Void {
            self.constant(result.zero(), Heat::Cold)?;
        }
        self.code.op().return_().end();
        Ok(())
    }

    fn restore(&mut self, frame: &Frame<'_>) -> Result<(), Bug> {
        let hooks = frame.chain.threads.frames;
        frame.saved.iter().rev().try_for_each(|(&local, &ty)| self.load(frame, hooks.load, local, ty))?;
        if let Some(top) = self.top_of_roots(frame)? {
            self.code.op().local_get(top);
            self.call_hook(frame, hooks.load_roots, 1)?;
        }
        Ok(())
    }

    /// Sets a local to the value that one of these hooks returns.
    fn load(&mut self, frame: &Frame<'_>, hooks: [MethodId; 3], local: u32, ty: Type) -> Result<(), Bug> {
        self.call_hook(frame, hooks[hook_index(ty)], 0)?;
        match bits_of(ty) {
            Some(bits) => arithmetic::unary(self.code.op(), Unary::Reinterpret, bits, ty)?,
            None if matches!(ty, Type::Int | Type::Long) => {}
            None => self.context.references()?.emit_from_object(&mut self.code, ty),
        }
        self.code.op().local_set(local);
        Ok(())
    }

    /// Calls a hook for which so many `arguments` are on the stack. The linear heap may have added a parameter.
    fn call_hook(&mut self, frame: &Frame<'_>, hook: MethodId, arguments: usize) -> Result<(), Bug> {
        if let Some(top) = self.top_of_roots(frame)?.filter(|_| self.context.program[hook].params.len() > arguments) {
            self.code.op().local_get(top);
        }
        self.code.call(hook);
        Ok(())
    }

    /// With the linear heap, the local that has the top of the root stack on entry to the function.
    fn top_of_roots(&self, frame: &Frame<'_>) -> Result<Option<u32>, Bug> {
        frame.chain.root_addresses.first().map(|&top| self.plan.locals.holding(top)).transpose()
    }
}

/// The integer type that carries the bits of a floating-point type.
fn bits_of(ty: Type) -> Option<Type> {
    match ty {
        Type::Float => Some(Type::Int),
        Type::Double => Some(Type::Long),
        _ => None,
    }
}
