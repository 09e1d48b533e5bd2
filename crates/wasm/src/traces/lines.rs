//! The line table for a source map.

use cortado_ir::{MethodId, Origin, Position, Program};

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
}

pub fn lines(program: &Program, marks: &[Mark]) -> Vec<Line> {
    let source = |(method, position): (MethodId, Position)| {
        let has_line = |origin: &Origin| origin.line != 0 && program.sources[origin.method].is_some();
        let innermost = program[method].body.as_ref()?.origins_at(Some(position)).find(has_line)?;
        Some((program.sources[innermost.method].as_ref()?.path.clone()?, innermost.line))
    };
    let mut lines: Vec<Line> =
        marks.iter().map(|it| Line { offset: it.offset, source: it.place.and_then(source) }).collect();
    lines.dedup_by(|next, earlier| next.source == earlier.source);
    lines
}
