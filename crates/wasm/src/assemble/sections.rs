//! Writes the binary, once functions and globals have their indices.

use cortado_ir::Memory;
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, ConstExpr, CustomSection, DataCountSection, EntityType, ExportKind,
    ExportSection, Function, FunctionSection, GlobalSection, GlobalType, ImportSection, MemorySection, MemoryType,
    Module, StartSection, TagKind, TagSection, TagType, TypeSection, ValType,
};

use super::padding::pad;
use super::{Assembled, Assembler, STAGE};
use crate::code::{Callee, Code, Global, Relocation, Signature, Symbol, TAG, number_type, push_number};
use crate::collections::OrderedSet;
use crate::context::Context;
use crate::error::{Bug, Error, bug, within_limit};
use crate::host_names::loader;
use crate::text;
use crate::traces::{Frame, Mark};

/// The limit of the JavaScript API, which other engines share.
const MAX_BODY_BYTES: usize = 7_654_321;
const PAGE_BYTES: usize = 65_536;

/// The places in some code that the line table and the trace table list, by ascending offset.
#[derive(Default)]
struct Places {
    marks: Vec<Mark>,
    sites: Vec<(usize, Frame)>,
}

impl Places {
    fn shift(&mut self, distance: usize) {
        self.marks.iter_mut().for_each(|mark| mark.offset += distance);
        self.sites.iter_mut().for_each(|(offset, _)| *offset += distance);
    }
}

impl<S: Symbol> Assembler<'_, S> {
    pub(super) fn module(&mut self) -> Result<Assembled, Error> {
        let Context { program, traces, options, .. } = self.context;
        let (code, hints, mut places) = self.code_section()?;
        let mut module = self.declarations(code.len() as usize).map_err(|bug| bug.in_module(STAGE))?;
        if !hints.is_empty() {
            module.section(&hints);
        }
        module.section(&code);
        places.shift(module.len() - code.byte_len());
        let side_table = traces.side_table(&places.sites);
        if let Some(table) = &side_table {
            module.section(&CustomSection { name: loader::TRACES_SECTION.into(), data: table.build.as_bytes().into() });
        }
        let mut data = std::mem::take(&mut self.heap.data);
        if let Some(table) = traces.embedded_table(&places.sites) {
            data.passive(table);
        }
        if !program.packed_data.is_empty() {
            data.passive(program.packed_data.iter().copied());
        }
        module.section(&data);
        if options.names {
            module.section(&self.name_section());
        }
        Ok(Assembled { bytes: module.finish(), marks: places.marks, trace_table: side_table.map(|table| table.text) })
    }

    /// A module with all the sections that come before the code of so many functions.
    fn declarations(&self, function_count: usize) -> Result<Module, Bug> {
        let Context { program, survey, .. } = self.context;
        let (types, imports, functions, tags) = self.typed_sections(function_count)?;
        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions);
        if let Some(table) = text::table(program, &survey.functions) {
            module.section(&table);
        }
        module.section(&self.memory_section());
        if !tags.is_empty() {
            module.section(&tags);
        }
        module.section(&self.global_section()?).section(&self.export_section()?);
        if let Some(start) = self.heap.start {
            module.section(&StartSection { function_index: self.function_index(Callee::Heap(start))? });
        }
        module.section(&DataCountSection { count: self.packed_segment() + u32::from(!program.packed_data.is_empty()) });
        Ok(module)
    }

    /// The index of the data segment for the program's packed data, which is the last.
    fn packed_segment(&self) -> u32 {
        self.heap.data.len() + u32::from(self.context.survey.tracing.has_embedded_table)
    }

    /// The types, and the sections that refer to them by index.
    fn typed_sections(
        &self,
        function_count: usize,
    ) -> Result<(TypeSection, ImportSection, FunctionSection, TagSection), Bug> {
        let program = self.context.program;
        let mut signatures: OrderedSet<Signature> = OrderedSet::default();
        let mut type_index = |signature| self.heap.type_count + signatures.insert_full(signature).0 as u32;

        let mut imports = ImportSection::new();
        for &method in &self.imports {
            let import = program[method].import.as_ref();
            let import = import.ok_or_else(|| bug!("{} is not an import", program.method_name(method)))?;
            let ty = EntityType::Function(type_index(self.context.signature(method)?));
            imports.import(&import.module, &import.name, ty);
        }
        let mut functions = FunctionSection::new();
        let padding = std::iter::repeat(Signature::new(&[], None));
        for signature in self.bodies.values().map(|body| body.signature.clone()).chain(padding).take(function_count) {
            functions.function(type_index(signature));
        }
        let mut tags = TagSection::new();
        if let Some(exception) = self.heap.exception {
            let func_type_idx = type_index(Signature::new(&[exception], None));
            tags.tag(TagType { kind: TagKind::Exception, func_type_idx });
        }
        let mut types = self.heap.types.clone();
        signatures.into_iter().for_each(|Signature { params, result }| types.ty().function(params, result));
        Ok((types, imports, functions, tags))
    }

    fn export_section(&self) -> Result<ExportSection, Bug> {
        let program = self.context.program;
        let mut section = ExportSection::new();
        section.export(loader::MEMORY, ExportKind::Memory, 0);
        if program.exports_exceptions && self.heap.exception.is_some() {
            section.export(loader::EXCEPTION_TAG, ExportKind::Tag, TAG);
        }
        for (name, method) in program.exports() {
            section.export(name, ExportKind::Func, self.function_index(Callee::Method(method))?);
        }
        Ok(section)
    }

    fn memory_section(&self) -> MemorySection {
        let bytes = self.heap.data_end.max(self.context.memory_base() + Memory::SCRATCH as usize);
        let minimum = bytes.div_ceil(PAGE_BYTES) as u64;
        let mut section = MemorySection::new();
        section.memory(MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None });
        section
    }

    fn global_section(&self) -> Result<GlobalSection, Bug> {
        let mut section = GlobalSection::new();
        for &global in &self.globals {
            let definition = self.definition_of(global);
            let (val_type, initial) =
                definition.ok_or_else(|| bug!("the global {} has no definition", self.global_name(global)))?;
            section.global(GlobalType { val_type, mutable: true, shared: false }, &initial);
        }
        Ok(section)
    }

    /// The type and initial value of a global.
    fn definition_of(&self, global: Global<S>) -> Option<(ValType, ConstExpr)> {
        match (self.heap.globals.get(&global), global) {
            (Some(definition), _) => Some((definition.ty, definition.initial.clone())),
            (None, Global::Static(field)) => {
                let field = &self.context.program[field];
                Some((number_type(field.ty)?, ConstExpr::extended([push_number(field.value)?])))
            }
            (None, Global::ShadowSize) => Some((ValType::I32, ConstExpr::i32_const(0))),
            (None, Global::Heap(_)) => None,
        }
    }

    /// Gives the branch hints and the places too. The offsets of the places count from the first function.
    fn code_section(&self) -> Result<(CodeSection, BranchHints, Places), Error> {
        let (mut section, mut all_hints, mut all_places) = (CodeSection::new(), BranchHints::new(), Places::default());
        let mut sizes = Vec::new();
        for (index, (&callee, body)) in (self.imports.len() as u32..).zip(&self.bodies) {
            let mut places = Places::default();
            let resolved = self.resolve(callee, &body.code, &mut places);
            let (code, mut hints) = resolved.map_err(|bug| bug.in_subject(STAGE, self.function_name(callee)))?;
            let length = code.len();
            let mut function = Function::new_with_locals_types(body.locals.iter().copied());
            function.raw(code);
            within_limit(function.byte_len(), MAX_BODY_BYTES, "bytes of code", || self.function_name(callee))?;
            section.function(&function);
            sizes.push(function.byte_len());
            if !hints.is_empty() {
                hints.iter_mut().for_each(|hint| hint.branch_func_offset += (function.byte_len() - length) as u32);
                all_hints.function_hints(index, hints);
            }
            places.shift(section.byte_len() - length);
            all_places.marks.append(&mut places.marks);
            all_places.sites.append(&mut places.sites);
        }
        pad(&mut section, &sizes, self.context.options);
        Ok((section, all_hints, all_places))
    }

    /// The final instructions of a function. The offsets of its hints and places count from the first instruction.
    fn resolve(
        &self,
        function: Callee<S>,
        code: &Code<S>,
        places: &mut Places,
    ) -> Result<(Vec<u8>, Vec<BranchHint>), Bug> {
        let mut hints = Vec::new();
        places.marks.push(Mark { offset: 0, place: None });
        let mut code = code.resolved(|code, relocation| {
            let offset = code.bytes.len();
            match relocation {
                Relocation::Call(callee) => _ = code.op().call(self.function_index(callee)?),
                Relocation::ReturnCall(callee) => _ = code.op().return_call(self.function_index(callee)?),
                Relocation::Get(global) => _ = code.op().global_get(self.global_index(global)?),
                Relocation::Set(global) => _ = code.op().global_set(self.global_index(global)?),
                // The trace table follows the heap's segments.
                Relocation::CopyFromTraceTable => _ = code.op().memory_init(0, self.heap.data.len()),
                Relocation::CopyFromPackedData => _ = code.op().memory_init(0, self.packed_segment()),
                Relocation::Mark(position) => {
                    places.marks.push(Mark { offset, place: function.method().zip(position) })
                }
                Relocation::Site { frame, .. } => places.sites.push((offset, frame)),
                Relocation::Hint(is_likely) => {
                    hints.push(BranchHint { branch_func_offset: offset as u32, branch_hint_value: is_likely.into() });
                }
                Relocation::Object { object, .. } => return Err(bug!("the heap model has not placed {object}")),
            }
            Ok(())
        })?;
        code.op().end();
        Ok((code.bytes, hints))
    }
}
