//! Writes the stream and the start function side by side, so that each `write` has its matching `read`.

use std::ops::Range;

use cortado_ir::{Constant, Kind, ObjectId, Type};
use rustc_hash::FxHashMap;
use wasm_encoder::{BlockType, ValType};

use super::arrays::Encoding;
use super::groups::Group;
use super::references::{BLOCK_SIZE, Fingers};
use super::{Pool, Snapshot, numbers};
use crate::code::Signature;
use crate::error::Bug;
use crate::gc::Gc;
use crate::gc::layout::{Slot, Struct};
use crate::gc::objects::cast;
use crate::gc::symbols::{Body, Code, Helper, Variable};

/// A group is stored column by column if it has at least this many rows, and at most this many columns.
const MANY_ROWS: usize = 48;
const MAX_COLUMNS: usize = 32;

/// Gives the serialised objects and the start function.
pub(super) fn write(gc: Gc<'_>, pool: &Pool, groups: &[Group]) -> Result<(Snapshot, Body), Bug> {
    let mut writer = Writer {
        gc,
        pool,
        snapshot: Snapshot::default(),
        start: Body::new(Signature::new(&[], None)),
        fingers: Fingers::default(),
        offsets: FxHashMap::default(),
        bookmarks: Vec::new(),
    };
    writer.start_fingers();
    writer.code().op().i32_const(pool.0.len() as i32).array_new_default(gc.layout.pool_type());
    writer.code().store(Variable::Pool);

    let mut rows = 0..0;
    let mut unfinished = Vec::new();
    for &((of, encoding), ref objects) in groups {
        rows = rows.end..rows.end + objects.len();
        unfinished.push((of, rows.clone(), writer.allocate(of, encoding, rows.clone())?));
    }
    let counters = [ValType::I32; 2].map(|ty| writer.start.add_local(ty));
    for (of, rows, slots) in unfinished.into_iter().filter(|(.., slots)| !slots.is_empty()) {
        writer.fill(of, rows, &slots, counters)?;
    }
    writer.code().call_helper(Helper::SetGlobals);
    Ok((writer.snapshot, writer.start))
}

pub(super) struct Writer<'a> {
    pub gc: Gc<'a>,
    pool: &'a Pool,
    pub snapshot: Snapshot,
    pub start: Body,
    fingers: Fingers,
    /// The offsets in the data segment of the elements written so far.
    pub offsets: FxHashMap<&'a [u8], usize>,
    /// One for each column index.
    bookmarks: Vec<Bookmark>,
}

/// The two locals that save the reader's state for one column, each with the global that it saves.
type Bookmark = [(Variable, u32); 2];

/// How the objects of a group get the value of one slot.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Constant(Constant),
    /// Read from the stream.
    Read,
    /// Null at first, and read in the second round.
    Forward,
    Array(Kind, Encoding),
}

impl Writer<'_> {
    pub(super) fn code(&mut self) -> &mut Code {
        &mut self.start.code
    }

    /// Writes the first round for one group, and gives the indices of the slots that are left for the second.
    fn allocate(&mut self, of: Struct, encoding: Encoding, rows: Range<usize>) -> Result<Vec<u32>, Bug> {
        let slots = &self.gc.layout.shape(of).slots;
        let columns: Vec<(Slot, Column)> =
            slots.iter().map(|&slot| (slot, self.column(slot, encoding, rows.clone()))).collect();
        let stored: Vec<_> =
            columns.iter().filter(|(_, column)| matches!(column, Column::Read | Column::Array(..))).collect();
        let is_by_column =
            self.write_cells(rows.clone(), &stored, |writer, object, &&(slot, column)| match column {
                Column::Array(kind, encoding) => writer.write_array(object, kind, encoding),
                _ => writer.write(writer.gc.slot_value(object, slot)),
            })?;

        if rows.len() > 1 {
            self.code().op().loop_(BlockType::Empty);
        }
        let mut bookmarks = (0..).map(|index| is_by_column.then_some(index));
        for &(slot, column) in &columns {
            match column {
                Column::Constant(value) => _ = self.code().constant(value, false),
                Column::Forward => _ = self.code().constant(Constant::Null, false),
                Column::Read | Column::Array(..) => self.at_bookmark(bookmarks.next().flatten(), |writer| {
                    match column {
                        Column::Array(kind, encoding) => writer.read_array(kind, encoding)?,
                        _ => writer.read_slot(slot),
                    }
                    Ok(())
                })?,
            }
        }
        self.code().op().struct_new(of.0);
        let mut op = self.code().call_helper(Helper::Append).op();
        _ = if rows.len() > 1 { op.i32_const(rows.end as i32).i32_ne().br_if(0).end() } else { op.drop() };

        let is_left = |column| matches!(column, Column::Forward | Column::Array(Kind::Reference, _));
        Ok((0..).zip(columns).filter(|&(_, (_, column))| is_left(column)).map(|(index, _)| index).collect())
    }

    /// Writes a cell for each row and column, and says whether it did so column by column. In that case it also emits
    /// code that sets a bookmark at the start of each column.
    ///
    /// In both orders the reader's last cell is the writer's last, so the next group needs no seek.
    fn write_cells<C>(
        &mut self,
        rows: Range<usize>,
        columns: &[C],
        write: impl Fn(&mut Self, ObjectId, &C) -> Result<(), Bug>,
    ) -> Result<bool, Bug> {
        let objects: Vec<ObjectId> = rows.map(|row| self.pool.0[row]).collect();
        if objects.len() < MANY_ROWS || !(2..=MAX_COLUMNS).contains(&columns.len()) {
            objects.iter().try_for_each(|&object| columns.iter().try_for_each(|column| write(self, object, column)))?;
            return Ok(false);
        }
        for (index, column) in columns.iter().enumerate() {
            if index == self.bookmarks.len() {
                let bookmark = [Variable::Cursor, Variable::Fingers].map(|it| (it, self.start.add_local(ValType::I32)));
                self.bookmarks.push(bookmark);
            }
            let fingers = self.start_fingers();
            let state = [fingers + BLOCK_SIZE, fingers];
            for ((_, local), value) in self.bookmarks[index].into_iter().zip(state) {
                self.code().op().i32_const(value as i32).local_set(local);
            }
            objects.iter().try_for_each(|&object| write(self, object, column))?;
        }
        Ok(true)
    }

    /// Writes a new block of fingers, and returns its address.
    fn start_fingers(&mut self) -> usize {
        let address = self.gc.type_tables_size() + self.snapshot.stream.len();
        self.snapshot.stream.extend([0; BLOCK_SIZE]);
        self.fingers = Fingers::default();
        address
    }

    /// Wraps the code that `read` emits in code that restores and then saves a bookmark, if there is one.
    fn at_bookmark(
        &mut self,
        index: Option<usize>,
        read: impl FnOnce(&mut Self) -> Result<(), Bug>,
    ) -> Result<(), Bug> {
        let locals = index.map(|index| self.bookmarks[index]).into_iter().flatten();
        for (variable, local) in locals.clone() {
            self.code().op().local_get(local);
            self.code().store(variable);
        }
        read(self)?;
        locals.for_each(|(variable, local)| _ = self.code().load(variable).op().local_set(local));
        Ok(())
    }

    fn column(&self, slot: Slot, encoding: Encoding, rows: Range<usize>) -> Column {
        let Pool(pool) = self.pool;
        if let Slot::Elements(kind) = slot {
            return Column::Array(kind, encoding);
        }
        let value = |row| self.gc.slot_value(pool[row], slot);
        let refers_forward = |row| value(row).object().is_some_and(|to| pool.get_index_of(&to) >= Some(row));
        let first = value(rows.start);
        if first.object().is_none() && rows.clone().all(|row| value(row) == first) {
            Column::Constant(first)
        } else if rows.into_iter().any(refers_forward) {
            Column::Forward
        } else {
            Column::Read
        }
    }

    /// Writes the second round for one group, which sets the slots at `indices`. `row` and `element` are int locals.
    fn fill(&mut self, of: Struct, rows: Range<usize>, indices: &[u32], [row, element]: [u32; 2]) -> Result<(), Bug> {
        let gc = self.gc;
        let slot = |index: u32| gc.layout.shape(of).slots[index as usize];
        let is_by_column = self.write_cells(rows.clone(), indices, |writer, object, &index| match slot(index) {
            Slot::Elements(kind) => gc.program.heap[object].elements(kind).try_for_each(|value| writer.write(value)),
            slot => writer.write(gc.slot_value(object, slot)),
        })?;

        self.code().op().i32_const(rows.start as i32).local_set(row).loop_(BlockType::Empty);
        for (column, &index) in indices.iter().enumerate() {
            self.code().op().local_get(row);
            self.code().call_helper(Helper::Pooled(of));
            self.at_bookmark(is_by_column.then_some(column), |writer| {
                if let Slot::Elements(_) = slot(index) {
                    writer.code().op().struct_get(of.0, index);
                    return writer.read_references(element);
                }
                writer.read_slot(slot(index));
                writer.code().op().struct_set(of.0, index);
                Ok(())
            })?;
        }
        self.code().op().local_get(row).i32_const(1).i32_add().local_tee(row);
        self.code().op().i32_const(rows.end as i32).i32_ne().br_if(0).end();
        Ok(())
    }

    /// Emits a loop that fills the Wasm array on the stack with references, counting in the local `index`.
    fn read_references(&mut self, index: u32) -> Result<(), Bug> {
        let layout = self.gc.layout;
        let elements = self.start.add_local(layout.val_type(Type::Elements(Kind::Reference)));
        let code = self.code();
        code.op().local_set(elements).i32_const(0).local_set(index);
        code.op().loop_(BlockType::Empty).local_get(index).local_get(elements).array_len().i32_lt_u();
        code.op().if_(BlockType::Empty).local_get(elements).local_get(index);
        code.call_helper(Helper::ReadReference).op().array_set(layout.array_type(Kind::Reference)?);
        code.op().local_get(index).i32_const(1).i32_add().local_set(index).br(1).end().end();
        Ok(())
    }

    fn read_slot(&mut self, slot: Slot) {
        self.read(match slot {
            Slot::Field(field) => self.gc.program[field].ty,
            Slot::Mirror => Type::OBJECT,
            Slot::Number | Slot::Elements(_) => Type::Int,
        });
    }

    /// Emits code that reads a value of this type, as [`Writer::write`] wrote it.
    pub(super) fn read(&mut self, ty: Type) {
        if ty.is_reference() {
            let of = self.gc.layout.struct_or_object(ty);
            return cast(self.code().call_helper(Helper::ReadReference), of);
        }
        let mut op = self.code().call_helper(Helper::ReadNumber).op();
        match ty {
            Type::Int => op.i32_wrap_i64(),
            Type::Float => op.i32_wrap_i64().f32_reinterpret_i32(),
            Type::Double => op.f64_reinterpret_i64(),
            _ => &mut op,
        };
    }

    pub(super) fn write(&mut self, value: Constant) -> Result<(), Bug> {
        let number = match value {
            Constant::Int(value) => u64::from(value as u32),
            Constant::Long(value) => value as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            Constant::Null => 0,
            Constant::Object(object) => self.fingers.encode(self.pool.index_of(object)?),
        };
        numbers::write_number(&mut self.snapshot.stream, number);
        Ok(())
    }
}
