//! Prints a method's body: its limits, its tables, and its instructions with what lies between them.

use cortado_classfile::attribute::{
    LineNumber, LineNumberTable, LocalVariable, LocalVariableTable, LocalVariableTypeTable, TypeAnnotation, TypeTarget,
};
use cortado_classfile::{Code, Encoded, Method, Opcode, Operands};

use super::Printer;
use super::annotate::Notes;
use super::attributes::Table;
use super::instructions::{Piece, pieces};
use super::labels::Labels;
use super::stack::{self, Frames};
use crate::syntax::{FRAMES_VERSION, needs_frames};

/// The decoded tables of one `Code` attribute.
struct Tables<'f> {
    lines: Vec<LineNumber>,
    variables: Vec<LocalVariable>,
    generic_variables: Vec<LocalVariable>,
    frames: Frames<'f>,
    annotations: Vec<(&'static str, TypeAnnotation)>,
}

impl<'a> Printer<'a> {
    pub(super) fn code(&mut self, method: &Method<'a>, code: &Code<'a>) {
        let (mut table, mut names) = (Table::new(code.attributes), Vec::new());
        let has_frames = self.class.version.major >= FRAMES_VERSION;
        let mut tables = Tables {
            lines: self.take::<LineNumberTable>(&mut table).unwrap_or_default().lines,
            variables: self.take::<LocalVariableTable>(&mut table).unwrap_or_default().variables,
            generic_variables: self.take::<LocalVariableTypeTable>(&mut table).unwrap_or_default().variables,
            frames: has_frames.then(|| self.take_frames(method, &mut table, &mut names)).flatten().unwrap_or_default(),
            annotations: self.take_type_annotations(&mut table, true),
        };
        let pieces = pieces(code);
        let starts = pieces.iter().map(|&(offset, _)| offset);
        let labels = Labels::new(code.bytecode.len(), starts, &mut wanted_labels(code, &pieces, &tables));
        self.needs_exact |= could_outgrow_jumps(code, &pieces);

        self.out.line(".limit stack").number(code.max_stack).line(".limit locals").number(code.max_locals);
        if has_frames && tables.frames.is_empty() && needs_frames(code) {
            self.line(".stack none");
        }
        self.handlers(code, &labels);
        self.variables(&tables, &labels);
        self.unplaced_lines(&mut tables.lines, &labels);
        let notes = self.notes(method, &tables.variables);
        self.statements(&pieces, code.bytecode.len() as u32, &tables, &labels, notes);
        self.type_annotations(&tables.annotations, &labels);
        self.remaining_attributes(&table);
    }

    fn handlers(&mut self, code: &Code<'a>, labels: &Labels) {
        for handler in &code.handlers {
            match handler.catch_type {
                0 => self.line(".catch all"),
                class => self.line(".catch").class_ref(class),
            };
            for (keyword, offset) in [("from", handler.start), ("to", handler.end), ("using", handler.handler)] {
                self.word(keyword).place(labels, offset.into());
            }
        }
    }

    /// A variable and its generic type share a directive, if both tables list them in the same order.
    fn variables(&mut self, tables: &Tables<'_>, labels: &Labels) {
        let key = |variable: &LocalVariable| {
            (variable.start, variable.length, variable.slot, self.text_at(variable.name).ok_or(variable.name))
        };
        let mut generic = tables.generic_variables.iter().peekable();
        let paired: Vec<_> =
            tables.variables.iter().map(|plain| generic.next_if(|generic| key(generic) == key(plain))).collect();
        for (variable, generic) in tables.variables.iter().zip(paired) {
            self.variable(variable, Some(variable.descriptor), generic.map(|generic| generic.descriptor), labels);
        }
        generic.for_each(|variable| self.variable(variable, None, Some(variable.descriptor), labels));
    }

    fn variable(&mut self, variable: &LocalVariable, descriptor: Option<u16>, signature: Option<u16>, labels: &Labels) {
        self.out.line(".var").number(variable.slot).word("is");
        self.name(variable.name);
        if let Some(descriptor) = descriptor {
            self.descriptor(descriptor);
        }
        if let Some(signature) = signature {
            self.word("signature").signature(signature);
        }
        self.range(labels, variable.start, variable.length);
    }

    /// Lists the lines with their offsets if they cannot stand between the instructions, and sorts them if they can.
    fn unplaced_lines(&mut self, lines: &mut Vec<LineNumber>, labels: &Labels) {
        if !self.is_exact() {
            lines.sort_by_key(|line| line.start);
        }
        if !lines.is_sorted_by_key(|line| line.start) || !lines.iter().all(|line| labels.is_boundary(line.start.into()))
        {
            for LineNumber { start, line } in lines.drain(..) {
                self.out.line(".line").number(line).word("at");
                self.place(labels, start.into());
            }
        }
    }

    fn statements(
        &mut self,
        pieces: &[(u32, Piece<'_>)],
        end: u32,
        tables: &Tables<'_>,
        labels: &Labels,
        mut notes: Option<Notes<'_>>,
    ) {
        let mut lines = tables.lines.iter().peekable();
        let mut frames = tables.frames.iter().map(|&(offset, _)| u32::from(offset)).enumerate().peekable();
        let positions = pieces.iter().map(|(offset, piece)| (*offset, Some(piece))).chain([(end, None)]);
        for (index, (offset, piece)) in positions.enumerate() {
            if let Some(label) = labels.at(offset) {
                self.out.outdent().line("L").glue_number(label).glue(":").indent();
                notes.iter().for_each(|notes| notes.at_label(offset, &mut self.out));
            }
            while let Some(line) = lines.next_if(|line| u32::from(line.start) == offset) {
                self.out.line(".line").number(line.line);
            }
            while let Some((position, _)) = frames.next_if(|&(_, at)| at <= offset || piece.is_none()) {
                self.frame(&tables.frames, position, labels);
            }
            let Some(piece) = piece else { break };
            self.piece(piece, labels);
            notes.iter_mut().for_each(|notes| notes.at_instruction(index, offset, &mut self.out));
            if let Piece::Instruction(Encoded { operands: Operands::Switch(switch), .. }) = piece {
                self.switch_table(switch, labels);
            }
        }
    }
}

fn wanted_labels(code: &Code<'_>, pieces: &[(u32, Piece<'_>)], tables: &Tables<'_>) -> Vec<u32> {
    let both_ends = |start: u16, length: u16| [start.into(), u32::from(start) + u32::from(length)];
    let mut wanted: Vec<u32> = stack::allocations(&tables.frames).collect();
    pieces.iter().for_each(|(_, piece)| piece.add_targets(&mut wanted));
    wanted
        .extend(code.handlers.iter().flat_map(|handler| [handler.start, handler.end, handler.handler].map(u32::from)));
    let variables = tables.variables.iter().chain(&tables.generic_variables);
    wanted.extend(variables.flat_map(|variable| both_ends(variable.start, variable.length)));
    for (_, annotation) in &tables.annotations {
        match &annotation.target {
            TypeTarget::Offset(offset) | TypeTarget::Argument(offset, _) => wanted.push((*offset).into()),
            TypeTarget::Variable(ranges) => {
                wanted.extend(ranges.iter().flat_map(|range| both_ends(range.start, range.length)))
            }
            _ => {}
        }
    }
    wanted
}

/// Whether a new order of the pool, by widening each `ldc`, could take the code past the reach of a jump.
fn could_outgrow_jumps(code: &Code<'_>, pieces: &[(u32, Piece<'_>)]) -> bool {
    const MOST_PADDING: usize = 3;
    let count = |opcodes: &[Opcode]| {
        pieces.iter().filter(|(_, piece)| piece.opcode().is_some_and(|opcode| opcodes.contains(&opcode))).count()
    };
    let reach = i16::MAX as usize;
    // No instruction grows by more than half.
    code.bytecode.len() > reach / 2
        && count(&[Opcode::Ldc, Opcode::LdcW]) > 0
        && code.bytecode.len()
            + count(&[Opcode::Ldc])
            + MOST_PADDING * count(&[Opcode::Tableswitch, Opcode::Lookupswitch])
            > reach
}
