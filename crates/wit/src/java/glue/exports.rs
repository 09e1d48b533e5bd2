//! The method that the host calls for an exported function.
//!
//! An exception that leaves it ends the instance, so it needs no `finally`.

use heck::ToUpperCamelCase;
use wit_parser::abi::{AbiVariant, WasmSignature};
use wit_parser::{Function, FunctionKind, Type, WasmExport, WasmExportKind};

use super::Glue;
use crate::java::api::parameter_names;
use crate::java::code::list;
use crate::java::codecs::layout::{Layout, core_name, core_types};
use crate::java::{GET_IMPLEMENTATION, NEW_IMPLEMENTATION};
use crate::plan::Operation;
use crate::plan::names::{Class, Namespace};
use crate::shape::{self, Shape};

impl Glue<'_, '_> {
    pub(super) fn write_implementation(&mut self, api: &Class) {
        let (class, code) = (&api.name, &mut self.code);
        code.line(format!("private static {class} theImplementation;"));
        code.gap();
        code.line(format!("private static {class} {GET_IMPLEMENTATION}() {{"));
        code.line("if (theImplementation == null) {");
        code.line(format!("theImplementation = {NEW_IMPLEMENTATION}();"));
        code.line("}");
        code.line("return theImplementation;");
        code.line("}");
        code.gap();
        code.javadoc(Some("The compiler writes this method, for the class that is marked Exported."), &[]);
        code.line(format!("private static native {class} {NEW_IMPLEMENTATION}();"));
    }

    pub(super) fn write_export(&mut self, operation: &Operation, name: &str) {
        let (plan, function, interface) = (self.file.plan, &operation.function, self.unit.key.as_ref());
        let export = |kind| WasmExport::Func { interface, func: function, kind };
        let signature = plan.resolve.wasm_signature(AbiVariant::GuestExport, function);
        let variables = &mut plan.variables();
        let names = parameter_names(function, variables);
        let core: Vec<String> = (0..signature.params.len()).map(|index| variables.claim(format!("p{index}"))).collect();
        let params = list(signature.params.iter().zip(&core).map(|(&ty, name)| format!("{} {name}", core_name(ty))));
        let returned = signature.results.first().map_or("void".to_owned(), |&ty| core_name(ty));
        self.begin_export(export(WasmExportKind::Normal), &format!("{returned} {name}({params})"));

        let call = self.lift_arguments(variables, function, &signature, &names, &core);
        let result = self.invoke(variables, operation, &names);
        if let Some(call) = call.filter(|_| self.borrows_imports(function)) {
            self.code.line(format!("{call}.dropBorrows();"));
        }
        let reply = function.result.filter(|&ty| !self.codecs.is_plain(ty)).map(|_| self.open_call(variables, "reply"));
        let lowered = function.result.zip(result).map(|(ty, result)| {
            let reply = reply.as_deref().unwrap_or_default();
            if !signature.retptr {
                return self.lower_flat(variables, reply, ty, &result).concat();
            }
            let (area, _) = self.allocate(variables, reply, "returnArea", &[ty]);
            self.code.line(self.codecs.store(reply, Layout::Memory, ty, (&area, 0), &result));
            area
        });
        if let Some(lowered) = lowered {
            self.code.line(format!("return {lowered};"));
        }
        self.code.line("}");

        if reply.is_some() {
            let (name, core) = (
                self.codecs.names.claim(format!("after{}", name.to_upper_camel_case())),
                &plan.variables().claim("core"),
            );
            self.begin_export(export(WasmExportKind::PostReturn), &format!("void {name}({returned} {core})"));
            self.code.line(format!("{}.endReply();", self.file.support("Call")));
            self.code.line("}");
        }
    }

    /// Declares the variables `names`, and frees the memory that they came in. Returns the `Call`, if one was needed.
    fn lift_arguments(
        &mut self,
        variables: &mut Namespace,
        function: &Function,
        signature: &WasmSignature,
        names: &[String],
        mut core: &[String],
    ) -> Option<String> {
        let (plan, types): (_, Vec<Type>) = (self.file.plan, function.params.iter().map(|param| param.ty).collect());
        let is_plain = !signature.indirect_params && types.iter().all(|&ty| self.codecs.is_plain(ty));
        let call = (!is_plain).then(|| self.open_call(variables, "call"));
        let call_name = call.as_deref().unwrap_or_default();
        for ((&ty, name), offset) in types.iter().zip(names).zip(Layout::Memory.offsets(plan, &types)) {
            let value = if signature.indirect_params {
                self.codecs.load(call_name, Layout::Memory, ty, (&core[0], offset))
            } else {
                let (own, rest) = core.split_at(core_types(plan, ty).len());
                core = rest;
                self.lift_flat(variables, call_name, (ty, name), own)
            };
            self.code.line(format!("{} {name} = {value};", self.file.ty(ty)));
        }
        call.inspect(|call| self.code.line(format!("{call}.end();")))
    }

    /// Calls the program's method. Returns the variable of the WIT result, if there is one.
    fn invoke(&mut self, variables: &mut Namespace, operation: &Operation, names: &[String]) -> Option<String> {
        let (file, function) = (self.file, &operation.function);
        let (receiver, args) = match function.kind {
            FunctionKind::Method(_) => (names[0].clone(), &names[1..]),
            _ => (format!("{GET_IMPLEMENTATION}()"), names),
        };
        let invocation = format!("{receiver}.{}({})", operation.method, list(args.to_vec()));
        let Some(ty) = function.result else {
            self.code.line(format!("{invocation};"));
            return None;
        };
        let Some((ok, error)) = file.plan.outcomes(function) else {
            return Some(self.bind(variables, &file.ty(ty), "result", &invocation));
        };
        let (class, result, failure) = (file.support("Result"), variables.claim("result"), variables.claim("failure"));
        self.code.line(format!("{} {result};", file.ty(ty)));
        self.code.line("try {");
        if ok.is_none() {
            self.code.line(format!("{invocation};"));
        }
        self.code.line(format!("{result} = {class}.ok({});", if ok.is_some() { &invocation } else { "null" }));
        self.code.line(format!("}} catch ({} {failure}) {{", file.exception(error)));
        let payload = error.map_or("null".to_owned(), |_| format!("{failure}.error()"));
        self.code.line(format!("{result} = {class}.err({payload});"));
        self.code.line("}");
        Some(result)
    }

    fn borrows_imports(&self, function: &Function) -> bool {
        let shapes = shape::within(&self.file.plan.resolve, function.params.iter().map(|param| param.ty));
        shapes.into_iter().any(|shape| matches!(shape, Shape::Borrow(id) if !self.codecs.is_exported(id)))
    }
}
