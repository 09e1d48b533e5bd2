//! Moves the loops of the application's methods that run once into functions that call themselves.
//!
//! V8 compiles a hot function again, but only later calls get the new code: a loop in `main` would stay in the slow
//! tier for good. So such a loop becomes a function, which now and then goes round by a tail call. It returns which way
//! it left, and leaves the values that are needed afterwards in static fields.

use cortado_ir::{
    Binary, Block, Cfg, ClassId, Dominators, Edge, Exit, ExitKind, Field, FieldId, Function, Kind, Loops, Method,
    MethodId, Op, Position, Program, Role, Switch, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rebind::{can_rebind, escaping, rebind};
use crate::{Goal, Tuning, profile};

/// The trips between two tail calls, for a loop with no loop inside.
const TRIPS_PER_CALL: i32 = 4096;
/// Each costs a copy of the function.
const MAX_LOOPS: usize = 32;
const MAX_CROSSING_VALUES: usize = 100;

pub fn outline_loops(program: &mut Program, tuning: Tuning) {
    if !tuning.has_tiers || tuning.goal != Goal::Speed {
        return;
    }
    let summaries = profile::summarize(program);
    for method in program.methods.keys() {
        let summary = &summaries[method];
        let is_wanted = summary.has_loops
            && !summary.repeats
            && summary.frequency > 0.0
            && program[program[method].class].is_application;
        let Some(mut function) = program.methods[method].body.take_if(|_| is_wanted) else { continue };
        let cfg = Cfg::new(&function);
        let loops = Loops::new(&cfg);
        for body in loops.bodies(&cfg).into_iter().filter(|body| loops.depth(body[0]) == 1).take(MAX_LOOPS) {
            let is_nest = body.iter().any(|&block| loops.depth(block) > 1);
            if let Some(outlining) = Outlining::plan(&function, &body) {
                outlining.run(program, method, &mut function, is_nest);
            }
        }
        function.clean();
        program.methods[method].body = Some(function);
    }
}

struct Outlining {
    header: Block,
    /// The edges back to the header and those out of the loop, each as a block and an index.
    latches: Vec<(Block, usize)>,
    exits: Vec<(Block, usize)>,
    /// What the loop uses from before it, and what is used after it with the blocks that do.
    inputs: Vec<Value>,
    outputs: Vec<(Value, Vec<Block>)>,
    cfg: Cfg,
    members: FxHashSet<Block>,
}

impl Outlining {
    fn plan(function: &Function, body: &[Block]) -> Option<Self> {
        let (cfg, members) = (Cfg::new(function), body.iter().copied().collect::<FxHashSet<Block>>());
        let edges =
            body.iter().flat_map(|&block| (0..function[block].exit.edges.len()).map(move |index| (block, index)));
        let target = |&(block, index): &(Block, usize)| function[block].exit.edges[index].target;
        let exits: Vec<_> = edges.clone().filter(|edge| !members.contains(&target(edge))).collect();
        let latches = edges.filter(|edge| target(edge) == body[0]).collect();
        let mut known: FxHashSet<Value> = body.iter().flat_map(|&block| function.defined_in(block)).collect();
        let used = body.iter().flat_map(|&block| function.used_in(block));
        let inputs: Vec<Value> =
            used.filter(|&value| function.as_constant(value).is_none() && known.insert(value)).collect();
        let outputs = escaping(function, &cfg, &members);
        let passed = exits.iter().flat_map(|&(block, index)| &function[block].exit.edges[index].args);
        let crossing: Vec<Value> = outputs.iter().map(|&(value, _)| value).chain(passed.copied()).collect();
        let is_possible = exits.iter().all(|&(block, _)| function[block].exit.kind != ExitKind::Try)
            && inputs.len() + function[body[0]].params.len() + crossing.len() <= MAX_CROSSING_VALUES
            && !crossing.iter().any(|&value| matches!(function[value].ty, Type::Elements(_)))
            && can_rebind(function, &cfg, &members, &outputs);
        is_possible.then_some(Outlining { header: body[0], latches, exits, inputs, outputs, cfg, members })
    }

    fn run(self, program: &mut Program, method: MethodId, function: &mut Function, is_nest: bool) {
        let (id, class) = (program.methods.next_key(), program[method].class);
        let dominators = Dominators::new(&self.cfg);
        let homes: FxHashMap<Value, Block> = self
            .members
            .iter()
            .flat_map(|&block| function.defined_in(block).map(move |value| (value, block)))
            .collect();
        // A store into an object that this function made is about to become a store into an older object.
        for value in homes.keys() {
            if let Op::SetField(field) = function[*value].op {
                program.fields[field].is_mutable = true;
            }
        }
        let mut outlined = function.clone();
        let mut fields: FxHashMap<Value, FieldId> = FxHashMap::default();
        let mut resumptions: FxHashMap<Block, FxHashMap<Value, Value>> = FxHashMap::default();
        let mut arms = Vec::new();
        for (number, &(from, index)) in (0..).zip(&self.exits) {
            let mut edge = function[from].exit.edges[index].clone();
            let (leaving, arm) = (outlined.add_block(), function.add_block());
            let loaded = resumptions.entry(arm).or_default();
            for value in self.outputs.iter().map(|&(value, _)| value).chain(edge.args.clone()) {
                if homes.get(&value).is_some_and(|&home| dominators.dominates(home, from)) {
                    let ty = function[value].ty;
                    let field = *fields.entry(value).or_insert_with(|| add_static(program, class, ty));
                    outlined.append(leaving, Op::SetStatic(field), &[value], Type::Void, Position::START);
                    loaded.insert(value, function.append(arm, Op::GetStatic(field), &[], ty, Position::START));
                }
            }
            outlined.blocks[leaving].exit = Exit::ret(Some(outlined.int(number)));
            outlined.blocks[from].exit.edges[index] = leaving.into();
            edge.args.iter_mut().for_each(|arg| *arg = loaded.get(arg).copied().unwrap_or(*arg));
            function.blocks[arm].exit = Exit::jump(edge);
            arms.push(Edge::from(arm));
        }
        self.finish_callee(&mut outlined, id, is_nest);
        let params = outlined.params().iter().map(|&param| outlined[param].ty).collect();
        let (name, descriptor) = (format!("{}.loop", program[method].name).into(), program[method].descriptor.clone());
        program.methods.push(Method {
            class,
            name,
            descriptor,
            params,
            result: Type::Int,
            body: Some(outlined),
            import: None,
            role: Role::Loop,
        });

        let args = [&function[self.header].params[..], &self.inputs].concat();
        function.blocks[self.header].insts.clear();
        let way_out = function.append(self.header, Op::Call(id), &args, Type::Int, Position::START);
        let switch = (!arms.is_empty()).then(|| Switch::by_index(arms.len()));
        function.blocks[self.header].exit =
            switch.map(|switch| Exit::switch(way_out, switch, arms)).unwrap_or_default();
        let cfg = Cfg::new(function);
        for (value, users) in &self.outputs {
            rebind(function, &cfg, *value, users, |block| resumptions.get(&block)?.get(value).copied());
        }
    }

    /// Makes a copy of the function, whose exits from the loop already return, start at the loop.
    fn finish_callee(&self, outlined: &mut Function, id: MethodId, is_nest: bool) {
        outlined.blocks[Block::ENTRY] = Default::default();
        let carried = outlined[self.header].params.clone();
        let mut start: Vec<Value> =
            carried.iter().map(|&param| outlined.add_param(Block::ENTRY, outlined[param].ty)).collect();
        for &input in &self.inputs {
            let param = outlined.add_param(Block::ENTRY, outlined[input].ty);
            outlined.replace(input, param);
        }
        start.push(outlined.int(if is_nest { 0 } else { TRIPS_PER_CALL }));
        outlined.blocks[Block::ENTRY].exit = Exit::jump(Edge::new(self.header, &start));
        let trips_left = outlined.add_param(self.header, Type::Int);

        let (latch, again) = (outlined.add_block(), outlined.add_block());
        let mut next: Vec<Value> = carried.iter().map(|&param| outlined.add_param(latch, outlined[param].ty)).collect();
        self.latches.iter().for_each(|&(from, index)| outlined.blocks[from].exit.edges[index].target = latch);
        let way_out =
            outlined.append(again, Op::Call(id), &[&next[..], &self.inputs].concat(), Type::Int, Position::START);
        outlined.blocks[again].exit = Exit::ret(Some(way_out));
        let step = [trips_left, outlined.int(-1)];
        next.push(outlined.append(latch, Op::Binary(Binary::Add), &step, Type::Int, Position::START));
        let round = Edge::new(self.header, &next);
        outlined.blocks[latch].exit = if is_nest { Exit::jump(again) } else { Exit::branch(trips_left, round, again) };
        outlined.clean();
    }
}

fn add_static(program: &mut Program, class: ClassId, ty: Type) -> FieldId {
    let kind = Kind::PRIMITIVES.into_iter().rfind(|kind| kind.ty() == ty).unwrap_or(Kind::Reference);
    program.fields.push(Field {
        class,
        name: "loop.result".into(),
        kind,
        ty,
        slot: None,
        value: ty.zero(),
        is_read: true,
        is_mutable: true,
    })
}
