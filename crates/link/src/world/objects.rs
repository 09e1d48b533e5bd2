//! Makes and reads objects of the build-time heap on the compiler's behalf.

use cortado_classfile::{FieldFlags, Loadable};
use cortado_ir::{ClassId, Constant, FieldId, Kind, Object, ObjectId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use crate::error::Error;
use crate::error::LinkageKind::NoField;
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
    pub fn allocate(&mut self, class: ClassId) -> ObjectId {
        self.allocate_array(class, Vec::new())
    }

    pub fn allocate_array(&mut self, class: ClassId, data: Vec<u8>) -> ObjectId {
        self.program.heap.objects.push(Object { class, fields: self.classes[class].blank.clone(), data: data.into() })
    }

    /// An array of references to `component`.
    pub fn reference_array(&mut self, component: ClassId, elements: &[Constant]) -> Result<ObjectId, Error> {
        let class = self.array_of(component)?;
        let array = self.allocate_array(class, vec![0; elements.len() * Kind::Reference.size()]);
        for (index, &element) in elements.iter().enumerate() {
            self.program.heap[array].set_element(Kind::Reference, index, element);
        }
        Ok(array)
    }

    /// What `object` holds in `field`, or `None` if it has no such field or the value is not decided yet.
    pub fn read_field(&mut self, object: ObjectId, field: FieldId) -> Result<Option<Constant>, Error> {
        match self.fields[field].provided {
            Some(provided) if provided.is_late() => return Ok(None),
            Some(provided) => self.provide(object, field, provided)?,
            None => {}
        }
        Ok(self.program.field_value(object, field))
    }

    pub fn write_field(&mut self, object: ObjectId, field: FieldId, value: Constant) {
        if let Some(slot) = self.program[field].slot {
            self.program.heap[object].fields[slot as usize] = value;
        }
    }

    /// The field of this name that `object` has.
    pub fn field_of(&self, object: ObjectId, name: &str) -> Option<FieldId> {
        self.program.lineage(self.program.heap[object].class).find_map(|class| self.declared_field(class, name, None))
    }

    /// Writes the field of this name, and gives it.
    pub fn set_named(&mut self, object: ObjectId, name: &str, value: Constant) -> Result<FieldId, Error> {
        let field = self.field_of(object, name).ok_or_else(|| NoField.because(name))?;
        self.write_field(object, field, value);
        Ok(field)
    }

    /// Changes a static field that the analysis may have seen already.
    pub fn set_static(&mut self, field: FieldId, value: Constant) {
        self.program.fields[field].value = value;
        self.ledger.note_static_write(field);
    }

    pub fn int_array(&mut self, elements: impl IntoIterator<Item = i32>) -> Constant {
        let data = elements.into_iter().flat_map(i32::to_le_bytes).collect();
        Constant::Object(self.allocate_array(ClassId::array_of(Kind::Int), data))
    }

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
        if self.is_interned(constant) && self.strings.of_application.insert(constant) {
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
            if self.is_interned(element) {
                let objects = &mut self.program.heap.objects;
                let twin = *self.strings.twins.entry(element).or_insert_with(|| objects.push(objects[element].clone()));
                objects[array].set_element(Kind::Reference, index, Constant::Object(twin));
            } else if self.program[self.program.heap[element].class].is_reference_array() {
                self.detach_literals(element);
            }
        }
    }

    pub fn is_interned(&self, object: ObjectId) -> bool {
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

    /// The value of a number or string from a constant pool.
    pub fn plain_constant(&mut self, loadable: &Loadable<'_>) -> Result<Option<Constant>, Error> {
        Ok(Some(match *loadable {
            Loadable::Int(value) => Constant::Int(value),
            Loadable::Long(value) => Constant::Long(value),
            Loadable::Float(value) => value.into(),
            Loadable::Double(value) => value.into(),
            Loadable::String(ref units) => Constant::Object(self.literal(units)?),
            _ => return Ok(None),
        }))
    }

    pub fn read_static(&mut self, field: FieldId) -> Result<Constant, Error> {
        let class = self.program[field].class;
        if !std::mem::replace(&mut self.classes[class].is_prepared, true) {
            self.prepare_statics(class)?;
        }
        Ok(self.program[field].value)
    }

    /// Gives the static fields of a class the values of their `ConstantValue` attributes.
    fn prepare_statics(&mut self, class: ClassId) -> Result<(), Error> {
        let Some(unit) = self.classes[class].unit.clone() else { return Ok(()) };
        let statics = unit.file.fields.iter().filter(|field| field.flags.contains(FieldFlags::STATIC));
        for (member, field) in statics.zip(self.classes[class].static_fields.clone()) {
            if let Some(loadable) = member.constant_value(&unit.file.pool).map_err(|error| unit.error(error))?
                && let Some(value) = self.plain_constant(&loadable)?
            {
                if let Some(string) = value.object().filter(|_| self.program[class].is_application) {
                    self.note_application_constant(string);
                }
                let field = &mut self.program.fields[field];
                if std::mem::discriminant(&value) != std::mem::discriminant(&field.value)
                    && !(field.kind == Kind::Reference && value.object().is_some())
                {
                    return Err(unit.error(format!("the constant value of {} has the wrong type", member.name)));
                }
                field.value = field.kind.truncate(value);
            }
        }
        Ok(())
    }
}
