//! The interface between a heap model and the rest of the back end.
//!
//! A model first lowers the IR with a function of its own. The value that it returns implements [`HeapModel`], which is
//! all that `function` and `assemble` see of it. `S` names the functions and globals that the model adds to a module.

use cortado_ir::{Constant, Function, Inst, MethodId, Type};
use rustc_hash::FxHashMap;
use wasm_encoder::{ConstExpr, DataSection, IndirectNameMap, NameMap, TypeSection, ValType};
use wasmparser::WasmFeatures;

use crate::analysis::Heat;
use crate::code::{Bodies, Code, Global};
use crate::error::Bug;

pub trait HeapModel<S>: Sync {
    /// How to encode references, or `None` if the model's lowering has left none in the IR.
    fn references(&self) -> Option<&dyn References<S>>;

    /// The bytes of linear memory, from address zero, that belong to the model.
    fn reserved_bytes(&self) -> usize;

    /// Adds the model's own functions to `bodies`, resolves their references to build-time objects, and gives the rest
    /// of what the model contributes to the module.
    fn finish(&self, bodies: &mut Bodies<S>) -> Result<HeapSections<S>, Bug>;
}

/// The encoding of references as Wasm references, and of the operations on objects.
pub trait References<S>: Sync {
    /// The Wasm type of a reference, or of an array's elements.
    fn val_type(&self, ty: Type) -> ValType;

    /// Adds the casts that Wasm's validator needs, as `Narrow` instructions. Afterwards the type of each value is that
    /// of its Wasm local, so the function must not be cleaned again.
    fn insert_casts(&self, method: MethodId, function: &mut Function);

    /// Whether the code for `inst` reads its one operand from a local, and not from the stack.
    fn reads_local(&self, inst: &Inst, function: &Function, heat: Heat) -> bool;

    /// Encodes an operation on objects. `local` holds the operand if [`References::reads_local`] asked for that.
    fn emit(&self, code: &mut Code<S>, inst: &Inst, function: &Function, local: Option<u32>) -> Result<(), Bug>;

    /// Pushes null or a build-time object.
    fn emit_constant(&self, code: &mut Code<S>, constant: Constant, in_loop: bool);

    /// Compares the two references on the stack for identity.
    fn emit_equals(&self, code: &mut Code<S>);

    /// Branches to the label at `depth` if the reference on the stack is null, and otherwise leaves it there.
    fn emit_branch_if_null(&self, code: &mut Code<S>, depth: u32);

    /// Calls a function that throws if the reference on the stack is null, and otherwise returns it.
    fn emit_null_check(&self, code: &mut Code<S>, ty: Type);

    /// Turns the reference or the array's elements on the stack into an object, which a saved frame can hold.
    fn emit_to_object(&self, code: &mut Code<S>, ty: Type);

    /// Turns such an object back into a value of the type `ty`.
    fn emit_from_object(&self, code: &mut Code<S>, ty: Type);

    /// Converts the reference on the stack to an `externref`.
    fn emit_to_extern(&self, code: &mut Code<S>);

    /// Converts the `externref` on the stack to a reference of the type `Object`.
    fn emit_from_extern(&self, code: &mut Code<S>);
}

/// What a heap model contributes to a module, besides code.
pub struct HeapSections<S> {
    /// The features with which the module must validate.
    pub features: WasmFeatures,
    /// The types that come before the function types, and their number.
    pub types: TypeSection,
    pub type_count: u32,
    /// The payload of the exception tag, if the module uses Wasm's exceptions.
    pub exception: Option<ValType>,
    /// The model's own globals, and those of the static fields that hold Wasm references.
    pub globals: FxHashMap<Global<S>, GlobalDefinition>,
    pub start: Option<S>,
    pub data: DataSection,
    /// The address at which the active data segments end.
    pub data_end: usize,
    pub function_names: FxHashMap<S, String>,
    /// The names of the types and of their fields, if there are types and the module is to have names.
    pub type_names: Option<(NameMap, IndirectNameMap)>,
}

pub struct GlobalDefinition {
    pub name: String,
    pub ty: ValType,
    pub initial: ConstExpr,
}
