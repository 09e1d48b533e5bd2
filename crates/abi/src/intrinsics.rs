//! The values of the runtime's annotation `@Intrinsic`.

use cortado_ir::{Binary, Condition, Half, Kind, Lanes, Memory, Op, Unary, Vector};

/// The one IR operation that is a method's body, given the element kind of the method's first parameter.
pub type Intrinsic = fn(Kind) -> Op;

pub fn intrinsic(name: &str) -> Option<Intrinsic> {
    use Lanes::*;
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
        "copyPacked" => |_| Op::Memory(Memory::CopyPacked),
        "growMemory" => |_| Op::Memory(Memory::Grow),
        "memoryBase" => |_| Op::Memory(Memory::Base),
        "getWide" => Op::GetWide,
        "setWide" => Op::SetWide,
        "ofBytes" => |_| Op::Vector(Vector::Splat(I8)),
        "ofShorts" => |_| Op::Vector(Vector::Splat(I16)),
        "int0" => |_| Op::Vector(Vector::Extract(I32, 0)),
        "int1" => |_| Op::Vector(Vector::Extract(I32, 1)),
        "int2" => |_| Op::Vector(Vector::Extract(I32, 2)),
        "int3" => |_| Op::Vector(Vector::Extract(I32, 3)),
        "long0" => |_| Op::Vector(Vector::Extract(I64, 0)),
        "and" => |_| Op::Vector(Vector::Binary(Binary::And, I32)),
        "equalBytes" => |_| Op::Vector(Vector::Compare(Condition::Eq, I8)),
        "equalShorts" => |_| Op::Vector(Vector::Compare(Condition::Eq, I16)),
        "byteSigns" => |_| Op::Vector(Vector::Signs(I8)),
        "isNonZero" => |_| Op::Vector(Vector::IsNonZero),
        "narrowShorts" => |_| Op::Vector(Vector::Pack(I16)),
        "lowBytes" => |_| Op::Vector(Vector::ZeroExtend(I8, Half::Low)),
        "highBytes" => |_| Op::Vector(Vector::ZeroExtend(I8, Half::High)),
        "addInts" => |_| Op::Vector(Vector::Binary(Binary::Add, I32)),
        "dotShorts" => |_| Op::Vector(Vector::Dot),
        _ => return None,
    })
}
