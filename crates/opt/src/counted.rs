//! Counts, before a loop, the iterations in which none of its tests and bounds checks can fail.
//!
//! `vectorize` and `ranges` run those iterations in a faster loop. The original loop follows, and does the rest. So it
//! is always the original that throws, at the right iteration and after the right stores.

use cortado_ir::{
    Binary, Block, Cfg, Condition, Constant, Edge, Exit, ExitKind, Function, Loops, Op, Position, Program, Type, Value,
    Values,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::profile::{Frequency, frequencies, summarize};
use crate::simplify::simplify;
use crate::{Goal, Tuning, for_each_function};

/// The most loops to change in one function, since each costs a walk over it.
const MAX_LOOPS: usize = 24;
/// Larger strides are of no use, and sums of these cannot overflow.
const MAX_STRIDE: i32 = 1 << 16;

/// The loops that are worth a second version.
#[derive(Clone, Copy)]
pub struct Worth {
    /// The least frequency of the header, per run of the program.
    pub frequency: Frequency,
    /// The least number of iterations, on average. Only a profile can show that there are fewer.
    pub trips: Frequency,
    /// The most instructions.
    pub size: usize,
}

/// Offers `rewrite` the blocks of each innermost loop that is worth it and makes no call, with the header first. It
/// returns whether it has changed the loop.
pub fn rewrite_hot_loops(
    program: &mut Program,
    tuning: Tuning,
    worth: Worth,
    rewrite: impl Fn(&mut Function, &[Block]) -> bool + Sync,
) {
    if tuning.goal != Goal::Speed {
        return;
    }
    let summaries = summarize(program);
    for_each_function(program, |program, method, function| {
        let summary = &summaries[method];
        if !summary.has_loops || summary.is_seldom_run {
            return;
        }
        let cfg = Cfg::new(function);
        let loops = Loops::new(&cfg);
        let (frequencies, mut bodies) = (frequencies(program, function, &cfg, &loops), loops.bodies(&cfg));
        bodies.retain(|body| {
            let ops = || body.iter().flat_map(|&block| &function[block].insts).map(|&value| function[value].op);
            let peak = body.iter().map(|&block| frequencies[block]).fold(0.0, Frequency::max);
            let entries: Frequency = cfg.entries(body[0]).iter().map(|&from| frequencies[from]).sum();
            summary.frequency * peak >= worth.frequency
                && (program.profile.is_none() || peak >= worth.trips * entries)
                && body.iter().all(|&block| loops.innermost(block) == Some(body[0]))
                && ops().count() <= worth.size
                && ops().any(|op| matches!(op, Op::GetElement(_) | Op::SetElement(_)))
                && !ops().any(Op::is_call)
        });
        if bodies.iter().take(MAX_LOOPS).filter(|body| rewrite(function, body)).count() > 0 {
            simplify(program, function);
        } else if !bodies.is_empty() {
            // An attempt leaves unreachable blocks.
            function.clean();
        }
    });
}

/// A value that is `first + k * stride` in iteration `k`, in wrapping arithmetic. Only an int has a stride.
#[derive(Clone, Copy)]
pub struct Linear {
    pub first: Value,
    pub stride: i32,
}

/// The code before a fast loop. It is unreachable until [`Prologue::attach`], so an attempt can be dropped.
pub struct Prologue<'a> {
    pub function: &'a mut Function,
    pub header: Block,
    /// The loop's only block that jumps back, and the arguments that it passes.
    pub latch: Block,
    pub nexts: Values,
    /// The values with which the header's parameters start.
    pub starts: Values,
    /// Where the next instruction goes.
    pub block: Block,
    pub position: Position,
    entry: Block,
    /// Leads to the original loop.
    bypass: Block,
    members: FxHashSet<Block>,
    defined: FxHashSet<Value>,
    linears: FxHashMap<Value, Linear>,
    /// The least of the bounds so far. It is negative if a bound does not fit an int.
    trips: Option<Value>,
}

impl<'a> Prologue<'a> {
    pub fn new(function: &'a mut Function, body: &[Block]) -> Option<Self> {
        let header = body[0];
        let edges = body.iter().flat_map(|&block| function[block].exit.edges.iter().map(move |edge| (block, edge)));
        let mut back_edges = edges.filter(|(_, edge)| edge.target == header);
        let (latch, edge) = back_edges.next().filter(|_| back_edges.next().is_none())?;
        let (nexts, params) = (edge.args.clone(), function[header].params.clone());
        let defined = body.iter().flat_map(|&block| function.defined_in(block)).collect();
        let (entry, bypass) = (function.add_block(), function.add_block());
        let starts: Values = params.iter().map(|&param| function.add_param(entry, function[param].ty)).collect();
        function.blocks[bypass].exit = Exit::jump(Edge::new(header, &starts));
        let counter = |((&param, &next), &first): ((&Value, &Value), &Value)| {
            let next = &function[next];
            let is_step = next.op == Op::Binary(Binary::Add) && next.args[0] == param;
            let stride = is_step.then(|| function.as_constant(next.args[1])?.int()).flatten().filter(is_small)?;
            Some((param, Linear { first, stride }))
        };
        let linears = params.iter().zip(&nexts).zip(&starts).filter_map(counter).collect();
        let (members, position) = (body.iter().copied().collect(), Position::START);
        Some(Prologue {
            function,
            header,
            latch,
            nexts,
            starts,
            block: entry,
            position,
            entry,
            bypass,
            members,
            defined,
            linears,
            trips: None,
        })
    }

    pub fn contains(&self, block: Block) -> bool {
        self.members.contains(&block)
    }

    pub fn linear(&self, value: Value) -> Option<Linear> {
        let outside = Linear { first: value, stride: 0 };
        if self.defined.contains(&value) { self.linears.get(&value).copied() } else { Some(outside) }
    }

    /// The value that `value` has in every iteration, if there is one.
    pub fn invariant(&self, value: Value) -> Option<Value> {
        self.linear(value).filter(|linear| linear.stride == 0).map(|linear| linear.first)
    }

    /// Evaluates an instruction for the first iteration, if it is invariant or linear. The caller knows that it may run
    /// here, and that nothing in the loop changes what it reads.
    pub fn evaluate(&mut self, value: Value) -> Option<Linear> {
        let inst = self.function[value].clone();
        let operands: Vec<Linear> = inst.args.iter().map(|&arg| self.linear(arg)).collect::<Option<_>>()?;
        let constant = || self.function.as_constant(inst.args[1]).and_then(Constant::int);
        let stride = match (inst.op, &operands[..]) {
            _ if operands.iter().all(|operand| operand.stride == 0) => 0,
            (Op::Binary(Binary::Add), [left, right]) => left.stride + right.stride,
            (Op::Binary(Binary::Sub), [left, right]) => left.stride - right.stride,
            (Op::Binary(Binary::Mul), [left, _]) => left.stride.wrapping_mul(constant()?),
            (Op::Binary(Binary::Shl), [left, _]) => left.stride.wrapping_shl(constant()? as u32),
            _ => return None,
        };
        let stride = Some(stride).filter(is_small)?;
        let args: Values = operands.iter().map(|operand| operand.first).collect();
        self.position = inst.position;
        let linear = Linear { first: self.emit(inst.op, &args, inst.ty), stride };
        self.linears.insert(value, linear);
        Some(linear)
    }

    /// Leaves out the iterations from the one in which this `BoundsCheck` fails, if that can be computed.
    pub fn pass_check(&mut self, check: Value) -> Option<()> {
        let args = &self.function[check].args;
        let (index, length) = (self.linear(args[0])?, self.invariant(args[1])?);
        let zero = self.function.int(0);
        for (condition, limit, approach) in [(Condition::Ge, zero, -1), (Condition::Lt, length, 1)] {
            self.require_that(condition, index.first, limit);
            if index.stride.signum() == approach {
                self.bound(index, condition, limit);
            }
        }
        Some(())
    }

    /// The same for a block whose branch may leave the loop. Gives the edge that stays.
    pub fn pass_test(&mut self, block: Block) -> Option<Edge> {
        let exit = &self.function[block].exit;
        let test = &self.function[exit.arg.filter(|_| exit.kind == ExitKind::Branch)?];
        let (Op::Compare(condition), &[left, right]) = (test.op, &test.args[..]) else { return None };
        let (stay, condition) = match [0, 1].map(|index| self.contains(exit.edges[index].target)) {
            [true, false] => (exit.edges[0].clone(), condition),
            [false, true] => (exit.edges[1].clone(), condition.negated(self.function[left].ty)?),
            _ => return None,
        };
        let (counter, condition, limit) = match self.invariant(right) {
            Some(limit) => (self.linear(left)?, condition, limit),
            None => (self.linear(right)?, condition.swapped(), self.invariant(left)?),
        };
        let condition = match (condition, counter.stride.signum()) {
            (_, 0) | (Condition::Lt | Condition::Le, 1) | (Condition::Gt | Condition::Ge, -1) => condition,
            (Condition::Ne, 1) => Condition::Lt,
            (Condition::Ne, -1) => Condition::Gt,
            _ => return None,
        };
        self.require_that(condition, counter.first, limit);
        if counter.stride != 0 {
            self.bound(counter, condition, limit);
        }
        Some(stay)
    }

    /// Bounds the trips by those for which `counter condition limit` holds, as it does in the first.
    fn bound(&mut self, counter: Linear, condition: Condition, limit: Value) {
        let [low, high] = if counter.stride > 0 { [counter.first, limit] } else { [limit, counter.first] };
        // The distance may need all 32 bits.
        let distance = self.binary(Binary::Sub, high, low);
        let room = self.with_constant(Binary::Sub, distance, matches!(condition, Condition::Lt | Condition::Gt).into());
        let steps = self.with_constant(Binary::DivUnsigned, room, counter.stride.abs());
        let own = self.with_constant(Binary::Add, steps, 1);
        let least = self.trips.map_or(own, |earlier| {
            let is_less = self.compare(Condition::Lt, own, earlier);
            self.emit(Op::Select, &[own, earlier, is_less], Type::Int)
        });
        self.trips = Some(least);
    }

    /// The number of iterations that pass everything so far. If there are fewer than `least`, the fast loop is skipped.
    pub fn trips(&mut self, least: i32) -> Option<Value> {
        let (trips, least) = (self.trips?, self.function.int(least));
        self.require_that(Condition::Ge, trips, least);
        Some(trips)
    }

    /// The value of a linear int after so many iterations.
    pub fn after(&mut self, linear: Linear, trips: Value) -> Value {
        let distance = self.with_constant(Binary::Mul, trips, linear.stride);
        self.binary(Binary::Add, linear.first, distance)
    }

    /// Skips the fast loop unless the condition holds.
    pub fn require(&mut self, condition: Value) {
        let rest = self.function.add_block();
        self.function.blocks[self.block].exit = Exit::branch(condition, rest, self.bypass);
        self.block = rest;
    }

    pub fn require_that(&mut self, condition: Condition, left: Value, right: Value) {
        let holds = self.compare(condition, left, right);
        self.require(holds);
    }

    /// Leads the edges that entered the loop, by `cfg`, to the prologue.
    pub fn attach(&mut self, cfg: &Cfg) {
        cfg.entries(self.header).iter().for_each(|&from| self.function.redirect(from, self.header, self.entry));
    }

    pub fn emit(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.function.append(self.block, op, args, ty, self.position)
    }

    pub fn binary(&mut self, binary: Binary, left: Value, right: Value) -> Value {
        self.emit(Op::Binary(binary), &[left, right], self.function[left].ty)
    }

    pub fn with_constant(&mut self, binary: Binary, left: Value, right: i32) -> Value {
        let right = self.function.int(right);
        self.binary(binary, left, right)
    }

    pub fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
        self.emit(Op::Compare(condition), &[left, right], Type::Int)
    }
}

fn is_small(stride: &i32) -> bool {
    (-MAX_STRIDE..=MAX_STRIDE).contains(stride)
}
