//! Compiles JVM bytecode to WebAssembly.
