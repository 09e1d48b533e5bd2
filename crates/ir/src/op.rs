//! The operations, and what a pass may assume of each.

use crate::{ClassId, Constant, DispatchId, FieldId, Kind, MethodId, Type, Vector};

/// An instruction's operation. Brackets list its operands.
///
/// Checks are explicit. For example, `GetField` takes a reference that has passed a `NullCheck`, and must stay
/// dominated by that check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Belongs to no block, and is in scope everywhere.
    Const(Constant),
    /// A parameter of a block; the entry block's are the function's.
    Param,
    /// `[value]` A replaced instruction, until [`crate::Function::clean`] rewrites its uses.
    Alias,
    /// The caught exception. It is the first instruction of a landing.
    Caught,

    Unary(Unary),
    Binary(Binary),
    /// `[left, right]` Gives 0 or 1.
    Compare(Condition),
    /// The same for ints taken as unsigned. Only a back end makes it.
    CompareUnsigned(Condition),
    /// `[if_true, if_false, condition]`
    Select,
    /// No pass moves or merges these, so that no vector comes to be live across a call.
    Vector(Vector),

    /// `[reference]`
    NullCheck,
    /// `[index, length]`
    BoundsCheck,
    /// `[divisor]`
    ZeroCheck,
    /// `[length]` of an array about to be made.
    SizeCheck,
    /// `[array, value]` The array-store check. The linker removes it, or turns it into a call.
    StoreCheck,
    /// `[reference, class object]` Gives the reference if it is null or an instance, and throws otherwise.
    /// With null for the class object the cast is known to pass, and the linker turns it into a [`Op::Narrow`].
    Cast(ClassId),
    /// `[reference]` An unchecked cast to the instruction's type, which the dominating code has proved.
    Narrow,
    /// `[reference]` False for null.
    InstanceOf(ClassId),
    /// `[reference]` Whether it is neither null nor an instance. Only a back end makes it.
    CastFails(ClassId),
    /// `[condition, the fault's arguments...]` Throws if the condition is not zero. A back end lowers checks to it.
    FailIf(Fault),

    New(ClassId),
    /// `[class number, field values...]` A `New` with a value for each of the class's fields, those of superclasses
    /// first. Only a back end makes it.
    Construct(ClassId),
    /// `[length]`, or `[length, class object of the array]` for references.
    NewArray(Kind),
    /// `[reference]` A shallow copy, without the fields that `Object` declares.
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

    /// `[array]` The length of an array of any kind. The linker turns it into `Length` once it knows the kind.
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
    /// `[elements, index]` The primitive elements from the index on, as one int, long or vector. Only the linear heap
    /// has this and the next.
    GetWide(Kind),
    /// `[elements, index, value]`
    SetWide(Kind),

    Call(MethodId),
    /// `[receiver, arguments...]` The receiver is not null.
    CallVirtual(DispatchId),
    /// Initialises the class unless that has been started (JVMS 5.5).
    Initialize(ClassId),
    /// `[condition]` Calls the method if the condition is not zero. A back end lowers `Initialize` to it.
    CallIf(MethodId),
    /// `[reference]` Monitor operations are removed or turned into calls before the optional passes run.
    MonitorEnter,
    /// `[reference]`
    MonitorExit,

    Memory(Memory),
}

/// The exception that a failed check throws. Its method takes the check's operands, where noted.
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
    /// `[base]` At an offset from the base, which may be a reference. Only a back end makes this and the next five.
    LoadAt(Kind, u32),
    /// `[base, value]`
    StoreAt(Kind, u32),
    /// `[base]`
    LoadVector(u32),
    /// `[base, vector]`
    StoreVector(u32),
    /// `[target, source, bytes]`
    Copy,
    /// `[target, byte, bytes]`
    Fill,
    /// `[target, offset, bytes]` Copies from the program's [packed data](crate::Program::packed_data).
    CopyPacked,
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
    /// The fault that this operation raises when it fails, if it is a check.
    #[inline]
    pub fn fault(self) -> Option<Fault> {
        match self {
            Op::NullCheck => Some(Fault::NullPointer),
            Op::BoundsCheck => Some(Fault::Index),
            Op::ZeroCheck => Some(Fault::DivisionByZero),
            Op::SizeCheck => Some(Fault::ArraySize),
            Op::Cast(_) => Some(Fault::Cast),
            Op::FailIf(fault) => Some(fault),
            _ => None,
        }
    }

    /// Whether the operation calls a method, and so may have any effect.
    #[inline]
    pub fn is_call(self) -> bool {
        matches!(self, Op::Call(_) | Op::CallVirtual(_) | Op::Initialize(_) | Op::CallIf(_))
    }

    #[inline]
    pub fn may_throw(self) -> bool {
        self.is_call() || self.fault().is_some() || matches!(self, Op::StoreCheck | Op::MonitorEnter | Op::MonitorExit)
    }

    #[inline]
    pub fn allocates(self) -> bool {
        matches!(self, Op::New(_) | Op::Construct(_) | Op::NewArray(_) | Op::Clone)
    }

    /// Whether the operation has a side effect, and so must stay even if its result is unused.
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
                    | Op::SetWide(_)
                    | Op::Memory(Memory::Store(_) | Memory::StoreAt(..) | Memory::Copy | Memory::Fill | Memory::Grow)
                    | Op::Memory(Memory::CopyPacked | Memory::StoreVector(_))
            )
    }

    /// Whether a second execution with the same operands is redundant, so that value numbering may remove it.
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

    /// Whether the operation may be executed speculatively, as it relies on no dominating check.
    pub fn is_speculable(self) -> bool {
        match self {
            Op::Binary(binary) => !binary.divides(),
            _ => matches!(self, Op::Unary(_) | Op::Compare(_) | Op::Select | Op::InstanceOf(_) | Op::Length),
        }
    }
}
