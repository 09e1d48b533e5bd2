//! Passes as longs the int arguments that Wasmtime passes on the stack.
//!
//! On x86-64 its callers store such an argument as four bytes, and its callees load eight. The processor cannot forward
//! that store to that load, and the stall takes as long as the rest of a short call.

use cortado_ir::{Function, MethodId, Op, Program, Role, Type, Unary};

use crate::options::{Engine, Options};
use crate::survey::Survey;

/// The int arguments that go in registers. The convention has six, and Wasmtime takes two for itself.
const REGISTERS: usize = 4;

/// Widens the parameters of the methods whose speed matters. References must have been erased from them.
pub fn widen_signatures(program: &mut Program, survey: &Survey, options: Options) {
    if options.engine != Engine::Wasmtime || options.compact {
        return;
    }
    for &id in survey.functions.iter().filter(|&&id| !survey.is_export[id]) {
        let method = &mut program.methods[id];
        if method.role != Role::Cold && method.body.is_some() {
            method.params.iter_mut().filter(|ty| !ty.is_floating()).skip(REGISTERS).for_each(|ty| *ty = Type::Long);
        }
    }
}

/// Converts the function's parameters and arguments to match the widened signatures.
pub fn widen_values(program: &Program, method: MethodId, function: &mut Function) {
    let convert = Op::Unary(Unary::Convert);
    for (index, &ty) in program[method].params.iter().enumerate() {
        if function[function.params()[index]].ty != ty {
            function.retype_param(index, ty, convert);
        }
    }
    for block in function.blocks.keys() {
        for value in std::mem::take(&mut function.blocks[block].insts) {
            if let Op::Call(callee) = function[value].op {
                for (index, &ty) in program[callee].params.iter().enumerate().skip(REGISTERS) {
                    let (arg, position) = (function[value].args[index], function[value].position);
                    if function[arg].ty != ty {
                        function.values[value].args[index] = function.append(block, convert, &[arg], ty, position);
                    }
                }
            }
            function.blocks[block].insts.push(value);
        }
    }
}
