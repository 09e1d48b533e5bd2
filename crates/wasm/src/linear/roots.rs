//! Keeps references on the root stack across the calls that can collect, which are called safepoints.
//!
//! A function that can collect takes the top of that stack as its last argument, and passes on a lower one. So there is
//! no code on entry or exit, and nothing to undo when an exception passes.
//!
//! This is a register allocator's spilling, in one pass over the blocks. A live reference is in a value, in a slot, or
//! in both. A safepoint first gives slots to those that have none, and leaves them in slots alone, since their objects
//! may have moved; the next use loads them again. Every slot above the top holds a live reference or null, so the
//! collector needs no maps, and a dead object is not kept.

use std::collections::BTreeMap;

use cortado_ir::{
    Binary, Block, Cfg, Constant, Edge, Function, Kind, Loops, Memory, MethodId, Op, Position, Type, Value, Values,
};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use super::Lowering;
use super::layout::{ALIGNMENT, WORD};
use crate::analysis::live_in;
use crate::edges::{funnel, split_edge};

/// How often a safepoint is passed. Until this stage, its last argument is this number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safepoint {
    /// So seldom that it should bear the whole cost of saving and loading.
    Rare = 0,
    Usual = 1,
}

pub fn save_roots(lowering: Lowering<'_>, method: MethodId, function: &mut Function) {
    if !function.values.keys().any(|value| safepoint(lowering, function, value).is_some()) {
        return;
    }
    add_preheaders(function);
    let cfg = Cfg::new(function);
    let live_in = live_in(function, &cfg, |value| is_root(function, value));
    let loops = LoopUse::new(lowering, function, &cfg);
    let frame = function.add_inst(Op::Binary(Binary::Sub), &[], Type::Int, Position::START);
    let mut spiller = Spiller {
        lowering,
        function,
        cfg: &cfg,
        live_in,
        loops,
        exits: SecondaryMap::new(),
        last_use: SecondaryMap::new(),
        carried: Vec::new(),
        frame,
        places: Vec::new(),
    };
    cfg.order.iter().for_each(|&block| spiller.block(block));
    for (header, carried) in std::mem::take(&mut spiller.carried) {
        spiller.pass_along_edges(header, &carried);
    }
    spiller.finish(method);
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

/// Gives each loop one way in, from a block that does nothing else.
fn add_preheaders(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &header in cfg.order.iter().filter(|&&block| cfg.is_loop_header(block)) {
        let forward: Vec<Block> =
            cfg.predecessors(header).iter().copied().filter(|&from| !cfg.is_back_edge(from, header)).collect();
        funnel(function, &forward, header);
    }
}

/// What happens in each loop, by its header.
struct LoopUse {
    /// Its most frequent safepoint.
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

/// Where a reference is. At least one of the two is set.
#[derive(Clone, Copy)]
struct Place {
    value: Option<Value>,
    slot: Option<u32>,
}

#[derive(Clone, Default)]
struct State {
    /// By the value that defined the reference.
    places: BTreeMap<Value, Place>,
    /// The slots that are known to hold null, ascending.
    nulls: Vec<u32>,
    /// Whether control has come through a rare safepoint since the last merge.
    is_rare: bool,
}

struct Spiller<'a> {
    lowering: Lowering<'a>,
    function: &'a mut Function,
    cfg: &'a Cfg,
    live_in: SecondaryMap<Block, Vec<Value>>,
    loops: LoopUse,
    exits: SecondaryMap<Block, State>,
    /// For the values that the current block uses or hands on, the index of the last instruction that needs them.
    last_use: SecondaryMap<Value, (Option<Block>, usize)>,
    /// The references for which each merge has got new parameters.
    carried: Vec<(Block, Vec<Value>)>,
    /// An address below all of the function's slots.
    frame: Value,
    /// The instructions that reach from there up to so many words below the top of the stack.
    places: Vec<(Value, u32)>,
}

impl Spiller<'_> {
    fn block(&mut self, block: Block) {
        let mut state = self.enter(block);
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
    }

    fn define(&self, state: &mut State, value: Value) {
        if is_root(self.function, value) {
            state.places.insert(value, Place { value: Some(value), slot: None });
        }
    }

    /// The state at the start of a block. A reference keeps its slot if it has that on all ways in. It is in a value if
    /// it has no slot, or is in one on all the usual ways.
    fn enter(&mut self, block: Block) -> State {
        let forward = self.cfg.predecessors(block).iter().filter(|&&from| !self.cfg.is_back_edge(from, block));
        let ways: Vec<&State> = forward.map(|&from| &self.exits[from]).collect();
        let params = self.function[block].params.clone();
        let is_rare = !ways.is_empty() && ways.iter().all(|way| way.is_rare);
        let collects = self.loops.safepoints[block].is_some();
        let mut state = State { is_rare: is_rare && ways.len() == 1 && !collects, ..State::default() };
        if let Some(first) = ways.first().filter(|_| !collects) {
            state
                .nulls
                .extend(first.nulls.iter().filter(|slot| ways.iter().all(|way| way.nulls.binary_search(slot).is_ok())));
        }
        let mut carried = Vec::new();
        for &root in &self.live_in[block] {
            let first = ways[0].places[&root];
            let places = || ways.iter().map(|way| (way.places[&root], way.is_rare && !is_rare));
            let slot = first.slot.filter(|_| places().all(|(place, _)| place.slot == first.slot));
            let wants_value = slot.is_none() || places().all(|(place, is_rare)| is_rare || place.value.is_some());
            let common = first.value.filter(|_| !collects && places().all(|(place, _)| place.value == first.value));
            let value = common.or_else(|| {
                carried.extend(wants_value.then_some(root));
                wants_value.then(|| self.function.add_param(block, self.function[root].ty))
            });
            state.places.insert(root, Place { value, slot });
        }
        self.carried.extend((!carried.is_empty()).then_some((block, carried)));
        params.into_iter().for_each(|param| self.define(&mut state, param));
        state
    }

    /// Adds the arguments for the parameters that [`Spiller::enter`] has added.
    fn pass_along_edges(&mut self, block: Block, carried: &[Value]) {
        for (mut from, mut index) in self.cfg.edges_into(block) {
            let places: Vec<Place> = carried.iter().map(|root| self.exits[from].places[root]).collect();
            if places.iter().any(|place| place.value.is_none()) && self.function[from].exit.edges.len() > 1 {
                let between = split_edge(self.function, from, index);
                self.function.blocks[between].is_rare = self.function[from].is_rare || self.function[block].is_rare;
                (from, index) = (between, 0);
            }
            let args: Values = carried.iter().zip(places).map(|(&root, place)| self.value(from, root, place)).collect();
            self.function.blocks[from].exit.edges[index].args.extend(args);
        }
    }

    /// What does not change in a loop is saved before it, once, and is loaded there unless each trip would undo that.
    fn prepare_loop(&mut self, state: &mut State, block: Block, header: Block) {
        state.places.retain(|root, _| self.live_in[header].binary_search(root).is_ok());
        let safepoint = self.loops.safepoints[header];
        if safepoint.is_some() {
            self.save(state, block);
        }
        for (&root, place) in &mut state.places {
            if safepoint < Some(Safepoint::Usual) && self.loops.uses.contains(&(header, root)) {
                place.value = Some(self.value(block, root, *place));
            } else if place.slot.is_some() {
                place.value = None;
            }
        }
    }

    /// Gives the top of the stack for the callee.
    fn prepare_safepoint(&mut self, state: &mut State, block: Block) -> Value {
        let taken = self.save(state, block);
        let null = self.function.int(0);
        let free: Vec<u32> = (0..).zip(&taken).filter(|&(_, &is_taken)| !is_taken).map(|(slot, _)| slot).collect();
        free.iter()
            .filter(|slot| state.nulls.binary_search(slot).is_err())
            .for_each(|&slot| self.store(block, slot, null));
        state.nulls = free;
        state.places.values_mut().for_each(|place| place.value = None);
        self.at_depth(block, Op::Binary(Binary::Add), &[], Type::Int, taken.len() as u32)
    }

    /// Gives each reference a slot, and says which slots are taken, up to the last.
    fn save(&mut self, state: &mut State, block: Block) -> Vec<bool> {
        let slots = state.places.values().filter_map(|place| place.slot);
        let mut taken = vec![false; slots.clone().max().map_or(0, |last| last as usize + 1).max(state.places.len())];
        slots.for_each(|slot| taken[slot as usize] = true);
        let mut free = 0;
        for place in state.places.values_mut() {
            if let Place { value: Some(value), slot: None } = *place {
                free += taken[free..].iter().take_while(|&&is_taken| is_taken).count();
                (taken[free], place.slot) = (true, Some(free as u32));
                self.store(block, free as u32, value);
            }
        }
        state.nulls.retain(|&slot| taken.get(slot as usize) != Some(&true));
        taken
    }

    fn fetch(&mut self, state: &mut State, block: Block, root: Value) -> Value {
        let Some(place) = state.places.get_mut(&root) else { return root };
        *place.value.insert(self.value(block, root, *place))
    }

    fn value(&mut self, block: Block, root: Value, place: Place) -> Value {
        let (load, ty) = (Op::Memory(Memory::LoadAt(Kind::Reference, 0)), self.function[root].ty);
        place.value.unwrap_or_else(|| self.at_depth(block, load, &[], ty, place.slot.unwrap_or_default() + 1))
    }

    fn store(&mut self, block: Block, slot: u32, value: Value) {
        self.at_depth(block, Op::Memory(Memory::StoreAt(Kind::Reference, 0)), &[value], Type::Void, slot + 1);
    }

    fn at_depth(&mut self, block: Block, op: Op, rest: &[Value], ty: Type, words: u32) -> Value {
        let value = self.function.append(block, op, &[&[self.frame], rest].concat(), ty, Position::START);
        self.places.push((value, words));
        value
    }

    /// Fills in the offsets, now that the frame's size is known.
    fn finish(self, method: MethodId) {
        let Spiller { function, frame, places, lowering, .. } = self;
        let mut prologue = Vec::new();
        let stack = match function.params().last() {
            Some(&param) if !lowering.survey.is_export[method] => param,
            _ => {
                let load =
                    function.add_inst(Op::GetStatic(lowering.runtime.host_stack), &[], Type::Int, Position::START);
                prologue.push(load);
                load
            }
        };
        // With this much to spare, the stack overflows before it reaches what null points to.
        let size = WORD * places.iter().map(|&(_, words)| words).max().unwrap_or_default() + ALIGNMENT;
        function.values[frame].args = [stack, function.int(size as i32)][..].into();
        function.blocks[Block::ENTRY].insts.splice(..0, prologue.into_iter().chain([frame]));
        for (value, words) in places {
            let offset = size - WORD * words;
            match &mut function.values[value].op {
                Op::Memory(Memory::LoadAt(_, at) | Memory::StoreAt(_, at)) => *at = offset,
                _ if words == 0 => function.replace(value, stack),
                _ => {
                    let offset = function.int(offset as i32);
                    function.values[value].args.push(offset);
                }
            }
        }
    }
}
