//! `multianewarray`.

use cortado_ir::{Binary, ClassId, Condition, Edge, Exit, Kind, Op, Type, Value};
use cortado_universe::{Failure, Fallible};

use crate::emitter::Emitter;

pub fn new_nested_arrays(emitter: &mut Emitter<'_, '_>, class: ClassId, lengths: &[Value]) -> Fallible<Value> {
    // Inner lengths are checked even if an outer one is zero.
    lengths.iter().for_each(|&length| emitter.effect(Op::SizeCheck, &[length]));
    fill_nested_arrays(emitter, class, lengths)
}

fn fill_nested_arrays(emitter: &mut Emitter<'_, '_>, class: ClassId, lengths: &[Value]) -> Fallible<Value> {
    let component = emitter.universe.program[class].component().filter(|_| !lengths.is_empty());
    let component =
        component.ok_or_else(|| Failure::Malformed("multianewarray has the wrong dimensions".to_owned()))?;
    if let [length] = *lengths {
        return Ok(emitter.new_array(class, length)?);
    }
    let descriptor = format!("({}){}", "I".repeat(lengths.len()), emitter.universe.program[class].name);
    let maker = emitter.synthesize(("newArrays", &descriptor), move |emitter| {
        let lengths = emitter.params();
        let array = emitter.new_array(class, lengths[0])?;
        let elements = emitter.elements(Kind::Reference, array);
        let (header, zero, one) = (emitter.function.add_block(), emitter.int(0), emitter.int(1));
        let index = emitter.function.add_param(header, Type::Int);
        emitter.exit(Exit::jump(Edge::new(header, &[zero])));
        emitter.block = header;
        let is_full = emitter.compare(Condition::Ge, index, lengths[0]);
        emitter.leave_if(is_full, |builder| builder.ret(array));
        let inner = fill_nested_arrays(emitter, component, &lengths[1..])?;
        emitter.effect(Op::SetElement(Kind::Reference), &[elements, index, inner]);
        let next = emitter.binary(Binary::Add, index, one);
        emitter.exit(Exit::jump(Edge::new(header, &[next])));
        Ok(())
    })?;
    Ok(emitter.emit(Op::Call(maker), lengths, Type::OBJECT))
}
