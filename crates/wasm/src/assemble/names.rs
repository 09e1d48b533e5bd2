//! The name section, for profilers, debuggers and the text form.

use cortado_ir::MethodId;
use wasm_encoder::{IndirectNameMap, NameMap, NameSection};

use super::Assembler;
use crate::code::{Callee, Global, Symbol, distinct};

impl<S: Symbol> Assembler<'_, S> {
    pub(super) fn name_section(&self) -> NameSection {
        let imports = &self.imports;
        let functions = imports.iter().map(|&method| Callee::Method(method)).chain(self.bodies.keys().copied());
        let mut locals = IndirectNameMap::new();
        for (index, body) in (imports.len() as u32..).zip(self.bodies.values()) {
            let mut names = NameMap::new();
            body.local_names.iter().for_each(|(local, name)| names.append(*local, name));
            locals.append(index, &names);
        }
        // The subsections must come in this order.
        let mut section = NameSection::new();
        section.functions(&name_map(functions.map(|callee| self.function_name(callee))));
        section.locals(&locals);
        if let Some((types, _)) = &self.heap.type_names {
            section.types(types);
        }
        section.globals(&name_map(self.globals.iter().map(|&global| self.global_name(global))));
        if let Some((_, fields)) = &self.heap.type_names {
            section.fields(fields);
        }
        section
    }

    pub(super) fn function_name(&self, callee: Callee<S>) -> String {
        match callee {
            Callee::Method(method) => self.method_name(method),
            Callee::Text(method) => format!("{}.text", self.method_name(method)),
            Callee::ShadowNote => "cortado.ShadowNote".to_owned(),
            Callee::Heap(symbol) => {
                self.heap.function_names.get(&symbol).cloned().unwrap_or_else(|| format!("{symbol:?}"))
            }
        }
    }

    fn method_name(&self, method: MethodId) -> String {
        let program = self.context.program;
        let name = program[method].name.replace("<init>", "new").replace("<clinit>", "static");
        format!("{}.{name}", program[program[method].class].java_name())
    }

    pub(super) fn global_name(&self, global: Global<S>) -> String {
        match (self.heap.globals.get(&global), global) {
            (Some(definition), _) => definition.name.clone(),
            (None, Global::Static(field)) => self.context.program.field_name(field),
            (None, _) => format!("cortado.{global:?}"),
        }
    }
}

fn name_map(names: impl Iterator<Item = String>) -> NameMap {
    let mut map = NameMap::new();
    (0..).zip(distinct(names)).for_each(|(index, name)| map.append(index, &name));
    map
}
