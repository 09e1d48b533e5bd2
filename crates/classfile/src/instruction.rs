//! Instructions in normal form: one variant for each thing that an instruction does, however it is encoded.

use crate::{Encoded, Opcode, Operands, Primitive, Switch};

/// An instruction in normal form. A `u32` is the offset of a target, from the start of the code and inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction<'a> {
    /// `nop`
    Nop,
    /// `aconst_null`
    Null,
    /// `iconst_*`, `bipush` and `sipush`.
    Int(i32),
    /// `lconst_*`
    Long(i64),
    /// `fconst_*`
    Float(f32),
    /// `dconst_*`
    Double(f64),
    /// `ldc` and `ldc_w`: a loadable constant of one word.
    Ldc(u16),
    /// `ldc2_w`: a loadable constant of two words.
    Ldc2(u16),
    /// Pushes the local variable in a slot.
    Load(Kind, u16),
    /// Pops into a slot.
    Store(Kind, u16),
    /// `iinc`: a slot and an amount.
    Increment(u16, i16),
    /// `*aload`
    ArrayLoad(ArrayKind),
    /// `*astore`
    ArrayStore(ArrayKind),
    /// `pop`
    Pop,
    /// `pop2`
    Pop2,
    /// `dup`
    Dup,
    /// `dup_x1`
    DupX1,
    /// `dup_x2`
    DupX2,
    /// `dup2`
    Dup2,
    /// `dup2_x1`
    Dup2X1,
    /// `dup2_x2`
    Dup2X2,
    /// `swap`
    Swap,
    /// Arithmetic on two values of one kind, except that the distance of a shift is an `int`.
    Binary(Kind, BinaryOp),
    /// `*neg`
    Negate(Kind),
    /// `*2*`, from a kind to a type.
    Convert(Kind, Primitive),
    /// `lcmp`
    CompareLong,
    /// `fcmpl` and `fcmpg`.
    CompareFloat(NanOrder),
    /// `dcmpl` and `dcmpg`.
    CompareDouble(NanOrder),
    /// Compares an `int` with zero, and jumps.
    If(Condition, u32),
    /// `if_icmp*`
    IfInts(Condition, u32),
    /// `if_acmpeq`
    IfSame(u32),
    /// `if_acmpne`
    IfNotSame(u32),
    /// `ifnull`
    IfNull(u32),
    /// `ifnonnull`
    IfNonNull(u32),
    /// `goto` and `goto_w`.
    Goto(u32),
    /// `jsr` and `jsr_w`.
    Jsr(u32),
    /// `ret`, with the slot of the return address.
    Ret(u16),
    /// `tableswitch` and `lookupswitch`.
    Switch(Switch<'a>),
    /// `*return`; `None` returns no value.
    Return(Option<Kind>),
    /// `getstatic` of a `Fieldref`.
    GetStatic(u16),
    /// `putstatic` of a `Fieldref`.
    PutStatic(u16),
    /// `getfield` of a `Fieldref`.
    GetField(u16),
    /// `putfield` of a `Fieldref`.
    PutField(u16),
    /// Calls a `Methodref` or an `InterfaceMethodref`.
    Invoke(InvokeKind, u16),
    /// Calls an `InvokeDynamic`.
    InvokeDynamic(u16),
    /// `new` of a `Class`.
    New(u16),
    /// `newarray`
    NewArray(Primitive),
    /// `anewarray`, with the `Class` of the elements.
    NewReferenceArray(u16),
    /// `multianewarray`, with the `Class` of the array and the number of lengths on the stack.
    NewMultiArray(u16, u8),
    /// `arraylength`
    ArrayLength,
    /// `athrow`
    Throw,
    /// `checkcast` to a `Class`.
    CheckCast(u16),
    /// `instanceof` a `Class`.
    InstanceOf(u16),
    /// `monitorenter`
    MonitorEnter,
    /// `monitorexit`
    MonitorExit,
}

/// The type of a value on the operand stack or in a local variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `int`, and the types that are narrower.
    Int,
    /// `long`
    Long,
    /// `float`
    Float,
    /// `double`
    Double,
    /// A reference, or the return address that `astore` can also store.
    Reference,
}

/// The element type that an array instruction works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArrayKind {
    /// `int`
    Int,
    /// `long`
    Long,
    /// `float`
    Float,
    /// `double`
    Double,
    /// Any reference.
    Reference,
    /// `byte` or `boolean`.
    Byte,
    /// `char`
    Char,
    /// `short`
    Short,
}

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
    /// `%`
    Rem,
    /// `<<`
    Shl,
    /// `>>`
    Shr,
    /// `>>>`
    Ushr,
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
}

/// How a branch compares two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// `==`
    Eq,
    /// `!=`
    Ne,
    /// `<`
    Lt,
    /// `>=`
    Ge,
    /// `>`
    Gt,
    /// `<=`
    Le,
}

/// What a comparison gives when either value is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NanOrder {
    /// -1
    Less,
    /// 1
    Greater,
}

/// How a call finds its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InvokeKind {
    /// `invokevirtual`
    Virtual,
    /// `invokespecial`
    Special,
    /// `invokestatic`
    Static,
    /// `invokeinterface`
    Interface,
}

impl Kind {
    /// How many words it takes: 2 for `long` and `double`, otherwise 1.
    #[inline]
    pub fn slots(self) -> u16 {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }
}

impl ArrayKind {
    /// What an element becomes on the operand stack.
    pub fn kind(self) -> Kind {
        match self {
            Self::Int | Self::Byte | Self::Char | Self::Short => Kind::Int,
            Self::Long => Kind::Long,
            Self::Float => Kind::Float,
            Self::Double => Kind::Double,
            Self::Reference => Kind::Reference,
        }
    }
}

impl<'a> Instruction<'a> {
    /// Whether the next instruction can run straight after it. After `jsr` it runs only when the subroutine returns.
    #[inline]
    pub fn falls_through(&self) -> bool {
        !matches!(self, Self::Goto(_) | Self::Jsr(_) | Self::Ret(_) | Self::Switch(_) | Self::Return(_) | Self::Throw)
    }

    /// The offsets that it can jump to, with repeats. The default of a switch comes first.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = u32> + use<'a> {
        use Instruction::*;
        let (first, switch) = match *self {
            If(_, to)
            | IfInts(_, to)
            | IfSame(to)
            | IfNotSame(to)
            | IfNull(to)
            | IfNonNull(to)
            | Goto(to)
            | Jsr(to) => (Some(to), None),
            Switch(switch) => (Some(switch.default()), Some(switch)),
            _ => (None, None),
        };
        first.into_iter().chain(switch.into_iter().flat_map(|switch| switch.cases()).map(|(_, target)| target))
    }

    /// The operands must have the opcode's shape, as the decoder's do.
    #[inline]
    pub(crate) fn normalise(Encoded { opcode, operands, .. }: Encoded<'a>) -> Self {
        match operands {
            Operands::None => Self::without_operands(opcode),
            Operands::Immediate(value) => Self::Int(value.into()),
            Operands::Local(slot) => match opcode {
                Opcode::Ret => Self::Ret(slot),
                _ if opcode < Opcode::Istore => Self::Load(KINDS[opcode as usize - Opcode::Iload as usize], slot),
                _ => Self::Store(KINDS[opcode as usize - Opcode::Istore as usize], slot),
            },
            Operands::Increment(slot, amount) => Self::Increment(slot, amount),
            Operands::Index(index) => Self::with_index(opcode, index),
            Operands::InterfaceMethod { index, .. } => Self::Invoke(InvokeKind::Interface, index),
            Operands::CallSite { index, .. } => Self::InvokeDynamic(index),
            Operands::ArrayType(element) => Self::NewArray(element),
            Operands::MultiArray(class, dimensions) => Self::NewMultiArray(class, dimensions),
            Operands::Branch(target) => Self::branch(opcode, target),
            Operands::Switch(switch) => Self::Switch(switch),
        }
    }

    #[inline]
    fn without_operands(opcode: Opcode) -> Self {
        use Opcode::*;
        let after = |first: Opcode| opcode as usize - first as usize;
        match opcode {
            Nop => Self::Nop,
            AconstNull => Self::Null,
            IconstM1 | Iconst0 | Iconst1 | Iconst2 | Iconst3 | Iconst4 | Iconst5 => {
                Self::Int(after(IconstM1) as i32 - 1)
            }
            Lconst0 | Lconst1 => Self::Long(after(Lconst0) as i64),
            Fconst0 | Fconst1 | Fconst2 => Self::Float(after(Fconst0) as f32),
            Dconst0 | Dconst1 => Self::Double(after(Dconst0) as f64),
            Pop => Self::Pop,
            Pop2 => Self::Pop2,
            Dup => Self::Dup,
            DupX1 => Self::DupX1,
            DupX2 => Self::DupX2,
            Dup2 => Self::Dup2,
            Dup2X1 => Self::Dup2X1,
            Dup2X2 => Self::Dup2X2,
            Swap => Self::Swap,
            Lcmp => Self::CompareLong,
            Fcmpl => Self::CompareFloat(NanOrder::Less),
            Fcmpg => Self::CompareFloat(NanOrder::Greater),
            Dcmpl => Self::CompareDouble(NanOrder::Less),
            Dcmpg => Self::CompareDouble(NanOrder::Greater),
            Ireturn | Lreturn | Freturn | Dreturn | Areturn => Self::Return(Some(KINDS[after(Ireturn)])),
            Return => Self::Return(None),
            Arraylength => Self::ArrayLength,
            Athrow => Self::Throw,
            Monitorenter => Self::MonitorEnter,
            Monitorexit => Self::MonitorExit,
            // The rest come in runs, ordered as the tables below.
            _ if opcode <= Aload3 => Self::Load(KINDS[after(Iload0) / 4], after(Iload0) as u16 % 4),
            _ if opcode <= Saload => Self::ArrayLoad(ARRAY_KINDS[after(Iaload)]),
            _ if opcode <= Astore3 => Self::Store(KINDS[after(Istore0) / 4], after(Istore0) as u16 % 4),
            _ if opcode <= Sastore => Self::ArrayStore(ARRAY_KINDS[after(Iastore)]),
            _ if opcode <= Drem => Self::Binary(KINDS[after(Iadd) % 4], ARITHMETIC[after(Iadd) / 4]),
            _ if opcode <= Dneg => Self::Negate(KINDS[after(Ineg)]),
            _ if opcode <= Lxor => Self::Binary(KINDS[after(Ishl) % 2], BITWISE[after(Ishl) / 2]),
            _ if opcode <= D2f => Self::Convert(KINDS[after(I2l) / 3], CONVERSIONS[after(I2l)]),
            _ => Self::Convert(Kind::Int, CONVERSIONS[after(I2l)]),
        }
    }

    #[inline]
    fn with_index(opcode: Opcode, index: u16) -> Self {
        match opcode {
            Opcode::Ldc | Opcode::LdcW => Self::Ldc(index),
            Opcode::Ldc2W => Self::Ldc2(index),
            Opcode::Getstatic => Self::GetStatic(index),
            Opcode::Putstatic => Self::PutStatic(index),
            Opcode::Getfield => Self::GetField(index),
            Opcode::Putfield => Self::PutField(index),
            Opcode::New => Self::New(index),
            Opcode::Checkcast => Self::CheckCast(index),
            Opcode::Instanceof => Self::InstanceOf(index),
            Opcode::Invokevirtual => Self::Invoke(InvokeKind::Virtual, index),
            Opcode::Invokespecial => Self::Invoke(InvokeKind::Special, index),
            Opcode::Invokestatic => Self::Invoke(InvokeKind::Static, index),
            Opcode::Anewarray => Self::NewReferenceArray(index),
            _ => unreachable!("`{opcode}` takes no plain index"),
        }
    }

    #[inline]
    fn branch(opcode: Opcode, target: u32) -> Self {
        match opcode {
            Opcode::IfAcmpeq => Self::IfSame(target),
            Opcode::IfAcmpne => Self::IfNotSame(target),
            Opcode::Ifnull => Self::IfNull(target),
            Opcode::Ifnonnull => Self::IfNonNull(target),
            Opcode::Goto | Opcode::GotoW => Self::Goto(target),
            Opcode::Jsr | Opcode::JsrW => Self::Jsr(target),
            _ if opcode <= Opcode::Ifle => Self::If(CONDITIONS[opcode as usize - Opcode::Ifeq as usize], target),
            _ => Self::IfInts(CONDITIONS[opcode as usize - Opcode::IfIcmpeq as usize], target),
        }
    }
}

const KINDS: [Kind; 5] = [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference];
const ARRAY_KINDS: [ArrayKind; 8] = {
    use ArrayKind::*;
    [Int, Long, Float, Double, Reference, Byte, Char, Short]
};
const ARITHMETIC: [BinaryOp; 5] = [BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul, BinaryOp::Div, BinaryOp::Rem];
const BITWISE: [BinaryOp; 6] =
    [BinaryOp::Shl, BinaryOp::Shr, BinaryOp::Ushr, BinaryOp::And, BinaryOp::Or, BinaryOp::Xor];
const CONDITIONS: [Condition; 6] =
    [Condition::Eq, Condition::Ne, Condition::Lt, Condition::Ge, Condition::Gt, Condition::Le];
const CONVERSIONS: [Primitive; 15] = {
    use Primitive::*;
    [Long, Float, Double, Int, Float, Double, Int, Long, Double, Int, Long, Float, Byte, Char, Short]
};
