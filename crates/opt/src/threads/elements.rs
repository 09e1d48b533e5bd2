//! Tracks the array that each element storage belongs to, since only the array can be saved in a frame.

use cortado_ir::{Cfg, Function, Op, Position, Program, Type, Value};
use cranelift_entity::SecondaryMap;

use super::callers::Callers;

/// The array that each value of the type `Elements` belongs to.
pub type Owners = SecondaryMap<Value, Option<Value>>;

/// Wherever storage is passed to a block or to a suspending method, passes its array too, after all other arguments.
pub fn track_owners(program: &Program, suspending: &Callers, function: &mut Function) -> Owners {
    let is_storage = |ty: Type| matches!(ty, Type::Elements(_));
    let mut owners = Owners::new();
    let mut merged: SecondaryMap<_, Vec<usize>> = SecondaryMap::new();
    let null = function.zero(Type::Null);
    let owner = |owners: &Owners, storage: Value| owners[storage].unwrap_or(null);
    for block in Cfg::new(function).order {
        for (index, param) in function[block].params.clone().into_iter().enumerate() {
            if is_storage(function[param].ty) {
                owners[param] = Some(function.add_param(block, Type::OBJECT));
                merged[block].push(index);
            }
        }
        for value in std::mem::take(&mut function.blocks[block].insts) {
            let inst = function[value].clone();
            match inst.op {
                Op::Elements(_) => owners[value] = Some(inst.args[0]),
                Op::Select if is_storage(inst.ty) => {
                    let args = [owner(&owners, inst.args[0]), owner(&owners, inst.args[1]), inst.args[2]];
                    owners[value] = Some(function.append(block, Op::Select, &args, Type::OBJECT, Position::START));
                }
                Op::Call(callee) if suspending.contains(callee) => {
                    let passed = inst.args.iter().zip(&program[callee].params).filter(|&(_, &ty)| is_storage(ty));
                    function.values[value].args.extend(passed.map(|(&arg, _)| owner(&owners, arg)));
                }
                _ => {}
            }
            function.blocks[block].insts.push(value);
        }
    }
    for edge in function.blocks.values_mut().flat_map(|block| &mut block.exit.edges) {
        merged[edge.target].iter().for_each(|&index| edge.args.push(owner(&owners, edge.args[index])));
    }
    owners
}
