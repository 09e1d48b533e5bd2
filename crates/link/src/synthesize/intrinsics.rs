//! The methods that are one IR operation, by the names that `@Intrinsic` uses. None checks its arguments.

use std::rc::Rc;

use cortado_classfile::MethodDescriptor;
use cortado_ir::{Binary, Kind, Memory, Op, Type, Unary, Values};

use crate::emitter::Emitter;
use crate::error::{Failure, Fallible};
use crate::world::{Recipe, World};

pub fn intrinsic<'a>(name: &str) -> Fallible<Recipe<'a>> {
    let op = operation(name).ok_or_else(|| Failure::Malformed(format!("there is no intrinsic {name}")))?;
    Ok(Rc::new(move |emitter| write(emitter, op)))
}

/// An operation on arrays gets its kind from the method's first parameter.
fn operation(name: &str) -> Option<fn(Kind) -> Op> {
    Some(match name {
        "abs" => |_| Op::Unary(Unary::Abs),
        "sqrt" => |_| Op::Unary(Unary::Sqrt),
        "floor" => |_| Op::Unary(Unary::Floor),
        "ceil" => |_| Op::Unary(Unary::Ceil),
        "nearest" => |_| Op::Unary(Unary::Nearest),
        "leadingZeros" => |_| Op::Unary(Unary::LeadingZeros),
        "trailingZeros" => |_| Op::Unary(Unary::TrailingZeros),
        "bitCount" => |_| Op::Unary(Unary::BitCount),
        "reinterpret" => |_| Op::Unary(Unary::Reinterpret),
        "min" => |_| Op::Binary(Binary::Min),
        "max" => |_| Op::Binary(Binary::Max),
        "copySign" => |_| Op::Binary(Binary::CopySign),
        "rotateLeft" => |_| Op::Binary(Binary::RotateLeft),
        "divideUnsigned" => |_| Op::Binary(Binary::DivUnsigned),
        "remainderUnsigned" => |_| Op::Binary(Binary::RemUnsigned),
        "getClass" => |_| Op::GetClass,
        "classNumber" => |_| Op::ClassNumber,
        "clone" => |_| Op::Clone,
        "newReferenceArray" => |_| Op::NewArray(Kind::Reference),
        "getElement" => Op::GetElement,
        "setElement" => Op::SetElement,
        "copyElements" => Op::CopyElements,
        "fillElements" => Op::FillElements,
        "loadByte" => |_| Op::Memory(Memory::Load(Kind::Byte)),
        "loadInt" => |_| Op::Memory(Memory::Load(Kind::Int)),
        "loadLong" => |_| Op::Memory(Memory::Load(Kind::Long)),
        "storeByte" => |_| Op::Memory(Memory::Store(Kind::Byte)),
        "storeInt" => |_| Op::Memory(Memory::Store(Kind::Int)),
        "storeLong" => |_| Op::Memory(Memory::Store(Kind::Long)),
        "growMemory" => |_| Op::Memory(Memory::Grow),
        "memoryBase" => |_| Op::Memory(Memory::Base),
        _ => return None,
    })
}

fn write(emitter: &mut Emitter<'_, '_>, operation: fn(Kind) -> Op) -> Fallible<()> {
    let method = &emitter.world.program[emitter.method];
    let (descriptor, result) = (method.descriptor.clone(), method.result);
    let components = MethodDescriptor::parse(&descriptor)?.parameters().map(|ty| ty.component().map(World::storage_of));
    let kinds: Vec<Option<Kind>> = components.collect();
    let op = operation(kinds.first().copied().flatten().unwrap_or(Kind::Reference));
    let mut args: Values = emitter.params();
    for (arg, kind) in args.iter_mut().zip(kinds).filter_map(|(arg, kind)| Some((arg, kind?))) {
        *arg = emitter.elements(kind, *arg);
    }
    let value = match op {
        // Java counts the bits of a long in an int, and takes an int for how far to rotate one.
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
        _ => emitter.emit(op, &args, result),
    };
    emitter.ret(value);
    Ok(())
}
