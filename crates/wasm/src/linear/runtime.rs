//! The interface between lowered code and the collector.
//!
//! Lowered code calls the *entries*, the methods of the runtime's `heap/Entries`. They are roots of the program, so the
//! optimiser keeps their signatures. The collector calls the *builtins*, the imports in `heap/Builtins`, which are
//! opaque to the optimiser and are implemented by the lowering.

use cortado_abi::{FieldName, heap_builtins as builtins, heap_entries, heap_handles, nursery};
use cortado_ir::{ClassId, Constant, Field, FieldId, Kind, Memory, MethodId, Op, Program, Type};
use rustc_hash::FxHashMap;

use crate::error::{Bug, bug};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    /// A call of one of the entries.
    Entry(MethodId),
    /// The address of the last root that the callers have saved.
    StackTop,
    /// Does nothing, but keeps its argument alive up to the call.
    Keep,
    /// The address of an object, as an int.
    Address,
    /// The reference that lies at an address.
    ObjectAt,
    Grow,
    Copy,
    Fill,
    Constant(LayoutConstant),
}

/// An address, offset or count that is known only once the image has been laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LayoutConstant {
    StackBottom,
    Statics,
    Objects,
    MutableEnd,
    Types,
    TypeCount,
    LengthOffset,
    ReferentOffset,
}

/// The entries for a program whose objects JavaScript can hold.
#[derive(Clone, Copy)]
pub struct Handles {
    pub open: MethodId,
    pub resolve: MethodId,
    pub take_answer: MethodId,
}

pub struct Runtime {
    pub new_object: MethodId,
    pub new_array: MethodId,
    pub copy_object: MethodId,
    pub record_store: MethodId,
    pub record_range: MethodId,
    pub fill: MethodId,
    pub grow_below: MethodId,
    pub stack_top: MethodId,
    pub handles: Option<Handles>,
    /// The next free address in the nursery, and the address at which inline allocation must stop.
    pub top: FieldId,
    pub limit: FieldId,
    /// The exception that is being thrown, or zero.
    pub pending: FieldId,
    /// The top of the root stack while the host is in control.
    pub host_stack: FieldId,
    builtins: FxHashMap<MethodId, Builtin>,
}

impl Runtime {
    pub fn new(program: &mut Program, stack_bytes: u32) -> Result<Self, Bug> {
        let pending = add_global(program, "pendingException", 0);
        let host_stack = add_global(program, "rootStack", stack_bytes);
        let entry = |name: &str| program.heap_hook(name).ok_or_else(|| bug!("the collector has no entry {name}"));
        let field = |name: FieldName| {
            let found = program.fields.keys().find(|&field| is_named(program, field, name));
            found.ok_or_else(|| bug!("the collector has no field {}.{}", name.class, name.name))
        };
        let mut builtins = FxHashMap::default();
        for (id, method) in program.methods.iter() {
            if let Some(import) = method.import.as_ref().filter(|import| &*import.module == builtins::MODULE) {
                builtins.insert(
                    id,
                    builtin_named(&import.name).map_or_else(|| entry(&import.name).map(Builtin::Entry), Ok)?,
                );
            }
        }
        let stack_top = builtins.iter().find(|&(_, &builtin)| builtin == Builtin::StackTop);
        let handles = || -> Result<_, Bug> {
            Ok(Handles {
                open: entry(heap_handles::OPEN.name)?,
                resolve: entry(heap_handles::RESOLVE.name)?,
                take_answer: entry(heap_handles::TAKE_ANSWER.name)?,
            })
        };
        Ok(Runtime {
            new_object: entry(heap_entries::NEW_OBJECT.name)?,
            new_array: entry(heap_entries::NEW_ARRAY.name)?,
            copy_object: entry(heap_entries::COPY_OBJECT.name)?,
            record_store: entry(heap_entries::RECORD_STORE.name)?,
            record_range: entry(heap_entries::RECORD_RANGE.name)?,
            fill: entry(heap_entries::FILL.name)?,
            grow_below: entry(heap_entries::GROW_BELOW.name)?,
            stack_top: *stack_top.ok_or_else(|| bug!("the collector never calls {}", builtins::STACK_TOP))?.0,
            handles: handles().ok(),
            top: field(nursery::TOP)?,
            limit: field(nursery::LIMIT)?,
            pending,
            host_stack,
            builtins,
        })
    }

    pub fn builtin(&self, method: MethodId) -> Option<Builtin> {
        self.builtins.get(&method).copied()
    }

    /// The method that the lowered form of `op` may call. Entries that can neither throw nor collect are left out.
    pub fn callee(&self, program: &Program, op: Op) -> Option<MethodId> {
        match op {
            Op::New(_) => Some(self.new_object),
            Op::NewArray(_) => Some(self.new_array),
            Op::Clone => Some(self.copy_object),
            Op::Memory(Memory::Grow) => Some(self.grow_below),
            _ => program.callee(op).map(|callee| match self.builtin(callee) {
                Some(Builtin::Entry(entry)) => entry,
                _ => callee,
            }),
        }
    }
}

fn builtin_named(name: &str) -> Option<Builtin> {
    Some(match name {
        builtins::STACK_TOP => Builtin::StackTop,
        builtins::KEEP => Builtin::Keep,
        builtins::ADDRESS => Builtin::Address,
        builtins::OBJECT_AT => Builtin::ObjectAt,
        builtins::GROW_MEMORY => Builtin::Grow,
        builtins::COPY_MEMORY => Builtin::Copy,
        builtins::FILL_MEMORY => Builtin::Fill,
        builtins::STACK_BOTTOM => Builtin::Constant(LayoutConstant::StackBottom),
        builtins::STATICS => Builtin::Constant(LayoutConstant::Statics),
        builtins::OBJECTS => Builtin::Constant(LayoutConstant::Objects),
        builtins::MUTABLE_END => Builtin::Constant(LayoutConstant::MutableEnd),
        builtins::TYPES => Builtin::Constant(LayoutConstant::Types),
        builtins::TYPE_COUNT => Builtin::Constant(LayoutConstant::TypeCount),
        builtins::LENGTH_OFFSET => Builtin::Constant(LayoutConstant::LengthOffset),
        builtins::REFERENT_OFFSET => Builtin::Constant(LayoutConstant::ReferentOffset),
        _ => return None,
    })
}

pub fn is_named(program: &Program, field: FieldId, FieldName { class, name }: FieldName) -> bool {
    &*program[field].name == name && &*program[program[field].class].name == class
}

fn add_global(program: &mut Program, name: &str, value: u32) -> FieldId {
    program
        .fields
        .push(Field { value: Constant::Int(value as i32), ..Field::new(ClassId::OBJECT, name, Kind::Int, Type::Int) })
}
