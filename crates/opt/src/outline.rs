//! Outlines the loops of application methods that run once into functions of their own.
//!
//! V8 has no on-stack replacement for Wasm: only later calls of a hot function get its optimised code, so a loop in
//! `main` would stay in the baseline tier. An outlined loop re-enters its function by a tail call now and then. It
//! returns the index of the exit that it took, and passes its live-out values in static fields.

use cortado_ir::{
    Binary, Block, Cfg, ClassId, Dominators, Edge, Exit, ExitKind, Field, FieldId, Function, Kind, Loops, Method,
    MethodId, Op, Position, Program, Role, Switch, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::rebind::{can_rebind, escaping, rebind};
use crate::{Goal, Tuning, profile};

/// The iterations between two tail calls. A loop that contains another makes one on every iteration.
const ITERATIONS_PER_CALL: i32 = 4096;
/// The most loops to outline from one function, since each costs a copy of it.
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
            && !summary.is_seldom_run
            && program[program[method].class].is_on_class_path;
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
    /// The loop's back edges and exit edges, each as its source block and its index there.
    latches: Vec<(Block, usize)>,
    exits: Vec<(Block, usize)>,
    /// The loop's live-in values, and its live-out values with the blocks that use them.
    inputs: Vec<Value>,
    outputs: Vec<(Value, Vec<Block>)>,
    cfg: Cfg,
    members: FxHashSet<Block>,
}

/// The block in which the caller continues after one exit of the outlined loop.
struct Continuation {
    block: Block,
    /// The load that replaces each live-out value in that block.
    loaded: FxHashMap<Value, Value>,
}

impl Outlining {
    fn plan(function: &Function, body: &[Block]) -> Option<Self> {
        let (cfg, members) = (Cfg::new(function), body.iter().copied().collect::<FxHashSet<Block>>());
        let edges =
            body.iter().flat_map(|&block| (0..function[block].exit.edges.len()).map(move |index| (block, index)));
        let target = |&(block, index): &(Block, usize)| function[block].exit.edges[index].target;
        let exits: Vec<_> = edges.filter(|edge| !members.contains(&target(edge))).collect();
        let latches = cfg.edges_into(body[0]).filter(|&(from, _)| cfg.is_back_edge(from, body[0])).collect();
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
        // The outlined function stores to objects that it did not allocate, which an immutable field does not allow.
        for value in self.members.iter().flat_map(|&block| function.defined_in(block)) {
            if let Op::SetField(field) = function[value].op {
                program.fields[field].is_mutable = true;
            }
        }
        let (id, class) = (program.methods.next_key(), program[method].class);
        let mut outlined = function.clone();
        let continuations = self.cut_exits(function, &mut outlined, |ty| add_static(program, class, ty));
        self.finish_callee(&mut outlined, id, is_nest);
        program.methods.push(loop_method(&program[method], outlined));
        self.finish_caller(function, id, &continuations);
    }

    /// Makes each loop exit in `outlined` store the live-out values and return its index, and adds a block to
    /// `function` that loads them and continues.
    fn cut_exits(
        &self,
        function: &mut Function,
        outlined: &mut Function,
        mut new_field: impl FnMut(Type) -> FieldId,
    ) -> Vec<Continuation> {
        let (dominators, homes) = (Dominators::new(&self.cfg), function.homes());
        let mut fields: FxHashMap<Value, FieldId> = FxHashMap::default();
        let mut continuations = Vec::new();
        for (number, &(from, index)) in (0..).zip(&self.exits) {
            let mut edge = function[from].exit.edges[index].clone();
            let (leaving, block, mut loaded) = (outlined.add_block(), function.add_block(), FxHashMap::default());
            for value in self.outputs.iter().map(|&(value, _)| value).chain(edge.args.clone()) {
                if homes[value].is_some_and(|home| self.members.contains(&home) && dominators.dominates(home, from)) {
                    let ty = function[value].ty;
                    let field = *fields.entry(value).or_insert_with(|| new_field(ty));
                    outlined.append(leaving, Op::SetStatic(field), &[value], Type::Void, Position::START);
                    loaded.insert(value, function.append(block, Op::GetStatic(field), &[], ty, Position::START));
                }
            }
            outlined.blocks[leaving].exit = Exit::ret(Some(outlined.int(number)));
            outlined.blocks[from].exit.edges[index] = leaving.into();
            edge.args.iter_mut().for_each(|arg| *arg = loaded.get(arg).copied().unwrap_or(*arg));
            function.blocks[block].exit = Exit::jump(edge);
            continuations.push(Continuation { block, loaded });
        }
        continuations
    }

    /// Replaces the loop by a call of the outlined function, and a switch on its result.
    fn finish_caller(&self, function: &mut Function, callee: MethodId, continuations: &[Continuation]) {
        let args = [&function[self.header].params[..], &self.inputs].concat();
        function.blocks[self.header].insts.clear();
        let number = function.append(self.header, Op::Call(callee), &args, Type::Int, Position::START);
        function.blocks[self.header].exit = match continuations.len() {
            0 => Exit::default(),
            count => Exit::switch(
                number,
                Switch::by_index(count),
                continuations.iter().map(|continuation| continuation.block.into()),
            ),
        };
        let cfg = Cfg::new(function);
        let loaded: FxHashMap<Block, _> =
            continuations.iter().map(|continuation| (continuation.block, &continuation.loaded)).collect();
        for (value, users) in &self.outputs {
            rebind(function, &cfg, *value, users, |block| loaded.get(&block)?.get(value).copied());
        }
    }

    /// Makes `outlined`, a copy of the function whose loop exits already return, start at the loop header and re-enter
    /// itself.
    fn finish_callee(&self, outlined: &mut Function, id: MethodId, is_nest: bool) {
        outlined.blocks[Block::ENTRY] = Default::default();
        let carried = outlined[self.header].params.clone();
        let mut start: Vec<Value> =
            carried.iter().map(|&param| outlined.add_param(Block::ENTRY, outlined[param].ty)).collect();
        for &input in &self.inputs {
            let param = outlined.add_param(Block::ENTRY, outlined[input].ty);
            outlined.replace(input, param);
        }
        start.push(outlined.int(if is_nest { 0 } else { ITERATIONS_PER_CALL }));
        outlined.blocks[Block::ENTRY].exit = Exit::jump(Edge::new(self.header, &start));
        let iterations_left = outlined.add_param(self.header, Type::Int);

        let (latch, reenter) = (outlined.add_block(), outlined.add_block());
        let mut next: Vec<Value> = carried.iter().map(|&param| outlined.add_param(latch, outlined[param].ty)).collect();
        self.latches.iter().for_each(|&(from, index)| outlined.blocks[from].exit.edges[index].target = latch);
        let exit_index =
            outlined.append(reenter, Op::Call(id), &[&next[..], &self.inputs].concat(), Type::Int, Position::START);
        outlined.blocks[reenter].exit = Exit::ret(Some(exit_index));
        let step = [iterations_left, outlined.int(-1)];
        next.push(outlined.append(latch, Op::Binary(Binary::Add), &step, Type::Int, Position::START));
        let back_edge = Edge::new(self.header, &next);
        outlined.blocks[latch].exit =
            if is_nest { Exit::jump(reenter) } else { Exit::branch(iterations_left, back_edge, reenter) };
        outlined.clean();
    }
}

fn loop_method(owner: &Method, body: Function) -> Method {
    Method {
        class: owner.class,
        name: format!("{}.loop", owner.name).into(),
        descriptor: owner.descriptor.clone(),
        params: body.params().iter().map(|&param| body[param].ty).collect(),
        result: Type::Int,
        body: Some(body),
        import: None,
        role: Role::Loop,
    }
}

fn add_static(program: &mut Program, class: ClassId, ty: Type) -> FieldId {
    let kind = Kind::PRIMITIVES.into_iter().rfind(|kind| kind.ty() == ty).unwrap_or(Kind::Reference);
    program.fields.push(Field::new(class, "loop.result", kind, ty))
}
