//! The name section, for profilers, debuggers and the text form.

use wasm_encoder::{IndirectNameMap, NameMap, NameSection};

use super::Assembler;
use crate::Context;
use crate::code::{Callee, Global, distinct};

impl Assembler<'_> {
    pub(super) fn name_section(&self) -> NameSection {
        let Context { program, layout, survey, .. } = self.context;
        let imports = survey.imports.iter().map(|&method| Callee::Method(method));
        let functions = unique(imports.chain(self.bodies.keys().copied()).map(|callee| self.function_name(callee)));
        let globals = unique(self.globals.iter().map(|global| match *global {
            Global::Static(field) => program.field_name(field),
            Global::Object(object) => {
                format!("constant.{}", layout.name(self.context.struct_of_object(object), program))
            }
            _ => format!("cortado.{global:?}"),
        }));
        let mut locals = IndirectNameMap::new();
        for (index, body) in (survey.imports.len() as u32..).zip(self.bodies.values()) {
            let mut names = NameMap::new();
            body.local_names.iter().for_each(|(local, name)| names.append(*local, name));
            locals.append(index, &names);
        }
        let (types, fields) = layout.names(program);
        let mut section = NameSection::new();
        section.functions(&functions);
        section.locals(&locals);
        section.types(&types);
        section.globals(&globals);
        section.fields(&fields);
        section
    }

    pub(super) fn function_name(&self, callee: Callee) -> String {
        match callee {
            Callee::Method(method) => {
                let method = &self.context.program[method];
                let name = method.name.replace("<init>", "new").replace("<clinit>", "static");
                format!("{}.{name}", self.context.program[method.class].java_name())
            }
            Callee::Helper(helper) => self.context.helper_name(helper),
        }
    }
}

fn unique(names: impl Iterator<Item = String>) -> NameMap {
    let mut map = NameMap::new();
    (0..).zip(distinct(names)).for_each(|(index, name)| map.append(index, &name));
    map
}
