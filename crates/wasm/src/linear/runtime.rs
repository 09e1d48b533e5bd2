//! What lowered code and the collector know of each other.
//!
//! The linker exports the methods of the runtime's `heap/Entries`, so that the optimiser keeps them as they are. In the
//! other direction, `heap/Builtins` declares imports, which the optimiser cannot see through, and which get their
//! meaning here.

use cortado_ir::{ClassId, Constant, Field, FieldId, Kind, MethodId, Op, Program, Type};
use rustc_hash::FxHashMap;

use crate::Error;

/// The module of the imports in `Builtins`.
const MODULE: &str = "cortado:heap";
const ALLOCATOR: &str = "cortado/runtime/heap/Allocator";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    /// A call of one of the entries.
    Entry(MethodId),
    /// The address of the last root that the callers have saved.
    StackTop,
    /// Does nothing, but its argument lives until then.
    Keep,
    /// A reference as an int.
    Address,
    Grow,
    Copy,
    Fill,
    Number(Number),
}

/// What is only known once the heap has been laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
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
    /// The next free address in the nursery, and how far that may go.
    pub top: FieldId,
    pub limit: FieldId,
    /// The exception that is on its way, or zero.
    pub pending: FieldId,
    /// The top of the root stack while the host is in control.
    pub host_stack: FieldId,
    builtins: FxHashMap<MethodId, Builtin>,
}

impl Runtime {
    pub fn new(program: &mut Program, stack_bytes: u32) -> Result<Self, Error> {
        let pending = add_global(program, "pendingException", 0);
        let host_stack = add_global(program, "rootStack", stack_bytes);
        let missing = |name: &str| Error::Internal(format!("the heap has no {name}"));
        let entry = |name: &str| program.heap_hook(name).ok_or_else(|| missing(name));
        let field = |name: &str| {
            let mut fields = program.fields.iter();
            let found = fields.find(|(_, field)| &*field.name == name && &*program[field.class].name == ALLOCATOR);
            found.map(|(id, _)| id).ok_or_else(|| missing(name))
        };
        let mut builtins = FxHashMap::default();
        for (id, method) in program.methods.iter() {
            if let Some(import) = method.import.as_ref().filter(|import| &*import.module == MODULE) {
                builtins.insert(id, named(&import.name).map_or_else(|| entry(&import.name).map(Builtin::Entry), Ok)?);
            }
        }
        let stack_top = builtins.iter().find(|&(_, &builtin)| builtin == Builtin::StackTop);
        let handles = || -> Result<_, Error> {
            Ok(Handles { open: entry("open")?, resolve: entry("resolve")?, take_answer: entry("takeAnswer")? })
        };
        Ok(Runtime {
            new_object: entry("newObject")?,
            new_array: entry("newArray")?,
            copy_object: entry("copyObject")?,
            record_store: entry("recordStore")?,
            record_range: entry("recordRange")?,
            fill: entry("fill")?,
            grow_below: entry("growBelow")?,
            stack_top: *stack_top.ok_or_else(|| missing("stackTop"))?.0,
            handles: handles().ok(),
            top: field("top")?,
            limit: field("limit")?,
            pending,
            host_stack,
            builtins,
        })
    }

    pub fn builtin(&self, method: MethodId) -> Option<Builtin> {
        self.builtins.get(&method).copied()
    }

    /// The method that the lowered form of `op` may call, of those that can throw or collect.
    pub fn callee(&self, program: &Program, op: Op) -> Option<MethodId> {
        match op {
            Op::New(_) => Some(self.new_object),
            Op::NewArray(_) => Some(self.new_array),
            Op::Clone => Some(self.copy_object),
            Op::Memory(cortado_ir::Memory::Grow) => Some(self.grow_below),
            _ => program.callee(op).map(|callee| match self.builtin(callee) {
                Some(Builtin::Entry(entry)) => entry,
                _ => callee,
            }),
        }
    }
}

fn named(name: &str) -> Option<Builtin> {
    Some(match name {
        "stackTop" => Builtin::StackTop,
        "keep" => Builtin::Keep,
        "address" => Builtin::Address,
        "growMemory" => Builtin::Grow,
        "copyMemory" => Builtin::Copy,
        "fillMemory" => Builtin::Fill,
        "stackBottom" => Builtin::Number(Number::StackBottom),
        "statics" => Builtin::Number(Number::Statics),
        "objects" => Builtin::Number(Number::Objects),
        "mutableEnd" => Builtin::Number(Number::MutableEnd),
        "types" => Builtin::Number(Number::Types),
        "typeCount" => Builtin::Number(Number::TypeCount),
        "lengthOffset" => Builtin::Number(Number::LengthOffset),
        "referentOffset" => Builtin::Number(Number::ReferentOffset),
        _ => return None,
    })
}

fn add_global(program: &mut Program, name: &str, value: u32) -> FieldId {
    program.fields.push(Field {
        class: ClassId::OBJECT,
        name: name.into(),
        kind: Kind::Int,
        ty: Type::Int,
        slot: None,
        value: Constant::Int(value as i32),
        is_read: true,
        is_retaining: false,
        is_mutable: true,
    })
}
