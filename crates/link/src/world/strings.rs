//! The strings of the build-time heap.
//!
//! A *literal* is an interned string by which the program may ask for something, such as a class or a resource. A
//! *symbol* is one that only metadata holds. The analysis shows the literals to the runtime's hooks.

use cortado_ir::{ClassId, Constant, FieldId, Kind, ObjectId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use crate::error::Error;
use crate::names::STRING;

#[derive(Default)]
pub struct Strings {
    interned: FxHashMap<Box<[u16]>, ObjectId>,
    literals: FxHashSet<ObjectId>,
    /// The strings that have become literals, or the application's, since the analysis last asked.
    promoted: Vec<ObjectId>,
    /// The constants of the class path's code, and the texts that the user has asked to count among them.
    of_application: FxHashSet<ObjectId>,
    /// For a literal, an equal string that is none.
    twins: FxHashMap<ObjectId, ObjectId>,
    /// `String.value` and `String.coder`.
    fields: Option<(FieldId, FieldId)>,
}

impl World<'_> {
    pub fn string(&mut self, text: &str) -> Result<ObjectId, Error> {
        self.literal(&text.encode_utf16().collect::<Vec<_>>())
    }

    /// The interned string with these characters.
    pub fn literal(&mut self, units: &[u16]) -> Result<ObjectId, Error> {
        let is_known = self.strings.interned.contains_key(units);
        let string = self.interned(units)?;
        if self.strings.literals.insert(string) && is_known {
            self.strings.promoted.push(string);
        }
        Ok(string)
    }

    /// An interned string that is part of metadata, and so says nothing of what the program may ask for by name.
    pub fn symbol(&mut self, text: &str) -> Result<ObjectId, Error> {
        self.interned(&text.encode_utf16().collect::<Vec<_>>())
    }

    /// Records that the application, and not only the JDK, has this constant.
    pub fn note_application_constant(&mut self, constant: ObjectId) {
        if self.is_literal(constant) && self.strings.of_application.insert(constant) {
            self.strings.promoted.push(constant);
        }
    }

    pub fn is_application_literal(&self, string: ObjectId) -> bool {
        self.strings.of_application.contains(&string)
    }

    pub fn take_promoted_symbols(&mut self) -> Vec<ObjectId> {
        std::mem::take(&mut self.strings.promoted)
    }

    fn interned(&mut self, units: &[u16]) -> Result<ObjectId, Error> {
        if let Some(&string) = self.strings.interned.get(units) {
            return Ok(string);
        }
        let (value, coder) = self.string_fields()?;
        let is_wide = units.iter().any(|&unit| unit > 0xff);
        let width = 1 + usize::from(is_wide);
        let data = units.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(width)).collect();
        let bytes = self.allocate_array(ClassId::array_of(Kind::Byte), data);
        let string = self.allocate(self.program[value].class);
        self.write_field(string, value, Constant::Object(bytes));
        self.write_field(string, coder, is_wide.into());
        self.strings.interned.insert(units.into(), string);
        Ok(string)
    }

    /// The interned string with these characters, which is `string` if there was none.
    pub fn intern(&mut self, units: &[u16], string: ObjectId) -> ObjectId {
        let interned = *self.strings.interned.entry(units.into()).or_insert(string);
        self.strings.literals.insert(interned);
        interned
    }

    /// Replaces the literals in a new array, and in the arrays that it holds, by equal strings that are not interned.
    pub fn detach_literals(&mut self, array: ObjectId) {
        let elements: Vec<Constant> = self.program.heap[array].elements(Kind::Reference).collect();
        for (index, element) in elements.into_iter().enumerate() {
            let Some(element) = element.object() else { continue };
            if self.is_literal(element) {
                let objects = &mut self.program.heap.objects;
                let twin = *self.strings.twins.entry(element).or_insert_with(|| objects.push(objects[element].clone()));
                objects[array].set_element(Kind::Reference, index, Constant::Object(twin));
            } else if self.program[self.program.heap[element].class].is_reference_array() {
                self.detach_literals(element);
            }
        }
    }

    pub fn is_literal(&self, object: ObjectId) -> bool {
        self.strings.literals.contains(&object)
    }

    /// The characters of a string.
    pub fn units(&self, string: Constant) -> Option<Vec<u16>> {
        let (string, (value, coder)) = (string.object()?, self.strings.fields?);
        let data = &self.program.heap[self.program.field_value(string, value)?.object()?].data;
        Some(if self.program.field_value(string, coder)?.is_zero() {
            data.iter().map(|&byte| byte.into()).collect()
        } else {
            data.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
        })
    }

    pub fn text(&self, string: Constant) -> Option<String> {
        self.units(string).map(|units| String::from_utf16_lossy(&units))
    }

    /// Clears the hash codes that strings have cached, which no compressor could shrink, if the program computes any.
    pub fn forget_string_hashes(&mut self) -> Result<(), Error> {
        let field = self.known_field(STRING, "hash")?;
        let field = &self.program.fields[field];
        if let Some(slot) = field.slot.filter(|_| field.is_mutable) {
            let strings = self.program.heap.objects.values_mut().filter(|object| object.class == field.class);
            strings.for_each(|string| string.fields[slot as usize] = Constant::Int(0));
        }
        Ok(())
    }

    fn string_fields(&mut self) -> Result<(FieldId, FieldId), Error> {
        if let Some(fields) = self.strings.fields {
            return Ok(fields);
        }
        let fields = (self.known_field(STRING, "value")?, self.known_field(STRING, "coder")?);
        Ok(*self.strings.fields.insert(fields))
    }
}
