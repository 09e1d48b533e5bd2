//! The limits of the format, and those that this crate adds.

/// The most bytes of code in one method (JVMS 4.7.3).
pub const CODE_LENGTH: usize = 65_535;
/// The most dimensions of an array type (JVMS 4.3.2).
pub const ARRAY_DIMENSIONS: usize = 255;
/// The most bytes of one `Utf8` constant (JVMS 4.4.7).
pub const UTF8_LENGTH: usize = 65_535;
/// How deeply annotation values may nest. The format sets no limit; this one keeps recursion shallow.
pub const ANNOTATION_DEPTH: usize = 100;
/// The most bytes of an attribute that holds annotations. Decoded, they take up to 14 times as much.
pub const ANNOTATION_BYTES: usize = 4 << 20;
/// The most bytes in the names and descriptors of a class's interfaces, fields and methods, counted at each use.
pub const NAME_BYTES: usize = 64 << 20;
