//! Writes the stream of numbers and the start function side by side, so that the one reads what the other holds.

use std::ops::Range;

use cortado_ir::{Constant, Kind, ObjectId, Type};
use rustc_hash::FxHashMap;
use wasm_encoder::{BlockType, ValType};

use super::arrays::Style;
use super::groups::Group;
use super::{Snapshot, numbers};
use crate::Context;
use crate::code::{Body, Code, Global};
use crate::gc::layout::Slot;
use crate::gc::{Helper, Struct};

/// A group lies column by column if it has this many rows, and at most this many columns.
const MANY_ROWS: usize = 48;
const MAX_COLUMNS: usize = 32;

pub(super) fn write(context: Context<'_>, groups: &[Group]) -> Snapshot {
    let pool = groups.iter().flat_map(|(_, objects)| objects).copied().collect();
    let snapshot = Snapshot { pool, stream: Vec::new(), data: Vec::new(), start: Body::new(&[], None) };
    let mut writer = Writer { context, snapshot, previous: 0, offsets: FxHashMap::default(), bookmarks: Vec::new() };
    let length = writer.snapshot.pool.len() as i32;
    writer.code().op().i32_const(length).array_new_default(context.layout.pool_type());
    writer.code().set(Global::Pool);

    let mut rows = 0..0;
    let mut unfinished = Vec::new();
    for &((of, style), ref objects) in groups {
        rows = rows.end..rows.end + objects.len();
        unfinished.push((of, rows.clone(), writer.allocate(of, style, rows.clone())));
    }
    let counters = [ValType::I32; 2].map(|ty| writer.snapshot.start.add_local(ty));
    for (of, rows, slots) in unfinished.into_iter().filter(|(.., slots)| !slots.is_empty()) {
        writer.fill(of, rows, &slots, counters);
    }
    writer.code().help(Helper::SetGlobals);
    writer.snapshot
}

pub(super) struct Writer<'a> {
    pub context: Context<'a>,
    pub snapshot: Snapshot,
    /// The pool index of the last reference written.
    previous: usize,
    /// Where in the data segment these elements lie.
    pub offsets: FxHashMap<&'a [u8], usize>,
    bookmarks: Vec<Bookmark>,
}

/// Two locals that keep the reader's place in a column: its cursor, and the last reference that it read.
type Bookmark = [(Global, u32); 2];

/// How the rows of a group get one slot.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Same(Constant),
    Read,
    /// Null at first, and read in the second round.
    Late,
    Array(Kind, Style),
}

impl Writer<'_> {
    pub(super) fn code(&mut self) -> &mut Code {
        &mut self.snapshot.start.code
    }

    /// Makes the objects of one group, and gives the indices of the slots that are left for the second round.
    fn allocate(&mut self, of: Struct, style: Style, rows: Range<usize>) -> Vec<u32> {
        let slots = &self.context.layout.shape(of).slots;
        let columns: Vec<(Slot, Column)> =
            slots.iter().map(|&slot| (slot, self.column(slot, style, rows.clone()))).collect();
        let stored: Vec<_> =
            columns.iter().filter(|(_, column)| matches!(column, Column::Read | Column::Array(..))).collect();
        let is_split = self.write_rows(rows.clone(), &stored, |writer, object, &&(slot, column)| match column {
            Column::Array(kind, style) => writer.write_array(object, kind, style),
            _ => writer.write(writer.context.slot_value(object, slot)),
        });

        if rows.len() > 1 {
            self.code().op().loop_(BlockType::Empty);
        }
        let mut bookmarks = (0..).map(|index| is_split.then_some(index));
        for &(slot, column) in &columns {
            match column {
                Column::Same(value) => _ = self.code().constant(value, false),
                Column::Late => _ = self.code().constant(Constant::Null, false),
                Column::Read => self.at(bookmarks.next().flatten(), |writer| writer.read(slot)),
                Column::Array(kind, style) => {
                    self.at(bookmarks.next().flatten(), |writer| writer.read_array(kind, style))
                }
            }
        }
        self.code().op().struct_new(of.0);
        let mut op = self.code().help(Helper::Append).op();
        _ = if rows.len() > 1 { op.i32_const(rows.end as i32).i32_ne().br_if(0).end() } else { op.drop() };

        let is_late = |column| matches!(column, Column::Late | Column::Array(Kind::Reference, _));
        (0..).zip(columns).filter(|&(_, (_, column))| is_late(column)).map(|(index, _)| index).collect()
    }

    /// Writes a cell for each row and column. If it splits them by column, it sets a bookmark at each, and says so.
    ///
    /// Either way the reader ends up where the writer is, since the last column is the last that it reads from.
    fn write_rows<C>(&mut self, rows: Range<usize>, columns: &[C], write: impl Fn(&mut Self, ObjectId, &C)) -> bool {
        let objects: Vec<ObjectId> = rows.map(|row| self.snapshot.pool[row]).collect();
        if objects.len() < MANY_ROWS || !(2..=MAX_COLUMNS).contains(&columns.len()) {
            objects.iter().for_each(|&object| columns.iter().for_each(|column| write(self, object, column)));
            return false;
        }
        for (index, column) in columns.iter().enumerate() {
            if index == self.bookmarks.len() {
                let locals = [Global::Cursor, Global::Previous]
                    .map(|global| (global, self.snapshot.start.add_local(ValType::I32)));
                self.bookmarks.push(locals);
            }
            let place = [self.context.type_tables_size() + self.snapshot.stream.len(), self.previous];
            for ((_, local), value) in self.bookmarks[index].into_iter().zip(place) {
                self.code().op().i32_const(value as i32).local_set(local);
            }
            objects.iter().for_each(|&object| write(self, object, column));
        }
        true
    }

    /// Has the code that `read` emits go on from a bookmark, if there is one.
    fn at(&mut self, bookmark: Option<usize>, read: impl FnOnce(&mut Self)) {
        let locals = bookmark.map(|index| self.bookmarks[index]).into_iter().flatten();
        for (global, local) in locals.clone() {
            self.code().op().local_get(local);
            self.code().set(global);
        }
        read(self);
        locals.for_each(|(global, local)| _ = self.code().get(global).op().local_set(local));
    }

    fn column(&self, slot: Slot, style: Style, rows: Range<usize>) -> Column {
        let pool = &self.snapshot.pool;
        if let Slot::Elements(kind) = slot {
            return Column::Array(kind, style);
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
        let context = self.context;
        let slot = |index: u32| context.layout.shape(of).slots[index as usize];
        let is_split = self.write_rows(rows.clone(), indices, |writer, object, &index| match slot(index) {
            Slot::Elements(kind) => context.program.heap[object].elements(kind).for_each(|value| writer.write(value)),
            slot => writer.write(context.slot_value(object, slot)),
        });

        self.code().op().i32_const(rows.start as i32).local_set(row).loop_(BlockType::Empty);
        for (column, &index) in indices.iter().enumerate() {
            self.code().op().local_get(row);
            self.code().help(Helper::Pooled(of));
            self.at(is_split.then_some(column), |writer| match slot(index) {
                Slot::Elements(_) => {
                    writer.code().op().struct_get(of.0, index);
                    writer.read_references(element);
                }
                slot => {
                    writer.read(slot);
                    writer.code().op().struct_set(of.0, index);
                }
            });
        }
        self.code().op().local_get(row).i32_const(1).i32_add().local_tee(row);
        self.code().op().i32_const(rows.end as i32).i32_ne().br_if(0).end();
    }

    /// Emits code that fills the elements on the stack, counting in the local `index`.
    fn read_references(&mut self, index: u32) {
        let layout = self.context.layout;
        let ty = layout.val_type(Type::Elements(Kind::Reference)).unwrap_or(ValType::I32);
        let elements = self.snapshot.start.add_local(ty);
        let code = self.code();
        code.op().local_set(elements).i32_const(0).local_set(index);
        code.op().loop_(BlockType::Empty).local_get(index).local_get(elements).array_len().i32_lt_u();
        code.op().if_(BlockType::Empty).local_get(elements).local_get(index);
        code.help(Helper::ReadReference).op().array_set(layout.array_type(Kind::Reference).unwrap_or_default());
        code.op().local_get(index).i32_const(1).i32_add().local_set(index).br(1).end().end();
    }

    /// Emits code that reads what [`Writer::write`] wrote for `slot`.
    pub(super) fn read(&mut self, slot: Slot) {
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

    pub(super) fn write(&mut self, value: Constant) {
        let number = match value {
            Constant::Int(value) => u64::from(value as u32),
            Constant::Long(value) => value as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            Constant::Null => 0,
            Constant::Object(object) => {
                let index = self.snapshot.pool.get_index_of(&object).unwrap_or_default();
                numbers::reference(index, std::mem::replace(&mut self.previous, index))
            }
        };
        numbers::write_number(&mut self.snapshot.stream, number);
    }
}
