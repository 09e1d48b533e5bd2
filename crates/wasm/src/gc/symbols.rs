//! The functions and globals that this heap model adds to a module, and shorthands for code that uses them.

use cortado_ir::{ClassId, Constant, Kind, ObjectId};
use wasm_encoder::{AbstractHeapType, HeapType};

use super::layout::Struct;
use crate::code::{self, Callee, Global, Relocation, push_number};

pub type Code = code::Code<Symbol>;
pub type Body = code::Body<Symbol>;
pub type Bodies = code::Bodies<Symbol>;

/// The heap type of null.
pub const NONE: HeapType = HeapType::Abstract { shared: false, ty: AbstractHeapType::None };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Helper(Helper),
    Variable(Variable),
}

impl code::Symbol for Symbol {}

/// A function that is added to the module if any code calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    NewArray(Kind),
    CloneArray(Kind),
    /// Returns a new array around the elements, or null for null.
    Wrap(Kind),
    /// Returns the elements of an array, or null for null.
    Unwrap(Kind),
    /// Copies an object of this struct, or of one that extends it.
    CloneObject(Struct),
    GetClass,
    IsInstance(ClassId),
    /// Returns its argument, or throws if that is null.
    NonNull(Struct),
    /// Takes an index into the pool, and returns that object as this struct.
    Pooled(Struct),
    /// Returns the next number of the snapshot's stream.
    ReadNumber,
    /// Returns the object that the next number of that stream refers to.
    ReadReference,
    /// Appends an object to the pool, and returns the pool's new size.
    Append,
    /// The start function, which fills the pool.
    Start,
    /// Sets the globals that start out with build-time objects.
    SetGlobals,
}

/// A global that is added to the module if any code uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// A build-time object that is used often enough for a global of its own.
    Object(ObjectId),
    /// The array of all build-time objects.
    Pool,
    /// How many objects the start function has put in the pool so far.
    PoolSize,
    /// The address of the next byte of the snapshot's stream.
    Cursor,
    /// The address of the pool indices from which the next reference in that stream is counted.
    Fingers,
    /// The offset of the next array's elements in the snapshot's data segment.
    DataOffset,
    /// How many idle iterations are left to the helper that makes arrays of this kind.
    WarmUp(Kind),
}

impl Helper {
    pub fn callee(self) -> Callee<Symbol> {
        Callee::Heap(Symbol::Helper(self))
    }
}

impl Variable {
    pub fn global(self) -> Global<Symbol> {
        Global::Heap(Symbol::Variable(self))
    }
}

impl Code {
    pub fn call_helper(&mut self, helper: Helper) -> &mut Self {
        self.relocation(Relocation::Call(helper.callee()))
    }

    pub fn load(&mut self, variable: Variable) -> &mut Self {
        self.get(variable.global())
    }

    pub fn store(&mut self, variable: Variable) -> &mut Self {
        self.set(variable.global())
    }

    pub fn constant(&mut self, constant: Constant, in_loop: bool) -> &mut Self {
        match (push_number(constant), constant.object()) {
            (Some(instruction), _) => _ = self.instruction(&instruction),
            (None, Some(object)) => _ = self.relocation(Relocation::Object { object, in_loop }),
            (None, None) => _ = self.op().ref_null(NONE),
        }
        self
    }
}
