//! The methods that are one IR operation. None checks its arguments.

use cortado_abi::Intrinsic;
use cortado_classfile::MethodDescriptor;
use cortado_ir::{Binary, Kind, Op, Type, Unary, Values};
use cortado_universe::{Fallible, storage_of};

use crate::emitter::Emitter;

pub fn write_intrinsic(emitter: &mut Emitter<'_, '_>, operation: Intrinsic) -> Fallible<()> {
    let method = &emitter.universe.program[emitter.method];
    let (descriptor, result) = (method.descriptor.clone(), method.result);
    let components = MethodDescriptor::parse(&descriptor)?.parameters().map(|ty| ty.component().map(storage_of));
    let kinds: Vec<Option<Kind>> = components.collect();
    let op = operation(kinds.first().copied().flatten().unwrap_or(Kind::Reference));
    let mut args: Values = emitter.params();
    for (arg, kind) in args.iter_mut().zip(kinds).filter_map(|(arg, kind)| Some((arg, kind?))) {
        *arg = emitter.elements(kind, *arg);
    }
    let value = match op {
        // In Java, a bit count and a rotation distance are ints even for a long operand.
        Op::Unary(unary @ (Unary::LeadingZeros | Unary::TrailingZeros | Unary::BitCount)) => {
            let count = emitter.unary(unary, args[0]);
            emitter.convert(count, Kind::Int)
        }
        Op::Binary(Binary::RotateLeft) if result == Type::Long => {
            let distance = emitter.convert(args[1], Kind::Long);
            emitter.binary(Binary::RotateLeft, args[0], distance)
        }
        Op::Binary(binary) if binary.divides() => {
            emitter.effect(Op::ZeroCheck, &[args[1]]);
            emitter.emit(op, &args, result)
        }
        Op::NewArray(_) => {
            emitter.effect(Op::SizeCheck, &[args[0]]);
            emitter.emit(op, &args, result)
        }
        // To Java, a vector is a reference.
        Op::Vector(_) | Op::GetWide(_) if result.is_reference() => emitter.emit(op, &args, Type::Vector),
        _ => emitter.emit(op, &args, result),
    };
    emitter.ret(value);
    Ok(())
}
