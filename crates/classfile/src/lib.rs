//! Reads and writes JVM class files.
//!
//! [`ClassFile::parse`] borrows its input and decodes only the outline of a class. Constants, attributes and
//! instructions are decoded when they are asked for. Reading checks no more than it must, so a class that a JVM would
//! refuse can still be read. No input causes a panic.
//!
//! [`ClassBuilder`] writes a class, from nothing or from one that was read.

pub mod attribute;
mod class;
mod codec;
mod descriptor;
mod encoded;
mod error;
mod flags;
mod instruction;
pub mod limits;
pub mod mutf8;
mod opcode;
mod pool;
mod writer;

pub use attribute::{Attribute, Attributes, Code};
pub use class::{ClassFile, Field, Member, Method, Version};
pub use descriptor::{BaseType, FieldType, MethodDescriptor, Primitive};
pub use encoded::{Encoded, EncodedInstructions, Operands, Switch};
pub use error::{Error, Result};
pub use flags::{ClassFlags, FieldFlags, InnerClassFlags, MethodFlags};
pub use instruction::{ArrayKind, BinaryOp, Condition, Instruction, InvokeKind, Kind, NanOrder};
pub use opcode::{Opcode, Shape};
pub use pool::{Constant, ConstantPool, Dynamic, HandleKind, Loadable, MemberRef, MethodHandle, PoolBuilder};
pub use writer::{AttributesBuilder, ClassBuilder, MemberBuilder};
