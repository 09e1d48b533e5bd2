//! Turns primitive arrays that code fills with constants into build-time objects.
//!
//! An array that is only read afterwards is then never allocated. Any other is cloned from the object, if that takes
//! less code than the stores.

use cortado_ir::{Block, ClassId, Constant, Function, Kind, Object, Op, Program, Value};
use cranelift_entity::SecondaryMap;

use crate::{Tuning, map_functions};

/// The number of stores from which a clone is smaller and no slower.
const WORTH_COPYING: usize = 8;
/// The object holds the zeros too, so at least one element in this many must be stored.
const SPARSENESS: usize = 4;

pub fn make_tables(program: &mut Program, _: Tuning) {
    let found = map_functions(program, |_, function| find_tables(function));
    let blank: Box<[Constant]> =
        program[ClassId::OBJECT].fields.iter().map(|&field| program[field].ty.zero()).collect();
    for (method, tables) in found.into_iter().filter(|(_, tables)| !tables.is_empty()) {
        let Some(function) = &mut program.methods[method].body else { continue };
        for table in tables {
            let object = Constant::Object(program.heap.objects.push(table.object(function, blank.clone())));
            let object = function.constant(object, &program.heap);
            table.replace(function, object);
        }
        function.clean();
    }
}

struct Table {
    array: Value,
    kind: Kind,
    length: usize,
    home: Block,
    /// The stores of constants that come before any other use, each with its index.
    stores: Vec<(Value, usize)>,
    is_filled: bool,
    is_read_only: bool,
}

fn find_tables(function: &Function) -> Vec<Table> {
    let natural = |value| usize::try_from(function.as_constant(value)?.int()?).ok();
    let mut tables: Vec<Table> = Vec::new();
    let mut indices: SecondaryMap<Value, Option<usize>> = SecondaryMap::new();
    for (block, data) in function.blocks.iter() {
        for &value in &data.insts {
            let inst = &function[value];
            if let Op::NewArray(kind) = inst.op
                && let Some(length) = natural(inst.args[0]).filter(|_| kind != Kind::Reference)
            {
                indices[value] = Some(tables.len());
                tables.push(Table::new(value, kind, length, block));
            }
            for (position, &arg) in inst.args.iter().enumerate() {
                let Some(table) = indices[arg].map(|index| &mut tables[index]) else { continue };
                let stored_at = || natural(inst.args[1]).filter(|_| function.as_constant(inst.args[2]).is_some());
                match inst.op {
                    Op::Elements(kind) if kind == table.kind => indices[value] = indices[arg],
                    Op::SetElement(_) if block == table.home && !table.is_filled => match stored_at() {
                        Some(index) if index < table.length => table.stores.push((value, index)),
                        _ => table.note_use(false),
                    },
                    op => table.note_use(matches!((op, position), (Op::GetElement(_), _) | (Op::CopyElements(_), 2))),
                }
            }
        }
        data.exit.uses().filter_map(|value| indices[value]).for_each(|index| tables[index].note_use(false));
    }
    tables.retain(|table| {
        let least = if table.is_read_only { 1 } else { WORTH_COPYING };
        table.stores.len() >= least.max(table.length / SPARSENESS)
    });
    tables
}

impl Table {
    fn new(array: Value, kind: Kind, length: usize, home: Block) -> Self {
        Table { array, kind, length, home, stores: Vec::new(), is_filled: false, is_read_only: true }
    }

    fn note_use(&mut self, only_reads: bool) {
        self.is_filled = true;
        self.is_read_only &= only_reads;
    }

    /// The array as a build-time object. `fields` has the values of the fields that `Object` declares.
    fn object(&self, function: &Function, fields: Box<[Constant]>) -> Object {
        let data = vec![0; self.length * self.kind.size()].into();
        let mut object = Object { class: ClassId::array_of(self.kind), fields, data };
        for &(store, index) in &self.stores {
            let value = function.as_constant(function[store].args[2]);
            value.into_iter().for_each(|value| object.set_element(self.kind, index, value));
        }
        object
    }

    fn replace(&self, function: &mut Function, object: Value) {
        self.stores.iter().for_each(|&(store, _)| function.remove(store));
        if self.is_read_only {
            return function.replace(self.array, object);
        }
        let inst = &mut function.values[self.array];
        (inst.op, inst.args) = (Op::Clone, [object][..].into());
    }
}
