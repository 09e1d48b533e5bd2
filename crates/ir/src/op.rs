//! The operations, and what a pass may assume of each.

use crate::{ClassId, Constant, DispatchId, FieldId, Kind, MethodId, Type};

/// What an instruction does. Brackets list its arguments.
///
/// No operation checks anything that it does not name: `GetField` takes a reference that a `NullCheck` has passed,
/// and must stay where that check dominates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Belongs to no block, and is in scope everywhere.
    Const(Constant),
    /// A parameter of a block; the entry block's are the function's.
    Param,
    /// `[value]` What is left of a replaced instruction until its uses are rewritten.
    Alias,
    /// The exception that led to this block, of which it is the first instruction.
    Caught,

    Unary(Unary),
    Binary(Binary),
    /// `[left, right]` Gives 0 or 1.
    Compare(Condition),
    /// The same for ints taken as unsigned. Only a back end makes it.
    CompareUnsigned(Condition),
    /// `[if_true, if_false, condition]`
    Select,

    /// `[reference]`
    NullCheck,
    /// `[index, length]`
    BoundsCheck,
    /// `[divisor]`
    ZeroCheck,
    /// `[length]` of an array about to be made.
    SizeCheck,
    /// `[array, value]` The linker turns those that it cannot prove into calls.
    StoreCheck,
    /// `[reference, class object]` Gives the reference if it is null or an instance, and throws otherwise.
    Cast(ClassId),
    /// `[reference]` The same reference, known from here on to have the instruction's type.
    Narrow,
    /// `[reference]` False for null.
    InstanceOf(ClassId),

    New(ClassId),
    /// `[length]`, or `[length, class object of the array]` for references.
    NewArray(Kind),
    /// `[reference]` A shallow copy, less the fields of `Object`.
    Clone,
    /// `[reference]`
    GetClass,
    /// `[reference]` The number of the object's class: see [`crate::Class::numbers`].
    ClassNumber,

    /// `[reference]`
    GetField(FieldId),
    /// `[reference, value]`
    SetField(FieldId),
    GetStatic(FieldId),
    /// `[value]`
    SetStatic(FieldId),

    /// `[array]` Of any kind. The linker turns it into `Length` once it knows which.
    ArrayLength,
    /// `[array]`
    Elements(Kind),
    /// `[elements]`
    Length,
    /// `[elements, index]`
    GetElement(Kind),
    /// `[elements, index, value]`
    SetElement(Kind),
    /// `[target elements, target index, source elements, source index, count]` The ranges may overlap.
    CopyElements(Kind),
    /// `[elements, index, value, count]`
    FillElements(Kind),

    Call(MethodId),
    /// `[receiver, arguments...]` The receiver is not null.
    CallVirtual(DispatchId),
    /// Initialises the class unless that has been started (JVMS 5.5).
    Initialize(ClassId),
    /// `[reference]` These are dropped, or become calls if the program can tell, before anything is optimised.
    MonitorEnter,
    /// `[reference]`
    MonitorExit,

    Memory(Memory),
}

/// An exception that the virtual machine throws. Its method takes the failed check's arguments, where noted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    NullPointer,
    /// Takes the index and the length.
    Index,
    DivisionByZero,
    /// Takes the length.
    ArraySize,
    /// Takes the object and the class object.
    Cast,
}

impl Fault {
    pub const ALL: [Fault; 5] =
        [Fault::NullPointer, Fault::Index, Fault::DivisionByZero, Fault::ArraySize, Fault::Cast];
    pub const COUNT: usize = Fault::ALL.len();

    pub fn takes_arguments(self) -> bool {
        !matches!(self, Fault::NullPointer | Fault::DivisionByZero)
    }
}

/// Access to the linear memory through which the runtime talks to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Memory {
    /// `[address]`
    Load(Kind),
    /// `[address, value]`
    Store(Kind),
    /// `[base]` At an offset from the base, which may be a reference. Only a back end makes this and the next three.
    LoadAt(Kind, u32),
    /// `[base, value]`
    StoreAt(Kind, u32),
    /// `[target, source, bytes]`
    Copy,
    /// `[target, byte, bytes]`
    Fill,
    /// `[pages]` Gives the earlier number of pages, or -1.
    Grow,
    /// The first address that the compiler leaves to the runtime.
    Base,
}

impl Memory {
    /// The bytes from [`Memory::Base`] on that the runtime may use without growing the memory.
    pub const SCRATCH: u32 = 16 * 1024;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// Of a floating-point number; integers are subtracted from zero.
    Negate,
    Abs,
    Sqrt,
    Floor,
    Ceil,
    Nearest,
    LeadingZeros,
    TrailingZeros,
    BitCount,
    ToByte,
    ToShort,
    /// Java's conversion from the argument's numeric type to the instruction's.
    Convert,
    /// The same bits, as the instruction's type.
    Reinterpret,
}

/// Both operands have the instruction's type, those of shifts too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// An integer divisor is not zero.
    Div,
    /// Of integers only. The divisor is not zero.
    Rem,
    DivUnsigned,
    RemUnsigned,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrUnsigned,
    RotateLeft,
    /// Of floating-point numbers only, as in `Math`.
    Min,
    Max,
    CopySign,
}

impl Binary {
    pub fn is_commutative(self) -> bool {
        matches!(self, Binary::Add | Binary::Mul | Binary::And | Binary::Or | Binary::Xor)
    }

    pub fn divides(self) -> bool {
        matches!(self, Binary::Div | Binary::Rem | Binary::DivUnsigned | Binary::RemUnsigned)
    }
}

/// A comparison. With a NaN, only `Ne` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Eq,
    Ne,
    Lt,
    Ge,
    Gt,
    Le,
}

impl Condition {
    /// The opposite condition on operands of this type, if there is one.
    pub fn negated(self, operands: Type) -> Option<Condition> {
        use Condition::*;
        match self {
            Eq => Some(Ne),
            Ne => Some(Eq),
            _ if operands.is_floating() => None,
            Lt => Some(Ge),
            Ge => Some(Lt),
            Gt => Some(Le),
            Le => Some(Gt),
        }
    }

    /// The same condition with its operands exchanged.
    pub fn swapped(self) -> Condition {
        use Condition::*;
        match self {
            Eq | Ne => self,
            Lt => Gt,
            Ge => Le,
            Gt => Lt,
            Le => Ge,
        }
    }
}

impl Op {
    /// What a failure of this check throws.
    #[inline]
    pub fn fault(self) -> Option<Fault> {
        match self {
            Op::NullCheck => Some(Fault::NullPointer),
            Op::BoundsCheck => Some(Fault::Index),
            Op::ZeroCheck => Some(Fault::DivisionByZero),
            Op::SizeCheck => Some(Fault::ArraySize),
            Op::Cast(_) => Some(Fault::Cast),
            _ => None,
        }
    }

    /// Whether it runs code of the program, and so may do anything.
    #[inline]
    pub fn is_call(self) -> bool {
        matches!(self, Op::Call(_) | Op::CallVirtual(_) | Op::Initialize(_))
    }

    #[inline]
    pub fn may_throw(self) -> bool {
        self.is_call() || self.fault().is_some() || matches!(self, Op::StoreCheck | Op::MonitorEnter | Op::MonitorExit)
    }

    #[inline]
    pub fn allocates(self) -> bool {
        matches!(self, Op::New(_) | Op::NewArray(_) | Op::Clone)
    }

    /// Whether it must stay although nothing uses its result.
    #[inline]
    pub fn has_effect(self) -> bool {
        self.may_throw()
            || matches!(
                self,
                Op::Caught
                    | Op::SetField(_)
                    | Op::SetStatic(_)
                    | Op::SetElement(_)
                    | Op::CopyElements(_)
                    | Op::FillElements(_)
                    | Op::Memory(Memory::Store(_) | Memory::StoreAt(..) | Memory::Copy | Memory::Fill | Memory::Grow)
            )
    }

    /// Whether running it again on the same arguments gives the same result and does nothing more.
    #[inline]
    pub fn is_idempotent(self) -> bool {
        self.fault().is_some()
            || matches!(
                self,
                Op::Unary(_)
                    | Op::Binary(_)
                    | Op::Compare(_)
                    | Op::Select
                    | Op::Narrow
                    | Op::InstanceOf(_)
                    | Op::GetClass
                    | Op::ClassNumber
                    | Op::Elements(_)
                    | Op::Length
                    | Op::Initialize(_)
                    | Op::Memory(Memory::Base)
            )
    }

    /// Whether it may run anywhere that its arguments are in scope, with no check before it.
    pub fn is_speculable(self) -> bool {
        match self {
            Op::Binary(binary) => !binary.divides(),
            _ => matches!(self, Op::Unary(_) | Op::Compare(_) | Op::Select | Op::InstanceOf(_) | Op::Length),
        }
    }
}
