//! Puts a loop on vectors before each simple counted loop, which is left to do the last few iterations.
//!
//! A loop is simple if each iteration takes the same path, but for choices between values, and accesses the elements
//! that follow those of the one before. It may carry only counters, and reductions of integers: a sum of floating-point
//! numbers depends on its order. The new loop does each instruction for several iterations before the next.
//!
//! The loop makes no call, so no thread can yield in it, and no collection can move its arrays.

mod accesses;
mod operations;
mod reductions;

use cortado_ir::{
    Binary, Block, Cfg, Condition, Edge, Exit, ExitKind, Function, Kind, Lanes, Op, Program, Type, Value, Values,
    Vector,
};
use rustc_hash::FxHashMap;

use self::accesses::Access;
use self::reductions::Partial;
use crate::Tuning;
use crate::counted::{Prologue, Worth, rewrite_hot_loops};

const WORTH: Worth = Worth { frequency: 32.0, trips: 6.0, size: 120 };

pub fn vectorize(program: &mut Program, tuning: Tuning) {
    let rewrite = |function: &mut Function, body: &[Block]| {
        let cfg = Cfg::new(function);
        with_vector_loop(function, body, |prologue| prologue.attach(&cfg))
    };
    if tuning.has_vectors {
        rewrite_hot_loops(program, tuning, WORTH, rewrite);
    }
}

/// Leaves unreachable blocks in the function.
pub fn can_vectorize(function: &mut Function, body: &[Block]) -> bool {
    with_vector_loop(function, body, |_| {})
}

/// Writes the loop with the narrowest lanes that will do, if any, and passes its prologue to `finish`.
fn with_vector_loop(function: &mut Function, body: &[Block], finish: impl Fn(&mut Prologue<'_>)) -> bool {
    let is_wide = |value: Value| matches!(function[value].ty, Type::Long | Type::Double);
    let has_wide_values = body.iter().flat_map(|&block| function.defined_in(block)).any(is_wide);
    let shapes: &[(Lanes, usize)] =
        if has_wide_values { &[(Lanes::I32, 2)] } else { &[(Lanes::I8, 16), (Lanes::I16, 8), (Lanes::I32, 4)] };
    shapes.iter().any(|&(ints, width)| {
        let Some(prologue) = Prologue::new(function, body) else { return false };
        let mut vectorizer = Vectorizer::new(prologue, ints, width);
        vectorizer.write(body).map(|()| finish(&mut vectorizer.prologue)).is_some()
    })
}

/// What the new loop has for a value of the original that is neither invariant nor linear.
#[derive(Clone, Copy)]
enum Form {
    /// The first lanes have its values in successive iterations.
    Each(Value),
    /// For a comparison of operands with these lanes: -1 where it holds, and else 0.
    Mask(Value, Lanes),
    Partial(Partial),
}

struct Vectorizer<'a> {
    prologue: Prologue<'a>,
    /// The lanes for ints. Narrow ones have only the low bits, which suffice for the sums and masks that narrow arrays
    /// are to store.
    ints: Lanes,
    /// The iterations of the original that one of the new loop does.
    width: usize,
    /// The new loop's only block.
    block: Block,
    /// Its first parameter: the iterations that have been done.
    done: Value,
    forms: FxHashMap<Value, Form>,
    splats: FxHashMap<Value, Value>,
    accesses: Vec<Access>,
}

impl<'a> Vectorizer<'a> {
    fn new(prologue: Prologue<'a>, ints: Lanes, width: usize) -> Self {
        let block = prologue.function.add_block();
        let done = prologue.function.add_param(block, Type::Int);
        let (forms, splats) = Default::default();
        Vectorizer { prologue, ints, width, block, done, forms, splats, accesses: Vec::new() }
    }

    fn write(&mut self, body: &[Block]) -> Option<()> {
        let header = body[0];
        let params = self.prologue.function[header].params.clone();
        params.iter().try_for_each(|&param| self.carry(param))?;
        let mut block = header;
        loop {
            self.prologue.function[block].insts.clone().into_iter().try_for_each(|value| self.instruction(value))?;
            block = self.leave(block).filter(|&next| self.prologue.contains(next))?;
            if block == header {
                break;
            }
        }
        self.separate_accesses()?;
        let trips = self.prologue.trips(self.width as i32)?;
        let trips = self.prologue.with_constant(Binary::And, trips, -(self.width as i32));
        self.close(&params, trips)
    }

    /// Gives the block that follows `block` in every iteration.
    fn leave(&mut self, block: Block) -> Option<Block> {
        let exit = self.prologue.function[block].exit.clone();
        let onward = match exit.kind {
            // Nothing in the new loop can throw.
            ExitKind::Jump | ExitKind::Try => exit.edges[0].clone(),
            ExitKind::Branch if exit.successors().all(|next| self.prologue.contains(next)) => {
                return self.choose(&exit);
            }
            _ => self.prologue.pass_test(block)?,
        };
        (onward.target == self.prologue.header || onward.args.is_empty()).then_some(onward.target)
    }

    /// Computes both arms of a branch, and blends what they pass to the block where they meet. Gives that block.
    fn choose(&mut self, exit: &Exit) -> Option<Block> {
        let [if_true, if_false] = [self.arm(&exit.edges[0])?, self.arm(&exit.edges[1])?];
        let merge = Some(if_true.target).filter(|&merge| merge == if_false.target && merge != self.prologue.header)?;
        for (index, param) in self.prologue.function[merge].params.clone().into_iter().enumerate() {
            let form = self.select(if_true.args[index], if_false.args[index], exit.arg?)?;
            self.forms.insert(param, form);
        }
        Some(merge)
    }

    /// Gives the edge by which an arm ends. An edge with arguments is an empty arm.
    fn arm(&mut self, edge: &Edge) -> Option<Edge> {
        if !edge.args.is_empty() {
            return Some(edge.clone());
        }
        let function = &*self.prologue.function;
        let data = function[edge.target].clone();
        if data.exit.kind != ExitKind::Jump || !data.insts.iter().all(|&value| function[value].op.is_speculable()) {
            return None;
        }
        data.insts.iter().try_for_each(|&value| self.instruction(value))?;
        data.exit.edges.into_iter().next()
    }

    /// An instruction without an effect may be left without a form. Then the attempt fails only if it is needed.
    fn instruction(&mut self, value: Value) -> Option<()> {
        let inst = self.prologue.function[value].clone();
        self.prologue.position = inst.position;
        match inst.op {
            Op::BoundsCheck => return self.prologue.pass_check(value),
            Op::NullCheck => {
                let (object, null) = (self.prologue.invariant(inst.args[0])?, self.prologue.function.zero(Type::Null));
                self.prologue.require_that(Condition::Ne, object, null);
            }
            Op::GetElement(kind) if kind != Kind::Reference => return self.load(value, kind),
            Op::SetElement(kind) if kind != Kind::Reference => return self.store(kind, &inst.args),
            op if op.has_effect() || op.allocates() => return None,
            // The loop stores only primitive elements, and the prologue has repeated all checks so far.
            Op::GetElement(_) | Op::GetField(_) | Op::GetStatic(_) => _ = self.prologue.evaluate(value),
            op if !op.is_idempotent() => return None,
            _ if self.prologue.evaluate(value).is_some() => {}
            _ => {
                let form = self.operation(&inst);
                self.forms.extend(form.map(|form| (value, form)));
            }
        }
        Some(())
    }

    /// Connects the prologue, the new loop, and the original, which goes on after `trips` iterations.
    fn close(&mut self, params: &[Value], trips: Value) -> Option<()> {
        let (zero, width) = (self.prologue.function.int(0), self.prologue.function.int(self.width as i32));
        let done = self.emit(Op::Binary(Binary::Add), &[self.done, width], Type::Int);
        let (mut firsts, mut nexts, mut results) =
            (Values::from_slice(&[zero]), Values::from_slice(&[done]), Vec::new());
        for (index, &param) in params.iter().enumerate() {
            if self.prologue.linear(param).is_none() {
                let partial = self.reduction(param, self.prologue.nexts[index])?;
                firsts.push(self.identity(partial, self.prologue.starts[index])?);
                nexts.push(partial.vector);
                results.push(partial);
            }
        }
        let (block, after) = (self.block, self.prologue.function.add_block());
        let goes_on = self.emit(Op::Compare(Condition::Ne), &[done, trips], Type::Int);
        self.prologue.function.blocks[self.prologue.block].exit = Exit::jump(Edge::new(block, &firsts));
        self.prologue.function.blocks[block].exit = Exit::branch(goes_on, Edge::new(block, &nexts), after);

        self.prologue.block = after;
        let (mut results, mut resumed) = (results.into_iter(), Values::new());
        for (index, &param) in params.iter().enumerate() {
            resumed.push(match self.prologue.linear(param) {
                Some(counter) => self.prologue.after(counter, trips),
                None => self.total(results.next()?, self.prologue.starts[index])?,
            });
        }
        self.prologue.function.blocks[after].exit = Exit::jump(Edge::new(self.prologue.header, &resumed));
        Some(())
    }

    fn ty(&self, value: Value) -> Type {
        self.prologue.function[value].ty
    }

    fn lanes(&self, ty: Type) -> Option<Lanes> {
        [self.ints, Lanes::I64, Lanes::F32, Lanes::F64].into_iter().find(|lanes| lanes.ty() == ty)
    }

    /// Appends an instruction to the new loop.
    fn emit(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.prologue.function.append(self.block, op, args, ty, self.prologue.position)
    }

    fn apply(&mut self, vector: Vector, args: &[Value]) -> Value {
        self.emit(Op::Vector(vector), args, vector.result())
    }
}
