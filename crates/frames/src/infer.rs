//! Type inference (JVMS 4.10.2): a data-flow analysis that finds the frame wherever paths meet.
//!
//! A state is kept only at the start of a block. The work list takes the lowest offset first, so code without loops is
//! visited once. A loop is visited again each time that a type at its head widens.

use std::collections::BTreeSet;

use cortado_classfile::Instruction;
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::error::{reject, require};
use crate::lattice::{Lattice, Name, Value};
use crate::step::{Machine, Observer, Rules, State};
use crate::subroutines::{Subroutines, forget_new_objects};
use crate::symbols::Symbols;
use crate::{Error, ErrorKind, Frame, Result, Slot, Type, constraints};

/// The result of inference.
pub(crate) struct Flow<'m> {
    pub(crate) nodes: Vec<Node<'m>>,
    pub(crate) max_stack: usize,
}

/// One instruction.
pub(crate) struct Node<'m> {
    pub(crate) offset: u32,
    pub(crate) instruction: Instruction<'m>,
    /// Whether a jump or an exception leads here.
    pub(crate) is_target: bool,
    pub(crate) is_reached: bool,
    starts_block: bool,
    entry: Option<Box<Entry>>,
}

/// The join of all that has arrived at a block.
#[derive(Clone)]
struct Entry {
    state: State,
    subroutines: Subroutines,
}

impl Node<'_> {
    /// The frame, if a block starts here and is reached.
    pub(crate) fn take_frame(&mut self) -> Option<Frame<Name>> {
        self.entry.take().map(|entry| entry.state.frame)
    }
}

/// `nodes` come from [`decode`].
pub(crate) fn infer<'m>(
    symbols: &mut Symbols<'_>,
    body: &Body<'_>,
    nodes: Vec<Node<'m>>,
    rules: Rules,
    observer: Observer<'_>,
) -> Result<Flow<'m>> {
    if rules == Rules::Inference {
        for node in &nodes {
            constraints::check(symbols, body, node.offset, &node.instruction).map_err(|error| error.at(node.offset))?;
        }
    }
    let handlers = &body.code.handlers;
    let caught = if rules == Rules::Inference {
        require!(handlers.is_empty() || body.code.max_stack > 0, Verify, "a handler needs a max_stack of 1 or more");
        require!(handlers.iter().all(|entry| entry.handler > 0), Format, "a handler cannot start at offset 0");
        body.check_catch_types(symbols)?
    } else {
        handlers.iter().map(|entry| symbols.caught(entry.catch_type)).collect::<Result<_>>()?
    };
    let mut inference = Inference {
        machine: Machine::new(symbols, body, rules, observer),
        subroutines: Subroutines::default(),
        flow: Flow { nodes, max_stack: 0 },
        pending: BTreeSet::new(),
        caught,
        calls: FxHashMap::default(),
    };
    inference.merge_into(0)?;
    while let Some(block) = inference.pending.pop_first() {
        inference.run_block(block)?;
    }
    Ok(inference.flow)
}

/// Decodes all instructions, reachable or not, and finds where blocks start.
pub(crate) fn decode<'m>(body: &Body<'m>) -> Result<Vec<Node<'m>>> {
    let mut nodes = Vec::with_capacity(body.code.bytecode.len() / 2 + 1);
    let mut targets: Vec<u32> = body.code.handlers.iter().map(|entry| entry.handler.into()).collect();
    let mut after_call = true;
    for item in body.instructions() {
        let (offset, instruction) = item?;
        instruction.targets().try_for_each(|target| {
            targets.push(target);
            constraints::check_target(body, target).map_err(|error| error.at(offset))
        })?;
        // A `ret` reads the state before each `jsr`, and arrives after it.
        let is_call = matches!(instruction, Instruction::Jsr(_));
        let starts_block = is_call || after_call;
        nodes.push(Node { offset, instruction, is_target: false, is_reached: false, starts_block, entry: None });
        after_call = is_call;
    }
    for target in targets {
        let position = nodes.partition_point(|node| node.offset < target);
        (nodes[position].is_target, nodes[position].starts_block) = (true, true);
    }
    Ok(nodes)
}

struct Inference<'m, 'a, 'c> {
    machine: Machine<'m, 'a>,
    /// Goes with the machine's state.
    subroutines: Subroutines,
    flow: Flow<'c>,
    /// The blocks whose entries have changed, as positions in the nodes.
    pending: BTreeSet<usize>,
    /// By handler.
    caught: Vec<Value>,
    /// By the offset of a subroutine.
    calls: FxHashMap<u16, Calls>,
}

#[derive(Default)]
struct Calls {
    /// The positions of the `jsr`s that have been reached.
    callers: BTreeSet<usize>,
    /// The position of the subroutine's `ret`, and that of its block.
    exit: Option<(usize, usize)>,
}

impl Inference<'_, '_, '_> {
    fn run_block(&mut self, block: usize) -> Result<()> {
        let entry = self.flow.nodes[block].entry.as_deref().expect("a block is pending once it has an entry");
        self.machine.enter(&entry.state)?;
        self.subroutines.clone_from(&entry.subroutines);
        for position in block.. {
            let offset = self.flow.nodes[position].offset;
            if !self.run_instruction(block, position).map_err(|error| self.machine.locate(error, offset))? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether the block goes on.
    #[inline]
    fn run_instruction(&mut self, block: usize, position: usize) -> Result<bool> {
        let node = &mut self.flow.nodes[position];
        node.is_reached = true;
        let (offset, instruction) = (node.offset, node.instruction);
        if self.machine.locals_changed || self.machine.body.starts_try(offset) {
            self.merge_into_handlers(offset)?;
        }
        let height = self.machine.state.frame.stack.len();
        self.step(offset, &instruction)?;
        self.flow.max_stack = self.flow.max_stack.max(height).max(self.machine.state.frame.stack.len());
        // A constructor may throw at any point, so its handlers see the object both ways.
        if self.machine.locals_changed && matches!(instruction, Instruction::Invoke(..)) {
            self.merge_into_handlers(offset)?;
        }
        match instruction {
            Instruction::Jsr(start) => self.call(position, start as u16)?,
            Instruction::Ret(slot) => self.return_from(self.machine.subroutine_in(slot)?, (position, block))?,
            _ => instruction.targets().try_for_each(|target| self.merge_into(self.position_of(target)))?,
        }
        if !instruction.falls_through() {
            return Ok(false);
        }
        let goes_on = self.flow.nodes.get(position + 1).is_some_and(|next| !next.starts_block);
        if goes_on { Ok(true) } else { self.merge_into(position + 1).map(|()| false) }
    }

    /// Takes the machine's step, and notes which locals the running subroutines have touched.
    #[inline]
    fn step(&mut self, offset: u32, instruction: &Instruction<'_>) -> Result<()> {
        if self.subroutines.is_empty() {
            return self.machine.step(offset, instruction);
        }
        let before = self.machine.state.frame.locals.clone();
        self.machine.symbols.visit(before.len() + self.subroutines.size())?;
        self.machine.step(offset, instruction)?;
        let changed =
            before.iter().zip(&self.machine.state.frame.locals).enumerate().filter(|(_, (old, new))| old != new);
        for slots in changed.map(|(slot, _)| slot..slot + 1).chain(constraints::local_slots(instruction)) {
            self.subroutines.touch(slots);
            self.machine.locals_changed |= !matches!(instruction, Instruction::Invoke(..));
        }
        Ok(())
    }

    fn call(&mut self, position: usize, start: u16) -> Result<()> {
        self.subroutines.call(start)?;
        forget_new_objects(&mut self.machine.state.frame);
        let calls = self.calls.entry(start).or_default();
        calls.callers.insert(position);
        // Even if the subroutine sees nothing new, this caller's own locals have to reach the instruction after it.
        self.pending.extend(calls.exit.map(|(_, block)| block));
        self.merge_into(self.position_of(start.into()))
    }

    fn return_from(&mut self, start: u16, exit: (usize, usize)) -> Result<()> {
        let calls = self.calls.entry(start).or_default();
        let is_only_exit = *calls.exit.get_or_insert(exit) == exit;
        require!(is_only_exit, Verify, "the subroutine at offset {start} has more than one `ret`");
        forget_new_objects(&mut self.machine.state.frame);
        let at_exit = Entry { state: self.machine.state.clone(), subroutines: self.subroutines.clone() };
        for caller in calls.callers.clone() {
            self.machine.enter(&at_exit.state)?;
            self.subroutines.clone_from(&at_exit.subroutines);
            let at_call = self.flow.nodes[caller].entry.as_deref().expect("a `jsr` starts a block, and was reached");
            self.subroutines.leave(start, &mut self.machine.state.frame, &at_call.state.frame)?;
            self.merge_into(caller + 1)?;
        }
        Ok(())
    }

    fn merge_into_handlers(&mut self, offset: u32) -> Result<()> {
        self.machine.locals_changed = false;
        let handlers = &self.machine.body.code.handlers;
        self.machine.symbols.visit(handlers.len())?;
        for (index, entry) in handlers.iter().enumerate() {
            if (u32::from(entry.start)..u32::from(entry.end)).contains(&offset) {
                let stack = std::mem::replace(&mut self.machine.state.frame.stack, vec![self.caught[index]]);
                self.merge_into(self.position_of(entry.handler.into()))?;
                self.machine.state.frame.stack = stack;
            }
        }
        Ok(())
    }

    fn position_of(&self, offset: u32) -> usize {
        self.flow.nodes.partition_point(|node| node.offset < offset)
    }

    /// Joins the current state into a block's entry, and makes the block pending if that changed it.
    fn merge_into(&mut self, position: usize) -> Result<()> {
        let Some(node) = self.flow.nodes.get_mut(position) else {
            reject!(Verify, "execution runs off the end of the code");
        };
        let size = self.machine.state.frame.slot_count() + self.subroutines.size();
        let has_changed = match &mut node.entry {
            Some(entry) => {
                self.machine.symbols.visit(size + entry.subroutines.size())?;
                merge(&mut self.machine, &mut entry.state, node.offset)? | entry.subroutines.merge(&self.subroutines)
            }
            None => {
                self.machine.symbols.budget.store(size)?;
                node.entry =
                    Some(Box::new(Entry { state: self.machine.state.clone(), subroutines: self.subroutines.clone() }));
                true
            }
        };
        if has_changed {
            self.pending.insert(position);
        }
        Ok(())
    }
}

/// Joins the machine's state into `target`, and returns whether that changed it.
fn merge(machine: &mut Machine<'_, '_>, target: &mut State, offset: u32) -> Result<bool> {
    let Machine { symbols, state, rules, .. } = machine;
    let mut join = |old, new| join(&mut symbols.lattice, *rules, old, new);
    let (height, arriving) = (target.frame.stack.len(), state.frame.stack.len());
    if height != arriving {
        return Err(clash(machine, target, offset, Slot::Stack(height.min(arriving))));
    }
    let mut has_changed = state.must_construct && !target.must_construct;
    target.must_construct |= state.must_construct;
    for slot in 0..height {
        let (old, new) = (target.frame.stack[slot], state.frame.stack[slot]);
        let joined = join(old, new);
        if joined == Type::Top && old != new {
            return Err(clash(machine, target, offset, Slot::Stack(slot)));
        }
        has_changed |= joined != old;
        target.frame.stack[slot] = joined;
    }
    let shared = target.frame.locals.len().min(state.frame.locals.len());
    has_changed |= target.frame.locals.drain(shared..).any(|lost| lost != Type::Top);
    for (old, &new) in target.frame.locals.iter_mut().zip(&state.frame.locals) {
        let joined = join(*old, new);
        has_changed |= joined != *old;
        *old = joined;
    }
    Ok(has_changed)
}

#[inline]
fn join(lattice: &mut Lattice<'_>, rules: Rules, old: Value, new: Value) -> Value {
    match (rules, old, new) {
        (Rules::Measuring, Type::Reference(_), Type::Reference(_)) => old,
        // Where a missing class hides a join, the verifier goes on with one real type, so as to find only real faults.
        (Rules::Inference, ..) => lattice.join(old, new).unwrap_or(old),
        // Computing gives up the slot, which does no harm unless the code uses it.
        _ => lattice.join(old, new).unwrap_or(Type::Top),
    }
}

#[cold]
fn clash(machine: &Machine<'_, '_>, target: &State, offset: u32, slot: Slot) -> Error {
    let (found, show) = (&machine.state.frame, |frame: &Frame<Name>| machine.symbols.lattice.show(frame.get(slot)));
    let difference = match (found.stack.len(), target.frame.stack.len()) {
        (this, other) if this != other => format!("stacks of height {this} and {other}"),
        _ => format!("{} and {} in {slot}", show(found), show(&target.frame)),
    };
    let error = Error::new(ErrorKind::Verify, format_args!("two paths reach offset {offset} with {difference}"));
    machine.with_frames(error, found, &target.frame, slot)
}
