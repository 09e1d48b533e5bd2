//! The class that stands between a unit's Java methods and the core functions of the canonical ABI.

mod exports;
mod flat;
mod imports;

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use indexmap::IndexMap;
use wit_parser::{
    FunctionKind, LiftLowerAbi, ManglingAndAbi, ResourceIntrinsic, Type, TypeDefKind, TypeId, WasmExport, WasmImport,
};

use super::code::Code;
use super::codecs::Codecs;
use super::codecs::layout::Layout;
use super::file::File;
use super::{GET_IMPLEMENTATION, NEW_IMPLEMENTATION, REVISION, Source};
use crate::plan::names::Namespace;
use crate::plan::{Plan, Side, Unit};

const MANGLING: ManglingAndAbi = ManglingAndAbi::Legacy(LiftLowerAbi::Sync);
/// A longer item is split, since a class file's strings are limited. A piece that goes on ends in a backslash.
const MAX_PIECE: usize = 10_000;

/// The names of the methods that other classes call.
pub struct Members {
    /// In the order of the unit's operations.
    pub operations: Vec<String>,
    /// The method that drops each of the unit's resources.
    pub drops: IndexMap<TypeId, String>,
    names: Namespace,
}

impl Members {
    pub fn new(plan: &Plan, unit: &Unit) -> Members {
        let mut names = Namespace::of_methods().with([GET_IMPLEMENTATION, NEW_IMPLEMENTATION]);
        let operations = unit.operations.iter().map(|operation| {
            let class = operation.resource.map(|id| &plan.classes[&id].name);
            names.claim(match (class, &operation.function.kind) {
                (Some(class), FunctionKind::Constructor(_)) => format!("new{class}"),
                (Some(class), _) => class.to_lower_camel_case() + &operation.method.to_upper_camel_case(),
                (None, _) => operation.method.clone(),
            })
        });
        let operations = operations.collect();
        let resources = unit.types.iter().filter(|&&id| plan.resolve.types[id].kind == TypeDefKind::Resource);
        let drops = resources.map(|id| (*id, names.claim(format!("drop{}", plan.classes[id].name)))).collect();
        Members { operations, drops, names }
    }
}

/// Writes the methods of one glue class.
struct Glue<'f, 'p> {
    file: &'f File<'p>,
    unit: &'f Unit,
    codecs: Codecs<'f, 'p>,
    code: Code,
}

pub fn write(file: File<'_>, unit: &Unit) -> Source {
    let Members { operations, drops, names } = Members::new(file.plan, unit);
    let mut glue = Glue { file: &file, unit, codecs: Codecs::new(&file, names), code: Code::default() };
    if let (Side::Export, Some(api)) = (unit.side, &unit.api) {
        glue.write_implementation(api);
    }
    for (operation, name) in unit.operations.iter().zip(&operations) {
        match unit.side {
            Side::Import => glue.write_import(&operation.function, name),
            Side::Export => glue.write_export(operation, name),
        }
    }
    drops.iter().for_each(|(&resource, name)| glue.write_drop(resource, name));
    let (fields, helpers) = glue.codecs.finish();

    let mut code = Code::default();
    code.javadoc(Some(&format!("Lifts and lowers the values of `{}`.", unit.title)), &[]);
    annotate(&file, &mut code, unit);
    code.line(format!("final class {} {{", unit.glue.name));
    code.append(&fields);
    code.gap();
    code.line(format!("private {}() {{}}", unit.glue.name));
    code.append(&glue.code);
    code.append(&helpers);
    code.line("}");
    file.finish(&code)
}

/// WIT's names and versions need no escapes in a string literal.
fn annotate(file: &File<'_>, code: &mut Code, unit: &Unit) {
    code.line(format!("@{}(revision = {REVISION}, of = \"{}\", items = {{", file.support("Bindings"), unit.title));
    for mut item in unit.items.iter().map(String::as_str) {
        while item.len() > MAX_PIECE {
            code.line(format!("\"{}\\\\\",", &item[..MAX_PIECE]));
            item = &item[MAX_PIECE..];
        }
        code.line(format!("\"{item}\","));
    }
    code.line("})");
}

pub fn declare_import(file: &File<'_>, code: &mut Code, import: WasmImport<'_>, head: &str) {
    let (module, name) = file.plan.resolve.wasm_import_name(MANGLING, import);
    code.gap();
    code.line(format!("@{}(module = \"{module}\", name = \"{name}\")", file.library("cortado.annotation.Import")));
    code.line(format!("{head};"));
}

impl Glue<'_, '_> {
    fn write_drop(&mut self, resource: TypeId, name: &str) {
        match (self.unit.side, self.unit.key.as_ref()) {
            (Side::Export, Some(interface)) => {
                self.begin_export(WasmExport::ResourceDtor { interface, resource }, &format!("void {name}(int i)"));
                self.code.line(format!("{}.drop(i);", self.file.support("ExportedObjects")));
                self.code.line("}");
            }
            (_, interface) => {
                let intrinsic = ResourceIntrinsic::ImportedDrop;
                let import = WasmImport::ResourceIntrinsic { interface, resource, intrinsic };
                declare_import(self.file, &mut self.code, import, &format!("static native void {name}(int index)"));
            }
        }
    }

    fn begin_export(&mut self, export: WasmExport<'_>, head: &str) {
        let name = self.file.plan.resolve.wasm_export_name(MANGLING, export);
        self.code.gap();
        self.code.line(format!("@{}.Export(\"{name}\")", self.file.support("Bindings")));
        self.code.line(format!("private static {head} {{"));
    }

    /// Declares a variable.
    fn bind(&mut self, variables: &mut Namespace, ty: &str, wish: &str, value: &str) -> String {
        let name = variables.claim(wish);
        self.code.line(format!("{ty} {name} = {value};"));
        name
    }

    fn open_call(&mut self, variables: &mut Namespace, wish: &str) -> String {
        let class = self.file.support("Call");
        self.bind(variables, &class, wish, &format!("new {class}()"))
    }

    /// Allocates memory for values that follow each other. Returns the variable of its address, and their offsets.
    fn allocate(&mut self, variables: &mut Namespace, call: &str, wish: &str, types: &[Type]) -> (String, Vec<usize>) {
        let whole = self.file.plan.sizes.record(types);
        let memory = format!("{call}.allocate(1, {}, {})", whole.size.size_wasm32(), whole.align.align_wasm32());
        (self.bind(variables, "int", wish, &memory), Layout::Memory.offsets(self.file.plan, types))
    }
}
