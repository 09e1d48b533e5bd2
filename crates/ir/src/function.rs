//! A function: blocks with parameters, instructions, and exits.

use std::ops::Index;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Block, Constant, Heap, MethodId, Op, Position, Type, Value};

pub type Values = SmallVec<[Value; 4]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub values: PrimaryMap<Value, Inst>,
    /// The first block is the entry, and nothing jumps to it.
    pub blocks: PrimaryMap<Block, BlockData>,
    pub origins: PrimaryMap<Position, Origin>,
    /// The names of local variables, kept only if the module is to have a name section.
    pub names: FxHashMap<Value, Box<str>>,
    /// Whether an allocation can throw `OutOfMemoryError`, so that a `Try` around it must stay. The allocation itself
    /// may still be moved or removed.
    pub allocation_throws: bool,
    pub(crate) constants: FxHashMap<Constant, Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inst {
    pub op: Op,
    pub args: Values,
    pub ty: Type,
    pub position: Position,
}

/// A line of a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub method: MethodId,
    /// Zero if unknown.
    pub line: u32,
    /// The offset of the bytecode instruction, if that is a call or dereferences an object. Else it means nothing.
    pub offset: u16,
    /// The position of the inlined call that this line came from, if any.
    pub caller: Option<Position>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockData {
    pub params: Values,
    pub insts: Vec<Value>,
    pub exit: Exit,
    /// Whether the block seldom runs, so that branches to it are hinted as unlikely. Only the last passes set it.
    pub is_rare: bool,
}

/// A block's terminator. All kinds share one struct, so that most passes need not tell them apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exit {
    pub kind: ExitKind,
    pub arg: Option<Value>,
    pub edges: SmallVec<[Edge; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ExitKind {
    Jump,
    /// Takes the first edge if the argument is not zero, else the second.
    Branch,
    Switch(Switch),
    /// Jumps to the first edge's block, the *body*. Exceptions in the body go to the second's, the *landing* (landing
    /// pad).
    ///
    /// The exception edge leaves here and not from the body, so plain dominance keeps the body's values and checks
    /// out of the handler. A body has no other predecessor; a landing has only `Try`s. Neither has parameters.
    Try,
    Return,
    Throw,
    #[default]
    Unreachable,
}

/// A partition of the ints into intervals, each with the index of an edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    intervals: Box<[(i32, u32)]>,
}

impl Switch {
    /// Takes the least value and the edge of each interval, ascending. The first interval extends down to `i32::MIN`.
    pub fn new(starts: impl IntoIterator<Item = (i32, u32)>) -> Self {
        let mut intervals: Vec<_> = starts.into_iter().collect();
        intervals.dedup_by_key(|&mut (_, edge)| edge);
        intervals[0].0 = i32::MIN;
        Switch { intervals: intervals.into() }
    }

    /// Takes keys with their edges, ascending, and the edge for all other values.
    pub fn with_default(cases: impl IntoIterator<Item = (i32, u32)>, default: u32) -> Self {
        let mut starts = vec![(i32::MIN, default)];
        for (key, edge) in cases {
            starts.pop_if(|&mut (start, _)| start == key);
            starts.push((key, edge));
            starts.extend(key.checked_add(1).map(|next| (next, default)));
        }
        Switch::new(starts)
    }

    /// A switch whose value is the index of its edge. The value must be less than `edges`.
    pub fn by_index(edges: usize) -> Self {
        Switch::new((0..).zip(0..edges as u32))
    }

    pub fn intervals(&self) -> &[(i32, u32)] {
        &self.intervals
    }

    pub fn edge(&self, value: i32) -> usize {
        self.intervals[self.intervals.partition_point(|&(start, _)| start <= value) - 1].1 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub target: Block,
    pub args: Values,
}

impl Edge {
    pub fn new(target: Block, args: &[Value]) -> Self {
        Edge { target, args: Values::from_slice(args) }
    }
}

impl From<Block> for Edge {
    fn from(target: Block) -> Self {
        Edge::new(target, &[])
    }
}

impl Exit {
    pub fn jump(edge: impl Into<Edge>) -> Self {
        Exit { kind: ExitKind::Jump, arg: None, edges: [edge.into()].into_iter().collect() }
    }

    pub fn branch(condition: Value, if_true: impl Into<Edge>, if_false: impl Into<Edge>) -> Self {
        Exit { kind: ExitKind::Branch, arg: Some(condition), edges: [if_true.into(), if_false.into()].into() }
    }

    pub fn switch(value: Value, switch: Switch, edges: impl IntoIterator<Item = Edge>) -> Self {
        Exit { kind: ExitKind::Switch(switch), arg: Some(value), edges: edges.into_iter().collect() }
    }

    pub fn attempt(body: Block, landing: Block) -> Self {
        Exit { kind: ExitKind::Try, arg: None, edges: [body.into(), landing.into()].into() }
    }

    pub fn ret(value: Option<Value>) -> Self {
        Exit { kind: ExitKind::Return, arg: value, edges: SmallVec::new() }
    }

    pub fn throw(exception: Value) -> Self {
        Exit { kind: ExitKind::Throw, arg: Some(exception), edges: SmallVec::new() }
    }

    /// The index of the edge that a branch or switch takes when its argument is `value`.
    #[inline]
    pub fn taken(&self, value: i32) -> usize {
        match &self.kind {
            ExitKind::Switch(switch) => switch.edge(value),
            _ => usize::from(value == 0),
        }
    }

    pub fn successors(&self) -> impl DoubleEndedIterator<Item = Block> + '_ {
        self.edges.iter().map(|edge| edge.target)
    }

    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        self.arg.into_iter().chain(self.edges.iter().flat_map(|edge| edge.args.iter().copied()))
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.arg.iter_mut().chain(self.edges.iter_mut().flat_map(|edge| &mut edge.args))
    }
}

impl Origin {
    /// What [`Position::START`] stands for in a new function of `method`.
    pub(crate) fn start_of(method: MethodId) -> Self {
        Origin { method, line: 0, offset: 0, caller: None }
    }
}

impl Block {
    pub const ENTRY: Block = Block(0);
}

impl Position {
    /// The function's own method, at no particular line.
    pub const START: Position = Position(0);
}

impl Function {
    /// A function for `method` whose entry block has these parameters and nothing else yet.
    pub fn new(method: MethodId, params: &[Type]) -> Self {
        let mut function = Function {
            values: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            origins: [Origin::start_of(method)].into_iter().collect(),
            names: FxHashMap::default(),
            allocation_throws: false,
            constants: FxHashMap::default(),
        };
        let entry = function.add_block();
        for &ty in params {
            function.add_param(entry, ty);
        }
        function
    }

    #[inline]
    pub fn params(&self) -> &[Value] {
        &self[Block::ENTRY].params
    }

    /// Gives back the room that dead values and growing vectors have left, for a function that is kept for long.
    pub fn shrink_to_fit(&mut self) {
        // An allocator may keep a block that shrinks in place at its old size.
        self.values = Vec::from(std::mem::take(&mut self.values)).drain(..).collect();
        self.origins = self.origins.clone();
    }

    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let param = self.add_inst(Op::Param, &[], ty, Position::START);
        self.blocks[block].params.push(param);
        param
    }

    /// Gives the function's parameter `index` the type `ty`. Its uses get the result of applying `convert` to it.
    pub fn retype_param(&mut self, index: usize, ty: Type, convert: Op) {
        let param = self.add_inst(Op::Param, &[], ty, Position::START);
        let converted = std::mem::replace(&mut self.blocks[Block::ENTRY].params[index], param);
        self.values[converted].op = convert;
        self.values[converted].args.push(param);
        self.blocks[Block::ENTRY].insts.insert(0, converted);
    }

    /// Creates an instruction without adding it to a block.
    pub fn add_inst(&mut self, op: Op, args: &[Value], ty: Type, position: Position) -> Value {
        self.values.push(Inst { op, args: Values::from_slice(args), ty, position })
    }

    pub fn append(&mut self, block: Block, op: Op, args: &[Value], ty: Type, position: Position) -> Value {
        let value = self.add_inst(op, args, ty, position);
        self.blocks[block].insts.push(value);
        value
    }

    /// The value for `constant`. Constants are interned, so equal ones are the same value.
    pub fn constant(&mut self, constant: Constant, heap: &Heap) -> Value {
        self.typed_constant(constant, heap.type_of(constant))
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.typed_constant(Constant::Int(value), Type::Int)
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        let zero = ty.zero();
        self.typed_constant(zero, if zero == Constant::Null { Type::Null } else { ty })
    }

    pub(crate) fn typed_constant(&mut self, constant: Constant, ty: Type) -> Value {
        let inst = || Inst { op: Op::Const(constant), args: Values::new(), ty, position: Position::START };
        *self.constants.entry(constant).or_insert_with(|| self.values.push(inst()))
    }

    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<Constant> {
        match self[value].op {
            Op::Const(constant) => Some(constant),
            _ => None,
        }
    }

    /// Turns `value` into an alias of `replacement`. [`Function::clean`] rewrites its uses and removes it.
    pub fn replace(&mut self, value: Value, replacement: Value) {
        let inst = &mut self.values[value];
        inst.op = Op::Alias;
        inst.args = Values::from_slice(&[replacement]);
    }

    /// Deletes an instruction that has no uses.
    pub fn remove(&mut self, value: Value) {
        let nothing = self.int(0);
        self.replace(value, nothing);
    }

    /// Follows aliases to the value that replaced `value`, if any.
    #[inline]
    pub fn resolve(&self, mut value: Value) -> Value {
        while let Op::Alias = self[value].op {
            value = self[value].args[0];
        }
        value
    }

    /// Follows aliases, casts and `Narrow`s to the underlying value.
    #[inline]
    pub fn uncast(&self, mut value: Value) -> Value {
        while matches!(self[value].op, Op::Alias | Op::Narrow | Op::Cast(_)) {
            value = self[value].args[0];
        }
        value
    }

    /// The origin of a position, and then those of the inlined calls around it.
    pub fn origins_at(&self, position: Option<Position>) -> impl Iterator<Item = Origin> + '_ {
        let at = |position| self.origins[position];
        std::iter::successors(position.map(at), move |origin| origin.caller.map(at))
    }

    /// The instructions of all blocks.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|block| &block.insts).map(|&value| &self[value])
    }

    /// The parameters and instructions of a block.
    pub fn defined_in(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        self[block].params.iter().chain(&self[block].insts).copied()
    }

    /// The operands of a block's instructions and of its exit, with repeats.
    pub fn used_in(&self, block: Block) -> impl Iterator<Item = Value> + '_ {
        let operands = self[block].insts.iter().flat_map(|&value| self[value].args.iter().copied());
        operands.chain(self[block].exit.uses())
    }

    /// The operands of all instructions and exits, with repeats.
    pub fn uses(&self) -> impl Iterator<Item = Value> + '_ {
        self.blocks.keys().flat_map(|block| self.used_in(block))
    }

    /// The block that defines each value. A constant has none.
    pub fn homes(&self) -> SecondaryMap<Value, Option<Block>> {
        let mut homes = SecondaryMap::with_capacity(self.values.len());
        self.blocks.keys().for_each(|block| self.defined_in(block).for_each(|value| homes[value] = Some(block)));
        homes
    }

    pub fn may_throw(&self, block: Block) -> bool {
        self[block].exit.kind == ExitKind::Throw || self[block].insts.iter().any(|&value| self.throws(self[value].op))
    }

    /// Whether the operation can throw in this function.
    #[inline]
    pub fn throws(&self, op: Op) -> bool {
        op.may_throw() || self.allocation_throws && op.allocates()
    }

    #[inline]
    pub fn is_landing(&self, block: Block) -> bool {
        self[block].insts.first().is_some_and(|&value| matches!(self[value].op, Op::Caught))
    }

    /// Moves the instructions from `at` on, and the exit, to a new block. The caller gives `block` a new exit.
    pub fn split(&mut self, block: Block, at: usize) -> Block {
        let data = &mut self.blocks[block];
        let (insts, exit) = (data.insts.split_off(at), std::mem::take(&mut data.exit));
        let tail = BlockData { params: Values::new(), insts, exit, is_rare: data.is_rare };
        self.blocks.push(tail)
    }

    /// Retargets the edges from `from` to `old`, so that they lead to `new`.
    pub fn redirect(&mut self, from: Block, old: Block, new: Block) {
        self.blocks[from].exit.edges.iter_mut().filter(|edge| edge.target == old).for_each(|edge| edge.target = new);
    }

    /// Wraps the code of `block` in a `Try` with this `landing`, and returns the new block that is its body.
    pub fn guard(&mut self, block: Block, landing: Block) -> Block {
        let body = self.split(block, usize::from(self.is_landing(block)));
        self.blocks[block].exit = Exit::attempt(body, landing);
        body
    }
}

impl Index<Value> for Function {
    type Output = Inst;

    #[inline]
    fn index(&self, value: Value) -> &Inst {
        &self.values[value]
    }
}

impl Index<Block> for Function {
    type Output = BlockData;

    #[inline]
    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

#[cfg(test)]
mod tests {
    use super::Switch;

    #[test]
    fn a_switch_covers_every_int() {
        let switch = Switch::with_default([(i32::MIN, 1), (4, 2), (5, 2), (7, 3), (i32::MAX, 4)], 0);
        let edges = [i32::MIN, -1, 4, 5, 6, 7, 8, i32::MAX].map(|value| switch.edge(value));
        assert_eq!(edges, [1, 0, 2, 2, 0, 3, 0, 4]);
        assert_eq!(switch.intervals().len(), 7);
    }
}
