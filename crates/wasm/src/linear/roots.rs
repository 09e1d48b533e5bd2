//! Spills references to the root stack across *safepoints*, the calls that can collect garbage.
//!
//! A function that can collect takes the top of the root stack as its last argument, and passes a lower address to its
//! callees. So it needs no prologue or epilogue, and an exception needs no unwinding.
//!
//! This is a register allocator's spilling, in one pass over the blocks. A live reference is in an SSA value, in a
//! stack slot, or in both. A safepoint spills those that have no slot, and invalidates all the values, since objects
//! may move; the next use reloads from the slot. Every slot above the top holds a live reference or null, so the
//! collector needs no stack maps, and retains no dead object.

use std::collections::BTreeMap;

use cortado_ir::{
    Binary, Block, Cfg, Constant, Edge, Function, Kind, Loops, Memory, MethodId, Op, Position, Type, Value, Values,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::layout::{ALIGNMENT, WORD};
use super::lowering::Lowering;
use crate::analysis::live_in;
use crate::edges::{funnel, split_edge};
use crate::error::{Bug, bug};

/// How often a safepoint is executed. `expand` passes this number in place of the top of the root stack, as a marker.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safepoint {
    /// So seldom that spills and reloads should stay on its own path.
    Rare = 0,
    Usual = 1,
}

pub fn save_roots(lowering: Lowering<'_>, method: MethodId, function: &mut Function) -> Result<(), Bug> {
    if !function.values.keys().any(|value| safepoint(lowering, function, value).is_some()) {
        return Ok(());
    }
    add_preheaders(function);
    let cfg = Cfg::new(function);
    let live_in = live_in(function, &cfg, |value| is_root(function, value));
    let loops = LoopUse::new(lowering, function, &cfg);
    let mut prologue = Vec::new();
    let stack = if lowering.survey.is_export[method] {
        let load = function.add_inst(Op::GetStatic(lowering.runtime.host_stack), &[], Type::Int, Position::START);
        prologue.push(load);
        load
    } else {
        *function.params().last().ok_or_else(|| bug!("the method has a safepoint but does not take the root stack"))?
    };
    let frame = function.add_inst(Op::Binary(Binary::Sub), &[], Type::Int, Position::START);
    prologue.push(frame);
    let mut spiller = Spiller {
        lowering,
        function,
        cfg: &cfg,
        live_in,
        loops,
        exits: SecondaryMap::new(),
        last_use: SecondaryMap::new(),
        carried: Vec::new(),
        stack,
        frame,
        frame_accesses: Vec::new(),
    };
    cfg.order.iter().try_for_each(|&block| spiller.block(block))?;
    for (header, carried) in std::mem::take(&mut spiller.carried) {
        spiller.pass_along_edges(header, &carried)?;
    }
    spiller.assign_offsets();
    function.blocks[Block::ENTRY].insts.splice(..0, prologue);
    Ok(())
}

fn safepoint(lowering: Lowering<'_>, function: &Function, value: Value) -> Option<Safepoint> {
    let Op::Call(callee) = function[value].op else { return None };
    let stack = function[value].args.last().filter(|_| lowering.effects.of(callee).uses_stack)?;
    let is_rare = function.as_constant(*stack)? == Constant::Int(Safepoint::Rare as i32);
    Some(if is_rare { Safepoint::Rare } else { Safepoint::Usual })
}

fn is_root(function: &Function, value: Value) -> bool {
    matches!(function[value].ty, Type::Ref(_) | Type::Elements(_)) && function.as_constant(value).is_none()
}

/// Gives each loop a preheader: an empty block that is its only entry.
fn add_preheaders(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &header in cfg.order.iter().filter(|&&block| cfg.is_loop_header(block)) {
        funnel(function, cfg.entries(header), header);
    }
}

/// The safepoints and the uses of references in each loop, by its header.
struct LoopUse {
    /// The most frequent kind of safepoint in the loop.
    safepoints: SecondaryMap<Block, Option<Safepoint>>,
    uses: FxHashSet<(Block, Value)>,
}

impl LoopUse {
    fn new(lowering: Lowering<'_>, function: &Function, cfg: &Cfg) -> Self {
        let loops = Loops::new(cfg);
        let mut found = LoopUse { safepoints: SecondaryMap::new(), uses: FxHashSet::default() };
        for &block in &cfg.order {
            let own = function[block].insts.iter().filter_map(|&value| safepoint(lowering, function, value)).max();
            loops.around(block).for_each(|header| found.safepoints[header] = found.safepoints[header].max(own));
            for value in function.used_in(block).filter(|&value| is_root(function, value)) {
                loops.around(block).take_while(|&header| found.uses.insert((header, value))).for_each(drop);
            }
        }
        found
    }
}

/// Where a live reference is held.
#[derive(Clone, Copy)]
enum Place {
    Value(Value),
    Slot(u32),
    Both(Value, u32),
}

impl Place {
    fn value(self) -> Option<Value> {
        match self {
            Place::Value(value) | Place::Both(value, _) => Some(value),
            Place::Slot(_) => None,
        }
    }

    fn slot(self) -> Option<u32> {
        match self {
            Place::Slot(slot) | Place::Both(_, slot) => Some(slot),
            Place::Value(_) => None,
        }
    }

    fn set_value(&mut self, value: Value) {
        *self = self.slot().map_or(Place::Value(value), |slot| Place::Both(value, slot));
    }

    /// Forgets the value if there is a slot to reload it from.
    fn evict(&mut self) {
        *self = self.slot().map_or(*self, Place::Slot);
    }
}

/// The spiller's knowledge at one point of the code.
#[derive(Clone, Default)]
struct State {
    /// The place of each live reference, by the value that defined it.
    places: BTreeMap<Value, Place>,
    /// The slots that are known to hold null, ascending.
    nulls: Vec<u32>,
    /// Whether control has come through a rare safepoint since the last merge.
    is_rare: bool,
}

impl State {
    fn place_of(&self, root: Value) -> Result<Place, Bug> {
        self.places.get(&root).copied().ok_or_else(|| bug!("{root} is live, but is neither in a value nor in a slot"))
    }
}

struct Spiller<'a> {
    lowering: Lowering<'a>,
    function: &'a mut Function,
    cfg: &'a Cfg,
    live_in: SecondaryMap<Block, Vec<Value>>,
    loops: LoopUse,
    /// The state at the end of each block.
    exits: SecondaryMap<Block, State>,
    /// For each value that is used in the current block or live after it, the block and the index of its last use.
    last_use: SecondaryMap<Value, (Option<Block>, usize)>,
    /// The blocks that have got new parameters, with the reference that each parameter carries.
    carried: Vec<(Block, Vec<Value>)>,
    /// The top of the root stack on entry to the function.
    stack: Value,
    /// The frame's base, an address below all of the function's slots.
    frame: Value,
    /// The instructions that address the frame, each with its distance in words below `stack`.
    frame_accesses: Vec<(Value, u32)>,
}

impl Spiller<'_> {
    fn block(&mut self, block: Block) -> Result<(), Bug> {
        let mut state = self.enter(block)?;
        let insts = std::mem::take(&mut self.function.blocks[block].insts);
        let mut exit = std::mem::take(&mut self.function.blocks[block].exit);
        for (index, &value) in insts.iter().enumerate() {
            self.function[value].args.iter().for_each(|&arg| self.last_use[arg] = (Some(block), index));
        }
        let onward = exit.successors().flat_map(|next| self.live_in[next].iter().copied());
        exit.uses().chain(onward).for_each(|value| self.last_use[value] = (Some(block), usize::MAX));

        for (index, value) in insts.into_iter().enumerate() {
            let safepoint = safepoint(self.lowering, self.function, value);
            let mut args = self.function[value].args.clone();
            args.iter_mut().for_each(|arg| *arg = self.fetch(&mut state, block, *arg));
            if let Some((safepoint, stack)) = safepoint.zip(args.last_mut()) {
                state.places.retain(|&root, _| self.last_use[root].0 == Some(block) && self.last_use[root].1 > index);
                *stack = self.prepare_safepoint(&mut state, block);
                state.is_rare |= safepoint == Safepoint::Rare;
            }
            self.function.values[value].args = args;
            self.function.blocks[block].insts.push(value);
            self.define(&mut state, value);
        }
        exit.uses_mut().for_each(|arg| *arg = self.fetch(&mut state, block, *arg));
        if let [Edge { target, .. }] = exit.edges[..]
            && self.cfg.is_loop_header(target)
            && !self.cfg.is_back_edge(block, target)
        {
            self.prepare_loop(&mut state, block, target);
        }
        self.function.blocks[block].exit = exit;
        self.exits[block] = state;
        Ok(())
    }

    fn define(&self, state: &mut State, value: Value) {
        if is_root(self.function, value) {
            state.places.insert(value, Place::Value(value));
        }
    }

    /// Merges the states of a block's forward predecessors.
    ///
    /// A reference keeps its slot if that is the same in all of them. It stays in a value if it loses its slot, or if
    /// it is in a value in all predecessors that are not rare. Differing values become a new block parameter.
    fn enter(&mut self, block: Block) -> Result<State, Bug> {
        let incoming: Vec<&State> = self.cfg.entries(block).iter().map(|&from| &self.exits[from]).collect();
        let params = self.function[block].params.clone();
        let is_rare = !incoming.is_empty() && incoming.iter().all(|state| state.is_rare);
        let heads_collecting_loop = self.loops.safepoints[block].is_some();
        let mut state = State { is_rare: is_rare && incoming.len() == 1 && !heads_collecting_loop, ..State::default() };
        if let Some(first) = incoming.first().filter(|_| !heads_collecting_loop) {
            let is_null = |slot: &&u32| incoming.iter().all(|state| state.nulls.binary_search(slot).is_ok());
            state.nulls.extend(first.nulls.iter().filter(is_null));
        }
        let (mut carried, mut places) = (Vec::new(), Vec::new());
        for &root in &self.live_in[block] {
            places.clear();
            for state in &incoming {
                places.push((state.place_of(root)?, state.is_rare && !is_rare));
            }
            let &(first, _) = places.first().ok_or_else(|| bug!("{root} is used before it is defined"))?;
            let slot = first.slot().filter(|_| places.iter().all(|(place, _)| place.slot() == first.slot()));
            let is_common = !heads_collecting_loop && places.iter().all(|(place, _)| place.value() == first.value());
            let mut value = || {
                first.value().filter(|_| is_common).unwrap_or_else(|| {
                    carried.push(root);
                    self.function.add_param(block, self.function[root].ty)
                })
            };
            let is_usually_loaded = || places.iter().all(|&(place, is_rare)| is_rare || place.value().is_some());
            let place = match slot {
                None => Place::Value(value()),
                Some(slot) if is_usually_loaded() => Place::Both(value(), slot),
                Some(slot) => Place::Slot(slot),
            };
            state.places.insert(root, place);
        }
        self.carried.extend((!carried.is_empty()).then_some((block, carried)));
        params.into_iter().for_each(|param| self.define(&mut state, param));
        Ok(state)
    }

    /// Adds the arguments for the parameters that [`Spiller::enter`] has added.
    fn pass_along_edges(&mut self, block: Block, carried: &[Value]) -> Result<(), Bug> {
        for (mut from, mut index) in self.cfg.edges_into(block) {
            let places = carried.iter().map(|&root| self.exits[from].place_of(root)).collect::<Result<Vec<_>, _>>()?;
            if places.iter().any(|place| place.value().is_none()) && self.function[from].exit.edges.len() > 1 {
                let between = split_edge(self.function, from, index);
                self.function.blocks[between].is_rare = self.function[from].is_rare || self.function[block].is_rare;
                (from, index) = (between, 0);
            }
            let args: Values =
                carried.iter().zip(places).map(|(&root, place)| self.reload(from, root, place)).collect();
            self.function.blocks[from].exit.edges[index].args.extend(args);
        }
        Ok(())
    }

    /// Hoists spills and reloads into a loop's preheader. A reference is not reloaded there if the loop does not use
    /// it, or if a safepoint on each iteration would invalidate the value.
    fn prepare_loop(&mut self, state: &mut State, block: Block, header: Block) {
        state.places.retain(|root, _| self.live_in[header].binary_search(root).is_ok());
        let safepoint = self.loops.safepoints[header];
        if safepoint.is_some() {
            self.spill(state, block);
        }
        for (&root, place) in &mut state.places {
            if safepoint < Some(Safepoint::Usual) && self.loops.uses.contains(&(header, root)) {
                place.set_value(self.reload(block, root, *place));
            } else {
                place.evict();
            }
        }
    }

    /// Spills the live references and clears the free slots between them. Gives the top of the stack for the callee.
    fn prepare_safepoint(&mut self, state: &mut State, block: Block) -> Value {
        let taken = self.spill(state, block);
        let null = self.function.int(0);
        let free: Vec<u32> = (0..).zip(&taken).filter(|&(_, &is_taken)| !is_taken).map(|(slot, _)| slot).collect();
        free.iter()
            .filter(|slot| state.nulls.binary_search(slot).is_err())
            .for_each(|&slot| self.store(block, slot, null));
        state.nulls = free;
        state.places.values_mut().for_each(Place::evict);
        match taken.len() as u32 {
            0 => self.stack,
            words => self.access_frame(block, Op::Binary(Binary::Add), &[], Type::Int, words),
        }
    }

    /// Spills each reference that has no slot. Gives, for each slot up to the last in use, whether it is in use.
    fn spill(&mut self, state: &mut State, block: Block) -> Vec<bool> {
        let slots = state.places.values().filter_map(|place| place.slot());
        let mut taken = vec![false; slots.clone().max().map_or(0, |last| last as usize + 1).max(state.places.len())];
        slots.for_each(|slot| taken[slot as usize] = true);
        let mut free = 0;
        for place in state.places.values_mut() {
            if let Place::Value(value) = *place {
                free += taken[free..].iter().take_while(|&&is_taken| is_taken).count();
                (taken[free], *place) = (true, Place::Both(value, free as u32));
                self.store(block, free as u32, value);
            }
        }
        state.nulls.retain(|&slot| taken.get(slot as usize) != Some(&true));
        taken
    }

    /// The value to use for `root` here, which is reloaded if need be. Any other operand is its own value.
    fn fetch(&mut self, state: &mut State, block: Block, root: Value) -> Value {
        let Some(place) = state.places.get_mut(&root) else { return root };
        let value = self.reload(block, root, *place);
        place.set_value(value);
        value
    }

    /// The value in `place`, loaded at the end of `block` if it is only in a slot.
    fn reload(&mut self, block: Block, root: Value, place: Place) -> Value {
        match place {
            Place::Value(value) | Place::Both(value, _) => value,
            Place::Slot(slot) => {
                let load = Op::Memory(Memory::LoadAt(Kind::Reference, 0));
                self.access_frame(block, load, &[], self.function[root].ty, slot + 1)
            }
        }
    }

    fn store(&mut self, block: Block, slot: u32, value: Value) {
        self.access_frame(block, Op::Memory(Memory::StoreAt(Kind::Reference, 0)), &[value], Type::Void, slot + 1);
    }

    /// Appends an instruction on the address `words` below the top of the stack. Its offset is assigned later.
    fn access_frame(&mut self, block: Block, op: Op, rest: &[Value], ty: Type, words: u32) -> Value {
        let value = self.function.append(block, op, &[&[self.frame], rest].concat(), ty, Position::START);
        self.frame_accesses.push((value, words));
        value
    }

    /// Fills in the offsets from the frame's base, now that the frame's size is known.
    fn assign_offsets(self) {
        let Spiller { function, stack, frame, frame_accesses, .. } = self;
        // The margin makes the stack overflow, and trap, before it overwrites the class number at address zero.
        let size = WORD * frame_accesses.iter().fold(0, |most, &(_, words)| most.max(words)) + ALIGNMENT;
        function.values[frame].args = [stack, function.int(size as i32)][..].into();
        for (value, words) in frame_accesses {
            let offset = size - WORD * words;
            if let Op::Memory(Memory::LoadAt(_, at) | Memory::StoreAt(_, at)) = &mut function.values[value].op {
                *at = offset;
            } else {
                let offset = function.int(offset as i32);
                function.values[value].args.push(offset);
            }
        }
    }
}
