//! The method that calls an imported function.

use heck::ToUpperCamelCase;
use wit_parser::abi::{AbiVariant, WasmSignature};
use wit_parser::{Function, Type, WasmImport};

use super::{Glue, declare_import};
use crate::java::api::{parameter_names, parameters};
use crate::java::code::list;
use crate::java::codecs::layout::{Layout, core_name};
use crate::plan::names::Namespace;

impl Glue<'_, '_> {
    pub(super) fn write_import(&mut self, function: &Function, name: &str) {
        let file = self.file;
        let signature = file.plan.resolve.wasm_signature(AbiVariant::GuestImport, function);
        let core = self.codecs.names.claim(format!("core{}", name.to_upper_camel_case()));
        let variables = &mut file.plan.variables();
        let names = parameter_names(function, variables);
        let params = list(parameters(file, function, &names));
        self.code.gap();
        self.code.line(format!("static {} {name}({params}){} {{", file.returned(function), file.throws(function)));
        let is_plain = function.parameter_and_result_types().all(|ty| self.codecs.is_plain(ty));
        let call = (signature.indirect_params || !is_plain).then(|| self.open_call(variables, "call"));
        if call.is_some() {
            self.code.line("try {");
        }
        let call_name = call.as_deref().unwrap_or_default();
        let mut args = self.lower_arguments(variables, call_name, function, &signature, &names);
        let area = function.result.filter(|_| signature.retptr);
        let area = area.map(|ty| self.allocate(variables, call_name, "returnArea", &[ty]).0);
        args.extend(area.clone());
        let invocation = format!("{core}({})", list(args));
        let returned = signature.results.first().map(|&ty| self.bind(variables, &core_name(ty), "core", &invocation));
        if returned.is_none() {
            self.code.line(format!("{invocation};"));
        }
        if let Some(call) = &call {
            self.code.line(format!("{call}.markSent();"));
        }
        if let Some(ty) = function.result {
            let value = match &area {
                Some(area) => self.codecs.load(call_name, Layout::Memory, ty, (area, 0)),
                None => self.lift_flat(variables, call_name, (ty, "result"), returned.as_slice()),
            };
            self.return_or_throw(variables, function, ty, &value);
        }
        if let Some(call) = &call {
            self.code.line("} finally {");
            self.code.line(format!("{call}.end();"));
            self.code.line("}");
        }
        self.code.line("}");
        self.declare_core_import(function, &signature, &core);
    }

    fn lower_arguments(
        &mut self,
        variables: &mut Namespace,
        call: &str,
        function: &Function,
        signature: &WasmSignature,
        names: &[String],
    ) -> Vec<String> {
        let types: Vec<Type> = function.params.iter().map(|param| param.ty).collect();
        let params = types.iter().zip(names);
        if !signature.indirect_params {
            return params.flat_map(|(&ty, name)| self.lower_flat(variables, call, ty, name)).collect();
        }
        let (base, offsets) = self.allocate(variables, call, "arguments", &types);
        for ((&ty, name), offset) in params.zip(offsets) {
            self.code.line(self.codecs.store(call, Layout::Memory, ty, (&base, offset), name));
        }
        vec![base]
    }

    fn return_or_throw(&mut self, variables: &mut Namespace, function: &Function, ty: Type, value: &str) {
        let Some((ok, error)) = self.file.plan.outcomes(function) else {
            return self.code.line(format!("return {value};"));
        };
        let result = self.bind(variables, &self.file.ty(ty), "result", value);
        let payload = error.map(|_| format!("{result}.error()")).unwrap_or_default();
        self.code.line(format!("if (!{result}.isOk()) {{"));
        self.code.line(format!("throw new {}({payload});", self.file.exception(error)));
        self.code.line("}");
        if ok.is_some() {
            self.code.line(format!("return {result}.value();"));
        }
    }

    fn declare_core_import(&mut self, func: &Function, signature: &WasmSignature, name: &str) {
        let params = signature.params.iter().enumerate().map(|(index, &ty)| format!("{} p{index}", core_name(ty)));
        let result = signature.results.first().map_or("void".to_owned(), |&ty| core_name(ty));
        let head = format!("private static native {result} {name}({})", list(params));
        declare_import(self.file, &mut self.code, WasmImport::Func { interface: self.unit.key.as_ref(), func }, &head);
    }
}
