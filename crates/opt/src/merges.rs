//! Scalar replacement across merges, for immutable fields.
//!
//! In `sum = sum.plus(x)` in a loop, or `c ? Optional.of(x) : Optional.empty()`, an object escapes into a block
//! parameter. An immutable field that is loaded after the merge can be loaded before it instead, and passed in a
//! parameter of its own. Once the object's parameter is unused, ordinary scalar replacement removes the allocations.

use cortado_ir::{Block, Cfg, ClassId, FieldId, Function, Kind, Op, Position, Program, Type, Value};
use rustc_hash::FxHashMap;

use crate::identity::{boxing_method, calls_constructor};
use crate::loads::read_as;
use crate::rebind::live_region;

/// The most block parameters through which an object may flow from its allocation to a load.
const MAX_WEB: usize = 12;
/// A block with more parameters or more predecessors than this is left alone.
const MAX_WIDTH: usize = 16;

/// Returns whether the function changed, in which case it must be simplified.
pub fn split_merged_objects(program: &Program, function: &mut Function, cfg: &Cfg) -> bool {
    let is_merged = |object: Value| function[object].op == Op::Param && !function.params().contains(&object);
    let insts = function.blocks.values().flat_map(|block| &block.insts);
    let loads = insts.filter_map(|&load| match function[load].op {
        Op::GetField(field) if !program[field].is_mutable => {
            Some((load, function.uncast(function[load].args[0]), field)).filter(|&(_, object, _)| is_merged(object))
        }
        _ => None,
    });
    let loads: Vec<(Value, Value, FieldId)> = loads.collect();
    if loads.is_empty() {
        return false;
    }
    let params = cfg.order[1..].iter().flat_map(|&block| {
        function[block].params.iter().enumerate().map(move |(index, &param)| (param, (block, index)))
    });
    let (places, unfinished) = (params.collect(), unfinished_objects(program, function, cfg));
    let mut splitter = Splitter { program, function, cfg, places, unfinished, fields: FxHashMap::default() };
    for (load, object, field) in loads {
        if let Some(value) = splitter.field_of(object, field) {
            let kind = if program[field].kind == Kind::Reference { Kind::Reference } else { Kind::Int };
            read_as(splitter.function, load, value, kind);
        }
    }
    !splitter.fields.is_empty()
}

/// For each block, the classes of objects that may still be under construction at its start.
fn unfinished_objects(program: &Program, function: &Function, cfg: &Cfg) -> FxHashMap<Block, Vec<ClassId>> {
    let mut homes: FxHashMap<Value, Block> = FxHashMap::default();
    let mut stores: FxHashMap<(Block, ClassId), Vec<Block>> = FxHashMap::default();
    for &block in &cfg.order {
        for &value in &function[block].insts {
            let inst = &function[value];
            let class = match inst.op {
                Op::New(_) => {
                    homes.insert(value, block);
                    continue;
                }
                Op::SetField(field) if !program[field].is_mutable => program[field].class,
                Op::Call(callee) if calls_constructor(program, inst.op) => program[callee].class,
                _ => continue,
            };
            let home = inst.args.first().and_then(|&object| homes.get(&function.uncast(object)));
            stores.entry((home.copied().unwrap_or(Block::ENTRY), class)).or_default().push(block);
        }
    }
    let mut unfinished: FxHashMap<Block, Vec<ClassId>> = FxHashMap::default();
    for ((home, class), blocks) in stores {
        for block in live_region(cfg, blocks, |block| block == home) {
            unfinished.entry(block).or_default().push(class);
        }
    }
    unfinished
}

struct Splitter<'a> {
    program: &'a Program,
    function: &'a mut Function,
    cfg: &'a Cfg,
    /// The block and index of each parameter.
    places: FxHashMap<Value, (Block, usize)>,
    unfinished: FxHashMap<Block, Vec<ClassId>>,
    /// For an object's parameter and a field, the parameter that carries the field's value.
    fields: FxHashMap<(Value, FieldId), Value>,
}

impl Splitter<'_> {
    fn field_of(&mut self, object: Value, field: FieldId) -> Option<Value> {
        if !self.fields.contains_key(&(object, field)) {
            let web = self.web(object, field)?;
            for &param in &web {
                let carrier = self.function.add_param(self.places[&param].0, self.program[field].ty.nullable());
                self.fields.insert((param, field), carrier);
            }
            web.into_iter().for_each(|param| self.pass_field(param, field));
        }
        self.fields.get(&(object, field)).copied()
    }

    /// The block parameters that flow into `first`, if they can all be split and that may remove an allocation.
    fn web(&self, first: Value, field: FieldId) -> Option<Vec<Value>> {
        let (program, function) = (self.program, &*self.function);
        let (mut web, mut next, mut is_useful) = (vec![first], 0, false);
        while let Some(param) = web.get(next) {
            next += 1;
            let &(block, index) = self.places.get(param)?;
            let mut unfinished = self.unfinished.get(&block).into_iter().flatten();
            if web.len() > MAX_WEB
                || function[block].params.len().max(self.cfg.predecessors(block).len()) > MAX_WIDTH
                || unfinished.any(|&class| program.is_subtype(class, program[field].class))
            {
                return None;
            }
            for source in function.incoming(self.cfg, block, index) {
                let (bare, op) = (function.uncast(source), function[function.uncast(source)].op);
                if self.fields.contains_key(&(bare, field)) {
                    is_useful = true;
                } else if self.places.contains_key(&bare) {
                    web.extend((!web.contains(&bare)).then_some(bare));
                } else if self.has_field(source, field)? {
                    is_useful |= matches!(op, Op::New(_)) || boxing_method(program, op).is_some();
                }
            }
        }
        is_useful.then_some(web)
    }

    /// `Some(true)` if the value is always an object with the field, and `Some(false)` if it never is, so that no load
    /// of the field can reach it.
    fn has_field(&self, value: Value, field: FieldId) -> Option<bool> {
        let Type::Ref(reference) = self.function[value].ty else { return Some(false) };
        match self.program.is_subtype(reference.class, self.program[field].class) {
            true => (!reference.nullable).then_some(true),
            false => reference.exact.then_some(false),
        }
    }

    fn pass_field(&mut self, param: Value, field: FieldId) {
        let ((block, index), ty) = (self.places[&param], self.program[field].ty);
        for (from, edge) in self.cfg.edges_into(block) {
            let source = self.function.resolve(self.function[from].exit.edges[edge].args[index]);
            let value = match self.fields.get(&(self.function.uncast(source), field)) {
                Some(&carrier) => carrier,
                None if self.has_field(source, field) == Some(true) => {
                    self.function.append(from, Op::GetField(field), &[source], ty, Position::START)
                }
                None => self.function.zero(ty),
            };
            self.function.blocks[from].exit.edges[edge].args.push(value);
        }
    }
}
