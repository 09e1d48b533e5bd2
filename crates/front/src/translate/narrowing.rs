//! Narrows what a method returns as a boolean, byte, char or short, and what it stores in such a field.
//!
//! The JVM does this on every such return and store (JVMS 6.5, `ireturn` and `putfield`), since the verifier lets any
//! int through. Compilers never rely on it, so it is added only where a value is not plainly in range already.

use cortado_classfile::MethodDescriptor;
use cortado_ir::{Binary, Cfg, ExitKind, Function, Kind, MethodId, Op, Unary, Value};
use cortado_universe::{Universe, storage_of};
use rustc_hash::FxHashMap;

use crate::emitter::Emitter;

/// A value is traced through no more than this many others. Giving up only costs an instruction.
const MAX_SOURCES: usize = 64;

pub fn narrow_small_integers(emitter: &mut Emitter<'_, '_>) {
    let result = result_kind(emitter.universe, emitter.method).filter(|&kind| kind < Kind::Int);
    let universe = &*emitter.universe;
    // Packed storage narrows instance fields and array elements, except for booleans, which take a whole byte.
    let stored_kind = |op| match op {
        Op::SetField(field) => Some(universe.program[field].kind).filter(|&kind| kind == Kind::Boolean),
        Op::SetStatic(field) => Some(universe.program[field].kind).filter(|&kind| kind < Kind::Int),
        _ => None,
    };
    let function = &emitter.builder.function;
    if result.is_none() && function.insts().all(|inst| stored_kind(inst.op).is_none()) {
        return;
    }
    let cfg = Cfg::new(function);
    let ranges = Ranges::new(universe, emitter.method, function, &cfg);
    let overflows = |&(value, kind): &(Value, Kind)| !ranges.fits(value, kind);
    let mut stores = Vec::new();
    let mut returns = Vec::new();
    for &block in &cfg.order {
        let data = &function[block];
        for (index, &store) in data.insts.iter().enumerate() {
            let stored = function[store].args.last().copied().zip(stored_kind(function[store].op));
            stores.extend(stored.filter(overflows).map(|(value, kind)| (block, index, store, value, kind)));
        }
        let returned = data.exit.arg.filter(|_| data.exit.kind == ExitKind::Return).zip(result);
        returns.extend(returned.filter(overflows).map(|(value, kind)| (block, value, kind)));
    }
    for (block, index, store, value, kind) in stores.into_iter().rev() {
        emitter.block = block;
        let narrowed = emitter.convert(value, kind);
        emitter.function.blocks[block].insts[index..].rotate_right(1);
        emitter.function.values[store].args.last_mut().into_iter().for_each(|arg| *arg = narrowed);
    }
    for (block, value, kind) in returns {
        emitter.block = block;
        let narrowed = emitter.convert(value, kind);
        emitter.ret(narrowed);
    }
}

fn result_kind(universe: &Universe<'_>, method: MethodId) -> Option<Kind> {
    MethodDescriptor::parse(&universe.program[method].descriptor).ok()?.result().map(storage_of)
}

struct Ranges<'r, 'a> {
    universe: &'r Universe<'a>,
    function: &'r Function,
    /// The arguments that flow into each block parameter.
    sources: FxHashMap<Value, Vec<Value>>,
    /// The declared kinds of the method's parameters, which callers are trusted to keep to.
    declared: FxHashMap<Value, Kind>,
}

impl<'r, 'a> Ranges<'r, 'a> {
    fn new(universe: &'r Universe<'a>, method: MethodId, function: &'r Function, cfg: &Cfg) -> Self {
        let mut sources: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
        for edge in cfg.order.iter().flat_map(|&block| &function[block].exit.edges) {
            for (&param, &arg) in function[edge.target].params.iter().zip(&edge.args) {
                sources.entry(param).or_default().push(arg);
            }
        }
        let descriptor = MethodDescriptor::parse(&universe.program[method].descriptor).ok();
        let kinds: Vec<Kind> = descriptor.iter().flat_map(MethodDescriptor::parameters).map(storage_of).collect();
        let declared = function.params().iter().rev().copied().zip(kinds.into_iter().rev()).collect();
        Ranges { universe, function, sources, declared }
    }

    fn fits(&self, value: Value, kind: Kind) -> bool {
        let mut seen = vec![value];
        let mut next = 0;
        while let Some(&value) = seen.get(next) {
            next += 1;
            let inst = &self.function[value];
            let parts = match inst.op {
                Op::Binary(Binary::And | Binary::Or | Binary::Xor) if kind == Kind::Boolean => Some(&inst.args[..]),
                _ => self.sources.get(&value).map(Vec::as_slice),
            };
            match parts {
                Some(parts) => seen.extend(parts.iter().filter(|part| !seen.contains(part)).collect::<Vec<_>>()),
                None if self.plainly_fits(value, kind) => {}
                None => return false,
            }
            if seen.len() > MAX_SOURCES {
                return false;
            }
        }
        true
    }

    fn plainly_fits(&self, value: Value, kind: Kind) -> bool {
        let (universe, inst) = (self.universe, &self.function[value]);
        let own = match inst.op {
            Op::Const(constant) if kind == Kind::Boolean => return matches!(constant.int(), Some(0 | 1)),
            Op::Const(constant) => return kind.truncate(constant) == constant,
            Op::Compare(_) | Op::InstanceOf(_) => return true,
            Op::Binary(Binary::And) if kind == Kind::Char => return self.plainly_fits(inst.args[1], kind),
            Op::GetElement(kind) => Some(kind),
            Op::GetField(field) | Op::GetStatic(field) => Some(universe.program[field].kind),
            Op::Call(method) => result_kind(universe, method),
            Op::CallVirtual(selector) => result_kind(universe, universe.selectors[selector].method),
            Op::Unary(Unary::ToByte) => Some(Kind::Byte),
            Op::Unary(Unary::ToShort) => Some(Kind::Short),
            _ => self.declared.get(&value).copied(),
        };
        own == Some(kind)
    }
}
