//! Allocates objects in the build-time heap, and reads and writes their fields.

use cortado_abi::{self as abi, FieldName};
use cortado_ir::{ClassId, Constant, FieldId, Kind, Object, ObjectId};
use cortado_universe::LinkageKind::NoField;
use cortado_universe::{Error, Universe};

pub fn allocate(universe: &mut Universe<'_>, class: ClassId) -> ObjectId {
    allocate_array(universe, class, Vec::new())
}

pub fn allocate_array(universe: &mut Universe<'_>, class: ClassId, data: Vec<u8>) -> ObjectId {
    let fields = universe.classes[class].default_fields.as_slice().into();
    universe.program.heap.objects.push(Object { class, fields, data: data.into() })
}

/// An array of references to `component`.
pub fn reference_array(
    universe: &mut Universe<'_>,
    component: ClassId,
    elements: &[Constant],
) -> Result<ObjectId, Error> {
    let class = universe.array_of(component)?;
    let array = allocate_array(universe, class, vec![0; elements.len() * Kind::Reference.size()]);
    for (index, &element) in elements.iter().enumerate() {
        universe.program.heap[array].set_element(Kind::Reference, index, element);
    }
    Ok(array)
}

pub fn write_field(universe: &mut Universe<'_>, object: ObjectId, field: FieldId, value: Constant) {
    if let Some(slot) = universe.program[field].slot {
        universe.program.heap[object].fields[slot as usize] = value;
    }
}

/// The field of this name in the object's class or a superclass. `name.class` is not looked at, since some names
/// stand for fields of several classes.
pub fn field_of(universe: &Universe<'_>, object: ObjectId, name: FieldName) -> Option<FieldId> {
    let mut lineage = universe.program.lineage(universe.program.heap[object].class);
    lineage.find_map(|class| universe.declared_field(class, name.name, None))
}

/// What the object holds in the field of this name, if it has one.
pub fn get_named(universe: &Universe<'_>, object: ObjectId, name: FieldName) -> Option<Constant> {
    universe.program.field_value(object, field_of(universe, object, name)?)
}

/// Writes the field of this name, and returns which field that is.
pub fn set_named(
    universe: &mut Universe<'_>,
    object: ObjectId,
    name: FieldName,
    value: Constant,
) -> Result<FieldId, Error> {
    let field = field_of(universe, object, name).ok_or_else(|| NoField.because(name.name))?;
    write_field(universe, object, field, value);
    Ok(field)
}

pub fn int_array(universe: &mut Universe<'_>, elements: impl IntoIterator<Item = i32>) -> Constant {
    let data = elements.into_iter().flat_map(i32::to_le_bytes).collect();
    Constant::Object(allocate_array(universe, ClassId::array_of(Kind::Int), data))
}

pub fn byte_array(universe: &mut Universe<'_>, bytes: Vec<u8>) -> Constant {
    Constant::Object(allocate_array(universe, ClassId::array_of(Kind::Byte), bytes))
}

/// A sorted `int[]` of the `String.hashCode` of each name.
pub fn hash_array(universe: &mut Universe<'_>, names: &[String]) -> Constant {
    let step = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
    let mut hashes: Vec<i32> = names.iter().map(|name| name.encode_utf16().fold(0, step)).collect();
    hashes.sort_unstable();
    int_array(universe, hashes)
}

/// Clears the hash codes that strings cached at build time, since they compress badly. They stay if the program cannot
/// compute them again.
pub fn forget_string_hashes(universe: &mut Universe<'_>) -> Result<(), Error> {
    let field = universe.known_field(abi::string::HASH)?;
    let field = &universe.program.fields[field];
    if let Some(slot) = field.slot.filter(|_| field.is_mutable) {
        let strings = universe.program.heap.objects.values_mut().filter(|object| object.class == field.class);
        strings.for_each(|string| string.fields[slot as usize] = Constant::Int(0));
    }
    Ok(())
}
