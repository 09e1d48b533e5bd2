//! Writes the binary, once functions and globals have their indices.

use cortado_ir::{Constant, Memory};
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, ConstExpr, DataCountSection, DataSection, EntityType, ExportKind,
    ExportSection, Function, FunctionSection, GlobalSection, GlobalType, HeapType, ImportSection, MemorySection,
    MemoryType, Module, RefType, StartSection, TagKind, TagSection, TagType, TypeSection, ValType,
};

use super::Assembler;
use crate::code::{Callee, Code, Global, Hole, TAG};
use crate::gc::{Helper, Snapshot, Struct};
use crate::linear::Image;
use crate::survey::OrderedSet;
use crate::traces::Mark;
use crate::{Context, Error, within_limit};

type Signature = (Vec<ValType>, Option<ValType>);

/// The limit of the JavaScript API, which other engines share.
const MAX_BODY_BYTES: usize = 7_654_321;
const PAGE: usize = 65_536;

impl Assembler<'_> {
    /// Without a snapshot, the heap is in linear memory and the module has nothing of WasmGC or of exceptions.
    pub(super) fn module(&self, snapshot: Option<&Snapshot>) -> Result<(Vec<u8>, Vec<Mark>), Error> {
        let Context { survey, options, .. } = self.context;
        let (types, imports, functions, tags) = self.typed_sections(snapshot.is_some());
        let (memories, mut data) = self.memory_sections(snapshot);

        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions);
        if let Some(table) = self.context.text_table() {
            module.section(&table);
        }
        module.section(&memories);
        if !tags.is_empty() {
            module.section(&tags);
        }
        module.section(&self.global_section()).section(&self.export_section());
        if snapshot.is_some() {
            module.section(&StartSection { function_index: self.function_index(Callee::Helper(Helper::Start)) });
        }
        let (code, hints, mut marks) = self.code_section()?;
        module.section(&DataCountSection { count: data.len() + u32::from(survey.tracing.has_table) });
        if !hints.is_empty() {
            module.section(&hints);
        }
        module.section(&code);
        marks.iter_mut().for_each(|mark| mark.offset += module.len() - code.byte_len());
        if let Some(table) = self.context.trace_table(&marks) {
            data.passive(table);
        }
        module.section(&data);
        if options.names {
            module.section(&self.name_section());
        }
        Ok((module.finish(), marks))
    }

    /// The types, and the sections that refer to them by index.
    fn typed_sections(&self, uses_gc: bool) -> (TypeSection, ImportSection, FunctionSection, TagSection) {
        let Context { program, layout, survey, .. } = self.context;
        let mut signatures: OrderedSet<Signature> = OrderedSet::default();
        let first_signature = if uses_gc { layout.pool_type() + 1 } else { 0 };
        let mut type_index = |signature| first_signature + signatures.insert_full(signature).0 as u32;

        let mut imports = ImportSection::new();
        for method in survey.imports.iter().map(|&method| &program[method]) {
            let Some(import) = &method.import else { continue };
            let params = method.params.iter().filter_map(|&ty| layout.val_type(ty)).collect();
            let ty = EntityType::Function(type_index((params, layout.val_type(method.result))));
            imports.import(&import.module, &import.name, ty);
        }
        let mut functions = FunctionSection::new();
        for body in self.bodies.values() {
            functions.function(type_index((body.params.clone(), body.result)));
        }
        let (mut tags, mut types) = (TagSection::new(), TypeSection::new());
        if uses_gc {
            let func_type_idx = type_index((vec![Struct::OBJECT.val_type()], None));
            tags.tag(TagType { kind: TagKind::Exception, func_type_idx });
            types.ty().rec(layout.types(program));
        }
        signatures.into_iter().for_each(|(params, result)| types.ty().function(params, result));
        (types, imports, functions, tags)
    }

    fn export_section(&self) -> ExportSection {
        let program = self.context.program;
        let mut section = ExportSection::new();
        section.export("memory", ExportKind::Memory, 0);
        if program.exports_exceptions {
            section.export("exception#", ExportKind::Tag, TAG);
        }
        for (name, method) in program.exports() {
            section.export(name, ExportKind::Func, self.function_index(Callee::Method(method)));
        }
        section
    }

    fn memory_sections(&self, snapshot: Option<&Snapshot>) -> (MemorySection, DataSection) {
        let mut size = self.context.memory_base() + Memory::SCRATCH as usize;
        let mut data = DataSection::new();
        if let Some(snapshot) = snapshot {
            // The stream is dead once the start function has run, so the runtime's scratch space lies over it.
            let contents = [&self.context.type_tables()[..], &snapshot.stream].concat();
            size = size.max(contents.len());
            data.passive(snapshot.data.iter().copied()).active(0, &ConstExpr::i32_const(0), contents);
        }
        for (address, bytes) in self.context.image.into_iter().flat_map(Image::segments) {
            data.active(0, &ConstExpr::i32_const(address as i32), bytes);
        }
        let minimum = size.div_ceil(PAGE) as u64;
        let mut memories = MemorySection::new();
        memories.memory(MemoryType { minimum, maximum: None, memory64: false, shared: false, page_size_log2: None });
        (memories, data)
    }

    fn global_section(&self) -> GlobalSection {
        let Context { program, layout, .. } = self.context;
        let mut section = GlobalSection::new();
        for &global in &self.globals {
            let pool = ValType::Ref(RefType { nullable: true, heap_type: HeapType::Concrete(layout.pool_type()) });
            let (val_type, value) = match global {
                Global::Static(field) => {
                    (layout.val_type(program[field].ty).unwrap_or(ValType::I32), program[field].value)
                }
                Global::Object(object) => (self.context.struct_of_object(object).val_type(), Constant::Null),
                Global::Pool => (pool, Constant::Null),
                Global::Cursor => (ValType::I32, Constant::Int(self.context.type_tables_size() as i32)),
                Global::ShadowSize | Global::Made | Global::Previous | Global::DataOffset => {
                    (ValType::I32, Constant::Int(0))
                }
            };
            let mut initial = Code::default();
            initial.constant(if value.object().is_some() { Constant::Null } else { value }, false);
            section.global(GlobalType { val_type, mutable: true, shared: false }, &ConstExpr::raw(initial.bytes));
        }
        section
    }

    /// Gives the marks too, with offsets from the first function.
    fn code_section(&self) -> Result<(CodeSection, BranchHints, Vec<Mark>), Error> {
        let (mut section, mut all_hints, mut marks) = (CodeSection::new(), BranchHints::new(), Vec::new());
        for (&callee, body) in &self.bodies {
            let first_mark = marks.len();
            let (code, mut hints) = self.fill_holes(callee, &body.code, &mut marks);
            let length = code.len();
            let mut function = Function::new_with_locals_types(body.locals.iter().copied());
            function.raw(code);
            within_limit(function.byte_len(), MAX_BODY_BYTES, "bytes of code", || self.function_name(callee))?;
            section.function(&function);
            if !hints.is_empty() {
                hints.iter_mut().for_each(|hint| hint.branch_func_offset += (function.byte_len() - length) as u32);
                all_hints.function_hints(self.function_index(callee), hints);
            }
            marks[first_mark..].iter_mut().for_each(|mark| mark.offset += section.byte_len() - length);
        }
        Ok((section, all_hints, marks))
    }

    /// The finished instructions of a function. Its hints and marks have offsets from the first of them.
    fn fill_holes(&self, callee: Callee, code: &Code, marks: &mut Vec<Mark>) -> (Vec<u8>, Vec<BranchHint>) {
        let mut hints = Vec::new();
        marks.push(Mark { offset: 0, place: None, may_throw: true });
        let mut code = code.filled(|code, hole| {
            let offset = code.bytes.len();
            match hole {
                Hole::Call(callee) => _ = code.op().call(self.function_index(callee)),
                Hole::ReturnCall(callee) => _ = code.op().return_call(self.function_index(callee)),
                Hole::Get(global) => _ = code.op().global_get(self.global_index(global)),
                Hole::Set(global) => _ = code.op().global_set(self.global_index(global)),
                Hole::Mark { position, may_throw } => {
                    marks.push(Mark { offset, place: callee.method().zip(position), may_throw });
                }
                Hole::LastMark => _ = code.op().i32_const(marks.len() as i32 - 1),
                Hole::Hint(is_likely) => {
                    hints.push(BranchHint { branch_func_offset: offset as u32, branch_hint_value: is_likely.into() });
                }
                Hole::Object { .. } => unreachable!("objects were placed with the snapshot"),
            }
        });
        code.op().end();
        (code.bytes, hints)
    }
}
