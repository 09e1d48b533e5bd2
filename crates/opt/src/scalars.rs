//! Scalar replacement: turns the fields of an object that does not escape into SSA values, and likewise the elements of
//! a short array whose indices are all constant.

use cortado_ir::{Block, Cfg, FieldId, Function, Inst, Kind, Op, Program, Type, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::loads::read_as;
use crate::rebind::{extend_edges, live_region};

const MAX_ARRAY_LENGTH: i32 = 8;

/// Returns whether the function changed, in which case it must be simplified.
pub fn replace_scalars(program: &Program, function: &mut Function, cfg: &Cfg) -> bool {
    let mut candidates: Vec<Candidate> = Vec::new();
    // The candidate that each value refers to: an allocation, or the element storage of one.
    let mut indices: SecondaryMap<Value, Option<usize>> = SecondaryMap::new();
    for (block, data) in function.blocks.iter() {
        for &value in &data.insts {
            let inst = &function[value];
            if matches!(inst.op, Op::New(_)) || short_length(function, inst).is_some() {
                indices[value] = Some(candidates.len());
                candidates.push(Candidate { allocation: value, home: block, accesses: Vec::new(), escapes: false });
            }
            for (position, &arg) in inst.args.iter().enumerate() {
                let Some(candidate) = indices[arg].map(|index| &mut candidates[index]) else { continue };
                let allocation = &function[candidate.allocation];
                match (inst.op, Slot::of(function, allocation, inst).filter(|_| position == 0)) {
                    (Op::Elements(kind), _) if allocation.op == Op::NewArray(kind) => indices[value] = indices[arg],
                    (_, Some(slot)) => candidate.accesses.push((block, value, slot)),
                    _ => candidate.escapes = true,
                }
            }
        }
        data.exit.uses().filter_map(|value| indices[value]).for_each(|index| candidates[index].escapes = true);
    }
    candidates.retain(|candidate| !candidate.escapes);
    candidates.iter().filter(|candidate| candidate.replace(program, function, cfg)).count() > 0
}

fn short_length(function: &Function, inst: &Inst) -> Option<i32> {
    let Op::NewArray(_) = inst.op else { return None };
    function.as_constant(inst.args[0])?.int().filter(|&length| length <= MAX_ARRAY_LENGTH)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Field(FieldId),
    Element(Kind, i32),
}

impl Slot {
    /// The field or element of the allocated object that `access` reads or writes.
    fn of(function: &Function, allocation: &Inst, access: &Inst) -> Option<Slot> {
        match access.op {
            Op::GetField(field) | Op::SetField(field) => Some(Slot::Field(field)),
            Op::GetElement(kind) | Op::SetElement(kind) => {
                let index = function.as_constant(access.args[1])?.int()?;
                (0..short_length(function, allocation)?).contains(&index).then_some(Slot::Element(kind, index))
            }
            _ => None,
        }
    }

    fn storage(self, program: &Program) -> (Kind, Type) {
        match self {
            // A field's type may be non-null, but it is still null before the constructor stores to it.
            Slot::Field(field) => (program[field].kind, program[field].ty.nullable()),
            Slot::Element(kind, _) => (kind, kind.ty()),
        }
    }
}

struct Candidate {
    allocation: Value,
    home: Block,
    /// The loads and stores, in block order, which in a clean function is reverse postorder.
    accesses: Vec<(Block, Value, Slot)>,
    escapes: bool,
}

impl Candidate {
    fn replace(&self, program: &Program, function: &mut Function, cfg: &Cfg) -> bool {
        let changes_later =
            self.accesses.iter().any(|&(block, access, _)| block != self.home && function[access].op.has_effect());
        let users = self.accesses.iter().map(|&(block, ..)| block).filter(|_| changes_later);
        let region = live_region(cfg, users, |block| block == self.home);
        // A landing has no parameters through which the fields' latest values could reach it.
        if region.iter().any(|&block| function.is_landing(block)) {
            return false;
        }
        let mut slots: Vec<Slot> = self.accesses.iter().map(|&(.., slot)| slot).collect();
        slots.sort_unstable();
        slots.dedup();

        let mut states: FxHashMap<Block, Vec<Value>> = FxHashMap::default();
        states.insert(self.home, slots.iter().map(|&slot| function.zero(slot.storage(program).1)).collect());
        let mut merges = Vec::new();
        let mut accesses = self.accesses.iter().peekable();
        for &block in [self.home].iter().chain(&region) {
            let mut state = match *cfg.predecessors(block) {
                _ if block == self.home => states[&block].clone(),
                [only] => states[&only].clone(),
                _ => {
                    merges.push(block);
                    slots.iter().map(|&slot| function.add_param(block, slot.storage(program).1)).collect()
                }
            };
            while let Some(&(_, access, slot)) = accesses.next_if(|&&(at, ..)| at == block || !changes_later) {
                let current = &mut state[slots.partition_point(|&other| other < slot)];
                if let (true, &[.., stored]) = (function[access].op.has_effect(), &function[access].args[..]) {
                    *current = stored;
                    function.remove(access);
                } else {
                    read_as(function, access, *current, slot.storage(program).0);
                }
            }
            states.insert(block, state);
        }
        for merge in merges {
            extend_edges(function, cfg, merge, |from| &states[&from]);
        }
        true
    }
}
