//! The SSA form and program model of the cortado compiler.
