//! Finds the methods, fields and type tests that the program's roots reach.

use cortado_abi::trace_builtins as traces;
use cortado_ir::{ClassId, FieldId, Function, MethodId, Op, Program, Reference, Type};
use cranelift_entity::{EntityRef, SecondaryMap};
use rayon::prelude::*;

use crate::collections::OrderedSet;
use crate::error::{Bug, bug};
use crate::traces::Tracing;

pub struct Survey {
    pub tracing: Tracing,
    /// The reachable methods that the module defines.
    pub functions: Vec<MethodId>,
    /// The reachable methods that the module imports.
    pub imports: Vec<MethodId>,
    pub is_export: SecondaryMap<MethodId, bool>,
    /// Whether code reads or writes each field.
    pub is_accessed: SecondaryMap<FieldId, bool>,
    /// The tested types whose class numbers are not one range, and which therefore have a bit in a table.
    scattered: OrderedSet<ClassId>,
    /// The classes whose instances may reach a `Clone`.
    pub cloned: Vec<ClassId>,
}

/// How to tell from an object's class number whether it is an instance of a type.
pub enum NumberTest {
    /// The type has no instances.
    Never,
    Equals(u32),
    InRange {
        start: u32,
        count: u32,
    },
    /// The byte for that number, in this row of the [type tables](Survey::type_tables), has this bit set.
    Table {
        row: u32,
        bit: u32,
    },
}

impl Survey {
    pub fn new(program: &Program) -> Self {
        let mut methods: OrderedSet<MethodId> = program.root_methods().collect();
        let mut is_accessed = SecondaryMap::new();
        let mut scattered = OrderedSet::default();
        let is_cloneable = |&class: &ClassId| program.is_subtype(class, ClassId::CLONEABLE);
        let mut cloned: OrderedSet<ClassId> = program.numbered.iter().copied().filter(is_cloneable).collect();
        let bodies: Vec<_> = program.methods.values().map(|method| method.body.as_ref()).collect();
        let notable: Vec<_> = bodies.par_iter().map(|body| body.map(|it| notable_ops(program, it))).collect();
        let mut next = 0;
        while let Some(&method) = methods.get_index(next) {
            next += 1;
            for &(op, operand) in notable[method.index()].iter().flatten() {
                methods.extend(program.callee(op));
                match op {
                    Op::GetField(field) | Op::SetField(field) | Op::GetStatic(field) | Op::SetStatic(field) => {
                        is_accessed[field] = true;
                    }
                    Op::InstanceOf(class) | Op::CastFails(class) if program[class].numbers.len() > 1 => {
                        scattered.insert(class);
                    }
                    // The runtime also clones objects that are not `Cloneable`.
                    Op::Clone => {
                        if let Type::Ref(Reference { class, exact: true, .. }) = operand {
                            cloned.insert(program.numbered_as(class));
                        }
                    }
                    _ => {}
                }
            }
        }
        let is_imported = |&id: &MethodId| {
            program[id].import.as_ref().is_some_and(|import| import.code.is_none() && &*import.module != traces::MODULE)
        };
        let (imports, functions): (Vec<_>, Vec<_>) = methods.into_iter().partition(is_imported);
        let mut is_export = SecondaryMap::new();
        program.exports().for_each(|(_, method)| is_export[method] = true);
        let (tracing, cloned) = (Tracing::new(program, &functions, &imports), cloned.into_iter().collect());
        Survey { tracing, functions, imports, is_export, is_accessed, scattered, cloned }
    }

    /// Removes from each class the instance fields that no code accesses, so that objects have no room for them.
    pub fn drop_unused_fields(&self, program: &mut Program) {
        program.classes.values_mut().for_each(|class| class.fields.retain(|&field| self.is_accessed[field]));
    }

    pub fn number_test(&self, program: &Program, class: ClassId) -> Result<NumberTest, Bug> {
        Ok(match &program[class].numbers[..] {
            [] => NumberTest::Never,
            [range] if range.len() == 1 => NumberTest::Equals(range.start),
            [range] => NumberTest::InRange { start: range.start, count: range.len() as u32 },
            _ => {
                let index = self.scattered.get_index_of(&class);
                let index = index.ok_or_else(|| bug!("{} is in no type table", program[class].java_name()))? as u32;
                NumberTest::Table { row: index / 8, bit: index % 8 }
            }
        })
    }

    /// The tables for type tests: a row of `width` bytes for every eight scattered types. A row has a byte for each
    /// class number, with a bit for each of those types.
    pub fn type_tables(&self, program: &Program, width: usize) -> Vec<u8> {
        let mut tables = vec![0; self.type_tables_size(width)];
        for (index, &class) in self.scattered.iter().enumerate() {
            for number in program[class].numbers.iter().cloned().flatten() {
                tables[index / 8 * width + number as usize] |= 1 << (index % 8);
            }
        }
        tables
    }

    pub fn type_tables_size(&self, width: usize) -> usize {
        (self.scattered.len().div_ceil(8) * width).next_multiple_of(8)
    }
}

/// The operations that a survey looks at, in order. A `Clone` comes with the type of its operand.
fn notable_ops(program: &Program, function: &Function) -> Vec<(Op, Type)> {
    let notable = function.insts().filter_map(|inst| match inst.op {
        Op::Clone => Some((inst.op, function[inst.args[0]].ty)),
        Op::GetField(_)
        | Op::SetField(_)
        | Op::GetStatic(_)
        | Op::SetStatic(_)
        | Op::InstanceOf(_)
        | Op::CastFails(_) => Some((inst.op, Type::Void)),
        op => program.callee(op).map(|_| (op, Type::Void)),
    });
    notable.collect()
}

/// The number of a class that code instantiates.
pub fn class_number(program: &Program, class: ClassId) -> Result<i32, Bug> {
    let number = program[class].number.ok_or_else(|| bug!("{} has no class number", program[class].java_name()))?;
    Ok(number as i32)
}
