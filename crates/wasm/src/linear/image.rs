//! The image: the initial contents of linear memory.
//!
//! From address zero up it has the root stack, the tables for type tests, the collector's table of types, the static
//! fields that hold references, and the build-time objects, which never move and never die. The objects with mutable
//! references come first, since the collector need scan only those.

use cortado_ir::{ClassId, Constant, FieldId, Kind, ObjectId, Op, Program};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::layout::{ALIGNMENT, Layout, WORD, fields, shift};
use super::runtime::LayoutConstant;
use crate::collections::OrderedSet;
use crate::error::{Bug, bug};

use crate::survey::Survey;

/// A run of at least this many zero bytes ends a data segment. Engines allow 100,000 segments, so a large image needs
/// longer runs.
const MIN_GAP: usize = 24;
const MAX_SEGMENTS: usize = 20_000;

/// What the collector does with an object besides tracing its fields. The runtime's `heap/Types` has the same numbers.
#[derive(Clone, Copy)]
enum Category {
    Instance = 0,
    Weak = 1,
    Soft = 2,
    Primitives = 3,
    References = 4,
}

#[derive(Default)]
pub struct Image {
    /// The size of the root stack. It grows down from here, so an overflow wraps around to invalid addresses and traps.
    start: u32,
    /// The memory from `start` on.
    bytes: Vec<u8>,
    object_addresses: SecondaryMap<ObjectId, Option<u32>>,
    static_addresses: SecondaryMap<FieldId, Option<u32>>,
    /// The number of classes that have class numbers.
    type_count: u32,
    /// The addresses at which the parts of the image start or end.
    types: u32,
    statics: u32,
    objects: u32,
    mutable_end: u32,
}

impl Image {
    pub(super) fn new(program: &Program, survey: &Survey, layout: &Layout, start: u32) -> Result<Self, Bug> {
        let type_count = program.numbered.len() as u32;
        // A row has one more byte than there are classes, for null.
        let bytes = survey.type_tables(program, program.numbered.len() + 1);
        let mut image = Image { start, bytes, type_count, ..Image::default() };
        image.describe_types(program, layout)?;

        let is_root = |&id: &FieldId| program[id].slot.is_none() && program[id].kind == Kind::Reference;
        let statics: Vec<_> = program.fields.keys().filter(|&id| survey.is_accessed[id]).filter(is_root).collect();
        let initial = |field: FieldId| if program[field].is_read { program[field].value } else { Constant::Null };
        image.statics = image.align();
        statics.iter().for_each(|&field| image.static_addresses[field] = Some(image.reserve(WORD)));

        let roots = constants(program, survey).chain(statics.iter().filter_map(|&field| initial(field).object()));
        let (mutable, mut constant): (Vec<_>, Vec<_>) =
            reachable(program, roots).into_iter().partition(|&object| is_mutable(program, object));
        // An edit changes the length of a string, which should move as few other objects as it can.
        constant.sort_by_key(|&object| program[program.heap[object].class].element_kind().is_some());
        image.objects = image.align();
        image.place(program, layout, &mutable);
        image.mutable_end = image.end();
        image.place(program, layout, &constant);

        for field in statics {
            image.write(image.address_of_static(program, field)?, Kind::Reference, initial(field))?;
        }
        mutable.into_iter().chain(constant).try_for_each(|object| image.write_object(program, layout, object))?;
        Ok(image)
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
        // Address zero holds a number that no class has, so a type test fails for null without testing for it.
        let null = (0, self.type_count.to_le_bytes().to_vec());
        let spans = spans.into_iter().map(|span| (self.start + span.start as u32, self.bytes[span].to_vec()));
        [null].into_iter().chain(spans).collect()
    }

    /// The address of a build-time object, or zero for null.
    pub(super) fn address_of(&self, reference: Constant) -> Result<u32, Bug> {
        let Some(object) = reference.object() else { return Ok(0) };
        self.object_addresses[object].ok_or_else(|| bug!("{object} is not in the image"))
    }

    pub(super) fn address_of_static(&self, program: &Program, field: FieldId) -> Result<u32, Bug> {
        self.static_addresses[field].ok_or_else(|| bug!("{} is not in the image", program.field_name(field)))
    }

    /// The address of a row of the type tables.
    pub(super) fn type_table(&self, row: u32) -> u32 {
        self.start + row * (self.type_count + 1)
    }

    pub(super) fn constant(&self, constant: LayoutConstant, program: &Program, layout: &Layout) -> Result<u32, Bug> {
        Ok(match constant {
            LayoutConstant::StackBottom => self.start,
            LayoutConstant::Statics => self.statics,
            LayoutConstant::Objects => self.objects,
            LayoutConstant::MutableEnd => self.mutable_end,
            LayoutConstant::Types => self.types,
            LayoutConstant::TypeCount => self.type_count,
            LayoutConstant::LengthOffset => layout.length_offset(),
            // Without the field no class is described as weak, so the collector never uses its offset.
            LayoutConstant::ReferentOffset => layout.referent.map_or(Ok(0), |field| layout.offset(program, field))?,
        })
    }

    fn place(&mut self, program: &Program, layout: &Layout, objects: &[ObjectId]) {
        for &object in objects {
            self.object_addresses[object] = Some(self.reserve(size_of(program, layout, object)));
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

    /// Writes the collector's table of types. Each class number has four words: the fixed size in bytes, the address of
    /// a zero-terminated list of the offsets of its references, a [`Category`], and the shift for an element's size.
    fn describe_types(&mut self, program: &Program, layout: &Layout) -> Result<(), Bug> {
        self.align();
        let mut lists: FxHashMap<Vec<u32>, u32> = FxHashMap::default();
        let mut rows = Vec::new();
        for &class in &program.numbered {
            let is_strong = |&field: &FieldId| program[field].kind == Kind::Reference && layout.referent != Some(field);
            let offsets = fields(program, class).filter(is_strong).map(|field| layout.offset(program, field));
            let offsets = offsets.chain([Ok(0)]).collect::<Result<_, _>>()?;
            let list = *lists.entry(offsets).or_insert_with_key(|list| self.append(list));
            let category = category_of(program, layout, class) as u32;
            rows.extend(match program[class].element_kind() {
                Some(kind) => [layout.elements_offset(kind), list, category, shift(kind)],
                None => [layout.instance_size(class), list, category, 0],
            });
        }
        self.types = self.append(&rows);
        Ok(())
    }

    fn write_object(&mut self, program: &Program, layout: &Layout, id: ObjectId) -> Result<(), Bug> {
        let (object, address) = (&program.heap[id], self.address_of(Constant::Object(id))?);
        // No code looks into an object whose class has no number. It gets the number of null.
        let number = program[program.numbered_as(object.class)].number.unwrap_or(self.type_count);
        self.write(address, Kind::Int, Constant::Int(number as i32))?;
        for field in fields(program, object.class) {
            let offset = layout.offset(program, field)?;
            self.write(address + offset, program[field].kind, program.initial_value(id, field))?;
        }
        let Some(kind) = program[object.class].element_kind() else { return Ok(()) };
        self.write(address + layout.length_offset(), Kind::Int, Constant::Int(object.length(kind) as i32))?;
        let elements = address + layout.elements_offset(kind);
        if kind != Kind::Reference {
            self.at(elements, object.data.len()).copy_from_slice(&object.data);
            return Ok(());
        }
        self.write(address + layout.mirror_offset(), kind, program[object.class].mirror.into())?;
        (0..).zip(object.elements(kind)).try_for_each(|(index, value)| self.write(elements + WORD * index, kind, value))
    }

    fn write(&mut self, address: u32, kind: Kind, value: Constant) -> Result<(), Bug> {
        let bits = match value {
            Constant::Int(value) => value as u64,
            Constant::Long(value) => value as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            Constant::Null | Constant::Object(_) => self.address_of(value)?.into(),
        };
        self.at(address, kind.size()).copy_from_slice(&bits.to_le_bytes()[..kind.size()]);
        Ok(())
    }

    fn at(&mut self, address: u32, length: usize) -> &mut [u8] {
        &mut self.bytes[(address - self.start) as usize..][..length]
    }
}

fn category_of(program: &Program, layout: &Layout, class: ClassId) -> Category {
    let is_reference = layout.referent.is_some_and(|field| program.is_subtype(class, program[field].class));
    let is_soft = || program.lineage(class).any(|above| &*program[above].name == cortado_abi::soft_reference::CLASS);
    match program[class].element_kind() {
        Some(Kind::Reference) => Category::References,
        Some(_) => Category::Primitives,
        None if is_reference && is_soft() => Category::Soft,
        None if is_reference => Category::Weak,
        None => Category::Instance,
    }
}

/// The objects that code refers to. Those of the functions nearest to the roots come last: they are what a user edits,
/// and the machine code of a function can be reused only if its objects keep their addresses.
fn constants<'a>(program: &'a Program, survey: &'a Survey) -> impl Iterator<Item = ObjectId> + 'a {
    let functions = survey.functions.iter().rev().filter_map(|&method| program[method].body.as_ref());
    functions.flat_map(|function| function.values.values()).filter_map(|inst| match inst.op {
        Op::Const(constant) => constant.object(),
        Op::GetClass => program.mirrors,
        _ => None,
    })
}

fn reachable(program: &Program, roots: impl Iterator<Item = ObjectId>) -> OrderedSet<ObjectId> {
    let mut objects: OrderedSet<ObjectId> = roots.collect();
    let mut next = 0;
    while let Some(&id) = objects.get_index(next) {
        next += 1;
        let object = &program.heap[id];
        objects.extend(fields(program, object.class).filter_map(|field| program.initial_value(id, field).object()));
        if program[object.class].is_reference_array() {
            objects.extend(program[object.class].mirror);
            objects.extend(object.elements(Kind::Reference).filter_map(Constant::object));
        }
    }
    objects
}

/// Whether code can store a reference into the object. No code looks into one whose class has no number.
fn is_mutable(program: &Program, object: ObjectId) -> bool {
    let class = program.heap[object].class;
    let can_change = |field: FieldId| program[field].kind == Kind::Reference && program[field].is_mutable;
    program[program.numbered_as(class)].number.is_some()
        && (program[class].is_reference_array() || fields(program, class).any(can_change))
}

fn size_of(program: &Program, layout: &Layout, object: ObjectId) -> u32 {
    let object = &program.heap[object];
    match program[object.class].element_kind() {
        Some(kind) => layout.array_size(kind, object.length(kind) as u32),
        None => layout.instance_size(object.class),
    }
}
