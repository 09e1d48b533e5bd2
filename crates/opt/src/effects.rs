//! What each method may write, with all that it calls.

use std::ops::BitOrAssign;

use cortado_ir::{DispatchId, FieldId, Kind, MethodId, Op, Program};
use cranelift_entity::{EntityRef, SecondaryMap};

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
            Op::SetElement(kind) | Op::CopyElements(kind) | Op::FillElements(kind) => Some(Location::Element(kind)),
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

/// A set of locations, which may seem to hold more fields than it does.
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

/// Stores to immutable fields are left out: they go to objects that did not exist before the call, unless the call is
/// of a constructor, on its receiver.
pub struct Effects {
    methods: SecondaryMap<MethodId, Writes>,
    dispatches: SecondaryMap<DispatchId, Writes>,
}

impl Effects {
    pub fn new(program: &Program) -> Self {
        let mut methods: SecondaryMap<MethodId, Writes> = SecondaryMap::new();
        let mut callers: SecondaryMap<MethodId, Vec<MethodId>> = SecondaryMap::new();
        // An import may call back into any export.
        if program.exports.len() > 1 {
            program
                .methods
                .iter()
                .filter(|(_, method)| method.import.is_some())
                .for_each(|(id, _)| methods[id] = Writes::ALL);
        }
        for (method, function) in program.functions() {
            let written = function.insts().filter_map(|inst| Location::written_by(inst.op));
            written
                .filter(|&location| is_mutable(program, location))
                .for_each(|location| methods[method].insert(location));
            for callee in program.callees(function) {
                if callers[callee].last() != Some(&method) {
                    callers[callee].push(method);
                }
            }
        }
        let mut work: std::collections::VecDeque<MethodId> = program.methods.keys().rev().collect();
        let mut is_queued = SecondaryMap::with_default(true);
        while let Some(callee) = work.pop_front() {
            is_queued[callee] = false;
            let writes = methods[callee];
            for &caller in &callers[callee] {
                let before = methods[caller];
                methods[caller] |= writes;
                if methods[caller] != before && !std::mem::replace(&mut is_queued[caller], true) {
                    work.push_back(caller);
                }
            }
        }
        let mut dispatches: SecondaryMap<DispatchId, Writes> = SecondaryMap::new();
        for (id, dispatch) in program.dispatches.iter() {
            dispatch.targets.iter().for_each(|&(_, target)| dispatches[id] |= methods[target]);
        }
        Effects { methods, dispatches }
    }

    /// What the code that `op` runs may write.
    pub fn of_call(&self, program: &Program, op: Op) -> Writes {
        match op {
            Op::CallVirtual(dispatch) => self.dispatches[dispatch],
            _ => program.callee(op).filter(|_| op.is_call()).map(|callee| self.methods[callee]).unwrap_or_default(),
        }
    }
}

pub fn is_mutable(program: &Program, location: Location) -> bool {
    !matches!(location, Location::Field(field) if !program[field].is_mutable)
}
