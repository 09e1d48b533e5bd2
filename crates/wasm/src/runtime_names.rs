//! Every name that the back end shares with the Java runtime, the JDK or the JavaScript loader.

/// The import module of WASI preview 1.
pub const WASI: &str = "wasi_snapshot_preview1";

/// Names that the JavaScript loader knows.
pub mod loader {
    /// The import module of the loader's own services, which never call back into the program.
    pub const SERVICES: &str = "cortado";
    /// The import module of the user's JavaScript functions.
    pub const USER_IMPORTS: &str = "js";
    /// The import in [`USER_IMPORTS`] that throws the Java exception behind a handle.
    pub const RAISE: &str = "raise#";
    /// The exported memory.
    pub const MEMORY: &str = "memory";
    /// The exported exception tag.
    pub const EXCEPTION_TAG: &str = "exception#";
    /// The suffix of an export that returns a handle.
    pub const RETURNS_HANDLE: &str = "#handle";
    /// In the name of an import, comes before the indices of the parameters that are handles.
    pub const TAKES_HANDLES: &str = "#handles:";
}

/// The imports that the runtime declares for stack traces, and that the back end implements.
pub mod traces {
    pub const MODULE: &str = "cortado:builtin";
    pub const TRACE_WORD: &str = "traceWord";
    pub const SHADOW_SIZE: &str = "shadowSize";
}

/// The imports that `heap/Builtins` declares, and that the linear heap implements.
pub mod builtins {
    pub const MODULE: &str = "cortado:heap";
    pub const STACK_TOP: &str = "stackTop";
    pub const KEEP: &str = "keep";
    pub const ADDRESS: &str = "address";
    pub const GROW_MEMORY: &str = "growMemory";
    pub const COPY_MEMORY: &str = "copyMemory";
    pub const FILL_MEMORY: &str = "fillMemory";
    pub const STACK_BOTTOM: &str = "stackBottom";
    pub const STATICS: &str = "statics";
    pub const OBJECTS: &str = "objects";
    pub const MUTABLE_END: &str = "mutableEnd";
    pub const TYPES: &str = "types";
    pub const TYPE_COUNT: &str = "typeCount";
    pub const LENGTH_OFFSET: &str = "lengthOffset";
    pub const REFERENT_OFFSET: &str = "referentOffset";
}

/// The methods of `heap/Entries` and `heap/Handles` that lowered code calls.
pub mod entries {
    pub const NEW_OBJECT: &str = "newObject";
    pub const NEW_ARRAY: &str = "newArray";
    pub const COPY_OBJECT: &str = "copyObject";
    pub const RECORD_STORE: &str = "recordStore";
    pub const RECORD_RANGE: &str = "recordRange";
    pub const FILL: &str = "fill";
    pub const GROW_BELOW: &str = "growBelow";
    pub const OPEN_HANDLE: &str = "open";
    pub const RESOLVE_HANDLE: &str = "resolve";
    pub const TAKE_ANSWER: &str = "takeAnswer";
}

/// A field, by the internal name of its class and its own name.
pub type FieldName = (&'static str, &'static str);

pub const NURSERY_TOP: FieldName = ("cortado/runtime/heap/Allocator", "top");
pub const NURSERY_LIMIT: FieldName = ("cortado/runtime/heap/Allocator", "limit");
pub const REFERENT: FieldName = ("java/lang/ref/Reference", "referent");
pub const SOFT_REFERENCE: &str = "java/lang/ref/SoftReference";
