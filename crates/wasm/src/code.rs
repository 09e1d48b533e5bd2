//! Encoded instructions, with relocations for the indices that only the assembler knows.

use std::fmt::Debug;
use std::hash::Hash;

use cortado_ir::{Constant, FieldId, Method, MethodId, ObjectId, Position, Type};
use rustc_hash::FxHashMap;
use wasm_encoder::{Encode, Ieee32, Ieee64, Instruction, InstructionSink, ValType};

use crate::collections::OrderedMap;
use crate::error::Bug;
use crate::traces::Frame;

/// The index of the one exception tag. Its payload is the Java exception.
pub const TAG: u32 = 0;

/// The name of a function or global that a heap model adds to the module. Only that model looks inside it.
pub trait Symbol: Copy + Debug + Eq + Hash + Send + Sync {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee<S> {
    Method(MethodId),
    /// The function that the user wrote in Wasm text for this method, whose own code only converts references.
    Text(MethodId),
    /// The function that puts a frame on the shadow stack.
    ShadowNote,
    Heap(S),
}

impl<S> Callee<S> {
    pub fn method(self) -> Option<MethodId> {
        match self {
            Callee::Method(method) => Some(method),
            Callee::Text(_) | Callee::ShadowNote | Callee::Heap(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Global<S> {
    Static(FieldId),
    /// The bytes in use of the shadow stack.
    ShadowSize,
    Heap(S),
}

/// An instruction that cannot be encoded yet, or an annotation that needs its final offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relocation<S> {
    Call(Callee<S>),
    ReturnCall(Callee<S>),
    Get(Global<S>),
    Set(Global<S>),
    /// Pushes a build-time object. The heap model resolves it, before the assembler does the others.
    Object {
        object: ObjectId,
        in_loop: bool,
    },
    /// A `memory.init` from the data segment that holds the program's packed data.
    CopyFromPackedData,
    /// A `memory.init` from the data segment that holds the trace table.
    CopyFromTraceTable,
    /// No code: the source position of the code that follows, for the line table.
    Mark(Option<Position>),
    /// No code: the frame of the call that follows, which the host may report by its offset.
    Site {
        frame: Frame,
        /// Whether the call is in a `try_table`.
        is_guarded: bool,
    },
    /// No code: whether the condition of the `if` or `br_if` that follows is likely to hold.
    Hint(bool),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Code<S> {
    pub bytes: Vec<u8>,
    /// Each with its offset in `bytes`.
    pub relocations: Vec<(usize, Relocation<S>)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<ValType>,
    pub result: Option<ValType>,
}

/// A function that is ready for the assembler.
#[derive(PartialEq, Eq, Hash)]
pub struct Body<S> {
    pub signature: Signature,
    /// The locals after the parameters.
    pub locals: Vec<ValType>,
    pub local_names: Vec<(u32, String)>,
    /// Without the final `end`.
    pub code: Code<S>,
}

/// The functions that a module defines, in their order.
pub type Bodies<S> = OrderedMap<Callee<S>, Body<S>>;

pub fn relocations<S: Symbol>(bodies: &Bodies<S>) -> impl Iterator<Item = Relocation<S>> {
    bodies.values().flat_map(|body| &body.code.relocations).map(|&(_, relocation)| relocation)
}

impl Signature {
    pub fn new(params: &[ValType], result: Option<ValType>) -> Self {
        Signature { params: params.to_vec(), result }
    }

    pub fn of(method: &Method, val_type: impl Fn(Type) -> Result<ValType, Bug>) -> Result<Self, Bug> {
        let params = method.params.iter().map(|&ty| val_type(ty)).collect::<Result<_, _>>()?;
        let result = (method.result != Type::Void).then(|| val_type(method.result)).transpose()?;
        Ok(Signature { params, result })
    }
}

impl<S: Symbol> Body<S> {
    pub fn new(signature: Signature) -> Self {
        Body { signature, locals: Vec::new(), local_names: Vec::new(), code: Code::default() }
    }

    pub fn add_local(&mut self, ty: ValType) -> u32 {
        self.locals.push(ty);
        (self.signature.params.len() + self.locals.len() - 1) as u32
    }
}

impl<S> Default for Code<S> {
    fn default() -> Self {
        Code { bytes: Vec::new(), relocations: Vec::new() }
    }
}

impl<S: Symbol> Code<S> {
    pub fn op(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    pub fn instruction(&mut self, instruction: &Instruction<'_>) -> &mut Self {
        instruction.encode(&mut self.bytes);
        self
    }

    pub fn relocation(&mut self, relocation: Relocation<S>) -> &mut Self {
        self.relocations.push((self.bytes.len(), relocation));
        self
    }

    pub fn call(&mut self, method: MethodId) -> &mut Self {
        self.relocation(Relocation::Call(Callee::Method(method)))
    }

    pub fn get(&mut self, global: Global<S>) -> &mut Self {
        self.relocation(Relocation::Get(global))
    }

    pub fn set(&mut self, global: Global<S>) -> &mut Self {
        self.relocation(Relocation::Set(global))
    }

    /// A copy with whatever `resolve` writes in place of each relocation.
    pub fn resolved(&self, mut resolve: impl FnMut(&mut Self, Relocation<S>) -> Result<(), Bug>) -> Result<Self, Bug> {
        let mut copy = Code::default();
        let mut copied = 0;
        for &(offset, relocation) in &self.relocations {
            copy.bytes.extend_from_slice(&self.bytes[std::mem::replace(&mut copied, offset)..offset]);
            resolve(&mut copy, relocation)?;
        }
        copy.bytes.extend_from_slice(&self.bytes[copied..]);
        Ok(copy)
    }
}

/// The Wasm type of a numeric type.
pub fn number_type(ty: Type) -> Option<ValType> {
    match ty {
        Type::Int => Some(ValType::I32),
        Type::Long => Some(ValType::I64),
        Type::Float => Some(ValType::F32),
        Type::Double => Some(ValType::F64),
        Type::Vector => Some(ValType::V128),
        Type::Void | Type::Null | Type::Ref(_) | Type::Elements(_) => None,
    }
}

/// The instruction that pushes a numeric constant.
pub fn push_number(constant: Constant) -> Option<Instruction<'static>> {
    match constant {
        Constant::Int(value) => Some(Instruction::I32Const(value)),
        Constant::Long(value) => Some(Instruction::I64Const(value)),
        Constant::Float(bits) => Some(Instruction::F32Const(Ieee32::new(bits))),
        Constant::Double(bits) => Some(Instruction::F64Const(Ieee64::new(bits))),
        Constant::Null | Constant::Object(_) => None,
    }
}

/// Makes names distinct, by adding `#2`, `#3` and so on to the repeats.
pub fn distinct(names: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut counts: FxHashMap<String, u32> = FxHashMap::default();
    names.map(move |name| {
        let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count == 1 { name } else { format!("{name}#{count}") }
    })
}
