//! Computes frames and limits from the code alone, and writes them into a class.
//!
//! Type checking demands a frame even for code that nothing reaches, where there are no types to infer. Such code
//! becomes `nop ... athrow`, which passes with a frame of one `Throwable`, and no handler covers it any more. Offsets
//! stay as they are, so jumps and debug tables need no change.

use std::borrow::Cow;
use std::ops::Range;

use cortado_classfile::attribute::{ExceptionHandler, LocalVariableTable, LocalVariableTypeTable};
use cortado_classfile::{
    AttributesBuilder, ClassBuilder, ClassFile, Code, Constant, ConstantPool, Instruction, Method, Opcode, PoolBuilder,
};
use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::error::{reject, require};
use crate::infer::{Flow, Node, decode, infer};
use crate::lattice::{Name, missing_classes};
use crate::step::Rules;
use crate::symbols::Symbols;
use crate::{Error, ErrorKind, Frame, Hierarchy, Result, StackMapTable, constraints, syntax, versions};

/// What to compute anew for a method. The rest stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recompute {
    /// The `StackMapTable`. Versions before 50 have none, and nor does a method of version 50 with subroutines.
    pub frames: bool,
    /// The greatest height of the stack.
    pub max_stack: bool,
    /// The number of local variables.
    pub max_locals: bool,
}

impl Recompute {
    /// Frames and both limits.
    pub const ALL: Self = Self { frames: true, max_stack: true, max_locals: true };
}

/// Writes a class again, with frames and limits computed from scratch. Those that it had are not read.
///
/// The hierarchy is asked only where two classes meet in one slot, and a missing class matters only if the code then
/// uses that slot. The code is not verified, but it must use values as what they are: an `int` as an `int`, and so on.
///
/// ```
/// use cortado_classfile::ClassFile;
/// use cortado_classpath::{ClassPath, Jdk};
/// use cortado_frames::{ClassPathHierarchy, Verdict, recompute, verify_class};
///
/// let class_path = ClassPath::new(Jdk::locate(None)?, &[] as &[&str])?;
/// let hierarchy = ClassPathHierarchy::new(&class_path);
/// let class = ClassFile::parse(class_path.find_class("java/util/TreeMap")?.unwrap().bytes)?;
/// let bytes = recompute(&class, &hierarchy)?;
/// assert_eq!(verify_class(&ClassFile::parse(&bytes)?, &hierarchy), Verdict::Valid);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn recompute(class: &ClassFile<'_>, hierarchy: &impl Hierarchy) -> Result<Vec<u8>> {
    recompute_with(class, hierarchy, |_| Recompute::ALL)
}

/// Like [`recompute`], where `choose` says what to compute for the method at each position. An assembler can use this
/// to fill in what its source leaves out.
pub fn recompute_with(
    class: &ClassFile<'_>,
    hierarchy: &impl Hierarchy,
    mut choose: impl FnMut(usize) -> Recompute,
) -> Result<Vec<u8>> {
    let mut builder = ClassBuilder::from(class);
    let mut writer = Writer { symbols: Symbols::new(class, hierarchy), pool: &mut builder.pool, classes: None };
    for (position, (method, rebuilt)) in class.methods.iter().zip(&mut builder.methods).enumerate() {
        let outcome = writer.rewrite(method, choose(position), &mut rebuilt.attributes);
        outcome.map_err(|error| error.in_method(class, method))?;
    }
    builder.to_bytes().map_err(|error| Error::from(error).in_class(class))
}

struct Writer<'a, 'p, 'b> {
    symbols: Symbols<'a>,
    pool: &'p mut PoolBuilder<'b>,
    /// The `Class` constants by name. This spares most classes the cost of indexing their whole pool.
    classes: Option<FxHashMap<Name, u16>>,
}

impl Writer<'_, '_, '_> {
    fn rewrite(&mut self, method: &Method<'_>, wanted: Recompute, out: &mut AttributesBuilder<'_>) -> Result<()> {
        let is_wanted = wanted.frames || wanted.max_stack || wanted.max_locals;
        let Some(code) = is_wanted.then(|| method.code(self.symbols.pool())).transpose()?.flatten() else {
            return Ok(());
        };
        let body = Body::new(&mut self.symbols, method, &code)?;
        let (nodes, initial) = (decode(&body)?, body.initial_frame(&self.symbols));
        let mut draft = Draft::new(&code);
        if wanted.max_locals {
            draft.max_locals = self.count_locals(&code, &nodes, initial.locals.len())?;
        }
        let old_name = wanted.frames.then(|| draft.remove_table(self.symbols.pool())).flatten();
        let wants_table = wanted.frames && self.can_have_table(&nodes)?;
        if wants_table || wanted.max_stack {
            let mut flow = self.infer(&body, nodes, wants_table)?;
            let dead = if wants_table { dead_ranges(&flow, code.bytecode.len()) } else { Vec::new() };
            if wanted.max_stack {
                // Dead code and handlers have an exception on the stack, even if they never run.
                draft.max_stack = flow.max_stack.max(usize::from(!dead.is_empty() || !code.handlers.is_empty())) as u16;
            }
            if wants_table && let Some(table) = self.table(&mut flow, &initial, &dead)? {
                draft.attributes.push(old_name.map_or_else(|| self.pool.utf8(StackMapTable::NAME), Ok)?, &table)?;
            }
            draft.blank(&dead)?;
        }
        draft.write(self.pool, out)
    }

    fn can_have_table(&self, nodes: &[Node<'_>]) -> Result<bool> {
        let major = self.symbols.class.version.major;
        match nodes.iter().find(|node| matches!(node.instruction, Instruction::Jsr(_) | Instruction::Ret(_))) {
            None => Ok(major >= versions::JAVA_6),
            Some(_) if major <= versions::JAVA_6 => Ok(false),
            Some(node) => {
                let message = "no stack-map frame can describe `jsr` and `ret`, which need version 50 or older";
                Err(Error::new(ErrorKind::Verify, message).at(node.offset))
            }
        }
    }

    fn infer<'m>(&mut self, body: &Body<'_>, nodes: Vec<Node<'m>>, needs_classes: bool) -> Result<Flow<'m>> {
        self.symbols.lattice.take_missing();
        let rules = if needs_classes { Rules::Computing } else { Rules::Measuring };
        infer(&mut self.symbols, body, nodes, rules, None).map_err(|error| match self.symbols.lattice.take_missing() {
            missing if missing.is_empty() || error.kind != ErrorKind::Verify => error,
            missing => missing_classes(&missing).at(error.offset.unwrap_or_default()),
        })
    }

    /// A JVM also holds unreachable code and the debug tables to `max_locals`.
    fn count_locals(&self, code: &Code<'_>, nodes: &[Node<'_>], parameters: usize) -> Result<u16> {
        let (pool, attributes) = (self.symbols.pool(), code.attributes);
        let used = nodes.iter().filter_map(|node| constraints::local_slots(&node.instruction));
        let mut count = used.fold(parameters, |count, slots| count.max(slots.end));
        let plain = attributes.all::<LocalVariableTable>(pool).map(|table| table.map(|table| table.variables));
        let generic = attributes.all::<LocalVariableTypeTable>(pool).map(|table| table.map(|table| table.variables));
        for variable in plain.chain(generic).flatten().flatten() {
            count =
                count.max(usize::from(variable.slot) + pool.utf8_bytes(variable.descriptor).map_or(1, syntax::slots));
        }
        u16::try_from(count).or_else(|_| reject!(Format, "it needs {count} locals, but the limit is {}", u16::MAX))
    }

    /// The contents of the `StackMapTable`, unless the code needs none.
    fn table(&mut self, flow: &mut Flow<'_>, initial: &Frame<Name>, dead: &[Range<u16>]) -> Result<Option<Vec<u8>>> {
        let targets = flow.nodes.iter_mut().filter(|node| node.is_target);
        let mut frames: Vec<_> = targets.filter_map(|node| Some((node.offset as u16, node.take_frame()?))).collect();
        for range in dead {
            frames.push((range.start, Frame::from_values([], [self.symbols.throwable()])));
        }
        if frames.is_empty() {
            return Ok(None);
        }
        frames.sort_by_key(|(offset, _)| *offset);
        frames.iter_mut().for_each(|(_, frame)| frame.trim());
        let table = StackMapTable::from_frames(initial, frames.iter().map(|(offset, frame)| (*offset, frame)))?;
        table.try_map(|&name| self.class_index(name))?.encode().map(Some)
    }

    fn class_index(&mut self, name: Name) -> Result<u16> {
        let symbols = &mut self.symbols;
        let classes = self.classes.get_or_insert_with(|| {
            let constants = symbols.pool().iter().filter(|(_, constant)| matches!(constant, Constant::Class(_)));
            constants.filter_map(|(index, _)| Some((symbols.class(index).ok()?, index))).collect()
        });
        if let Some(&index) = classes.get(&name) {
            return Ok(index);
        }
        let text = self.pool.intern(Constant::Utf8(symbols.lattice.bytes(name)))?;
        Ok(*classes.entry(name).or_insert(self.pool.push(Constant::Class(text))?))
    }
}

/// The exception table with the dead ranges cut out of its entries.
fn uncover(handlers: &[ExceptionHandler], dead: &[Range<u16>]) -> Result<Vec<ExceptionHandler>> {
    let mut pieces = Vec::new();
    for &entry in handlers {
        let mut start = entry.start;
        let overlapping = dead[dead.partition_point(|range| range.end <= entry.start)..].iter();
        for range in overlapping.take_while(|range| range.start < entry.end) {
            pieces.extend((start < range.start).then_some(ExceptionHandler { start, end: range.start, ..entry }));
            start = range.end;
        }
        pieces.extend((start < entry.end).then_some(ExceptionHandler { start, ..entry }));
        require!(pieces.len() <= u16::MAX.into(), Format, "its dead code splits the handlers into too many pieces");
    }
    Ok(pieces)
}

fn dead_ranges(flow: &Flow<'_>, code_length: usize) -> Vec<Range<u16>> {
    let mut ranges: Vec<Range<u16>> = Vec::new();
    for run in flow.nodes.chunk_by(|a, b| a.is_reached == b.is_reached) {
        match (run[0].is_reached, ranges.last_mut()) {
            (false, _) => ranges.push(run[0].offset as u16..code_length as u16),
            (true, Some(dead)) => dead.end = run[0].offset as u16,
            (true, None) => {}
        }
    }
    ranges
}

/// A `Code` attribute that is being changed.
struct Draft<'a> {
    max_stack: u16,
    max_locals: u16,
    bytecode: Cow<'a, [u8]>,
    handlers: Vec<ExceptionHandler>,
    attributes: AttributesBuilder<'a>,
}

impl<'a> Draft<'a> {
    fn new(code: &Code<'a>) -> Self {
        let Code { max_stack, max_locals, bytecode, handlers, attributes, .. } = code.clone();
        Self { max_stack, max_locals, bytecode: bytecode.into(), handlers, attributes: attributes.into() }
    }

    /// Returns the constant that was the `StackMapTable`'s name.
    fn remove_table(&mut self, pool: &ConstantPool<'_>) -> Option<u16> {
        let name = self.attributes.view().find(pool, StackMapTable::NAME)?.name_index;
        self.attributes.retain(|attribute| !attribute.is_named(pool, StackMapTable::NAME));
        Some(name)
    }

    fn blank(&mut self, dead: &[Range<u16>]) -> Result<()> {
        for range in dead {
            let bytes = &mut self.bytecode.to_mut()[range.start.into()..range.end.into()];
            bytes.fill(Opcode::Nop as u8);
            bytes[bytes.len() - 1] = Opcode::Athrow as u8;
        }
        self.handlers = uncover(&self.handlers, dead)?;
        Ok(())
    }

    fn write(self, pool: &mut PoolBuilder<'_>, out: &mut AttributesBuilder<'_>) -> Result<()> {
        let Self { max_stack, max_locals, bytecode, handlers, attributes } = self;
        let attributes = attributes.view();
        Ok(out.set(pool, &Code { max_stack, max_locals, bytecode: &bytecode, file_offset: 0, handlers, attributes })?)
    }
}
