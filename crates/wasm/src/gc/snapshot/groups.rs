//! Finds the reachable build-time objects, and groups them in the order in which the start function allocates them.

use cortado_ir::{Constant, Kind, ObjectId};
use rustc_hash::FxHashSet;

use super::arrays::{Encoding, encodings};
use crate::collections::OrderedMap;
use crate::gc::Gc;
use crate::gc::layout::{Slot, Struct};

/// The class number of an object whose class the analysis has not instantiated. Code only passes such an object around
/// and never reads its number, so any will do.
const UNREAD_NUMBER: u32 = 0;

/// The objects that one loop allocates.
pub type Group = ((Struct, Encoding), Vec<ObjectId>);

pub fn groups(gc: Gc<'_>, roots: impl Iterator<Item = ObjectId>) -> Vec<Group> {
    let objects = postorder(gc, roots);
    let encodings = encodings(gc, &objects);
    let mut groups: OrderedMap<(Struct, Encoding), Vec<ObjectId>> = OrderedMap::default();
    for object in objects {
        let encoding = encodings.get(&object).copied().unwrap_or_default();
        groups.entry((gc.struct_of_object(object), encoding)).or_default().push(object);
    }
    // Arrays come first: references to them are then backward ones, and their elements are filled in later anyway.
    groups.sort_by_key(|&(of, encoding), _| (gc.program[gc.layout.shape(of).class].element_kind().is_none(), encoding));
    groups.into_iter().collect()
}

/// The objects reachable from `roots`, in postorder, so that only cycles cause forward references.
fn postorder(gc: Gc<'_>, roots: impl Iterator<Item = ObjectId>) -> Vec<ObjectId> {
    let mut seen = FxHashSet::default();
    let mut order = Vec::new();
    for root in roots {
        let mut path = Vec::from_iter(seen.insert(root).then(|| (root, gc.referents(root))));
        while let Some((object, referents)) = path.last_mut() {
            match referents.find(|&referent| seen.insert(referent)) {
                Some(next) => path.push((next, gc.referents(next))),
                None => {
                    order.push(*object);
                    path.pop();
                }
            }
        }
    }
    order
}

impl Gc<'_> {
    pub(in crate::gc) fn struct_of_object(self, object: ObjectId) -> Struct {
        self.layout.struct_of(self.program.heap[object].class)
    }

    /// The value of a slot. It is null for the elements of an array, which are written separately.
    pub(super) fn slot_value(self, object: ObjectId, slot: Slot) -> Constant {
        let program = self.program;
        let class = program.heap[object].class;
        match slot {
            Slot::Number => Constant::Int(program[program.numbered_as(class)].number.unwrap_or(UNREAD_NUMBER) as i32),
            Slot::Field(field) => program.initial_value(object, field),
            Slot::Mirror => program[class].mirror.into(),
            Slot::Elements(_) => Constant::Null,
        }
    }

    fn referents(self, object: ObjectId) -> impl Iterator<Item = ObjectId> {
        let slots = &self.layout.shape(self.struct_of_object(object)).slots;
        let elements = slots.contains(&Slot::Mirror).then(|| self.program.heap[object].elements(Kind::Reference));
        let fields = slots.iter().map(move |&slot| self.slot_value(object, slot));
        fields.chain(elements.into_iter().flatten()).filter_map(Constant::object)
    }
}
