//! The WasmGC heap model: an object is a struct, and a Java array is a struct around a Wasm array.
//!
//! Every object starts with its class number. Type tests and dispatch use that number, so Wasm's own subtyping only
//! has to give access to fields, and a class that adds no field shares its parent's struct.

mod casts;
mod construct;
mod helpers;
mod layout;
mod objects;
mod sections;
mod snapshot;
mod symbols;
mod type_tests;
mod warm_up;

use cortado_ir::{Constant, Function, Inst, MethodId, Program, Type};
use wasm_encoder::ValType;

use self::layout::{Layout, Struct};
use self::symbols::{Bodies, Code, Helper, Symbol};
use crate::analysis::Heat;
use crate::error::{Bug, Error};
use crate::heap::{HeapModel, HeapSections, References};
use crate::options::Options;
use crate::stages::{Stages, rewrite_functions};
use crate::survey::Survey;

/// Chooses the struct types, and merges allocations with the stores that initialise them.
pub fn lower(program: &mut Program, survey: &Survey, stages: Stages<'_>) -> Result<Layout, Error> {
    survey.drop_unused_fields(program);
    let layout = Layout::new(program)?;
    rewrite_functions(program, &survey.functions, |program, method, function| {
        stages.run("objects", program, method, function, |function| construct::construct(program, &layout, function))
    })?;
    Ok(layout)
}

/// The heap model for a program that [`lower`] has rewritten.
#[derive(Clone, Copy)]
pub struct Gc<'a> {
    pub program: &'a Program,
    pub survey: &'a Survey,
    pub layout: &'a Layout,
    pub options: Options,
}

impl HeapModel<Symbol> for Gc<'_> {
    fn references(&self) -> Option<&dyn References<Symbol>> {
        Some(self)
    }

    fn reserved_bytes(&self) -> usize {
        self.type_tables_size()
    }

    fn finish(&self, bodies: &mut Bodies) -> Result<HeapSections<Symbol>, Bug> {
        self.add_helpers(bodies)?;
        let snapshot = snapshot::add(*self, bodies)?;
        // The snapshot's code calls helpers of its own.
        self.add_helpers(bodies)?;
        Ok(sections::sections(*self, bodies, snapshot))
    }
}

impl References<Symbol> for Gc<'_> {
    fn val_type(&self, ty: Type) -> ValType {
        self.layout.val_type(ty)
    }

    fn insert_casts(&self, method: MethodId, function: &mut Function) {
        casts::insert_casts(*self, method, function);
    }

    fn reads_local(&self, inst: &Inst, function: &Function, heat: Heat) -> bool {
        self.tests_local(inst, function, heat) || objects::allocates_in_place(inst, function, heat, self.options)
    }

    fn emit(&self, code: &mut Code, inst: &Inst, function: &Function, local: Option<u32>) -> Result<(), Bug> {
        self.operation(code, inst, function, local)
    }

    fn emit_constant(&self, code: &mut Code, constant: Constant, in_loop: bool) {
        code.constant(constant, in_loop);
    }

    fn emit_equals(&self, code: &mut Code) {
        code.op().ref_eq();
    }

    fn emit_branch_if_null(&self, code: &mut Code, depth: u32) {
        code.op().br_on_null(depth);
    }

    fn emit_null_check(&self, code: &mut Code, ty: Type) {
        code.call_helper(Helper::NonNull(self.layout.struct_or_object(ty)));
    }

    fn emit_to_object(&self, code: &mut Code, ty: Type) {
        if let Type::Elements(kind) = ty {
            code.call_helper(Helper::Wrap(kind));
        }
    }

    fn emit_from_object(&self, code: &mut Code, ty: Type) {
        match ty {
            Type::Elements(kind) => _ = code.call_helper(Helper::Unwrap(kind)),
            _ => objects::cast(code, self.layout.struct_or_object(ty)),
        }
    }

    fn emit_to_extern(&self, code: &mut Code) {
        code.op().extern_convert_any();
    }

    fn emit_from_extern(&self, code: &mut Code) {
        code.op().any_convert_extern().ref_cast_nullable(Struct::OBJECT.heap_type());
    }
}
