//! Numbers functions and globals, fills the holes in their code, and writes and validates the module.

use std::cmp::Reverse;

use cortado_ir::{Constant, Memory, ObjectId};
use rayon::prelude::*;
use wasm_encoder::{
    BranchHint, BranchHints, CodeSection, ConstExpr, DataCountSection, DataSection, EntityType, ExportKind,
    ExportSection, Function, FunctionSection, GlobalSection, GlobalType, HeapType, ImportSection, IndirectNameMap,
    MemorySection, MemoryType, Module, NameMap, NameSection, RefType, StartSection, TagKind, TagSection, TagType,
    TypeSection, ValType,
};
use wasmparser::{Parser, ValidPayload, Validator, WasmFeatures};

use crate::code::{Body, Callee, Code, Global, Hole};
use crate::fold::fold_identical;
use crate::gc::{Helper, Snapshot, Struct};
use crate::linear::Image;
use crate::survey::{OrderedMap, OrderedSet};
use crate::traces::Mark;
use crate::{Context, Error, within_limit};

type Signature = (Vec<ValType>, Option<ValType>);

/// Each global is a root for every collection, so only so many objects get one.
const MAX_OBJECT_GLOBALS: usize = 1000;
/// From this many uses on, a global is also smaller than fetching from the pool.
const USES_WORTH_A_GLOBAL: usize = 5;
/// So many indices take one byte, and so many at most two.
const INDICES_BY_LENGTH: [usize; 2] = [1 << 7, 1 << 14];
const MAX_BODY_BYTES: usize = 7_654_321;
const PAGE: usize = 65_536;

pub fn assemble(context: Context<'_>, bodies: Vec<Body>) -> Result<(Vec<u8>, Vec<Mark>), Error> {
    let methods = context.survey.functions.iter().map(|&method| Callee::Method(method));
    let mut assembler = Assembler { context, bodies: methods.zip(bodies).collect(), globals: OrderedSet::default() };
    assembler.add_helpers();
    let snapshot = context.image.is_none().then(|| assembler.add_snapshot());
    assembler.add_helpers();
    // A merged function would have the wrong frames.
    if context.options.fold && !context.survey.tracing.has_table {
        let is_exported = |callee| context.program.exports.iter().any(|&(_, method)| callee == Callee::Method(method));
        fold_identical(&mut assembler.bodies, |callee| is_exported(callee) || callee == Callee::Helper(Helper::Start));
    }
    assembler.order_by_use();
    let (module, marks) = assembler.module(snapshot.as_ref())?;
    assembler.validate(&module)?;
    Ok((module, marks))
}

struct Assembler<'a> {
    context: Context<'a>,
    bodies: OrderedMap<Callee, Body>,
    globals: OrderedSet<Global>,
}

impl Assembler<'_> {
    fn holes(&self) -> impl Iterator<Item = Hole> {
        self.bodies.values().flat_map(|body| &body.code.holes).map(|&(_, hole)| hole)
    }

    fn add_helpers(&mut self) {
        let mut next = 0;
        while let Some((_, body)) = self.bodies.get_index(next) {
            next += 1;
            for (_, hole) in body.code.holes.clone() {
                if let Hole::Call(callee @ Callee::Helper(helper)) = hole {
                    self.bodies.entry(callee).or_insert_with(|| self.context.helper(helper));
                }
            }
        }
    }

    /// Decides how code gets at each build-time object, and adds the functions that make them.
    fn add_snapshot(&mut self) -> Snapshot {
        let program = self.context.program;
        let mut weights: OrderedMap<ObjectId, usize> = OrderedMap::default();
        let mut initialized: OrderedMap<Global, ObjectId> = OrderedMap::default();
        for hole in self.holes() {
            match hole {
                Hole::Object { object, in_loop } => {
                    *weights.entry(object).or_default() += if in_loop { USES_WORTH_A_GLOBAL } else { 1 };
                }
                Hole::Get(global @ Global::Static(field)) => {
                    initialized.extend(program[field].value.object().map(|object| (global, object)));
                }
                _ => {}
            }
        }
        let mut snapshot = Snapshot::new(self.context, weights.keys().chain(initialized.values()).copied());
        weights.retain(|_, &mut weight| weight >= USES_WORTH_A_GLOBAL);
        weights.sort_by_key(|_, &weight| Reverse(weight));
        initialized.extend(weights.keys().take(MAX_OBJECT_GLOBALS).map(|&object| (Global::Object(object), object)));

        let context = self.context;
        let fetch = |code: &mut Code, object| {
            code.op().i32_const(snapshot.pool.get_index_of(&object).unwrap_or_default() as i32);
            code.help(Helper::Pooled(context.struct_of_object(object)));
        };
        for body in self.bodies.values_mut() {
            body.code = rewrite(&body.code, |code, hole| match hole {
                Hole::Object { object, .. } if initialized.contains_key(&Global::Object(object)) => {
                    code.get(Global::Object(object));
                }
                Hole::Object { object, .. } => fetch(code, object),
                _ => _ = code.hole(hole),
            });
        }
        // Apart from the allocations: Wasmtime is slow to compile a function that has both.
        let mut set_globals = Body::default();
        for (&global, &object) in &initialized {
            fetch(&mut set_globals.code, object);
            set_globals.code.set(global);
        }
        self.bodies.insert(Callee::Helper(Helper::SetGlobals), set_globals);
        self.bodies.insert(Callee::Helper(Helper::Start), std::mem::take(&mut snapshot.start));
        snapshot
    }

    /// Gives the shortest indices to what is used most.
    fn order_by_use(&mut self) {
        let mut calls: OrderedMap<Callee, usize> = OrderedMap::default();
        let mut accesses: OrderedMap<Global, usize> = OrderedMap::default();
        for hole in self.holes() {
            match hole {
                Hole::Call(callee) | Hole::ReturnCall(callee) => *calls.entry(callee).or_default() += 1,
                Hole::Get(global) | Hole::Set(global) => *accesses.entry(global).or_default() += 1,
                Hole::Object { .. } | Hole::Mark { .. } | Hole::LastMark | Hole::Hint(_) => {}
            }
        }
        let mut by_use: Vec<usize> = self.bodies.keys().map(|callee| calls.get(callee).copied().unwrap_or(0)).collect();
        by_use.sort_unstable_by_key(|&count| Reverse(count));
        let imports = self.context.survey.imports.len();
        let bars = INDICES_BY_LENGTH.map(|indices| by_use.get(indices.saturating_sub(imports)).copied());
        // Among indices of one length, the methods of a class stay together, which suits a compressor.
        self.bodies.sort_by_cached_key(|callee, _| {
            let count = calls.get(callee).copied().or(Some(0));
            let method = if let Callee::Method(method) = *callee { Some(method) } else { None };
            (
                bars.map(|bar| count <= bar),
                method.map(|method| (&self.context.program[self.context.program[method].class].name, method)),
            )
        });
        accesses.sort_by_key(|_, &count| Reverse(count));
        self.globals = accesses.into_keys().collect();
    }

    fn function_index(&self, callee: Callee) -> u32 {
        let imports = &self.context.survey.imports;
        let imported = || imports.iter().position(|&method| Callee::Method(method) == callee);
        self.bodies.get_index_of(&callee).map(|index| imports.len() + index).or_else(imported).unwrap_or_default()
            as u32
    }

    fn function_name(&self, callee: Callee) -> String {
        match callee {
            Callee::Method(method) => {
                let method = &self.context.program[method];
                let name = method.name.replace("<init>", "new").replace("<clinit>", "static");
                format!("{}.{name}", self.context.program[method.class].java_name())
            }
            Callee::Helper(helper) => self.context.helper_name(helper),
        }
    }

    /// Without a snapshot, the heap is in linear memory and the module has nothing of WasmGC or of exceptions.
    fn module(&self, snapshot: Option<&Snapshot>) -> Result<(Vec<u8>, Vec<Mark>), Error> {
        let Context { program, layout, survey, options, .. } = self.context;
        let mut signatures: OrderedSet<Signature> = OrderedSet::default();
        let first_signature = snapshot.map_or(0, |_| layout.pool_type() + 1);
        let mut type_index = |signature| first_signature + signatures.insert_full(signature).0 as u32;

        let mut imports = ImportSection::new();
        for (method, import) in survey.imports.iter().flat_map(|&id| Some((&program[id], program[id].import.as_ref()?)))
        {
            let params = method.params.iter().filter_map(|&ty| layout.val_type(ty)).collect();
            let ty = EntityType::Function(type_index((params, layout.val_type(method.result))));
            imports.import(&import.module, &import.name, ty);
        }
        let mut functions = FunctionSection::new();
        for body in self.bodies.values() {
            functions.function(type_index((body.params.clone(), body.result)));
        }
        let (mut tags, mut types) = (TagSection::new(), TypeSection::new());
        if snapshot.is_some() {
            let func_type_idx = type_index((vec![Struct::OBJECT.val_type()], None));
            tags.tag(TagType { kind: TagKind::Exception, func_type_idx });
            types.ty().rec(layout.types(program));
        }
        signatures.into_iter().for_each(|(params, result)| types.ty().function(params, result));
        let (memories, mut data) = self.memory_sections(snapshot);

        let mut exports = ExportSection::new();
        exports.export("memory", ExportKind::Memory, 0);
        if program.exports_exceptions {
            exports.export("exception#", ExportKind::Tag, crate::code::TAG);
        }
        for (name, method) in &program.exports {
            exports.export(name, ExportKind::Func, self.function_index(Callee::Method(*method)));
        }

        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions);
        self.context.text_table().inspect(|table| _ = module.section(table));
        module.section(&memories);
        snapshot.inspect(|_| _ = module.section(&tags));
        module.section(&self.global_section()).section(&exports);
        let start = StartSection { function_index: self.function_index(Callee::Helper(Helper::Start)) };
        snapshot.inspect(|_| _ = module.section(&start));
        let (code, hints, mut marks) = self.code_section()?;
        module.section(&DataCountSection { count: data.len() + u32::from(survey.tracing.has_table) });
        if !hints.is_empty() {
            module.section(&hints);
        }
        module.section(&code);
        marks.iter_mut().for_each(|mark| mark.offset += module.len() - code.byte_len());
        self.context.trace_table(&marks).into_iter().for_each(|table| _ = data.passive(table));
        module.section(&data);
        if options.names {
            module.section(&self.name_section());
        }
        Ok((module.finish(), marks))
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
        let (mut marks, mut all_hints) = (Vec::new(), BranchHints::new());
        let global_index = |global| self.globals.get_index_of(&global).unwrap_or_default() as u32;
        let mut section = CodeSection::new();
        for (&callee, body) in &self.bodies {
            let (first_mark, mut hints) = (marks.len(), Vec::new());
            marks.push(Mark { offset: 0, place: None, may_throw: true });
            let method = if let Callee::Method(method) = callee { Some(method) } else { None };
            let mut code = rewrite(&body.code, |code, hole| {
                match hole {
                    Hole::Call(callee) => _ = code.op().call(self.function_index(callee)),
                    Hole::ReturnCall(callee) => _ = code.op().return_call(self.function_index(callee)),
                    Hole::Get(global) => _ = code.op().global_get(global_index(global)),
                    Hole::Set(global) => _ = code.op().global_set(global_index(global)),
                    Hole::Mark { position, may_throw } => {
                        marks.push(Mark { offset: code.bytes.len(), place: method.zip(position), may_throw });
                    }
                    Hole::LastMark => _ = code.op().i32_const(marks.len() as i32 - 1),
                    Hole::Hint(is_likely) => hints.push((code.bytes.len(), is_likely)),
                    Hole::Object { .. } => unreachable!("objects were placed with the snapshot"),
                };
            });
            code.op().end();
            let mut function = Function::new_with_locals_types(body.locals.iter().copied());
            let length = code.bytes.len();
            function.raw(code.bytes);
            within_limit(function.byte_len(), MAX_BODY_BYTES, "bytes of code", || self.function_name(callee))?;
            section.function(&function);
            if !hints.is_empty() {
                let hint = |(offset, is_likely): (usize, bool)| BranchHint {
                    branch_func_offset: (offset + function.byte_len() - length) as u32,
                    branch_hint_value: is_likely.into(),
                };
                all_hints.function_hints(self.function_index(callee), hints.into_iter().map(hint).collect::<Vec<_>>());
            }
            marks[first_mark..].iter_mut().for_each(|mark| mark.offset += section.byte_len() - length);
        }
        Ok((section, all_hints, marks))
    }

    fn name_section(&self) -> NameSection {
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

    fn validate(&self, module: &[u8]) -> Result<(), Error> {
        let invalid =
            |place, error: wasmparser::BinaryReaderError| Error::Invalid { place, message: error.to_string() };
        let features = if self.context.options.is_linear { WasmFeatures::WASM2 } else { WasmFeatures::default() };
        let mut validator = Validator::new_with_features(features);
        let mut functions = Vec::new();
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload.and_then(|payload| validator.payload(&payload));
            if let ValidPayload::Func(function, body) = payload.map_err(|error| invalid(String::new(), error))? {
                functions.push((function, body));
            }
        }
        let failure = functions.into_par_iter().enumerate().find_map_first(|(index, (function, body))| {
            let error = function.into_validator(Default::default()).validate(&body).err()?;
            Some(invalid(format!(" in {}", self.function_name(*self.bodies.get_index(index)?.0)), error))
        });
        failure.map_or(Ok(()), Err)
    }
}

/// A copy of `code` in which `fill` has written something for each hole.
fn rewrite(code: &Code, mut fill: impl FnMut(&mut Code, Hole)) -> Code {
    let mut copy = Code::default();
    let mut copied = 0;
    for &(offset, hole) in &code.holes {
        copy.bytes.extend_from_slice(&code.bytes[std::mem::replace(&mut copied, offset)..offset]);
        fill(&mut copy, hole);
    }
    copy.bytes.extend_from_slice(&code.bytes[copied..]);
    copy
}

fn unique(names: impl Iterator<Item = String>) -> NameMap {
    let mut map = NameMap::new();
    (0..).zip(crate::function::distinct(names)).for_each(|(index, name)| map.append(index, &name));
    map
}
