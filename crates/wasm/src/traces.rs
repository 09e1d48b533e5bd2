//! Maps places in the module back to Java's classes, methods and lines, for stack traces and source maps.
//!
//! A stack trace is a list of *keys*, one for each active Wasm call. If the host can walk the stack, a key is an offset
//! in the module. WASI cannot, so there the module keeps a *shadow stack* in linear memory: before each instruction
//! that may throw, a function writes a key at its own depth and sets the depth for its callee. Returns cost nothing.
//!
//! The runtime looks keys up in the *trace table*, a passive data segment of 32-bit words. It holds a count, that many
//! pairs of a key and a frame, and then the frames and strings. A frame is its class, method, file and module names,
//! its line, and the frame that it was inlined into. A string is a length and UTF-16 units. Frames and strings are
//! referred to by their offsets in the table, and zero stands for none.

use cortado_abi::trace_builtins as names;
use cortado_ir::{Inst, MethodId, Op, Origin, Position, Program, Role};
use rustc_hash::FxHashMap;
use wasm_encoder::{MemArg, ValType};

use crate::code::{Body, Code, Global, Relocation, Signature, Symbol};
use crate::context::Context;

use crate::survey::{SHADOW_BYTES, Tracing};

const WORD: MemArg = MemArg { offset: 0, align: 2, memory_index: 0 };

/// The source of the code from an offset in the module up to the next line's offset.
#[derive(Clone, Debug)]
pub struct Line {
    pub offset: usize,
    /// A path such as `java/lang/String.java`, and a line, counted from 1.
    pub source: Option<(Box<str>, u32)>,
}

/// The offset at which the code of an instruction or of a function starts.
pub struct Mark {
    pub offset: usize,
    /// The function's method, and the instruction's position in it.
    pub place: Option<(MethodId, Position)>,
    pub may_throw: bool,
}

/// The code of `method`, if it is one of the imports through which the runtime reads the table or the shadow stack.
pub fn built_in<S: Symbol>(context: Context<'_, S>, method: MethodId) -> Option<Body<S>> {
    let method = &context.program[method];
    let import = method.import.as_ref().filter(|import| &*import.module == names::MODULE)?;
    let mut body = Body::new(Signature::new(&vec![ValType::I32; method.params.len()], Some(ValType::I32)));
    if &*import.name == names::SHADOW_SIZE {
        body.code.get(Global::ShadowSize);
    } else {
        let scratch = context.memory_base() as i32;
        body.code.op().i32_const(scratch).local_get(0).i32_const(4);
        body.code.relocation(Relocation::CopyFromTraceTable).op().i32_const(scratch).i32_load(WORD);
    }
    Some(body)
}

/// Emits the prologue that puts the function's depth on the shadow stack into `local`. An export has the depth zero.
pub fn enter_shadow<S: Symbol>(context: Context<'_, S>, code: &mut Code<S>, method: MethodId, local: u32) {
    if !context.survey.is_export[method] {
        code.get(Global::ShadowSize).op().local_set(local);
    }
}

/// Records the position of `inst`, whose code comes next, and leaves the operand stack as it is. With a shadow stack,
/// `local` holds the function's depth.
pub fn mark<S: Symbol>(context: Context<'_, S>, code: &mut Code<S>, inst: &Inst, local: u32) {
    // An outlined loop reports the frame of the method that it came from, so the call of it must add none.
    let calls_loop = matches!(inst.op, Op::Call(callee) if context.program[callee].role == Role::Loop);
    let (position, may_throw) = ((!calls_loop).then_some(inst.position), inst.op.may_throw());
    let Tracing { has_table, has_shadow } = context.survey.tracing;
    if context.options.lines || has_table && may_throw {
        code.relocation(Relocation::Mark { position, may_throw });
    }
    if has_shadow && has_table && may_throw {
        let shadow_stack = MemArg { offset: context.heap.reserved_bytes() as u64, ..WORD };
        code.op().local_get(local);
        code.relocation(Relocation::LastMark).op().i32_store(shadow_stack);
        code.op().local_get(local).i32_const(4).i32_add().i32_const(SHADOW_BYTES as i32 - 1).i32_and();
        code.set(Global::ShadowSize);
    }
}

/// The line table for a source map.
pub fn lines(program: &Program, marks: &[Mark]) -> Vec<Line> {
    let line = |mark: &Mark| {
        let innermost = origins(program, mark).into_iter().find(|origin| origin.line != 0);
        let source = |origin: Origin| Some((program.sources[origin.method].as_ref()?.path.clone()?, origin.line));
        Line { offset: mark.offset, source: innermost.and_then(source) }
    };
    let mut lines: Vec<Line> = marks.iter().map(line).collect();
    lines.dedup_by(|next, earlier| next.source == earlier.source);
    lines
}

/// The trace table, if the program reads it.
pub fn table(program: &Program, tracing: Tracing, marks: &[Mark]) -> Option<Vec<u8>> {
    let Tracing { has_table: true, has_shadow } = tracing else { return None };
    let entries: Vec<_> = marks.iter().enumerate().filter(|(_, mark)| mark.may_throw).collect();
    let mut table = Table { bytes: vec![0; 4 + 8 * entries.len()], ..Table::default() };
    let mut words = vec![entries.len() as u32];
    for (index, mark) in entries {
        let origins = origins(program, mark).into_iter().rev();
        let frame = origins.fold(0, |caller, origin| table.frame(program, origin, caller));
        words.extend([if has_shadow { index } else { mark.offset } as u32, frame]);
    }
    table.bytes.splice(..4 * words.len(), words.iter().flat_map(|word| word.to_le_bytes()));
    Some(table.bytes)
}

/// The chain of inlined frames at a mark, innermost first, without those of methods that have no source.
fn origins(program: &Program, mark: &Mark) -> Vec<Origin> {
    let Some((method, position)) = mark.place else { return Vec::new() };
    let Some(function) = &program[method].body else { return Vec::new() };
    let at = |position| function.origins[position];
    let chain = std::iter::successors(Some(at(position)), |origin| origin.caller.map(at));
    chain.filter(|origin| program.sources[origin.method].is_some()).collect()
}

/// The trace table under construction, with the offsets of the strings and frames that it has already.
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
        // `StackTraceElement` gives an unknown line as -1.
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
