//! What the way in which a reference was made says of the object.

use cortado_ir::{FieldId, Function, MethodId, Op, Program, Value};

/// The boxes that `valueOf` may take from a cache, so that inlining it would not show what they hold.
const CACHED_BOXES: [(&str, &str); 3] = [
    ("java/lang/Integer", "(I)Ljava/lang/Integer;"),
    ("java/lang/Long", "(J)Ljava/lang/Long;"),
    ("java/lang/Character", "(C)Ljava/lang/Character;"),
];

/// Whether two different values cannot be one object, because one is new and the other is new too or was there before.
pub fn are_distinct_objects(function: &Function, a: Value, b: Value) -> bool {
    let is_new = |value: Value| matches!(function[value].op, Op::New(_) | Op::NewArray(_));
    let is_old = |value: Value| function.as_constant(value).is_some() || function.params().contains(&value);
    let (a, b) = (function.uncast(a), function.uncast(b));
    a != b && (is_new(a) && (is_new(b) || is_old(b)) || is_new(b) && is_old(a))
}

/// The method that boxes a number, if `op` calls one. Such a call has no effect, and may go if nothing uses the box.
pub fn boxing(program: &Program, op: Op) -> Option<MethodId> {
    let Op::Call(callee) = op else { return None };
    let method = &program[callee];
    let is_known = || CACHED_BOXES.contains(&(&program[method.class].name, &method.descriptor));
    (&*method.name == "valueOf" && method.params.len() == 1 && is_known()).then_some(callee)
}

/// What was boxed to give `object`, if that is what `field` holds.
pub fn boxed(program: &Program, function: &Function, object: Value, field: FieldId) -> Option<Value> {
    let (origin, field) = (&function[function.uncast(object)], &program[field]);
    let class = program[boxing(program, origin.op)?].class;
    (field.class == class && !field.is_mutable).then(|| origin.args[0])
}

/// Whether `op` calls a constructor, which may store to the immutable fields of its first argument.
pub fn constructs(program: &Program, op: Op) -> bool {
    matches!(op, Op::Call(callee) if program[callee].is_constructor())
}
