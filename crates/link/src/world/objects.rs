//! Makes and reads objects of the build-time heap on the compiler's behalf.

use cortado_classfile::{FieldFlags, Loadable};
use cortado_ir::{ClassId, Constant, FieldId, Kind, Object, ObjectId};

use super::World;
use crate::error::Error;
use crate::error::LinkageKind::NoField;

impl World<'_> {
    pub fn allocate(&mut self, class: ClassId) -> ObjectId {
        self.allocate_array(class, Vec::new())
    }

    pub fn allocate_array(&mut self, class: ClassId, data: Vec<u8>) -> ObjectId {
        let fields = self.classes[class].blank.as_slice().into();
        self.program.heap.objects.push(Object { class, fields, data: data.into() })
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

    pub fn byte_array(&mut self, bytes: Vec<u8>) -> Constant {
        Constant::Object(self.allocate_array(ClassId::array_of(Kind::Byte), bytes))
    }

    /// An `int[]` of what `String.hashCode` gives for these names, in order.
    pub fn hash_array(&mut self, names: &[String]) -> Constant {
        let step = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
        let mut hashes: Vec<i32> = names.iter().map(|name| name.encode_utf16().fold(0, step)).collect();
        hashes.sort_unstable();
        self.int_array(hashes)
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
