//! Facts about an object that follow from the instruction that produced it: aliasing and boxing.

use cortado_abi::BoxNames;
use cortado_ir::{FieldId, Function, Kind, MethodId, Op, Program, Value};

/// The kinds whose `valueOf` has a cache, which would hide the boxed value from the optimiser once inlined.
const CACHED_BOXES: [Kind; 3] = [Kind::Int, Kind::Long, Kind::Char];

/// Whether two references cannot alias: one is a new allocation, and the other is a different one, a constant or a
/// parameter.
pub fn are_distinct_objects(function: &Function, a: Value, b: Value) -> bool {
    let is_new = |value: Value| matches!(function[value].op, Op::New(_) | Op::NewArray(_));
    let is_old = |value: Value| function.as_constant(value).is_some() || function.params().contains(&value);
    let (a, b) = (function.uncast(a), function.uncast(b));
    a != b && (is_new(a) && (is_new(b) || is_old(b)) || is_new(b) && is_old(a))
}

/// The `valueOf` method that `op` calls, if any. Such a call has no side effect, so it may be removed if unused.
pub fn boxing_method(program: &Program, op: Op) -> Option<MethodId> {
    let Op::Call(callee) = op else { return None };
    let method = &program[callee];
    let is_value_of = |kind| {
        let value_of = BoxNames::of(kind).value_of;
        (&*method.name, &*method.descriptor) == value_of.signature() && &*program[method.class].name == value_of.class
    };
    (method.params.len() == 1 && CACHED_BOXES.into_iter().any(is_value_of)).then_some(callee)
}

/// The argument of the `valueOf` call that returned `object`, if `field` is the box's value.
pub fn boxed_value(program: &Program, function: &Function, object: Value, field: FieldId) -> Option<Value> {
    let (origin, field) = (&function[function.uncast(object)], &program[field]);
    let class = program[boxing_method(program, origin.op)?].class;
    (field.class == class && !field.is_mutable).then(|| origin.args[0])
}

/// Whether `op` calls a constructor, which may store to the immutable fields of its first argument.
pub fn calls_constructor(program: &Program, op: Op) -> bool {
    matches!(op, Op::Call(callee) if program[callee].is_constructor())
}
