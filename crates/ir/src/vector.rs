//! The operations on 128-bit vectors. Each is one instruction of WebAssembly 2.0.

use smallvec::{SmallVec, smallvec};

use crate::{Binary, Condition, Type, Unary};

/// How an operation divides a vector. Integer lanes are signed, unless the operation says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lanes {
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
}

impl Lanes {
    /// The type of one lane as a value.
    pub fn ty(self) -> Type {
        match self {
            Lanes::I8 | Lanes::I16 | Lanes::I32 => Type::Int,
            Lanes::I64 => Type::Long,
            Lanes::F32 => Type::Float,
            Lanes::F64 => Type::Double,
        }
    }

    /// Bytes per lane.
    pub fn size(self) -> usize {
        match self {
            Lanes::I8 => 1,
            Lanes::I16 => 2,
            Lanes::I32 | Lanes::F32 => 4,
            Lanes::I64 | Lanes::F64 => 8,
        }
    }
}

/// The first or the last eight bytes of a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    Low,
    High,
}

/// Brackets list the operands, unless there is just one vector. Wasm lacks some combinations, such as a product of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vector {
    /// `[value]` The value in every lane.
    Splat(Lanes),
    /// `[]` The ints 0, 1, 2 and 3.
    Indices,
    /// The value of one lane.
    Extract(Lanes, u32),
    Unary(Unary, Lanes),
    /// `[left, right]` A shift's distance is one int, taken modulo the bits of a lane. `Min` and `Max` take integers too.
    Binary(Binary, Lanes),
    /// `[left, right]` Each lane is -1 where the condition holds, and else 0.
    Compare(Condition, Lanes),
    /// `[if_one, if_zero, mask]` Chooses bit by bit.
    Blend,
    /// An int that has the highest bit of each lane.
    Signs(Lanes),
    /// 1 if any bit is set, and else 0.
    IsNonZero,
    /// Doubles the width of half of the lanes.
    SignExtend(Lanes, Half),
    ZeroExtend(Lanes, Half),
    /// `[low, high]` Halves the width of the lanes, and clamps each to the unsigned range.
    Pack(Lanes),
    /// Java's conversion from the first type to the second. If either has two lanes, only the first two count.
    Convert(Lanes, Lanes),
    /// `[left, right]` Multiplies shorts, and adds adjacent products to give ints.
    Dot,
}

impl Vector {
    pub const BYTES: usize = 16;

    pub fn operands(self) -> SmallVec<[Type; 3]> {
        match self {
            Vector::Indices => smallvec![],
            Vector::Splat(lanes) => smallvec![lanes.ty()],
            Vector::Binary(Binary::Shl | Binary::Shr | Binary::ShrUnsigned, _) => smallvec![Type::Vector, Type::Int],
            Vector::Binary(..) | Vector::Compare(..) | Vector::Pack(_) | Vector::Dot => smallvec![Type::Vector; 2],
            Vector::Blend => smallvec![Type::Vector; 3],
            _ => smallvec![Type::Vector],
        }
    }

    pub fn result(self) -> Type {
        match self {
            Vector::Extract(lanes, _) => lanes.ty(),
            Vector::Signs(_) | Vector::IsNonZero => Type::Int,
            _ => Type::Vector,
        }
    }
}
