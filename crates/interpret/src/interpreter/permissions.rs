//! Which state a class initialiser may read and write at build time.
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
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, FieldId, Kind, ObjectId};
use cortado_universe::{Tags, Universe};
use rustc_hash::FxHashSet;

use super::Interpreter;
use crate::ledger::{Birth, Undo};
use crate::stop::Stop;

fn allow(is_allowed: bool, otherwise: &'static str) -> Result<(), Stop> {
    if is_allowed { Ok(()) } else { Err(Stop::Refused(otherwise)) }
}

const READS_SHARED: &str = "it reads state that the program may change first";
const WRITES_SHARED: &str = "it changes state that is not its own";

impl Interpreter<'_, '_> {
    pub(super) fn adopt(&mut self, object: ObjectId) -> Constant {
        self.ledger.births[object] = Birth { transaction: self.transaction, owner: self.actor, is_frozen: false };
        Constant::Object(object)
    }

    fn owns(&self, object: ObjectId) -> bool {
        self.actor.is_none() || self.ledger.births[object].owner == self.actor
    }

    fn is_new(&self, object: ObjectId) -> bool {
        self.ledger.births[object].transaction == self.transaction
    }

    fn is_tagged(&self, field: FieldId, tag: Tags) -> bool {
        self.front.universe.fields[field].tags.contains(tag)
    }

    /// Whether the field can be read in state that is not the initialiser's own. Records the reliance on a final one.
    fn is_steady(&mut self, field: FieldId) -> bool {
        let (program, changed) = (&self.front.universe.program, &self.ledger.changed_finals);
        let is_final = self.front.universe.fields[field].flags.contains(FieldFlags::FINAL);
        if is_final && program[program[field].class].is_on_class_path {
            self.undo.push(Undo::Trust(field));
            return changed.is_empty() || !changed.contains(&program.field_name(field));
        }
        is_final || self.is_tagged(field, Tags::CACHE)
    }

    #[inline]
    pub(super) fn check_readable(&self, object: ObjectId) -> Result<(), Stop> {
        let birth = self.ledger.births[object];
        allow(self.owns(object) || birth.owner.is_none() || birth.is_frozen, READS_SHARED)
    }

    fn owns_static(&self, field: FieldId) -> bool {
        self.actor.is_none_or(|actor| actor == self.front.universe.program[field].class)
    }

    pub(super) fn get_static(&mut self, field: FieldId) -> Result<Constant, Stop> {
        allow(self.owns_static(field) || self.is_steady(field), READS_SHARED)?;
        Ok(self.front.image.read_static(&mut self.front.universe, field)?)
    }

    pub(super) fn set_static(&mut self, field: FieldId, value: Constant) -> Result<(), Stop> {
        allow(self.owns_static(field) || self.is_tagged(field, Tags::CACHE), WRITES_SHARED)?;
        self.undo.push(Undo::Static(field, self.front.image.read_static(&mut self.front.universe, field)?));
        let field = &mut self.front.universe.program.fields[field];
        field.value = field.kind.truncate(value);
        Ok(())
    }

    pub(super) fn get_field(&mut self, object: ObjectId, field: FieldId) -> Result<Constant, Stop> {
        if !self.owns(object) && !self.is_steady(field) {
            self.check_readable(object)?;
        }
        if self.front.universe.fields[field].provided.is_none()
            && let Some(value) = self.front.universe.program.field_value(object, field)
        {
            return Ok(value);
        }
        self.front.reflector().read_field(object, field)?.ok_or(Stop::Refused("it needs the numbers of classes"))
    }

    pub(super) fn set_field(&mut self, object: ObjectId, field: FieldId, value: Constant) -> Result<(), Stop> {
        allow(self.owns(object) || self.is_tagged(field, Tags::CACHE), WRITES_SHARED)?;
        let old = self.front.universe.program.field_value(object, field).ok_or(Stop::Refused("it is ill-typed"))?;
        if !self.is_new(object) {
            self.undo.push(Undo::Field(object, field, old));
        }
        if let Some(array) = value.object().filter(|_| self.is_tagged(field, Tags::FROZEN)) {
            self.ledger.births[array].is_frozen = true;
        }
        let value = self.front.universe.program[field].kind.truncate(value);
        objects::write_field(&mut self.front.universe, object, field, value);
        Ok(())
    }

    /// Checks that these bytes of an array may be written, and logs their old values.
    pub(super) fn before_writing(&mut self, array: ObjectId, bytes: Range<usize>) -> Result<(), Stop> {
        allow(self.owns(array), WRITES_SHARED)?;
        if !self.is_new(array) {
            self.undo.push(Undo::Data(
                array,
                bytes.start,
                self.front.universe.program.heap[array].data[bytes].to_vec(),
            ));
        }
        Ok(())
    }

    /// Lets other classes read an enum's `$VALUES`. No source code can name that array, so it never changes.
    pub(super) fn freeze_enum_values(&mut self, class: ClassId) {
        const HIDDEN: FieldFlags = FieldFlags::PRIVATE.union(FieldFlags::FINAL).union(FieldFlags::SYNTHETIC);
        let (Universe { classes, fields, program, .. }, ledger) = (&self.front.universe, &mut *self.ledger);
        if classes[class].flags.contains(ClassFlags::ENUM) {
            let hidden = classes[class].static_fields.iter().filter(|&&field| fields[field].flags.contains(HIDDEN));
            hidden
                .filter_map(|&field| program[field].value.object())
                .for_each(|array| ledger.births[array].is_frozen = true);
        }
    }

    /// Roughly the bytes that the objects reachable from the class's static fields would add to the module.
    pub(super) fn retained_bytes(&self, class: ClassId) -> usize {
        let program = &self.front.universe.program;
        let mut work: Vec<Constant> =
            self.front.universe.classes[class].static_fields.iter().map(|&field| program[field].value).collect();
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
