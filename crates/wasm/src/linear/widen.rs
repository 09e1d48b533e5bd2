//! Passes as longs the ints that Wasmtime has no register for.
//!
//! On x86-64 its callers store such an argument as four bytes, and its callees load eight. The processor cannot forward
//! that store to that load, and the wait takes as long as the rest of a short call.

use cortado_ir::{Block, Function, MethodId, Op, Position, Role, Type, Unary};

use super::Lowering;
use crate::Engine;

/// Wasmtime takes two of the six for itself.
const REGISTERS: usize = 4;

impl Lowering<'_> {
    /// The parameters that a method has once it is lowered.
    pub(super) fn params_of(self, id: MethodId) -> Vec<Type> {
        let (method, is_export) = (&self.program[id], self.survey.is_export[id]);
        let stack = (self.effects.of(id).uses_stack && !is_export).then_some(Type::Int);
        let mut params: Vec<Type> = method.params.iter().map(|&ty| super::erased(ty)).chain(stack).collect();
        let is_tuned = self.options.engine == Engine::Wasmtime && !self.options.compact && method.role != Role::Cold;
        if is_tuned && method.body.is_some() && !is_export {
            params.iter_mut().filter(|ty| !ty.is_floating()).skip(REGISTERS).for_each(|ty| *ty = Type::Long);
        }
        params
    }

    pub(super) fn widen(self, method: MethodId, function: &mut Function) {
        for (index, ty) in self.params_of(method).into_iter().enumerate() {
            let param = function.params()[index];
            if function[param].ty != ty {
                let wide = function.add_inst(Op::Param, &[], ty, Position::START);
                function.values[param].op = Op::Unary(Unary::Convert);
                function.values[param].args.push(wide);
                function.blocks[Block::ENTRY].params[index] = wide;
                function.blocks[Block::ENTRY].insts.insert(0, param);
            }
        }
        for block in function.blocks.keys() {
            for value in std::mem::take(&mut function.blocks[block].insts) {
                if let (Op::Call(callee), REGISTERS..) = (function[value].op, function[value].args.len()) {
                    for (index, ty) in self.params_of(callee).into_iter().enumerate() {
                        let (arg, position) = (function[value].args[index], function[value].position);
                        if function[arg].ty != ty {
                            let wide = function.append(block, Op::Unary(Unary::Convert), &[arg], ty, position);
                            function.values[value].args[index] = wide;
                        }
                    }
                }
                function.blocks[block].insts.push(value);
            }
        }
    }
}
