//! Writes the build-time objects as data, with the code that turns the data back into objects at start-up.
//!
//! Allocating globals would be simpler, but Wasmtime's compile time is cubic in their number, and they cannot form
//! cycles. So objects are grouped by struct, and one loop per group reads rows of numbers from linear memory and
//! appends to a pool. A column with one value is a constant in that loop. References to later objects, and the
//! elements of reference arrays, are filled in by a second round of loops.

use std::ops::Range;

use cortado_ir::{Constant, Kind, ObjectId, Type};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use wasm_encoder::{BlockType, ValType};

use super::layout::Slot;
use super::{Helper, Struct};
use crate::Context;
use crate::code::{Body, Code, Global};
use crate::survey::OrderedSet;

/// Trailing zeros of primitive arrays are left out, at a byte per array, if that saves this many bytes in one.
const WORTH_TRIMMING: usize = 64;

pub struct Snapshot {
    /// The objects, in the pool's order.
    pub pool: OrderedSet<ObjectId>,
    /// The numbers, for linear memory.
    pub stream: Vec<u8>,
    /// The elements of primitive arrays, for passive data segment 0.
    pub data: Vec<u8>,
    pub start: Body,
}

impl Snapshot {
    /// Takes the objects that code and static fields refer to.
    pub fn new(context: Context<'_>, roots: impl Iterator<Item = ObjectId>) -> Self {
        let groups = groups(context, postorder(context, roots));
        let pool = groups.iter().flat_map(|(_, objects)| objects).copied().collect();
        let snapshot = Snapshot { pool, stream: Vec::new(), data: Vec::new(), start: Body::new(&[], None) };
        let mut writer = Writer { context, snapshot, previous: 0 };
        let length = writer.snapshot.pool.len() as i32;
        writer.code().op().i32_const(length).array_new_default(context.layout.pool_type());
        writer.code().set(Global::Pool);

        let mut rows = 0..0;
        let mut unfinished = Vec::new();
        for (of, objects) in &groups {
            rows = rows.end..rows.end + objects.len();
            unfinished.push((*of, rows.clone(), writer.allocate(*of, rows.clone())));
        }
        let counters = [ValType::I32; 2].map(|ty| writer.snapshot.start.add_local(ty));
        for (of, rows, slots) in unfinished.into_iter().filter(|(.., slots)| !slots.is_empty()) {
            writer.fill(of, rows, &slots, counters);
        }
        writer.code().help(Helper::SetGlobals);
        writer.snapshot
    }
}

impl Context<'_> {
    pub fn struct_of_object(self, object: ObjectId) -> Struct {
        self.layout.struct_of(self.program.heap[object].class)
    }

    /// What a slot other than the elements holds.
    fn slot_value(self, object: ObjectId, slot: Slot) -> Constant {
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

fn groups(context: Context<'_>, objects: Vec<ObjectId>) -> Vec<(Struct, Vec<ObjectId>)> {
    let mut groups: IndexMap<Struct, Vec<ObjectId>, FxBuildHasher> = IndexMap::default();
    for object in objects {
        groups.entry(context.struct_of_object(object)).or_default().push(object);
    }
    // Arrays are made without their references, so they can come first for the sake of what refers to them.
    groups.sort_by_key(|&of, _| context.program[context.layout.shape(of).class].element_kind().is_none());
    groups.into_iter().collect()
}

struct Writer<'a> {
    context: Context<'a>,
    snapshot: Snapshot,
    /// The pool index of the last reference written.
    previous: usize,
}

/// How the rows of a group get one slot.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Same(Constant),
    Read,
    /// Null at first, and read in the second round.
    Late,
    Array {
        kind: Kind,
        is_trimmed: bool,
    },
}

impl Writer<'_> {
    fn code(&mut self) -> &mut Code {
        &mut self.snapshot.start.code
    }

    /// Makes the objects of one group, and gives the indices of the slots that are left for the second round.
    fn allocate(&mut self, of: Struct, rows: Range<usize>) -> Vec<u32> {
        let slots = &self.context.layout.shape(of).slots;
        let columns: Vec<Column> = slots.iter().map(|&slot| self.column(slot, rows.clone())).collect();
        if rows.len() > 1 {
            self.code().op().loop_(BlockType::Empty);
        }
        for (&slot, &column) in slots.iter().zip(&columns) {
            match column {
                Column::Same(value) => _ = self.code().constant(value, false),
                Column::Late => _ = self.code().constant(Constant::Null, false),
                Column::Read => self.read(slot),
                Column::Array { kind, is_trimmed } => self.read_array(kind, is_trimmed),
            }
        }
        self.code().op().struct_new(of.0);
        let mut op = self.code().help(Helper::Append).op();
        _ = if rows.len() > 1 { op.i32_const(rows.end as i32).i32_ne().br_if(0).end() } else { op.drop() };

        for object in rows.map(|row| self.snapshot.pool[row]).collect::<Vec<_>>() {
            for (&slot, &column) in slots.iter().zip(&columns) {
                match column {
                    Column::Read => self.write(self.context.slot_value(object, slot)),
                    Column::Array { kind, is_trimmed } => self.write_array(object, kind, is_trimmed),
                    Column::Same(_) | Column::Late => {}
                }
            }
        }
        let is_late = |column: &Column| matches!(column, Column::Late | Column::Array { kind: Kind::Reference, .. });
        (0..).zip(&columns).filter(|(_, column)| is_late(column)).map(|(index, _)| index).collect()
    }

    fn column(&self, slot: Slot, rows: Range<usize>) -> Column {
        let pool = &self.snapshot.pool;
        if let Slot::Elements(kind) = slot {
            let saves = |row| {
                let data = &self.context.program.heap[pool[row]].data;
                data.len() - significant(data, kind).len() >= WORTH_TRIMMING
            };
            return Column::Array { kind, is_trimmed: kind != Kind::Reference && rows.into_iter().any(saves) };
        }
        let value = |row| self.context.slot_value(pool[row], slot);
        let first = value(rows.start);
        if first.object().is_none() && rows.clone().all(|row| value(row) == first) {
            Column::Same(first)
        } else if rows.into_iter().any(|row| value(row).object().is_some_and(|to| pool.get_index_of(&to) >= Some(row)))
        {
            Column::Late
        } else {
            Column::Read
        }
    }

    fn fill(&mut self, of: Struct, rows: Range<usize>, indices: &[u32], [row, element]: [u32; 2]) {
        let layout = self.context.layout;
        let slot = |index: u32| layout.shape(of).slots[index as usize];
        self.code().op().i32_const(rows.start as i32).local_set(row).loop_(BlockType::Empty);
        for &index in indices {
            self.code().op().local_get(row);
            self.code().help(Helper::Pooled(of));
            if let Slot::Elements(kind) = slot(index) {
                let elements =
                    self.snapshot.start.add_local(layout.val_type(Type::Elements(kind)).unwrap_or(ValType::I32));
                let code = self.code();
                code.op().struct_get(of.0, index).local_set(elements).i32_const(0).local_set(element);
                code.op().loop_(BlockType::Empty).local_get(element).local_get(elements).array_len().i32_lt_u();
                code.op().if_(BlockType::Empty).local_get(elements).local_get(element);
                code.help(Helper::ReadReference).op().array_set(layout.array_type(kind).unwrap_or_default());
                code.op().local_get(element).i32_const(1).i32_add().local_set(element).br(1).end().end();
            } else {
                self.read(slot(index));
                self.code().op().struct_set(of.0, index);
            }
        }
        self.code().op().local_get(row).i32_const(1).i32_add().local_tee(row);
        self.code().op().i32_const(rows.end as i32).i32_ne().br_if(0).end();

        for object in rows.map(|row| self.snapshot.pool[row]).collect::<Vec<_>>() {
            for &index in indices {
                match slot(index) {
                    Slot::Elements(kind) => {
                        self.context.program.heap[object].elements(kind).for_each(|value| self.write(value));
                    }
                    slot => self.write(self.context.slot_value(object, slot)),
                }
            }
        }
    }

    /// Emits code that reads what [`Writer::write`] wrote for `slot`.
    fn read(&mut self, slot: Slot) {
        let context = self.context;
        let ty = match slot {
            Slot::Field(field) => context.program[field].ty,
            Slot::Mirror => Type::OBJECT,
            Slot::Number | Slot::Elements(_) => Type::Int,
        };
        if ty.is_reference() {
            self.code().help(Helper::ReadReference);
            context.cast(self.code(), context.layout.struct_for(ty).unwrap_or(Struct::OBJECT));
            return;
        }
        let mut op = self.code().help(Helper::ReadNumber).op();
        match ty {
            Type::Int => op.i32_wrap_i64(),
            Type::Float => op.i32_wrap_i64().f32_reinterpret_i32(),
            Type::Double => op.f64_reinterpret_i64(),
            _ => &mut op,
        };
    }

    fn write(&mut self, value: Constant) {
        let number = match value {
            Constant::Int(value) => u64::from(value as u32),
            Constant::Long(value) => value as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            Constant::Null => 0,
            Constant::Object(object) => {
                let index = self.snapshot.pool.get_index_of(&object).unwrap_or_default();
                let distance = index as i64 - std::mem::replace(&mut self.previous, index) as i64;
                ((distance << 1) ^ (distance >> 63)) as u64 + 1
            }
        };
        let higher = (1..10).rev().map(|place| number >> (7 * place)).skip_while(|&digits| digits == 0);
        self.snapshot.stream.extend(higher.map(|digits| digits as u8 | 0x80).chain([number as u8 & 0x7f]));
    }

    fn read_array(&mut self, kind: Kind, is_trimmed: bool) {
        let layout = self.context.layout;
        let array = layout.array_type(kind).unwrap_or_default();
        if kind == Kind::Reference {
            self.read(Slot::Number);
            self.code().op().array_new_default(array);
            return;
        }
        let count = self.snapshot.start.add_local(ValType::I32);
        if is_trimmed {
            let elements = self.snapshot.start.add_local(layout.val_type(Type::Elements(kind)).unwrap_or(ValType::I32));
            self.read(Slot::Number);
            self.code().op().array_new_default(array).local_tee(elements).ref_as_non_null();
            self.code().op().local_get(elements).i32_const(0);
        }
        self.code().get(Global::DataOffset);
        self.read(Slot::Number);
        let code = self.code();
        let mut op = code.op();
        op.local_tee(count);
        _ = if is_trimmed { op.array_init_data(array, 0) } else { op.array_new_data(array, 0) };
        code.get(Global::DataOffset).op().local_get(count).i32_const(kind.size() as i32).i32_mul().i32_add();
        code.set(Global::DataOffset);
    }

    fn write_array(&mut self, object: ObjectId, kind: Kind, is_trimmed: bool) {
        let object = &self.context.program.heap[object];
        self.write(Constant::Int(object.length(kind) as i32));
        if is_trimmed {
            let data = significant(&object.data, kind);
            self.write(Constant::Int((data.len() / kind.size()) as i32));
            self.snapshot.data.extend(data);
        } else if kind != Kind::Reference {
            self.snapshot.data.extend(&object.data);
        }
    }
}

/// An array's data without the elements at its end that are zero.
fn significant(data: &[u8], kind: Kind) -> &[u8] {
    let end = data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    &data[..end.next_multiple_of(kind.size())]
}
