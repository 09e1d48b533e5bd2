//! Finds the objects that a module needs, and puts them in the order in which the start function makes them.

use cortado_ir::{Constant, Kind, ObjectId};
use rustc_hash::FxHashSet;

use super::arrays::{Style, styles};
use crate::Context;
use crate::gc::Struct;
use crate::gc::layout::Slot;
use crate::survey::OrderedMap;

/// The objects that one loop can make.
pub type Group = ((Struct, Style), Vec<ObjectId>);

pub fn groups(context: Context<'_>, roots: impl Iterator<Item = ObjectId>) -> Vec<Group> {
    let objects = postorder(context, roots);
    let styles = styles(context, &objects);
    let mut groups: OrderedMap<(Struct, Style), Vec<ObjectId>> = OrderedMap::default();
    for object in objects {
        let style = styles.get(&object).copied().unwrap_or_default();
        groups.entry((context.struct_of_object(object), style)).or_default().push(object);
    }
    // Arrays are made without their references, so they can come first for the sake of what refers to them.
    groups.sort_by_key(|&(of, style), _| {
        (context.program[context.layout.shape(of).class].element_kind().is_none(), style)
    });
    groups.into_iter().collect()
}

/// All objects that the roots lead to, each after those that it refers to unless they form a cycle.
fn postorder(context: Context<'_>, roots: impl Iterator<Item = ObjectId>) -> Vec<ObjectId> {
    let mut seen = FxHashSet::default();
    let mut order = Vec::new();
    for root in roots {
        let mut path = Vec::from_iter(seen.insert(root).then(|| (root, context.referents(root))));
        while let Some((object, referents)) = path.last_mut() {
            match referents.find(|&referent| seen.insert(referent)) {
                Some(next) => path.push((next, context.referents(next))),
                None => {
                    order.push(*object);
                    path.pop();
                }
            }
        }
    }
    order
}

impl Context<'_> {
    pub fn struct_of_object(self, object: ObjectId) -> Struct {
        self.layout.struct_of(self.program.heap[object].class)
    }

    /// What a slot other than the elements holds.
    pub(super) fn slot_value(self, object: ObjectId, slot: Slot) -> Constant {
        let program = self.program;
        let class = program.heap[object].class;
        match slot {
            Slot::Number => Constant::Int(program[program.numbered_as(class)].number.unwrap_or_default() as i32),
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
