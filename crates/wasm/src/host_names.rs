//! The names that the back end shares with the host and the JavaScript loader. Those of the runtime are in `cortado-abi`.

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
    /// The custom section that says which trace table belongs to the module.
    pub const TRACES_SECTION: &str = "traces";
    /// The suffix of an export that returns a handle.
    pub const RETURNS_HANDLE: &str = "#handle";
    /// In the name of an import, comes before the indices of the parameters that are handles.
    pub const TAKES_HANDLES: &str = "#handles:";
}
