//! What the stages after the heap's lowering read.

use cortado_ir::{MethodId, Program, Type};
use wasm_encoder::ValType;

use crate::code::{Signature, Symbol, number_type};
use crate::error::{Bug, bug};
use crate::heap::{HeapModel, References};
use crate::options::Options;
use crate::stages::Stages;
use crate::survey::Survey;
use crate::traces::Traces;

#[derive(Clone, Copy)]
pub struct Context<'a, S> {
    pub program: &'a Program,
    pub survey: &'a Survey,
    pub traces: &'a Traces,
    pub heap: &'a dyn HeapModel<S>,
    pub options: Options,
    pub stages: Stages<'a>,
}

impl<'a, S: Symbol> Context<'a, S> {
    pub fn references(self) -> Result<&'a dyn References<S>, Bug> {
        self.heap.references().ok_or_else(|| bug!("a reference is left after the heap's lowering"))
    }

    pub fn val_type(self, ty: Type) -> Result<ValType, Bug> {
        match number_type(ty) {
            Some(number) => Ok(number),
            None if ty == Type::Void => Err(bug!("a value has the type void")),
            None => Ok(self.references()?.val_type(ty)),
        }
    }

    pub fn signature(self, method: MethodId) -> Result<Signature, Bug> {
        Signature::of(&self.program[method], |ty| self.val_type(ty))
    }

    /// The first address that is left to the runtime. The heap model's memory and the shadow stack lie below it.
    pub fn memory_base(self) -> usize {
        self.heap.reserved_bytes() + self.survey.tracing.shadow_bytes()
    }
}
