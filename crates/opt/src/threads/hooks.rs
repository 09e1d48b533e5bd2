//! Adds calls of the runtime's hooks to existing code.

use cortado_ir::{Block, Function, MethodId, Op, Position, Type, Value};

/// Inserts a call of a hook before the instruction at `index` of `block`.
pub fn insert_call(function: &mut Function, (block, index): (Block, usize), hook: MethodId, args: &[Value]) {
    let position = function[block].insts.get(index).map_or(Position::START, |&next| function[next].position);
    let call = function.add_inst(Op::Call(hook), args, Type::Void, position);
    function.blocks[block].insts.insert(index, call);
}
