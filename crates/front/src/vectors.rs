//! Gives the runtime's vectors their type.
//!
//! To Java a vector is a reference, so that is the type of each merge that the translator makes for one. The operations
//! themselves are intrinsics, and have the right type once they are inlined.

use cortado_ir::{Function, Type};

/// Retypes the block parameters that receive vectors.
pub fn retype_merges(function: &mut Function) {
    let mut has_changed = function.values.values().any(|inst| inst.ty == Type::Vector);
    while std::mem::take(&mut has_changed) {
        for edge in function.blocks.values().flat_map(|block| &block.exit.edges) {
            for (&arg, &param) in edge.args.iter().zip(&function.blocks[edge.target].params) {
                if function.values[arg].ty == Type::Vector {
                    has_changed |= std::mem::replace(&mut function.values[param].ty, Type::Vector) != Type::Vector;
                }
            }
        }
    }
}
