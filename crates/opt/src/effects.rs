//! Side-effect analysis: the fields and array elements that each method and its callees may write.

use std::collections::VecDeque;
use std::ops::BitOrAssign;

use cortado_ir::{FieldId, Function, Hook, Kind, MethodId, Op, Program, Root, RootKind};
use cranelift_entity::EntityRef;

use crate::calls::{Node, NodeMap};
use crate::map_functions;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    Field(FieldId),
    Element(Kind),
}

impl Location {
    pub fn read_by(op: Op) -> Option<Location> {
        match op {
            Op::GetField(field) | Op::GetStatic(field) => Some(Location::Field(field)),
            Op::GetElement(kind) => Some(Location::Element(kind)),
            _ => None,
        }
    }

    pub fn written_by(op: Op) -> Option<Location> {
        match op {
            Op::SetField(field) | Op::SetStatic(field) => Some(Location::Field(field)),
            Op::SetElement(kind) | Op::CopyElements(kind) | Op::FillElements(kind) | Op::SetWide(kind) => {
                Some(Location::Element(kind))
            }
            _ => None,
        }
    }

    fn bit(self) -> usize {
        const KINDS: usize = Kind::Reference as usize + 1;
        match self {
            Location::Element(kind) => kind as usize,
            Location::Field(field) => KINDS + field.index() % (Writes::BITS - KINDS),
        }
    }
}

/// A set of locations. Fields are hashed to bits, so membership has false positives but no false negatives.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Writes([u64; Writes::BITS / 64]);

impl Writes {
    const BITS: usize = 512;
    const ALL: Writes = Writes([u64::MAX; Writes::BITS / 64]);

    pub fn contains(&self, location: Location) -> bool {
        self.0[location.bit() / 64] >> (location.bit() % 64) & 1 != 0
    }

    pub fn insert(&mut self, location: Location) {
        self.0[location.bit() / 64] |= 1 << (location.bit() % 64);
    }
}

impl BitOrAssign for Writes {
    fn bitor_assign(&mut self, other: Writes) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }
}

/// The write set of each method and dispatch. It omits immutable fields: a call stores to them only in objects that it
/// allocates, or in its receiver if it is a constructor.
pub struct Effects {
    writes: NodeMap<Writes>,
}

impl Effects {
    pub fn new(program: &Program) -> Self {
        let (mut writes, mut callers): (NodeMap<Writes>, NodeMap<Vec<Node>>) = Default::default();
        if program.roots.iter().any(may_run_inside_import) {
            let imports = program.methods.iter().filter(|(_, method)| method.import.is_some());
            imports.for_each(|(id, _)| writes.methods[id] = Writes::ALL);
        }
        let mut add_call = |caller, callee| {
            let callers: &mut Vec<Node> = &mut callers[callee];
            callers.extend((callers.last() != Some(&caller)).then_some(caller));
        };
        let own =
            map_functions(program, |_, function| (own_writes(program, function), Node::all_run_by(program, function)));
        for (method, (written, callees)) in own {
            writes.methods[method] |= written;
            callees.into_iter().for_each(|callee| add_call(Node::Method(method), callee));
        }
        for (id, dispatch) in program.dispatches.iter() {
            dispatch.targets.iter().for_each(|&(_, target)| add_call(Node::Dispatch(id), Node::Method(target)));
        }
        let methods = program.methods.keys().rev().map(Node::Method);
        let mut work: VecDeque<Node> = methods.chain(program.dispatches.keys().map(Node::Dispatch)).collect();
        let mut is_settled: NodeMap<bool> = NodeMap::default();
        while let Some(callee) = work.pop_front() {
            is_settled[callee] = true;
            let added = writes[callee];
            for &caller in &callers[callee] {
                let before = writes[caller];
                writes[caller] |= added;
                if writes[caller] != before && std::mem::take(&mut is_settled[caller]) {
                    work.push_back(caller);
                }
            }
        }
        Effects { writes }
    }

    /// Gives `copy`, a new method, the write set of `original`.
    pub fn share(&mut self, original: MethodId, copy: MethodId) {
        self.writes.methods[copy] = self.writes.methods[original];
    }

    /// The write set of the code that `op` calls; empty if `op` is no call.
    pub fn of_call(&self, program: &Program, op: Op) -> Writes {
        Node::called_by(program, op).map(|callee| self.writes[callee]).unwrap_or_default()
    }
}

/// The mutable locations that a clean function writes itself.
fn own_writes(program: &Program, function: &Function) -> Writes {
    let mut writes = Writes::default();
    let written = function.values.values().filter_map(|inst| Location::written_by(inst.op));
    written.filter(|&location| is_mutable(program, location)).for_each(|location| writes.insert(location));
    writes
}

/// Whether the program's own code may run, by way of this root, before a call of an import returns.
fn may_run_inside_import(root: &Root) -> bool {
    match root.kind {
        RootKind::Start | RootKind::Runtime(Hook::StackOverflow) => false,
        RootKind::Export(_) => true,
        // The back end binds some imports to the collector, and the import `suspend` lets other threads run.
        RootKind::Runtime(Hook::Heap(_) | Hook::Threads) => true,
    }
}

pub fn is_mutable(program: &Program, location: Location) -> bool {
    !matches!(location, Location::Field(field) if !program[field].is_mutable)
}
