//! Encoded instructions with holes for what only the assembler can number.

use cortado_ir::{Constant, FieldId, MethodId, ObjectId, Position};
use rustc_hash::FxHashMap;
use wasm_encoder::{AbstractHeapType, HeapType, Ieee32, Ieee64, InstructionSink, ValType};

use crate::gc::Helper;
use crate::survey::OrderedMap;

/// The one exception tag. Its payload is the Java exception.
pub const TAG: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Method(MethodId),
    Helper(Helper),
}

impl Callee {
    pub fn method(self) -> Option<MethodId> {
        match self {
            Callee::Method(method) => Some(method),
            Callee::Helper(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Global {
    Static(FieldId),
    /// A build-time object that is worth a global of its own.
    Object(ObjectId),
    /// The array of all build-time objects.
    Pool,
    /// While the pool is decoded: the objects made, the address of the next byte, the last object referred to, and the
    /// offset of the next array's data.
    Made,
    Cursor,
    Previous,
    DataOffset,
    /// The bytes in use of the shadow stack.
    ShadowSize,
}

/// An instruction that cannot be encoded yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hole {
    Call(Callee),
    ReturnCall(Callee),
    Get(Global),
    Set(Global),
    Object {
        object: ObjectId,
        in_loop: bool,
    },
    /// No code: see `traces`.
    Mark {
        position: Option<Position>,
        may_throw: bool,
    },
    /// The index of the last mark, as a constant.
    LastMark,
    /// No code: whether the condition of the `if` or `br_if` that follows is likely to hold.
    Hint(bool),
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Code {
    pub bytes: Vec<u8>,
    /// Each with its offset in `bytes`.
    pub holes: Vec<(usize, Hole)>,
}

/// A function ready for the assembler.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Body {
    pub params: Vec<ValType>,
    pub result: Option<ValType>,
    /// Those after the parameters.
    pub locals: Vec<ValType>,
    pub local_names: Vec<(u32, String)>,
    /// Without the final `end`.
    pub code: Code,
}

/// The functions of a module, in their order.
pub type Bodies = OrderedMap<Callee, Body>;

pub fn holes(bodies: &Bodies) -> impl Iterator<Item = Hole> {
    bodies.values().flat_map(|body| &body.code.holes).map(|&(_, hole)| hole)
}

impl Body {
    pub fn new(params: &[ValType], result: Option<ValType>) -> Self {
        Body { params: params.to_vec(), result, ..Body::default() }
    }

    /// A function without locals, whose code `write` writes.
    pub fn with(params: &[ValType], result: Option<ValType>, write: impl FnOnce(&mut Code)) -> Self {
        let mut body = Body::new(params, result);
        write(&mut body.code);
        body
    }

    pub fn add_local(&mut self, ty: ValType) -> u32 {
        self.locals.push(ty);
        (self.params.len() + self.locals.len() - 1) as u32
    }
}

impl Code {
    pub fn op(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    pub fn hole(&mut self, hole: Hole) -> &mut Self {
        self.holes.push((self.bytes.len(), hole));
        self
    }

    pub fn call(&mut self, method: MethodId) -> &mut Self {
        self.hole(Hole::Call(Callee::Method(method)))
    }

    pub fn help(&mut self, helper: Helper) -> &mut Self {
        self.hole(Hole::Call(Callee::Helper(helper)))
    }

    pub fn get(&mut self, global: Global) -> &mut Self {
        self.hole(Hole::Get(global))
    }

    pub fn set(&mut self, global: Global) -> &mut Self {
        self.hole(Hole::Set(global))
    }

    pub fn constant(&mut self, constant: Constant, in_loop: bool) -> &mut Self {
        match constant {
            Constant::Int(value) => self.op().i32_const(value),
            Constant::Long(value) => self.op().i64_const(value),
            Constant::Float(bits) => self.op().f32_const(Ieee32::new(bits)),
            Constant::Double(bits) => self.op().f64_const(Ieee64::new(bits)),
            Constant::Null => self.op().ref_null(NONE),
            Constant::Object(object) => return self.hole(Hole::Object { object, in_loop }),
        };
        self
    }

    /// A copy in which `fill` has written something for each hole.
    pub fn filled(&self, mut fill: impl FnMut(&mut Code, Hole)) -> Code {
        let mut copy = Code::default();
        let mut copied = 0;
        for &(offset, hole) in &self.holes {
            copy.bytes.extend_from_slice(&self.bytes[std::mem::replace(&mut copied, offset)..offset]);
            fill(&mut copy, hole);
        }
        copy.bytes.extend_from_slice(&self.bytes[copied..]);
        copy
    }
}

/// The heap type of null.
pub const NONE: HeapType = HeapType::Abstract { shared: false, ty: AbstractHeapType::None };

/// The names, with a number added to each that came before.
pub fn distinct(names: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut counts: FxHashMap<String, u32> = FxHashMap::default();
    names.map(move |name| {
        let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { name } else { format!("{name}#{count}") }
    })
}
