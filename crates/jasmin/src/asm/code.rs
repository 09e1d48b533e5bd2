//! Reads the body of a method.
//!
//! A directive that mentions labels is passed over at first. It is read once the layout has given them offsets.

use cortado_classfile::Code;
use cortado_classfile::attribute::{
    ExceptionHandler, LineNumber, LineNumberTable, LocalVariable, LocalVariableTable, LocalVariableTypeTable,
};
use cortado_frames::Recompute;

use super::Parser;
use super::attributes::Table;
use super::draft::{Gaps, NOTHING};
use super::input::Input;
use super::layout::{CodeBuffer, Offsets, Position};
use super::lexer::{Token, TokenKind};
use super::method::Header;
use super::stack::Frames;
use crate::error::Result;
use crate::syntax::needs_frames;

/// A method's code so far.
#[derive(Default)]
pub(super) struct Body<'s> {
    code: CodeBuffer<'s>,
    max_stack: Option<u16>,
    max_locals: Option<u16>,
    refuses_frames: bool,
    table: Table<'s>,
    postponed: Vec<(Input<'s>, Position)>,
    /// The mnemonic of each instruction, for errors that the frames reveal.
    mnemonics: Vec<(Position, Token)>,
}

/// What the postponed directives say.
#[derive(Default)]
struct Tables {
    handlers: Vec<ExceptionHandler>,
    lines: Vec<LineNumber>,
    variables: Vec<LocalVariable>,
    generic_variables: Vec<LocalVariable>,
    frames: Frames,
}

impl<'s> Parser<'s> {
    pub(super) fn statement(&mut self, body: &mut Body<'s>) -> Result<()> {
        while self.input.is_at(TokenKind::Word) && self.input.ahead(1).kind == TokenKind::Colon {
            let is_new = body.code.define_label(self.input.word());
            self.input.advance();
            if !is_new {
                return Err(self.input.fault("this method already has a label of this name"));
            }
            self.input.advance();
        }
        match self.input.word() {
            _ if self.input.is_at_line_end() => {}
            ".limit" => self.limit(body)?,
            ".bytes" => {
                self.input.advance();
                body.code.bytes.extend(self.input.hex_bytes()?);
            }
            ".stack" if self.input.word_ahead(1) == "none" => {
                self.input.skip(2);
                body.refuses_frames = true;
            }
            ".attribute" | ".order" => self.common_directive(&mut body.table)?,
            ".line" | ".catch" | ".var" | ".stack" => self.postpone(body)?,
            ".annotation" if self.is_at_code_annotation() => self.postpone(body)?,
            ".method" => return Err(self.input.expected("`.end method`")),
            _ => {
                body.mnemonics.push((body.code.position(), self.input.peek()));
                self.instruction(&mut body.code)?;
            }
        }
        Ok(())
    }

    fn limit(&mut self, body: &mut Body<'s>) -> Result<()> {
        self.input.advance();
        let limit = self
            .input
            .choice([("stack", &mut body.max_stack), ("locals", &mut body.max_locals)], "`stack` or `locals`")?;
        *limit = Some(self.input.integer("a limit (0 to 65535)")?);
        Ok(())
    }

    /// Passes over a directive: one line, or a block with the blocks inside it.
    fn postpone(&mut self, body: &mut Body<'s>) -> Result<()> {
        body.postponed.push((self.input, body.code.position()));
        let directive = self.input.word();
        let mut depth = usize::from(matches!(directive, ".stack" | ".annotation"));
        self.input.skip_line();
        while depth > 0 {
            depth -= usize::from(!self.input.next_line_of(&directive[1..])?);
            while depth > 0 && !self.input.is_at_line_end() {
                depth += usize::from(self.input.word() == directive && directive == ".annotation");
                self.input.advance();
            }
        }
        Ok(())
    }

    pub(super) fn finish_code(&mut self, mut body: Body<'s>, header: &Header, method: &mut Table<'s>) -> Result<()> {
        let layout = body.code.lay_out(header.span.clone())?;
        let (offsets, length) = (&layout.offsets, layout.bytecode.len() as u16);
        let mut tables = Tables::default();
        for (directive, position) in body.postponed {
            let here = offsets.of(position) as u16;
            self.revisit(directive, |this| {
                this.postponed_directive(&mut tables, &mut body.table, offsets, here, length)?;
                this.input.end_line()
            })?;
        }
        self.add_list(&mut body.table, tables.lines, |lines| LineNumberTable { lines })?;
        self.add_list(&mut body.table, tables.variables, |variables| LocalVariableTable { variables })?;
        self.add_list(&mut body.table, tables.generic_variables, |variables| LocalVariableTypeTable { variables })?;
        // The author's frames cannot foresee the targets that widening makes.
        let keeps_frames = !tables.frames.is_empty() && !layout.has_new_targets;
        if keeps_frames {
            self.add_frames(&mut body.table, &tables.frames, header)?;
        }
        let attributes = self.finish_table(body.table)?;
        let code = Code {
            // No instruction adds more than two words.
            max_stack: body.max_stack.unwrap_or(u16::try_from(2 * body.mnemonics.len()).unwrap_or(u16::MAX)),
            max_locals: body.max_locals.unwrap_or_default(),
            bytecode: &layout.bytecode,
            handlers: tables.handlers,
            attributes: attributes.view(),
            ..Code::default()
        };
        let frames = !keeps_frames && !body.refuses_frames && needs_frames(&code);
        let wanted = Recompute { frames, max_stack: body.max_stack.is_none(), max_locals: body.max_locals.is_none() };
        if wanted != NOTHING {
            let instructions = body.mnemonics.iter().map(|&(at, token)| (offsets.of(at), token.span())).collect();
            self.gaps.push(Gaps {
                method: self.class.methods.len(),
                wanted,
                header: header.span.clone(),
                instructions,
            });
        }
        self.add(method, &code)
    }

    /// `here` is the offset at which the directive stood, and `length` that of the code.
    fn postponed_directive(
        &mut self,
        tables: &mut Tables,
        table: &mut Table<'s>,
        offsets: &Offsets<'s>,
        here: u16,
        length: u16,
    ) -> Result<()> {
        let directive = self.input.word();
        self.input.advance();
        match directive {
            ".line" => {
                let line = self.input.integer("a line number (0 to 65535)")?;
                let start = if self.input.eat("at") { offsets.place(&mut self.input)? } else { here };
                tables.lines.push(LineNumber { start, line });
            }
            ".catch" => tables.handlers.push(self.handler(offsets)?),
            ".var" => self.variable(tables, offsets, length)?,
            ".stack" => self.frame(&mut tables.frames, here, offsets)?,
            _ => self.annotation_directive(table, Some(offsets))?,
        }
        Ok(())
    }

    fn handler(&mut self, offsets: &Offsets<'s>) -> Result<ExceptionHandler> {
        let catch_type = if self.input.eat("all") { 0 } else { self.class_ref()? };
        let mut place = |keyword| self.input.expect(keyword).and_then(|()| offsets.place(&mut self.input));
        Ok(ExceptionHandler { start: place("from")?, end: place("to")?, handler: place("using")?, catch_type })
    }

    /// `SLOT is NAME [DESCRIPTOR] [signature "SIGNATURE"] [from START to END]`
    fn variable(&mut self, tables: &mut Tables, offsets: &Offsets<'s>, code_length: u16) -> Result<()> {
        let slot = self.input.integer("a slot (0 to 65535)")?;
        self.input.expect("is")?;
        let name = self.utf8("the variable's name")?;
        let descriptor = (self.input.word() != "signature").then(|| self.descriptor()).transpose()?;
        let signature = self.input.eat("signature").then(|| self.utf8("a signature in double quotes")).transpose()?;
        let (start, length) =
            if self.input.is_at_line_end() { (0, code_length) } else { offsets.range(&mut self.input)? };
        let variable = |descriptor| LocalVariable { start, length, name, descriptor, slot };
        tables.variables.extend(descriptor.map(variable));
        tables.generic_variables.extend(signature.map(variable));
        Ok(())
    }
}
