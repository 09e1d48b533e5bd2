//! Where the parts of a value lie.

use wit_parser::abi::{FlatTypes, WasmType};
use wit_parser::{Int, Resolve, Type};

use crate::plan::Plan;
use crate::shape::Shape;

/// The bytes of a slot.
pub const SLOT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layout {
    /// The canonical ABI's layout in memory.
    Memory,
    /// A slot for each core value that the type flattens to. A Java method cannot return several values, so a record or
    /// a variant passes through slots on its way to and from core parameters. The cases of a variant share their slots,
    /// which does the bit casts that the canonical ABI asks for.
    Flat,
}

/// How a type crosses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// As one number.
    Scalar,
    /// As an address and a length.
    Span,
    /// In parts.
    Aggregate,
}

impl Form {
    pub fn of(shape: Shape<'_>) -> Form {
        match shape {
            Shape::Primitive(_) | Shape::Enum(..) | Shape::Flags(..) | Shape::Own(_) | Shape::Borrow(_) => Form::Scalar,
            Shape::String | Shape::List(_) | Shape::Map(..) => Form::Span,
            _ => Form::Aggregate,
        }
    }
}

impl Layout {
    /// The offsets of types that follow each other, as the fields of a record do.
    pub fn offsets(self, plan: &Plan, types: &[Type]) -> Vec<usize> {
        match self {
            Layout::Memory => plan.sizes.field_offsets(types).iter().map(|(offset, _)| offset.size_wasm32()).collect(),
            Layout::Flat => {
                let sizes = types.iter().map(|&ty| SLOT * core_types(plan, ty).len());
                sizes.scan(0, |end, size| Some(std::mem::replace(end, *end + size))).collect()
            }
        }
    }

    /// The accessor of a variant's discriminant, and the offset of its payload.
    pub fn variant(self, plan: &Plan, tag: Int, payloads: &[Option<Type>]) -> (&'static str, usize) {
        let offset = || plan.sizes.payload_offset(tag, payloads.iter().map(Option::as_ref)).size_wasm32();
        match (self, tag) {
            (Layout::Flat, _) => ("Int", SLOT),
            (Layout::Memory, Int::U8) => ("Byte", offset()),
            (Layout::Memory, Int::U16) => ("Short", offset()),
            (Layout::Memory, _) => ("Int", offset()),
        }
    }

    /// What follows `get` and `put` in the names of the methods that access a scalar.
    pub fn accessor(self, plan: &Plan, ty: Type) -> &'static str {
        match (self, plan.sizes.size(&ty).size_wasm32()) {
            (Layout::Memory, 1) => "Byte",
            (Layout::Memory, 2) => "Short",
            _ => core_accessor(core_types(plan, ty)[0]),
        }
    }

    /// The offset of a span's length.
    pub fn length_offset(self) -> usize {
        if self == Layout::Flat { SLOT } else { size_of::<u32>() }
    }
}

/// The type must flatten to few enough values to be passed directly.
pub fn core_types(plan: &Plan, ty: Type) -> Vec<WasmType> {
    let mut storage = [WasmType::I32; Resolve::MAX_FLAT_PARAMS];
    let mut types = FlatTypes::new(&mut storage);
    plan.resolve.push_flat(&ty, &mut types);
    types.to_vec()
}

pub fn core_accessor(ty: WasmType) -> &'static str {
    match ty {
        WasmType::I32 | WasmType::Pointer | WasmType::Length => "Int",
        WasmType::I64 | WasmType::PointerOrI64 => "Long",
        WasmType::F32 => "Float",
        WasmType::F64 => "Double",
    }
}

/// The Java type of a core value.
pub fn core_name(ty: WasmType) -> String {
    core_accessor(ty).to_ascii_lowercase()
}

/// An address in Java.
pub fn at(base: &str, offset: usize) -> String {
    if offset == 0 { base.to_owned() } else { format!("{base} + {offset}") }
}
