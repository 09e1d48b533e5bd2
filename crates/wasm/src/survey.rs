//! Finds what the module must hold, starting from its exports.

use cortado_ir::{ClassId, FieldId, MethodId, Op, Program, Reference, Type};
use cranelift_entity::SecondaryMap;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use crate::traces::{BUILT_IN, Tracing};

pub type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;
pub type OrderedSet<T> = IndexSet<T, FxBuildHasher>;

pub struct Survey {
    pub tracing: Tracing,
    /// The methods with code that can run.
    pub functions: Vec<MethodId>,
    pub imports: Vec<MethodId>,
    /// The methods that the host calls. The collector's entries are exported only to keep them, and do not count.
    pub is_export: SecondaryMap<MethodId, bool>,
    /// The fields that code reads or writes.
    pub fields: SecondaryMap<FieldId, bool>,
    /// The tested types whose instances do not have consecutive numbers.
    pub scattered: OrderedSet<ClassId>,
    /// The classes whose instances a `Clone` may meet.
    pub cloned: Vec<ClassId>,
}

impl Survey {
    pub fn new(program: &Program) -> Self {
        let mut methods: OrderedSet<MethodId> = program.root_methods().collect();
        let mut fields = SecondaryMap::new();
        let mut scattered = OrderedSet::default();
        let is_cloneable = |&class: &ClassId| program.is_subtype(class, ClassId::CLONEABLE);
        let mut cloned: OrderedSet<ClassId> = program.numbered.iter().copied().filter(is_cloneable).collect();
        let mut next = 0;
        while let Some(&method) = methods.get_index(next) {
            next += 1;
            let Some(function) = &program[method].body else { continue };
            for inst in function.insts() {
                methods.extend(program.callee(inst.op));
                match inst.op {
                    Op::GetField(field) | Op::SetField(field) | Op::GetStatic(field) | Op::SetStatic(field) => {
                        fields[field] = true;
                    }
                    Op::InstanceOf(class) | Op::Cast(class) if program[class].numbers.len() > 1 => {
                        scattered.insert(class);
                    }
                    // The runtime also copies objects that programs may not.
                    Op::Clone => {
                        if let Type::Ref(Reference { class, exact: true, .. }) = function[inst.args[0]].ty {
                            cloned.insert(program.numbered_as(class));
                        }
                    }
                    _ => {}
                }
            }
        }
        let is_imported = |&id: &MethodId| {
            program[id].import.as_ref().is_some_and(|import| import.code.is_none() && &*import.module != BUILT_IN)
        };
        let (imports, functions): (_, Vec<_>) = methods.into_iter().partition(is_imported);
        let mut is_export = SecondaryMap::new();
        program.exports().for_each(|(_, method)| is_export[method] = true);
        Survey {
            tracing: Tracing::new(program, &functions),
            functions,
            imports,
            is_export,
            fields,
            scattered,
            cloned: cloned.into_iter().collect(),
        }
    }

    /// For each eight scattered types, a row of `width` bytes: one for each class number, with a bit for each type.
    pub fn type_tables(&self, program: &Program, width: usize) -> Vec<u8> {
        let mut tables = vec![0; (self.scattered.len().div_ceil(8) * width).next_multiple_of(8)];
        for (index, &class) in self.scattered.iter().enumerate() {
            for number in program[class].numbers.iter().cloned().flatten() {
                tables[index / 8 * width + number as usize] |= 1 << (index % 8);
            }
        }
        tables
    }
}
