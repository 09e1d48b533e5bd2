//! The imports that the runtime declares with `@Import`, and that the back end knows.

macro_rules! builtins {
    ($($(#[$about:meta])* $module:ident = $import_module:literal { $($constant:ident = $name:literal,)* })*) => {
        $($(#[$about])* pub mod $module {
            pub const MODULE: &str = $import_module;
            $(pub const $constant: &str = $name;)*
        })*

        /// The module and the name of each.
        pub const BUILTINS: &[(&str, &str)] = &[$($(($import_module, $name),)*)*];
    };
}

builtins! {
    /// For stack traces.
    trace_builtins = "cortado:builtin" {
        TRACE_WORD = "traceWord",
        SHADOW_SIZE = "shadowSize",
        SHADOW_FAULTS = "shadowFaults",
    }

    /// For stack traces too, but the host implements these. The first three walk its stack.
    trace_services = "cortado" {
        BACKTRACE = "backtrace",
        KEEP_STACK = "keep_stack",
        READ_STACK = "read_stack",
        TRACE_TEXT = "trace_text",
    }

    /// The same for a component.
    engine_services = "cortado:run/engine" {
        BACKTRACE = "backtrace",
    }

    /// For the collector of the linear heap.
    heap_builtins = "cortado:heap" {
        STACK_TOP = "stackTop",
        KEEP = "keep",
        ADDRESS = "address",
        OBJECT_AT = "objectAt",
        GROW_MEMORY = "growMemory",
        COPY_MEMORY = "copyMemory",
        FILL_MEMORY = "fillMemory",
        STACK_BOTTOM = "stackBottom",
        STATICS = "statics",
        OBJECTS = "objects",
        MUTABLE_END = "mutableEnd",
        TYPES = "types",
        TYPE_COUNT = "typeCount",
        LENGTH_OFFSET = "lengthOffset",
        REFERENT_OFFSET = "referentOffset",
    }
}
