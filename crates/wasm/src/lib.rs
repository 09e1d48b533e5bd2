//! The WebAssembly back end of the cortado compiler.
