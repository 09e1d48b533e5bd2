//! Decides which values travel on Wasm's operand stack, and which need a local.
//!
//! Instructions stay in their order. A result is left on the stack if a later instruction can find it there: all code
//! in between must leave the stack as it was, and the operands to its left must be pushed before the code that computes
//! it. Each instruction is looked at once, with a bounded search for its operands.

use cortado_ir::{Block, Cfg, ExitKind, Function, Op, Type, Value};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::select::{Form, Selection};

/// How many candidates, from the top of the stack, are searched for an operand.
const SEARCH_DEPTH: usize = 16;

#[derive(Default)]
pub struct Schedule {
    /// For each block, an entry per instruction and one for the exit.
    pub blocks: SecondaryMap<Block, Vec<Entry>>,
    /// For each block that ends in a jump, the indices of the arguments that are on the stack already, topmost first.
    pub jump_operands: SecondaryMap<Block, SmallVec<[usize; 4]>>,
    pub needs_local: SecondaryMap<Value, bool>,
    pub use_counts: SecondaryMap<Value, u32>,
}

#[derive(Clone, Default)]
pub struct Entry {
    /// The constants and locals to push before the instruction, last first.
    pub pushes: SmallVec<[Value; 4]>,
    /// Whether its result stays on the stack.
    pub is_kept: bool,
}

/// A result that can still be left on the stack for a later instruction.
struct Candidate {
    value: Value,
    /// The index of its instruction in the block.
    producer: usize,
    /// The index of the first instruction of the expression tree that computes it.
    start: usize,
}

pub fn stackify(function: &Function, cfg: &Cfg, selection: &Selection) -> Schedule {
    let mut schedule = Schedule::default();
    for &block in &cfg.order {
        function.used_in(block).for_each(|value| schedule.use_counts[value] += 1);
    }
    let uses_left = schedule.use_counts.clone();
    let mut stackifier = Stackifier {
        function,
        schedule,
        uses_left,
        defined_at: SecondaryMap::new(),
        candidates: Vec::new(),
        entries: Vec::new(),
    };
    for &block in &cfg.order {
        stackifier.block(block, cfg.landing(block).is_some(), selection);
    }
    stackifier.schedule
}

struct Stackifier<'a> {
    function: &'a Function,
    schedule: Schedule,
    uses_left: SecondaryMap<Value, u32>,
    /// For the values of the current block, the index of their instruction.
    defined_at: SecondaryMap<Value, Option<usize>>,
    candidates: Vec<Candidate>,
    entries: Vec<Entry>,
}

impl Stackifier<'_> {
    fn block(&mut self, block: Block, is_guarded: bool, selection: &Selection) {
        let data = &self.function[block];
        for (index, &value) in data.insts.iter().enumerate() {
            let inst = &self.function[value];
            let form = selection.forms[value];
            let (on_stack, in_locals) = form.split_operands(inst);
            in_locals.iter().for_each(|&arg| self.schedule.needs_local[arg] = true);
            let start = self.take_operands(on_stack);
            self.defined_at[value] = Some(index);
            // `Caught` is never kept: its value is on the stack before the block starts, so nothing can go under it.
            if matches!(form, Form::BranchIfNull | Form::CallIfNull) {
                self.candidates.push(Candidate { value: inst.args[0], producer: index, start });
            } else if inst.ty != Type::Void && inst.op != Op::Caught {
                self.candidates.push(Candidate { value, producer: index, start });
            }
        }
        let exit = &data.exit;
        if is_guarded && !exit.edges.is_empty() {
            // The `try_table` ends before the exit.
            self.candidates.clear();
        }
        let is_switch = matches!(exit.kind, ExitKind::Switch(_));
        self.take_operands(exit.arg.filter(|_| !is_switch).as_slice());
        exit.arg.filter(|_| is_switch).into_iter().for_each(|arg| self.schedule.needs_local[arg] = true);
        let stacked =
            if exit.kind == ExitKind::Jump { self.take_jump_operands(&exit.edges[0].args) } else { SmallVec::new() };
        for edge in &exit.edges {
            let from_locals = edge.args.iter().enumerate().filter(|(index, _)| !stacked.contains(index));
            from_locals.for_each(|(_, &arg)| self.schedule.needs_local[arg] = true);
        }
        self.schedule.jump_operands[block] = stacked;
        self.schedule.blocks[block] = std::mem::take(&mut self.entries);
        self.candidates.clear();
        data.insts.iter().for_each(|&value| self.defined_at[value] = None);
    }

    /// Adds the next instruction's entry, and gives the index of the first instruction of its expression tree.
    fn take_operands(&mut self, operands: &[Value]) -> usize {
        let mut start = self.entries.len();
        self.entries.push(Entry::default());
        for (index, &operand) in operands.iter().enumerate().rev() {
            if let Some(found) = self.find_candidate(operand, &operands[..index]) {
                self.entries[self.candidates[found].producer].is_kept = true;
                start = self.candidates[found].start;
                self.candidates.truncate(found);
            } else {
                self.entries[start].pushes.push(operand);
                self.schedule.needs_local[operand] = true;
            }
            self.uses_left[operand] -= 1;
        }
        start
    }

    fn find_candidate(&self, value: Value, to_the_left: &[Value]) -> Option<usize> {
        let depth = self.candidates.iter().rev().take(SEARCH_DEPTH).position(|candidate| candidate.value == value)?;
        let found = self.candidates.len() - 1 - depth;
        let ready = to_the_left.iter().all(|&left| self.defined_at[left] < Some(self.candidates[found].start));
        // Taking it forces the candidates above it into locals, which does not pay if it needs a local anyway.
        let worthwhile =
            self.saves_local(value) || !self.candidates[found + 1..].iter().any(|above| self.saves_local(above.value));
        (ready && worthwhile).then_some(found)
    }

    /// Whether the value needs no local if its next use takes it from the stack.
    fn saves_local(&self, value: Value) -> bool {
        self.uses_left[value] == 1 && !self.schedule.needs_local[value]
    }

    /// A jump may set its target's parameters in any order, so it can take its arguments in stack order.
    fn take_jump_operands(&mut self, args: &[Value]) -> SmallVec<[usize; 4]> {
        let mut taken = SmallVec::new();
        while let Some(candidate) = self.candidates.pop() {
            if let Some(index) =
                args.iter().position(|&arg| arg == candidate.value).filter(|_| self.saves_local(candidate.value))
                && !taken.contains(&index)
            {
                self.entries[candidate.producer].is_kept = true;
                taken.push(index);
            }
        }
        taken
    }
}
