//! Who may touch what at build time, and how to take it back.
//!
//! Running an initialiser early is safe if it neither reads what the program might have changed by the time it was
//! due, nor writes what the program might have looked at. So an application class may
//!
//! - read and write its own static fields and the objects that it makes;
//! - read final fields that reflection does not change, frozen arrays, and the objects of `java.base`;
//! - touch the fields and call the methods that the runtime marks `@Cache`.
//!
//! `java.base` is trusted to keep only caches and constants in its static state, apart from what is `@RunTimeOnly`.

use std::ops::Range;

use cortado_classfile::{ClassFlags, FieldFlags};
use cortado_ir::{ClassId, Constant, FieldId, Kind, MethodId, ObjectId};
use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Interpreter, Stop};
use crate::world::{Tags, World};

#[derive(Default)]
pub struct Ledger {
    states: SecondaryMap<ClassId, State>,
    births: SecondaryMap<ObjectId, Birth>,
    transactions: u32,
    /// The changes to existing objects and to static fields that the analysis has yet to see.
    writes: Vec<Write>,
    pub(super) folds: FxHashMap<(MethodId, Vec<Constant>), Option<Constant>>,
    pub(super) application_steps: u64,
    /// The final fields of the class path that an initialiser has read in state that is not its own.
    pub trusted_finals: IndexSet<FieldId, FxBuildHasher>,
    /// The names of those that an earlier attempt at linking found reflection to change.
    pub changed_finals: FxHashSet<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Untried,
    Initializing,
    Initialized,
    RunTime,
}

#[derive(Clone, Copy, Default)]
struct Birth {
    /// Zero for what the compiler made.
    transaction: u32,
    owner: Option<ClassId>,
    is_frozen: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Write {
    Static(FieldId),
    Field(ObjectId, FieldId),
    Elements(ObjectId),
}

pub enum Undo {
    State(ClassId),
    Trust(FieldId),
    Static(FieldId, Constant),
    Field(ObjectId, FieldId, Constant),
    Data(ObjectId, usize, Vec<u8>),
}

impl Ledger {
    pub(super) fn state(&self, class: ClassId) -> State {
        self.states[class]
    }

    pub(super) fn set_state(&mut self, class: ClassId, state: State) {
        self.states[class] = state;
    }

    pub(super) fn begin(&mut self) -> u32 {
        self.transactions += 1;
        self.transactions
    }

    pub(super) fn commit(&mut self, undo: Vec<Undo>) {
        self.writes.extend(undo.into_iter().filter_map(|undo| match undo {
            Undo::State(_) => None,
            Undo::Trust(field) => {
                self.trusted_finals.insert(field);
                None
            }
            Undo::Static(field, _) => Some(Write::Static(field)),
            Undo::Field(object, field, _) => Some(Write::Field(object, field)),
            Undo::Data(array, ..) => Some(Write::Elements(array)),
        }));
    }

    pub fn note_write(&mut self, object: ObjectId, field: FieldId) {
        self.writes.push(Write::Field(object, field));
    }

    pub fn note_static_write(&mut self, field: FieldId) {
        self.writes.push(Write::Static(field));
    }

    pub fn take_writes(&mut self) -> Vec<Write> {
        let (mut writes, mut seen) = (std::mem::take(&mut self.writes), FxHashSet::default());
        writes.retain(|&write| seen.insert(write));
        writes
    }
}

impl World<'_> {
    pub(super) fn roll_back(&mut self, undo: Vec<Undo>) {
        for undo in undo.into_iter().rev() {
            match undo {
                Undo::State(class) if self.ledger.state(class) == State::RunTime => {}
                Undo::State(class) => self.ledger.set_state(class, State::Untried),
                Undo::Trust(_) => {}
                Undo::Static(field, old) => self.program.fields[field].value = old,
                Undo::Field(object, field, old) => self.write_field(object, field, old),
                Undo::Data(array, start, old) => {
                    self.program.heap[array].data[start..][..old.len()].copy_from_slice(&old)
                }
            }
        }
    }
}

fn allow(is_allowed: bool, otherwise: &'static str) -> Result<(), Stop> {
    if is_allowed { Ok(()) } else { Err(Stop::Refused(otherwise)) }
}

const READS_SHARED: &str = "it reads state that the program may change first";
const WRITES_SHARED: &str = "it changes state that is not its own";

impl Interpreter<'_, '_> {
    pub(super) fn adopt(&mut self, object: ObjectId) -> Constant {
        self.world.ledger.births[object] = Birth { transaction: self.transaction, owner: self.actor, is_frozen: false };
        Constant::Object(object)
    }

    fn owns(&self, object: ObjectId) -> bool {
        self.actor.is_none() || self.world.ledger.births[object].owner == self.actor
    }

    fn is_new(&self, object: ObjectId) -> bool {
        self.world.ledger.births[object].transaction == self.transaction
    }

    fn is_tagged(&self, field: FieldId, tag: Tags) -> bool {
        self.world.fields[field].tags.contains(tag)
    }

    /// Whether the field can be read in state that is not the initialiser's own. Records the reliance on a final one.
    fn is_steady(&mut self, field: FieldId) -> bool {
        let (program, changed) = (&self.world.program, &self.world.ledger.changed_finals);
        let is_final = self.world.fields[field].flags.contains(FieldFlags::FINAL);
        if is_final && program[program[field].class].is_application {
            self.undo.push(Undo::Trust(field));
            return changed.is_empty() || !changed.contains(&program.field_name(field));
        }
        is_final || self.is_tagged(field, Tags::CACHE)
    }

    pub(super) fn check_readable(&self, object: ObjectId) -> Result<(), Stop> {
        let birth = self.world.ledger.births[object];
        allow(self.owns(object) || birth.owner.is_none() || birth.is_frozen, READS_SHARED)
    }

    fn owns_static(&self, field: FieldId) -> bool {
        self.actor.is_none_or(|actor| actor == self.world.program[field].class)
    }

    pub(super) fn get_static(&mut self, field: FieldId) -> Result<Constant, Stop> {
        allow(self.owns_static(field) || self.is_steady(field), READS_SHARED)?;
        Ok(self.world.read_static(field)?)
    }

    pub(super) fn set_static(&mut self, field: FieldId, value: Constant) -> Result<(), Stop> {
        allow(self.owns_static(field) || self.is_tagged(field, Tags::CACHE), WRITES_SHARED)?;
        self.undo.push(Undo::Static(field, self.world.read_static(field)?));
        let field = &mut self.world.program.fields[field];
        field.value = field.kind.truncate(value);
        Ok(())
    }

    pub(super) fn get_field(&mut self, object: ObjectId, field: FieldId) -> Result<Constant, Stop> {
        if !self.owns(object) && !self.is_steady(field) {
            self.check_readable(object)?;
        }
        self.world.read_field(object, field)?.ok_or(Stop::Refused("it needs the numbers of classes"))
    }

    pub(super) fn set_field(&mut self, object: ObjectId, field: FieldId, value: Constant) -> Result<(), Stop> {
        allow(self.owns(object) || self.is_tagged(field, Tags::CACHE), WRITES_SHARED)?;
        let old = self.world.program.field_value(object, field).ok_or(Stop::Refused("it is ill-typed"))?;
        if !self.is_new(object) {
            self.undo.push(Undo::Field(object, field, old));
        }
        if let Some(array) = value.object().filter(|_| self.is_tagged(field, Tags::FROZEN)) {
            self.world.ledger.births[array].is_frozen = true;
        }
        self.world.write_field(object, field, self.world.program[field].kind.truncate(value));
        Ok(())
    }

    /// Must precede a change to these bytes of an array.
    pub(super) fn before_writing(&mut self, array: ObjectId, bytes: Range<usize>) -> Result<(), Stop> {
        allow(self.owns(array), WRITES_SHARED)?;
        if !self.is_new(array) {
            self.undo.push(Undo::Data(array, bytes.start, self.world.program.heap[array].data[bytes].to_vec()));
        }
        Ok(())
    }

    /// An enum's hidden array of its constants is only ever copied: no source code can name it.
    pub(super) fn freeze_enum_values(&mut self, class: ClassId) {
        const HIDDEN: FieldFlags = FieldFlags::PRIVATE.union(FieldFlags::FINAL).union(FieldFlags::SYNTHETIC);
        let World { classes, fields, program, ledger, .. } = &mut *self.world;
        if classes[class].flags.contains(ClassFlags::ENUM) {
            let hidden = classes[class].static_fields.iter().filter(|&&field| fields[field].flags.contains(HIDDEN));
            hidden
                .filter_map(|&field| program[field].value.object())
                .for_each(|array| ledger.births[array].is_frozen = true);
        }
    }

    /// Roughly what the objects that `class` has made and kept would take in a module.
    pub(super) fn retained_bytes(&self, class: ClassId) -> usize {
        let program = &self.world.program;
        let mut work: Vec<Constant> =
            self.world.classes[class].static_fields.iter().map(|&field| program[field].value).collect();
        let mut seen = FxHashSet::default();
        let mut bytes = 0;
        while let Some(value) = work.pop() {
            let Some(object) = value.object().filter(|&object| self.owns(object) && seen.insert(object)) else {
                continue;
            };
            let object = &program.heap[object];
            work.extend(&object.fields);
            if program[object.class].is_reference_array() {
                work.extend(object.elements(Kind::Reference));
                bytes += object.length(Kind::Reference);
            } else {
                bytes += object.data.iter().rposition(|&byte| byte != 0).unwrap_or(0);
            }
            bytes += object.fields.len();
        }
        bytes
    }
}
