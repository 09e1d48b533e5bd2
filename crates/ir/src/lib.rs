//! The SSA form and program model of the cortado compiler.
//!
//! The IR knows Java's types, checks and exceptions. It knows nothing of constant pools, and nothing of how a heap
//! lays objects out. `docs/ir.md` is the reference.

pub mod api;
mod arithmetic;
mod builder;
mod cfg;
mod check;
mod clean;
mod counts;
mod function;
mod heap;
mod inline;
mod loops;
mod op;
mod program;
mod reducify;
mod renumber;
mod roots;
mod text;
mod threads;
mod traces;
mod types;
mod vector;

pub use builder::Builder;
pub use cfg::{Cfg, Dominators};
pub use check::Level;
pub use counts::{Counts, Profile};
pub use function::{BlockData, Edge, Exit, ExitKind, Function, Inst, Origin, Switch, Values};
pub use heap::{Heap, Object};
pub use loops::Loops;
pub use op::{Binary, Condition, Fault, Memory, Op, Unary};
pub use program::{Class, Dispatch, Field, Import, Initializer, Method, Program, Role, Shape, SourceFile, StackLimit};
pub use roots::{Hook, Root, RootKind};
pub use text::{ParseError, Printer};
pub use threads::{EntryHooks, FrameHooks, LockingHooks, Threads, hook_index};
pub use traces::{Remark, Remarks};
pub use types::{Constant, Kind, Reference, Type};
pub use vector::{Half, Lanes, Vector};

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident = $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// A class, interface, array type or primitive type.
    ClassId = "class";
    /// A static or instance field.
    FieldId = "field";
    /// A method, whether it came from a class file or from the compiler.
    MethodId = "method";
    /// The table of targets of a virtual call.
    DispatchId = "dispatch";
    /// An object made at build time.
    ObjectId = "object";
    /// A basic block of one function.
    Block = "b";
    /// An instruction of one function, and its result.
    Value = "v";
    /// A source line, with the chain of inlined calls that leads to it.
    Position = "@";
}
