//! Heuristics for a loop's trip count.

use cortado_ir::{Binary, Block, Cfg, Condition, Constant, ExitKind, Function, Op, Program, Value};
use rustc_hash::FxHashSet;

/// A loop that counts up to a larger constant may run for a noticeable time.
const MAX_SHORT_COUNT: i32 = 1 << 16;

pub struct Loop<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
    cfg: &'a Cfg,
    /// With the header first.
    body: &'a [Block],
    members: FxHashSet<Block>,
}

impl<'a> Loop<'a> {
    pub fn new(program: &'a Program, function: &'a Function, cfg: &'a Cfg, body: &'a [Block]) -> Self {
        Loop { program, function, cfg, body, members: body.iter().copied().collect() }
    }

    pub fn insts(&self) -> impl Iterator<Item = Value> {
        self.body.iter().flat_map(|&block| self.function[block].insts.iter().copied())
    }

    pub fn is_innermost(&self) -> bool {
        !self.body[1..].iter().any(|&block| self.cfg.is_loop_header(block))
    }

    /// The conditions of the branches that leave the loop.
    pub fn exit_conditions(&self) -> impl Iterator<Item = Value> {
        let exits = self.body.iter().map(|&block| &self.function[block].exit).filter(|exit| exit.kind != ExitKind::Try);
        exits.filter(|exit| exit.successors().any(|target| !self.members.contains(&target))).filter_map(|exit| exit.arg)
    }

    /// Whether a condition tests an induction variable or an iterator.
    pub fn is_bound(&self, condition: Value) -> bool {
        let inst = &self.function[condition];
        match inst.op {
            Op::Compare(Condition::Eq | Condition::Ne) => self.calls(inst.args[0], &["hasNext"]),
            Op::Compare(_) => inst.args.iter().any(|&operand| self.is_counter(operand)),
            _ => self.calls(condition, &["hasNext"]),
        }
    }

    /// Whether the loop makes about one trip for each element of an array or a collection, or few trips.
    pub fn has_few_trips(&self) -> bool {
        let indexes_array = |value: Value| {
            let inst = &self.function[value];
            matches!(inst.op, Op::GetElement(_) | Op::SetElement(_)) && self.follows_counter(inst.args[1], 3)
        };
        self.exit_conditions().any(|condition| self.is_short_bound(condition)) || self.insts().any(indexes_array)
    }

    fn is_short_bound(&self, condition: Value) -> bool {
        let inst = &self.function[condition];
        match (inst.op, &inst.args[..]) {
            (Op::Compare(Condition::Eq | Condition::Ne), _) => self.is_bound(condition),
            (Op::Compare(_), &[left, right]) => [(left, right), (right, left)].into_iter().any(|(counter, limit)| {
                self.is_small(limit) && self.is_counter(counter) && self.starts(counter).all(|it| self.is_small(it))
            }),
            _ => self.is_bound(condition),
        }
    }

    /// Whether a value is a small constant, or the size of something in memory.
    fn is_small(&self, value: Value) -> bool {
        match self.function[value].op {
            Op::Const(Constant::Int(count)) => (-MAX_SHORT_COUNT..=MAX_SHORT_COUNT).contains(&count),
            Op::ArrayLength | Op::Length => true,
            _ => self.calls(value, &["length", "size"]),
        }
    }

    /// Whether a value is a counter, or comes from one by at most `depth` sums and products.
    fn follows_counter(&self, value: Value, depth: u32) -> bool {
        let inst = &self.function[value];
        let is_linear = depth > 0 && matches!(inst.op, Op::Binary(Binary::Add | Binary::Sub | Binary::Mul));
        self.is_counter(value) || is_linear && inst.args.iter().any(|&arg| self.follows_counter(arg, depth - 1))
    }

    fn calls(&self, value: Value, names: &[&str]) -> bool {
        let callee = match self.function[value].op {
            Op::CallVirtual(dispatch) => self.program[dispatch].targets.first().map(|&(_, target)| target),
            op => self.program.callee(op),
        };
        callee.is_some_and(|callee| names.contains(&&*self.program[callee].name))
    }

    fn is_counter(&self, value: Value) -> bool {
        let counter = self.stepped(value).unwrap_or(value);
        self.function[self.body[0]].params.contains(&counter)
            && self.incoming(counter, self.cfg.latches(self.body[0])).all(|next| self.stepped(next) == Some(counter))
    }

    /// The values with which a counter enters the loop.
    fn starts(&self, value: Value) -> impl Iterator<Item = Value> {
        self.incoming(self.stepped(value).unwrap_or(value), self.cfg.entries(self.body[0]))
    }

    /// The arguments that the blocks `sources` pass for a parameter of the header.
    fn incoming(&self, param: Value, sources: &[Block]) -> impl Iterator<Item = Value> {
        let header = self.body[0];
        let index = self.function[header].params.iter().position(|&it| it == param);
        let edges = sources.iter().flat_map(|&from| &self.function[from].exit.edges);
        edges.filter(move |edge| edge.target == header).filter_map(move |edge| Some(edge.args[index?]))
    }

    /// The left operand of `value`, if it is an addition or a subtraction.
    fn stepped(&self, value: Value) -> Option<Value> {
        let inst = &self.function[value];
        matches!(inst.op, Op::Binary(Binary::Add | Binary::Sub)).then(|| inst.args[0])
    }
}
