//! The names from the JDK and the runtime that more than one part of the linker relies on.

/// A name and a descriptor.
pub type Signature<'s> = (&'s str, &'s str);

pub const CLASS: &str = "java/lang/Class";
pub const STRING: &str = "java/lang/String";
pub const THROWABLE: &str = "java/lang/Throwable";
pub const METHOD_HANDLE: &str = "java/lang/invoke/MethodHandle";
pub const VAR_HANDLE: &str = "java/lang/invoke/VarHandle";
pub const LINKAGE_ERRORS: &str = "cortado/runtime/LinkageErrors";

pub const CONSTRUCTOR: &str = "<init>";
/// The constructor without parameters.
pub const PLAIN_CONSTRUCTOR: Signature<'_> = (CONSTRUCTOR, "()V");
pub const CLASS_INITIALIZER: Signature<'_> = ("<clinit>", "()V");
