//! Folds constants, numbers values, decides branches and removes checks, in one walk down the dominator tree.
//!
//! A fact that a check or a branch establishes holds in all blocks that it dominates, since SSA values never change. So
//! a dominated repeat of the check is redundant, and so is that of an `Initialize`. A check in the body of a `Try` does
//! not dominate the landing, whose edge leaves from before the body.

mod arithmetic;
mod bounds;
mod facts;
mod knowledge;
mod objects;
mod range;

use cortado_ir::{
    Block, Cfg, Condition, Constant, Dominators, Exit, ExitKind, Function, Op, Program, Type, Value, Values,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use self::knowledge::Knowledge;
use self::range::Range;
use crate::identity::boxing_method;

/// The result of simplifying one instruction.
enum Outcome {
    Keep,
    Remove,
    Replace(Value),
    Constant(Constant),
    /// The instruction was rewritten in place, and is simplified again.
    Changed,
    /// The instruction always throws.
    Fails,
}

/// The join of the arguments that the feasible edges pass to a block parameter.
#[derive(Clone, Copy)]
struct Incoming {
    only: Option<Value>,
    ty: Type,
    range: Range,
}

struct Simplifier<'a> {
    program: &'a Program,
    function: &'a mut Function,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    known: Knowledge<'a>,
    /// The latest instance of each idempotent operation, and its block.
    available: FxHashMap<(Op, Values, Type), (Value, Block)>,
    incoming: SecondaryMap<Value, Option<Incoming>>,
    /// The number of feasible edges into each block, and the last of them.
    arrivals: SecondaryMap<Block, (u32, Option<(Block, usize)>)>,
    has_changed_edges: bool,
}

/// Returns whether the control flow changed, in which case another round may find more.
pub fn simplify(program: &Program, function: &mut Function) -> bool {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let mut simplifier = Simplifier {
        program,
        known: Knowledge::new(&dominators, function.values.len()),
        available: FxHashMap::with_capacity_and_hasher(function.values.len() / 2, Default::default()),
        incoming: SecondaryMap::with_capacity(function.values.len()),
        arrivals: SecondaryMap::with_capacity(function.blocks.len()),
        has_changed_edges: false,
        function,
        cfg: &cfg,
        dominators: &dominators,
    };
    // In this order every forward edge has been seen before its target.
    for block in dominators.preorder(&cfg) {
        if block == Block::ENTRY || simplifier.arrivals[block].0 > 0 {
            simplifier.block(block);
        }
    }
    let has_changed_edges = simplifier.has_changed_edges;
    function.clean_with(|op| op.has_effect() && boxing_method(program, op).is_none());
    has_changed_edges
}

impl Simplifier<'_> {
    fn block(&mut self, block: Block) {
        self.known.block = block;
        self.enter(block);
        let mut insts = std::mem::take(&mut self.function.blocks[block].insts);
        let failing = insts.iter().position(|&value| !self.inst(value));
        if let Some(failing) = failing {
            insts.truncate(failing + 1);
            self.has_changed_edges |= !self.function[block].exit.edges.is_empty();
            self.function.blocks[block].exit = Exit::default();
        }
        self.function.blocks[block].insts = insts;
        self.leave(block);
    }

    fn enter(&mut self, block: Block) {
        let is_header = self.cfg.is_loop_header(block);
        for (index, param) in self.function[block].params.clone().into_iter().enumerate() {
            match self.incoming[param] {
                Some(entering) if is_header => self.bound_induction(block, index, entering.range),
                Some(Incoming { only: Some(only), .. })
                    if self.cfg.predecessors(block).len() == 1 || self.is_constant(only) =>
                {
                    self.function.replace(param, only);
                }
                Some(Incoming { ty, range, .. }) => {
                    self.function.values[param].ty = self.program.meet(self.function[param].ty, ty);
                    self.known.bound(param, range);
                }
                None => {}
            }
        }
        if let (1, Some((from, edge))) = self.arrivals[block]
            && !is_header
            && let Exit { kind: ExitKind::Branch, arg: Some(condition), .. } = self.function[from].exit
        {
            self.assume(condition, edge == 0);
        }
    }

    /// Simplifies an instruction. Returns false if it always throws.
    fn inst(&mut self, value: Value) -> bool {
        for index in 0..self.function[value].args.len() {
            self.function.values[value].args[index] = self.function.resolve(self.function[value].args[index]);
        }
        while !matches!(self.function[value].op, Op::Alias) {
            match self.outcome(value) {
                Outcome::Changed => continue,
                Outcome::Keep => self.number(value),
                Outcome::Remove => self.function.remove(value),
                Outcome::Replace(other) => self.function.replace(value, other),
                Outcome::Constant(constant) => {
                    let constant = self.function.constant(constant, &self.program.heap);
                    self.function.replace(value, constant);
                }
                Outcome::Fails => return false,
            }
            break;
        }
        true
    }

    fn outcome(&mut self, value: Value) -> Outcome {
        let inst = &self.function[value];
        match inst.op {
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select => self.arithmetic(value),
            Op::BoundsCheck | Op::ZeroCheck | Op::SizeCheck => self.numeric_check(inst.op, inst.args.clone()),
            _ => self.object_operation(value),
        }
    }

    /// Value numbering: replaces a value by an equal one that dominates it, or else records its facts.
    fn number(&mut self, value: Value) {
        let inst = &self.function[value];
        if inst.op.is_idempotent() {
            let keeps_types = matches!(inst.op, Op::Select | Op::Narrow);
            let args = inst.args.iter().map(|&arg| if keeps_types { arg } else { self.function.uncast(arg) });
            let key = (inst.op, args.collect(), if inst.op == Op::Narrow { inst.ty } else { inst.ty.erased() });
            let earlier = self.available.entry(key).or_insert((value, self.known.block));
            if !self.dominators.dominates(earlier.1, self.known.block) {
                *earlier = (value, self.known.block);
            } else if earlier.0 != value {
                return self.function.replace(value, earlier.0);
            }
        }
        self.learn(value);
    }

    fn leave(&mut self, block: Block) {
        let mut exit = std::mem::take(&mut self.function.blocks[block].exit);
        exit.uses_mut().for_each(|value| *value = self.function.resolve(*value));
        if let Some(taken) = self.decide(&exit) {
            exit = Exit::jump(exit.edges.swap_remove(taken));
            self.has_changed_edges = true;
        }
        for (index, edge) in exit.edges.iter().enumerate() {
            self.arrivals[edge.target] = (self.arrivals[edge.target].0 + 1, Some((block, index)));
            for (&arg, &param) in edge.args.iter().zip(&self.function[edge.target].params) {
                let mut new = Incoming { only: Some(arg), ty: self.type_of(arg), range: self.range(arg) };
                if self.is_tested_non_null(&exit, index, arg) {
                    new.ty = self.program.meet(new.ty, Type::NON_NULL);
                }
                self.incoming[param] = Some(self.incoming[param].map_or(new, |old| Incoming {
                    only: old.only.filter(|&only| only == arg),
                    ty: self.program.join(old.ty, new.ty),
                    range: old.range.hull(new.range),
                }));
            }
        }
        self.function.blocks[block].exit = exit;
    }

    /// Whether this edge of `exit` is only taken if `value` is not null.
    fn is_tested_non_null(&self, exit: &Exit, edge: usize, value: Value) -> bool {
        exit.arg.filter(|_| exit.kind == ExitKind::Branch).is_some_and(|condition| {
            let test = &self.function[condition];
            test.op == Op::Compare(if edge == 0 { Condition::Ne } else { Condition::Eq })
                && test.args[0] == value
                && self.function[test.args[1]].ty == Type::Null
        })
    }

    /// The edge that a branch or switch is known to take.
    fn decide(&self, exit: &Exit) -> Option<usize> {
        match &exit.kind {
            ExitKind::Branch | ExitKind::Switch(_) if exit.edges.iter().all(|edge| *edge == exit.edges[0]) => Some(0),
            ExitKind::Branch => self.truth(exit.arg?).map(|is_true| usize::from(!is_true)),
            ExitKind::Switch(switch) => {
                let range = self.range(exit.arg?);
                let is_split = switch.intervals().iter().any(|&(start, _)| range.low < start && start <= range.high);
                (!is_split).then(|| switch.edge(range.low))
            }
            _ => None,
        }
    }

    fn is_constant(&self, value: Value) -> bool {
        self.function.as_constant(value).is_some()
    }

    /// Changes an instruction in place.
    fn change(&mut self, value: Value, op: Op, args: &[Value]) -> Outcome {
        let inst = &mut self.function.values[value];
        (inst.op, inst.args) = (op, Values::from_slice(args));
        Outcome::Changed
    }
}
