//! Finds the fields that a constructor always sets before anything can read them, and whose default value the program
//! therefore never sees.

use cortado_classfile::ClassFlags;
use cortado_ir::{Block, Cfg, ClassId, ExitKind, Function, MethodId, Op, Value};
use cortado_universe::Error;
use cranelift_entity::SecondaryMap;

use super::Analysis;
use crate::supplier::Supplier;

/// A set of fields: a bit for each of the first slots of an object.
pub type Slots = u128;

/// What a constructor does with the fields of its object.
#[derive(Clone, Copy)]
pub struct Summary {
    /// The fields that are set whenever the constructor returns.
    assigned: Slots,
    /// The fields that code might read before they are set.
    exposed: Slots,
}

const UNKNOWN: Summary = Summary { assigned: 0, exposed: Slots::MAX };

pub fn bit(slot: Option<u32>) -> Slots {
    slot.and_then(|slot| Slots::checked_shl(1, slot)).unwrap_or(0)
}

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// The fields of the object made by `new` that are always assigned before they can be read.
    pub(super) fn definitely_assigned(
        &mut self,
        method: MethodId,
        new: Value,
        class: ClassId,
        function: &Function,
    ) -> Result<Slots, Error> {
        // The compiler sets all fields of its own classes at once.
        let info = &self.supplier.universe().classes[class];
        if info.unit.is_none() && info.flags.contains(ClassFlags::SYNTHETIC) {
            return Ok(Slots::MAX << self.supplier.program()[ClassId::OBJECT].fields.len());
        }
        let state = self.state(method);
        let users = state.uses[state.uses_of(new)]
            .iter()
            .filter_map(|&(_, block, index)| function[block].insts.get(index as usize));
        let users: Vec<_> =
            users.map(|&user| &function[user]).filter(|user| user.args[0] == new).map(|user| user.op).collect();
        // The verifier lets nothing else happen to an object before one of its constructors has run.
        let mut assigned = None;
        for op in users {
            if let Some(constructor) = self.constructor(op) {
                let summary = self.summary(constructor)?;
                assigned = Some(assigned.unwrap_or(Slots::MAX) & summary.assigned & !summary.exposed);
            }
        }
        Ok(assigned.unwrap_or(0))
    }

    fn constructor(&self, op: Op) -> Option<MethodId> {
        let Op::Call(method) = op else { return None };
        self.supplier.program()[method].is_constructor().then_some(method)
    }

    fn summary(&mut self, constructor: MethodId) -> Result<Summary, Error> {
        if let Some(summary) = self.constructors[constructor] {
            return Ok(summary);
        }
        self.constructors[constructor] = Some(UNKNOWN);
        let Some(function) = self.supplier.body(constructor)? else { return Ok(UNKNOWN) };
        let this = function.params()[0];
        let mut summary = Summary { assigned: Slots::MAX, exposed: 0 };
        // A loop only ever sets more fields, so one pass that ignores back edges is exact.
        let mut unassigned: SecondaryMap<_, Slots> = SecondaryMap::new();
        unassigned[Block::ENTRY] = Slots::MAX;
        for block in Cfg::new(&function).order {
            let (data, mut pending) = (&function[block], unassigned[block]);
            for inst in data.insts.iter().map(|&value| &function[value]).filter(|inst| inst.args.contains(&this)) {
                match (inst.op, self.constructor(inst.op)) {
                    _ if inst.args[1..].contains(&this) => summary.exposed |= pending,
                    (Op::SetField(field), _) => pending &= !bit(self.supplier.program()[field].slot),
                    (Op::GetField(field), _) => summary.exposed |= pending & bit(self.supplier.program()[field].slot),
                    (_, Some(inner)) => {
                        let inner = self.summary(inner)?;
                        summary.exposed |= pending & inner.exposed;
                        pending &= !inner.assigned;
                    }
                    _ => summary.exposed |= pending,
                }
            }
            if data.exit.uses().any(|value| value == this) {
                summary.exposed |= pending;
            }
            if data.exit.kind == ExitKind::Return {
                summary.assigned &= !pending;
            }
            data.exit.successors().for_each(|successor| unassigned[successor] |= pending);
        }
        self.constructors[constructor] = Some(summary);
        Ok(summary)
    }
}
