//! The memory that a module starts with.
//!
//! From address zero up it has the root stack, the tables for type tests, the collector's table of types, the static
//! fields that hold references, and the build-time objects. Those never move and never die. The ones whose references
//! can change come first, since only they can lead into the heap.

use cortado_ir::{ClassId, Constant, FieldId, Kind, ObjectId, Op, Program};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::layout::{ALIGNMENT, Layout, WORD, shift};
use super::runtime::Number;
use crate::survey::{OrderedSet, Survey};

/// A run of zeros ends a data segment if it is this long. Engines allow 100,000 segments, so it grows with the image.
const MIN_GAP: usize = 24;
const MAX_SEGMENTS: usize = 20_000;

/// What the collector does with an object besides tracing its fields. The runtime's `heap/Types` has the same numbers.
#[derive(Clone, Copy)]
enum Sort {
    Instance = 0,
    Weak = 1,
    Soft = 2,
    Primitives = 3,
    References = 4,
}

#[derive(Default)]
pub struct Image {
    /// The root stack grows down from here, so an overflow wraps around to addresses that do not exist, and traps.
    start: u32,
    /// All that follows it.
    bytes: Vec<u8>,
    addresses: SecondaryMap<ObjectId, u32>,
    fields: SecondaryMap<FieldId, u32>,
    types: u32,
    type_count: u32,
    statics: u32,
    objects: u32,
    mutable_end: u32,
}

impl Image {
    pub(super) fn new(program: &Program, survey: &Survey, layout: &Layout, start: u32) -> Self {
        let type_count = program.numbered.len() as u32;
        // A row has one more byte than there are classes, for null.
        let bytes = survey.type_tables(program, program.numbered.len() + 1);
        let mut image = Image { start, bytes, type_count, ..Image::default() };
        image.describe_types(program, layout);

        let is_root = |&id: &FieldId| program[id].slot.is_none() && program[id].kind == Kind::Reference;
        let statics: Vec<FieldId> = program.fields.keys().filter(|&id| survey.fields[id]).filter(is_root).collect();
        let initial = |field: FieldId| if program[field].is_read { program[field].value } else { Constant::Null };
        image.statics = image.align();
        statics.iter().for_each(|&field| image.fields[field] = image.reserve(WORD));

        let roots = constants(program, survey).chain(statics.iter().filter_map(|&field| initial(field).object()));
        let (mutable, constant): (Vec<_>, Vec<_>) =
            reachable(program, layout, roots).into_iter().partition(|&object| is_mutable(program, layout, object));
        image.objects = image.align();
        mutable.iter().for_each(|&object| image.addresses[object] = image.reserve(size_of(program, layout, object)));
        image.mutable_end = image.end();
        constant.iter().for_each(|&object| image.addresses[object] = image.reserve(size_of(program, layout, object)));

        statics.iter().for_each(|&field| image.write(image.fields[field], Kind::Reference, initial(field)));
        mutable.iter().chain(&constant).for_each(|&object| image.write_object(program, layout, object));
        image
    }

    /// The first address after the image.
    pub fn end(&self) -> u32 {
        self.start + self.bytes.len() as u32
    }

    /// The data segments, each with its address.
    pub fn segments(&self) -> Vec<(u32, Vec<u8>)> {
        let gap = MIN_GAP.max(self.bytes.len() / MAX_SEGMENTS);
        let mut spans: Vec<std::ops::Range<usize>> = Vec::new();
        for index in (0..self.bytes.len()).filter(|&index| self.bytes[index] != 0) {
            match spans.last_mut() {
                Some(span) if index - span.end < gap => span.end = index + 1,
                _ => spans.push(index..index + 1),
            }
        }
        // Null seems to be of a class that does not exist, so a type test needs no test for it.
        let null = (0, self.type_count.to_le_bytes().to_vec());
        let spans = spans.into_iter().map(|span| (self.start + span.start as u32, self.bytes[span].to_vec()));
        [null].into_iter().chain(spans).collect()
    }

    pub(super) fn address_of(&self, reference: Constant) -> u32 {
        reference.object().map_or(0, |object| self.addresses[object])
    }

    pub(super) fn address_of_static(&self, field: FieldId) -> u32 {
        self.fields[field]
    }

    /// The table with a byte for each class number, and the bit in it, for the scattered type of this index.
    pub(super) fn type_test(&self, index: usize) -> (u32, u32) {
        (self.start + index as u32 / 8 * (self.type_count + 1), index as u32 % 8)
    }

    pub(super) fn number(&self, number: Number, layout: &Layout) -> u32 {
        match number {
            Number::StackBottom => self.start,
            Number::Statics => self.statics,
            Number::Objects => self.objects,
            Number::MutableEnd => self.mutable_end,
            Number::Types => self.types,
            Number::TypeCount => self.type_count,
            Number::LengthOffset => layout.length_offset(),
            Number::ReferentOffset => layout.referent.map_or(0, |field| layout.offset(field)),
        }
    }

    fn align(&mut self) -> u32 {
        self.bytes.resize(self.bytes.len().next_multiple_of(ALIGNMENT as usize), 0);
        self.end()
    }

    fn reserve(&mut self, size: u32) -> u32 {
        self.bytes.resize(self.bytes.len() + size as usize, 0);
        self.end() - size
    }

    fn append(&mut self, words: &[u32]) -> u32 {
        let start = self.end();
        self.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        start
    }

    /// For each class number, four words: a size, a list of the offsets of references, a [`Sort`], and a shift.
    fn describe_types(&mut self, program: &Program, layout: &Layout) {
        self.align();
        let mut lists: FxHashMap<Vec<u32>, u32> = FxHashMap::default();
        let mut rows = Vec::new();
        for &class in &program.numbered {
            let is_strong = |&field: &FieldId| program[field].kind == Kind::Reference && layout.referent != Some(field);
            let offsets = layout.fields(program, class).filter(is_strong).map(|field| layout.offset(field));
            let list = *lists.entry(offsets.chain([0]).collect()).or_insert_with_key(|list| self.append(list));
            let sort = sort_of(program, layout, class) as u32;
            rows.extend(match program[class].element_kind() {
                Some(kind) => [layout.elements_offset(kind), list, sort, shift(kind)],
                None => [layout.instance_size(class), list, sort, 0],
            });
        }
        self.types = self.append(&rows);
    }

    fn write_object(&mut self, program: &Program, layout: &Layout, id: ObjectId) {
        let (object, address) = (&program.heap[id], self.addresses[id]);
        let number = program[program.numbered_as(object.class)].number.unwrap_or(self.type_count);
        self.write(address, Kind::Int, Constant::Int(number as i32));
        for field in layout.fields(program, object.class) {
            self.write(address + layout.offset(field), program[field].kind, program.initial_value(id, field));
        }
        let Some(kind) = program[object.class].element_kind() else { return };
        self.write(address + layout.length_offset(), Kind::Int, Constant::Int(object.length(kind) as i32));
        let elements = address + layout.elements_offset(kind);
        if kind == Kind::Reference {
            self.write(address + layout.mirror_offset(), kind, program[object.class].mirror.into());
            (0..)
                .zip(object.elements(kind))
                .for_each(|(index, value)| self.write(elements + WORD * index, kind, value));
        } else {
            self.at(elements, object.data.len()).copy_from_slice(&object.data);
        }
    }

    fn write(&mut self, address: u32, kind: Kind, value: Constant) {
        let bits = match value {
            Constant::Int(_) | Constant::Long(_) => value.integer().unwrap_or_default() as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            Constant::Null | Constant::Object(_) => self.address_of(value).into(),
        };
        self.at(address, kind.size()).copy_from_slice(&bits.to_le_bytes()[..kind.size()]);
    }

    fn at(&mut self, address: u32, length: usize) -> &mut [u8] {
        &mut self.bytes[(address - self.start) as usize..][..length]
    }
}

fn sort_of(program: &Program, layout: &Layout, class: ClassId) -> Sort {
    let is_reference = layout.referent.is_some_and(|field| program.is_subtype(class, program[field].class));
    let is_soft = || program.lineage(class).any(|above| &*program[above].name == "java/lang/ref/SoftReference");
    match program[class].element_kind() {
        Some(Kind::Reference) => Sort::References,
        Some(_) => Sort::Primitives,
        None if is_reference && is_soft() => Sort::Soft,
        None if is_reference => Sort::Weak,
        None => Sort::Instance,
    }
}

/// The objects that code refers to.
fn constants<'a>(program: &'a Program, survey: &'a Survey) -> impl Iterator<Item = ObjectId> + 'a {
    let functions = survey.functions.iter().filter_map(|&method| program[method].body.as_ref());
    functions.flat_map(|function| function.values.values()).filter_map(|inst| match inst.op {
        Op::Const(constant) => constant.object(),
        Op::GetClass => program.mirrors,
        _ => None,
    })
}

fn reachable(program: &Program, layout: &Layout, roots: impl Iterator<Item = ObjectId>) -> OrderedSet<ObjectId> {
    let mut objects: OrderedSet<ObjectId> = roots.collect();
    let mut next = 0;
    while let Some(&id) = objects.get_index(next) {
        next += 1;
        let object = &program.heap[id];
        objects
            .extend(layout.fields(program, object.class).filter_map(|field| program.initial_value(id, field).object()));
        if program[object.class].is_reference_array() {
            objects.extend(program[object.class].mirror);
            objects.extend(object.elements(Kind::Reference).filter_map(Constant::object));
        }
    }
    objects
}

/// An object whose class has no number is one that no code looks into.
fn is_mutable(program: &Program, layout: &Layout, object: ObjectId) -> bool {
    let class = program.heap[object].class;
    let can_change = |field: FieldId| program[field].kind == Kind::Reference && program[field].is_mutable;
    program[program.numbered_as(class)].number.is_some()
        && (program[class].is_reference_array() || layout.fields(program, class).any(can_change))
}

fn size_of(program: &Program, layout: &Layout, object: ObjectId) -> u32 {
    let object = &program.heap[object];
    match program[object.class].element_kind() {
        Some(kind) => layout.array_size(kind, object.length(kind) as u32),
        None => layout.instance_size(object.class),
    }
}
