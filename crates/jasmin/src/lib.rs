//! A disassembler and an assembler for Jasmin, the usual text form of JVM class files.
//!
//! The language is that of Jasmin 2.4, extended to everything that a class file can hold.
//!
//! ```
//! use cortado_classfile::ClassFile;
//! use cortado_jasmin::{Options, assemble, disassemble};
//!
//! let source = "
//!     .class public Twice
//!     .method public static of(I)I
//!         iload_0
//!         dup
//!         iadd
//!         ireturn
//!     .end method";
//! let other_classes: Vec<ClassFile> = Vec::new();
//! let bytes = assemble(source)?[0].finish(&other_classes)?.bytes;
//!
//! let text = disassemble(&ClassFile::parse(&bytes)?, &Options::default());
//! assert!(text.contains(".limit stack 2"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod asm;
mod disasm;
mod error;
mod mapping;
mod syntax;

pub use asm::{Assembled, Draft, assemble, assemble_with_files};
pub use disasm::{Options, disassemble};
pub use error::Error;
pub use mapping::Mapping;

/// The most bytes of source that the assembler takes at once: 1 GiB.
pub const MAX_SOURCE_SIZE: usize = 1 << 30;
