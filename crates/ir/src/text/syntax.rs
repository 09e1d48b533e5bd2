//! The syntax of operations and of other small values. One table for each type drives both printing and parsing, and
//! a variant or field that is missing from its table is a compile error.

use super::labels::{Labels, comma_separated};
use super::literals::print_constant;
use super::reader::Reader;
use super::tokens::{LINE_END, Result};
use crate::{
    Binary, ClassId, Condition, Constant, DispatchId, EntryHooks, Fault, FieldId, FrameHooks, Half, Kind, Lanes,
    LockingHooks, Memory, MethodId, Op, Unary, Vector,
};

pub trait Syntax: Sized {
    fn print(&self, labels: &Labels) -> String;
    fn parse(reader: &mut Reader<'_>) -> Result<Self>;
}

/// A value with one function to print it and one to read it.
macro_rules! leaves {
    ($($ty:ty: $print:expr, $parse:expr;)*) => {$(
        impl Syntax for $ty {
            fn print(&self, labels: &Labels) -> String {
                let print: fn($ty, &Labels) -> String = $print;
                print(*self, labels)
            }

            fn parse(reader: &mut Reader<'_>) -> Result<Self> {
                let parse: fn(&mut Reader<'_>) -> Result<$ty> = $parse;
                parse(reader)
            }
        }
    )*};
}

leaves! {
    u32: |number, _| number.to_string(), |reader| reader.tokens.integer();
    Constant: |constant, _| print_constant(constant), |reader| reader.constant();
    ClassId: |class, labels| labels.classes[class].clone(), |reader| reader.class();
    FieldId: |field, labels| labels.fields[field].clone(), |reader| reader.field();
    MethodId: |method, labels| labels.methods[method].clone(), |reader| reader.method();
    DispatchId: |dispatch, labels| labels.dispatches[dispatch].clone(), |reader| reader.dispatch();
}

/// An enum whose variants are written as in Rust. Those after `flatten` are written as the enum that they hold.
macro_rules! variants {
    (
        $ty:ident, $noun:literal:
        $($variant:ident $(($first:ident $(, $more:ident)*))?),*
        $(; flatten $($flat:ident),*)?
    ) => {
        impl Syntax for $ty {
            fn print(&self, _labels: &Labels) -> String {
                match self {
                    $($ty::$variant $(($first $(, $more)*))? => {
                        let parts = [stringify!($variant).to_owned() $(, format!(
                            "({})",
                            comma_separated([$first.print(_labels) $(, $more.print(_labels))*])
                        ))?];
                        parts.concat()
                    })*
                    $($($ty::$flat(inner) => inner.print(_labels),)*)?
                }
            }

            fn parse(reader: &mut Reader<'_>) -> Result<Self> {
                $(if reader.tokens.eat(stringify!($variant)) {
                    $(
                        reader.tokens.expect("(")?;
                        let $first = Syntax::parse(reader)?;
                        $(reader.tokens.expect(",")?; let $more = Syntax::parse(reader)?;)*
                        reader.tokens.expect(")")?;
                    )?
                    return Ok($ty::$variant $(($first $(, $more)*))?);
                })*
                $($(if let Ok(inner) = Syntax::parse(reader) {
                    return Ok($ty::$flat(inner));
                })*)?
                Err(reader.tokens.peek().unexpected($noun))
            }
        }
    };
}

variants! { Op, "an operation":
    Const(constant), Param, Alias, Caught, CompareUnsigned(condition), Select,
    NullCheck, BoundsCheck, ZeroCheck, SizeCheck, StoreCheck, Cast(class), Narrow, InstanceOf(class),
    CastFails(class), FailIf(fault), New(class), Construct(class), NewArray(kind), Clone, GetClass, ClassNumber,
    GetField(field), SetField(field), GetStatic(field), SetStatic(field),
    ArrayLength, Elements(kind), Length, GetElement(kind), SetElement(kind), CopyElements(kind), FillElements(kind),
    GetWide(kind), SetWide(kind), Vector(operation),
    Call(method), CallVirtual(dispatch), Initialize(class), CallIf(method), MonitorEnter, MonitorExit, Memory(access);
    flatten Unary, Binary, Compare
}

variants! { Memory, "a memory access":
    Load(kind), Store(kind), LoadAt(kind, offset), StoreAt(kind, offset), LoadVector(offset), StoreVector(offset),
    Copy, Fill, CopyPacked, Grow, Base
}

variants! { Vector, "an operation on vectors":
    Splat(lanes), Indices, Extract(lanes, index), Unary(unary, lanes), Binary(binary, lanes), Compare(condition, lanes),
    Blend, Signs(lanes), IsNonZero, SignExtend(lanes, half), ZeroExtend(lanes, half), Pack(lanes), Convert(from, to), Dot
}

variants! { Lanes, "a type of lanes, such as `I32`": I8, I16, I32, I64, F32, F64 }
variants! { Half, "`Low` or `High`": Low, High }

variants! { Unary, "a unary operation":
    Negate, Abs, Sqrt, Floor, Ceil, Nearest, LeadingZeros, TrailingZeros, BitCount, ToByte, ToShort, Convert,
    Reinterpret
}

variants! { Binary, "a binary operation":
    Add, Sub, Mul, Div, Rem, DivUnsigned, RemUnsigned, And, Or, Xor, Shl, Shr, ShrUnsigned, RotateLeft, Min, Max,
    CopySign
}

variants! { Condition, "a condition": Eq, Ne, Lt, Ge, Gt, Le }
variants! { Kind, "a kind, such as `Int`": Boolean, Byte, Char, Short, Int, Long, Float, Double, Reference }
variants! { Fault, "a fault, such as `NullPointer`": NullPointer, Index, DivisionByZero, ArraySize, Cast }

impl Syntax for [MethodId; 3] {
    fn print(&self, labels: &Labels) -> String {
        comma_separated(self.map(|method| method.print(labels)))
    }

    fn parse(reader: &mut Reader<'_>) -> Result<Self> {
        let first = reader.method()?;
        let mut next = || reader.tokens.expect(",").and_then(|()| reader.method());
        Ok([first, next()?, next()?])
    }
}

/// An indented line `key: value`.
pub fn print_entry(key: &str, value: &impl Syntax, labels: &Labels) -> String {
    format!("    {key}: {}\n", value.print(labels))
}

pub fn parse_entry<T: Syntax>(key: &str, reader: &mut Reader<'_>) -> Result<T> {
    reader.tokens.expect(key)?;
    reader.tokens.expect(":")?;
    let value = T::parse(reader)?;
    reader.tokens.expect(LINE_END)?;
    Ok(value)
}

/// A struct that is written as one entry for each field, in this order.
macro_rules! record {
    ($ty:ident: $($field:ident),*) => {
        impl Syntax for $ty {
            fn print(&self, labels: &Labels) -> String {
                [$(print_entry(stringify!($field), &self.$field, labels)),*].concat()
            }

            fn parse(reader: &mut Reader<'_>) -> Result<Self> {
                Ok($ty { $($field: parse_entry(stringify!($field), reader)?),* })
            }
        }
    };
}

record! { LockingHooks: enter_monitor, exit_monitor, enter_initializer, exit_initializer, tick, charge }
record! { EntryHooks: start_saving, give, begin, pin, unpin, adopt }
record! { FrameHooks: skips, save, load, take, save_roots, load_roots, end_frame }
