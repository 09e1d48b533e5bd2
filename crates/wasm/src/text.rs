//! Links in the functions that were written in Wasm text. To them, every Java reference is an `externref`.

use cortado_ir::{MethodId, Type};
use wasm_encoder::{RefType, TableSection, TableType, ValType};
use wasmparser::{Parser, Payload};

use crate::Context;
use crate::code::Body;
use crate::gc::{Helper, Struct};

impl<'a> Context<'a> {
    /// The module that holds the code of a method, if that was written in Wasm text.
    pub fn text_of(self, method: MethodId) -> Option<&'a [u8]> {
        self.program[method].import.as_ref()?.code.as_deref()
    }

    /// The function that Java calls, which converts the references.
    pub fn text_adapter(self, id: MethodId) -> Body {
        let method = &self.program[id];
        let params: Vec<_> = method.params.iter().filter_map(|&ty| self.layout.val_type(ty)).collect();
        let mut body = Body::new(&params, self.layout.val_type(method.result));
        for (index, ty) in (0..).zip(&method.params) {
            body.code.op().local_get(index);
            if ty.is_reference() {
                body.code.op().extern_convert_any();
            }
        }
        body.code.help(Helper::Text(id));
        if method.result.is_reference() {
            body.code.op().any_convert_extern().ref_cast_nullable(Struct::OBJECT.heap_type());
        }
        body
    }

    /// The function as it was written.
    pub fn text_function(self, id: MethodId) -> Body {
        let method = &self.program[id];
        let outer = |ty: Type| if ty.is_reference() { Some(ValType::EXTERNREF) } else { self.layout.val_type(ty) };
        let params: Vec<_> = method.params.iter().filter_map(|&ty| outer(ty)).collect();
        let mut body = Body::new(&params, outer(method.result));
        copy_code(self.text_of(id).unwrap_or_default(), &mut body).expect("the linker has validated the module");
        body
    }

    /// The table that such functions share, if there are any.
    pub fn text_table(self) -> Option<TableSection> {
        self.survey.functions.iter().find_map(|&method| self.text_of(method))?;
        let mut section = TableSection::new();
        let element_type = RefType::EXTERNREF;
        section.table(TableType { element_type, table64: false, minimum: 0, maximum: None, shared: false });
        Some(section)
    }
}

fn copy_code(module: &[u8], body: &mut Body) -> wasmparser::Result<()> {
    for payload in Parser::new(0).parse_all(module) {
        let Payload::CodeSectionEntry(function) = payload? else { continue };
        for locals in function.get_locals_reader()? {
            let (count, ty) = locals?;
            body.locals.extend(std::iter::repeat_n(value_type(ty), count as usize));
        }
        // Less the final `end`.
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
