//! The optimiser of the cortado compiler.
