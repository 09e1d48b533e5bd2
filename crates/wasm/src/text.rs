//! Links in the functions that the user wrote in Wasm text. They see every Java reference as an `externref`.

use cortado_ir::{MethodId, Program, Type};
use wasm_encoder::{RefType, TableSection, TableType, ValType};
use wasmparser::{Parser, Payload};

use crate::code::{Body, Callee, Relocation, Signature, Symbol};
use crate::context::Context;
use crate::error::{Bug, bug};

/// The module that holds the code of a method, if that was written in Wasm text.
pub fn module_of(program: &Program, method: MethodId) -> Option<&[u8]> {
    program[method].import.as_ref()?.code.as_deref()
}

/// The function that Java calls, which converts the references and calls the user's function.
pub fn adapter<S: Symbol>(context: Context<'_, S>, id: MethodId) -> Result<Body<S>, Bug> {
    let method = &context.program[id];
    let mut body = Body::new(context.signature(id)?);
    for (index, ty) in (0..).zip(&method.params) {
        body.code.op().local_get(index);
        if ty.is_reference() {
            context.references()?.emit_to_extern(&mut body.code);
        }
    }
    body.code.relocation(Relocation::Call(Callee::Text(id)));
    if method.result.is_reference() {
        context.references()?.emit_from_extern(&mut body.code);
    }
    Ok(body)
}

/// The user's function, copied out of `module`.
pub fn function<S: Symbol>(context: Context<'_, S>, method: MethodId, module: &[u8]) -> Result<Body<S>, Bug> {
    let val_type = |ty: Type| if ty.is_reference() { Ok(ValType::EXTERNREF) } else { context.val_type(ty) };
    let mut body = Body::new(Signature::of(&context.program[method], val_type)?);
    copy_code(module, &mut body).map_err(|error| bug!("the linker has passed invalid Wasm text: {error}"))?;
    Ok(body)
}

/// The table that such functions share, if there are any.
pub fn table(program: &Program, functions: &[MethodId]) -> Option<TableSection> {
    functions.iter().find_map(|&method| module_of(program, method))?;
    let mut section = TableSection::new();
    let element_type = RefType::EXTERNREF;
    section.table(TableType { element_type, table64: false, minimum: 0, maximum: None, shared: false });
    Some(section)
}

fn copy_code<S>(module: &[u8], body: &mut Body<S>) -> wasmparser::Result<()> {
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CodeSectionEntry(function) = payload? else { continue };
        for locals in function.get_locals_reader()? {
            let (count, ty) = locals?;
            body.locals.extend(std::iter::repeat_n(value_type(ty), count as usize));
        }
        // The assembler adds the final `end`.
        let start = function.get_operators_reader()?.original_position();
        body.code.bytes.extend(&module[start..function.range().end - 1]);
    }
    Ok(())
}

fn value_type(ty: wasmparser::ValType) -> ValType {
    match ty {
        wasmparser::ValType::I32 => ValType::I32,
        wasmparser::ValType::I64 => ValType::I64,
        wasmparser::ValType::F32 => ValType::F32,
        wasmparser::ValType::F64 => ValType::F64,
        wasmparser::ValType::V128 => ValType::V128,
        wasmparser::ValType::Ref(reference) if reference.is_func_ref() => ValType::FUNCREF,
        wasmparser::ValType::Ref(_) => ValType::EXTERNREF,
    }
}
