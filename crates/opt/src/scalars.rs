//! Replaces an object that only has its fields read and written by the values of those fields.

use cortado_ir::{Block, Cfg, FieldId, Function, Op, Program, Reference, Type, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use crate::loads::read_as;
use crate::rebind::{extend_edges, live_region};

/// Says whether anything has changed. The function must be simplified if so.
pub fn replace_scalars(program: &Program, function: &mut Function, cfg: &Cfg) -> bool {
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut indices: SecondaryMap<Value, Option<usize>> = SecondaryMap::new();
    for (block, data) in function.blocks.iter() {
        for &value in &data.insts {
            let inst = &function[value];
            if let Op::New(_) = inst.op {
                indices[value] = Some(candidates.len());
                candidates.push(Candidate { home: block, accesses: Vec::new(), escapes: false });
            }
            for (position, index) in
                inst.args.iter().enumerate().filter_map(|(position, &arg)| Some((position, indices[arg]?)))
            {
                match (inst.op, position) {
                    (Op::GetField(field) | Op::SetField(field), 0) => {
                        candidates[index].accesses.push((block, value, field))
                    }
                    _ => candidates[index].escapes = true,
                }
            }
        }
        data.exit.uses().filter_map(|value| indices[value]).for_each(|index| candidates[index].escapes = true);
    }
    candidates.retain(|candidate| !candidate.escapes);
    if candidates.is_empty() {
        return false;
    }
    candidates.iter().filter(|candidate| candidate.dissolve(program, function, cfg)).count() > 0
}

struct Candidate {
    home: Block,
    /// In the order of the blocks, which a clean function has in reverse postorder.
    accesses: Vec<(Block, Value, FieldId)>,
    escapes: bool,
}

impl Candidate {
    fn dissolve(&self, program: &Program, function: &mut Function, cfg: &Cfg) -> bool {
        let is_store = |access: Value| matches!(function[access].op, Op::SetField(_));
        let changes_later = self.accesses.iter().any(|&(block, access, _)| block != self.home && is_store(access));
        let users = self.accesses.iter().map(|&(block, ..)| block).filter(|_| changes_later);
        let region = live_region(cfg, users, |block| block == self.home);
        // A landing has no parameters through which the fields' latest values could reach it.
        if region.iter().any(|&block| function.is_landing(block)) {
            return false;
        }
        let mut fields: Vec<FieldId> = self.accesses.iter().map(|&(.., field)| field).collect();
        fields.sort_unstable();
        fields.dedup();

        let mut states: FxHashMap<Block, Vec<Value>> = FxHashMap::default();
        states.insert(self.home, fields.iter().map(|&field| function.zero(program[field].ty)).collect());
        let mut merges = Vec::new();
        let mut accesses = self.accesses.iter().peekable();
        for &block in [self.home].iter().chain(&region) {
            let mut state = match *cfg.predecessors(block) {
                _ if block == self.home => states[&block].clone(),
                [only] => states[&only].clone(),
                _ => {
                    merges.push(block);
                    fields.iter().map(|&field| function.add_param(block, nullable(program[field].ty))).collect()
                }
            };
            while let Some(&(_, access, field)) = accesses.next_if(|&&(at, ..)| at == block || !changes_later) {
                let current = &mut state[fields.partition_point(|&other| other < field)];
                if let [_, stored] = function[access].args[..] {
                    *current = stored;
                    function.remove(access);
                } else {
                    read_as(function, access, *current, program[field].kind);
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

/// A field that always holds an object once its constructor has run still starts as null.
fn nullable(ty: Type) -> Type {
    ty.reference().map_or(ty, |reference| Type::Ref(Reference { nullable: true, ..reference }))
}
