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

mod compile;
mod missing;
mod options;
mod source_map;

pub use compile::{Error, Module, compile, why};
pub use cortado_classpath::{ClassPath, Jdk};
pub use missing::Missing;
pub use options::{Heap, Optimization, Options, Target};
