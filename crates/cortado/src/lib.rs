//! Compiles JVM bytecode to WebAssembly.
//!
//! ```no_run
//! use cortado::{ClassPath, Jdk, Options, Target};
//!
//! let class_path = ClassPath::new(Jdk::locate(None)?, ["app.jar"])?;
//! let mut options = Options::new("com.example.Main");
//! options.target = Target::Wasi;
//! std::fs::write("app.wasm", cortado::compile(&class_path, &options)?.bytes)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod cli;
mod compile;
mod debugging;
mod export_patterns;
mod options;
mod profiles;
mod recordings;
mod source_map;

/// The binary's entry point, and no part of the API. It lies in this crate to reach the options that are private.
#[doc(hidden)]
pub use cli::main as command_line;
pub use compile::{Error, Module, compile};
pub use cortado_classpath::{ClassPath, Jdk};
pub use options::{Heap, OnMiss, Optimization, Options, Target};
