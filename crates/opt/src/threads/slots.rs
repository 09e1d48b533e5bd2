//! Moves values of any type through the runtime's hooks, which take only ints, longs and references.

use cortado_ir::{Block, Edge, Exit, Function, MethodId, Op, Position, Type, Unary, Value};

/// The index of the hook for a type, and for floating point the integer type that carries its bits.
fn slot(ty: Type) -> (usize, Option<Type>) {
    match ty {
        Type::Void | Type::Int => (0, None),
        Type::Float => (0, Some(Type::Int)),
        Type::Long => (1, None),
        Type::Double => (1, Some(Type::Long)),
        Type::Null | Type::Ref(_) | Type::Elements(_) => (2, None),
    }
}

/// Passes `value` to one of the hooks, at the end of `block`.
pub fn put(function: &mut Function, block: Block, hooks: [MethodId; 3], value: Value) {
    let (index, bits) = slot(function[value].ty);
    let value = bits.map_or(value, |bits| reinterpret(function, block, value, bits));
    function.append(block, Op::Call(hooks[index]), &[value], Type::Void, Position::START);
}

/// Gets a value of the type `ty` from one of the hooks, at the end of `block`.
pub fn get(function: &mut Function, block: Block, hooks: [MethodId; 3], ty: Type) -> Value {
    let (index, bits) = slot(ty);
    let value = function.append(block, Op::Call(hooks[index]), &[], bits.unwrap_or(ty), Position::START);
    bits.map_or(value, |_| reinterpret(function, block, value, ty))
}

fn reinterpret(function: &mut Function, block: Block, value: Value, ty: Type) -> Value {
    function.append(block, Op::Unary(Unary::Reinterpret), &[value], ty, Position::START)
}

/// An edge that passes the result of a call, if there is one.
pub fn passing(function: &Function, target: Block, result: Value) -> Edge {
    Edge::new(target, (function[result].ty != Type::Void).then_some(result).as_slice())
}

/// A return of a dummy value, for a function that is being suspended.
pub fn return_dummy(function: &mut Function, result: Type) -> Exit {
    Exit::ret((result != Type::Void).then(|| function.zero(result)))
}
