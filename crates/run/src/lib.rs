//! Runs cortado's modules on an embedded Wasmtime.
