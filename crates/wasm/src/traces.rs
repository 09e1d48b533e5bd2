//! What turns a place in the code back into Java's classes, methods and lines.
//!
//! A trace is a list of *keys*, one for each Wasm call under way. If the host can list the calls, a key is an offset in
//! the module. WASI cannot, so there the module keeps a *shadow stack* in linear memory: before anything that may
//! throw, a function writes a key at its own depth and sets the depth for its callee. Nothing is undone on return.
//!
//! The runtime looks keys up in a table, a passive data segment of 32-bit words. It has a count, that many pairs of a
//! key and a frame, and then the frames and strings. A frame is its class, method, file and module, its line, and the
//! frame that it was inlined into. A string is a length and UTF-16. All are named by their offsets; zero is none.

use cortado_ir::{Inst, MethodId, Op, Origin, Position, Program, Role};
use rustc_hash::FxHashMap;
use wasm_encoder::{MemArg, ValType};

use crate::code::{Body, Code, Global, Hole};
use crate::{Context, Line};

/// The module of the runtime's imports that the back end provides itself.
pub const BUILT_IN: &str = "cortado:builtin";
/// The shadow stack lies just below the scratch space, and wraps around.
const SHADOW_BYTES: usize = 4 << 20;
const WORD: MemArg = MemArg { offset: 0, align: 2, memory_index: 0 };

/// What a program's use of the built-in functions asks for.
#[derive(Clone, Copy, Default)]
pub struct Tracing {
    pub has_table: bool,
    pub has_shadow: bool,
}

/// Where the code of an instruction starts, or that of a function.
pub struct Mark {
    pub offset: usize,
    /// The function's method, and the instruction's position in it.
    pub place: Option<(MethodId, Position)>,
    pub may_throw: bool,
}

impl Tracing {
    pub fn new(program: &Program, functions: &[MethodId]) -> Self {
        let imports = || functions.iter().filter_map(|&method| program[method].import.as_ref());
        let uses = |name: &str| imports().any(|import| (&*import.module, &*import.name) == (BUILT_IN, name));
        Tracing { has_table: uses("traceWord"), has_shadow: uses("shadowSize") }
    }

    pub fn shadow_bytes(self) -> usize {
        if self.has_shadow { SHADOW_BYTES } else { 0 }
    }
}

impl Context<'_> {
    /// The first address that is left to the runtime.
    pub fn memory_base(self) -> usize {
        self.shadow_base() + self.survey.tracing.shadow_bytes()
    }

    fn shadow_base(self) -> usize {
        self.image.map_or_else(|| self.type_tables_size(), |image| image.end() as usize)
    }

    pub fn built_in(self, method: MethodId) -> Option<Body> {
        let import = self.program[method].import.as_ref().filter(|import| &*import.module == BUILT_IN)?;
        let mut body = Body::new(&vec![ValType::I32; self.program[method].params.len()], Some(ValType::I32));
        if &*import.name == "shadowSize" {
            body.code.get(Global::ShadowSize);
        } else {
            let scratch = self.memory_base() as i32;
            // The table comes after the heap's segments.
            let segment = self.image.map_or(2, |image| image.segments().len() as u32);
            body.code.op().i32_const(scratch).local_get(0).i32_const(4).memory_init(0, segment);
            body.code.op().i32_const(scratch).i32_load(WORD);
        }
        Some(body)
    }

    /// Starts a function that has its depth in `local`. An export starts at the bottom.
    pub fn enter_shadow(self, code: &mut Code, method: MethodId, local: u32) {
        if !self.survey.is_export[method] {
            code.get(Global::ShadowSize).op().local_set(local);
        }
    }

    /// Notes the position of the next instruction, and leaves the operand stack as it is.
    pub fn mark(self, code: &mut Code, inst: &Inst, local: u32) {
        // A loop that was moved to a function of its own has the frame of the method that it came from.
        let calls_loop = matches!(inst.op, Op::Call(callee) if self.program[callee].role == Role::Loop);
        let (position, may_throw) = ((!calls_loop).then_some(inst.position), inst.op.may_throw());
        let Tracing { has_table, has_shadow } = self.survey.tracing;
        if self.options.lines || has_table && may_throw {
            code.hole(Hole::Mark { position, may_throw });
        }
        if has_shadow && has_table && may_throw {
            code.op().local_get(local);
            code.hole(Hole::LastMark).op().i32_store(MemArg { offset: self.shadow_base() as u64, ..WORD });
            code.op().local_get(local).i32_const(4).i32_add().i32_const(SHADOW_BYTES as i32 - 1).i32_and();
            code.set(Global::ShadowSize);
        }
    }

    /// The lines of a place that have a source, from the innermost to the function's own.
    fn origins(self, mark: &Mark) -> Vec<Origin> {
        let Some((method, position)) = mark.place else { return Vec::new() };
        let Some(function) = &self.program[method].body else { return Vec::new() };
        let at = |position| function.origins[position];
        let chain = std::iter::successors(Some(at(position)), |origin| origin.caller.map(at));
        chain.filter(|origin| self.program.sources[origin.method].is_some()).collect()
    }

    /// The source line of each stretch of code.
    pub fn lines(self, marks: &[Mark]) -> Vec<Line> {
        let line = |mark: &Mark| {
            let innermost = self.origins(mark).into_iter().find(|origin| origin.line != 0);
            let source =
                |origin: Origin| Some((self.program.sources[origin.method].as_ref()?.path.clone()?, origin.line));
            Line { offset: mark.offset, source: innermost.and_then(source) }
        };
        let mut lines: Vec<Line> = marks.iter().filter(|_| self.options.lines).map(line).collect();
        lines.dedup_by(|next, earlier| next.source == earlier.source);
        lines
    }

    /// The table, if the program reads it.
    pub fn trace_table(self, marks: &[Mark]) -> Option<Vec<u8>> {
        let Tracing { has_table: true, has_shadow } = self.survey.tracing else { return None };
        let entries: Vec<_> = marks.iter().enumerate().filter(|(_, mark)| mark.may_throw).collect();
        let mut table = Table { bytes: vec![0; 4 + 8 * entries.len()], ..Table::default() };
        let mut words = vec![entries.len() as u32];
        for (index, mark) in entries {
            let origins = self.origins(mark).into_iter().rev();
            let frame = origins.fold(0, |caller, origin| table.frame(self.program, origin, caller));
            words.extend([if has_shadow { index } else { mark.offset } as u32, frame]);
        }
        table.bytes.splice(..4 * words.len(), words.iter().flat_map(|word| word.to_le_bytes()));
        Some(table.bytes)
    }
}

#[derive(Default)]
struct Table {
    bytes: Vec<u8>,
    strings: FxHashMap<String, u32>,
    frames: FxHashMap<(MethodId, u32, u32), u32>,
}

impl Table {
    fn frame(&mut self, program: &Program, Origin { method, line, .. }: Origin, caller: u32) -> u32 {
        if let Some(&offset) = self.frames.get(&(method, line, caller)) {
            return offset;
        }
        let (class, source) = (program[program[method].class].java_name(), program.sources[method].as_ref());
        let file = source.and_then(|source| source.path.as_deref()?.rsplit('/').next());
        let texts = [Some(&*class), Some(&*program[method].name), file, source.and_then(|it| it.module.as_deref())];
        let strings = texts.map(|text| text.map_or(0, |text| self.string(text)));
        let offset = self.bytes.len() as u32;
        // To Java, an unknown line is -1.
        let words = strings.into_iter().chain([if line == 0 { u32::MAX } else { line }, caller]);
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        self.frames.insert((method, line, caller), offset);
        offset
    }

    fn string(&mut self, text: &str) -> u32 {
        *self.strings.entry(text.to_owned()).or_insert_with(|| {
            let offset = self.bytes.len() as u32;
            self.bytes.extend((text.encode_utf16().count() as u32).to_le_bytes());
            self.bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
            offset
        })
    }
}
