//! Reads `.annotation` blocks.

use cortado_classfile::attribute::{Annotation, ElementValue, TypeAnnotation, TypePathStep, TypeTarget, VariableRange};
use cortado_classfile::{Primitive, limits};

use super::attributes::Table;
use super::layout::Offsets;
use super::lexer::TokenKind;
use super::{Parser, literals, since};
use crate::error::Result;
use crate::syntax::{ARGUMENT_STEP, Expected, FIRST_CODE_TARGET, PATH_STEPS, TYPE_TARGETS};

/// What the tag before `=` says of the values after it.
#[derive(Clone, Copy)]
enum ItemType {
    Primitive(Primitive),
    String,
    Class,
    Enum(u16),
    Annotation(u16),
}

impl<'s> Parser<'s> {
    /// What follows `.annotation`, for a declaration or a type. Only annotations in code have `offsets`.
    pub(super) fn annotation_directive(&mut self, table: &mut Table<'s>, offsets: Option<&Offsets<'s>>) -> Result<()> {
        let kinds = [
            ("visible", (true, false)),
            ("invisible", (false, false)),
            ("visibletype", (true, true)),
            ("invisibletype", (false, true)),
        ];
        let (is_visible, is_on_type) =
            self.input.choice(kinds, "`visible`, `invisible`, `visibletype` or `invisibletype`")?;
        if is_on_type {
            table.type_annotations.get(is_visible).push(self.type_annotation(offsets)?);
        } else {
            table.annotations.get(is_visible).push(self.annotation()?);
        }
        Ok(())
    }

    /// Whether the `.annotation` that comes next belongs to a method's code.
    pub(super) fn is_at_code_annotation(&self) -> bool {
        matches!(self.input.word_ahead(1), "visibletype" | "invisibletype")
            && TYPE_TARGETS
                .iter()
                .any(|&(word, number)| word == self.input.word_ahead(2) && number >= FIRST_CODE_TARGET)
    }

    /// An annotation's type, its elements, and `.end annotation`.
    pub(super) fn annotation(&mut self) -> Result<Annotation> {
        self.require(since::GENERICS);
        let descriptor = self.annotation_type()?;
        self.elements(descriptor, 0)
    }

    /// What follows `.annotation default`.
    pub(super) fn annotation_default(&mut self) -> Result<ElementValue> {
        self.require(since::GENERICS);
        self.input.end_line()?;
        let value = self.element_value(0)?;
        if self.input.next_line_of("annotation")? { Err(self.input.expected("`.end annotation`")) } else { Ok(value) }
    }

    /// A field descriptor, or a bare class name.
    fn annotation_type(&mut self) -> Result<u16> {
        let word = self.input.word();
        if word.is_empty() || word.ends_with(';') || word.starts_with('#') {
            return self.descriptor();
        }
        let name = self.input.type_name("a class name")?;
        self.intern_text(&[b"L", &*name, b";"].concat())
    }

    fn elements(&mut self, descriptor: u16, depth: usize) -> Result<Annotation> {
        let mut elements = Vec::new();
        while self.input.next_line_of("annotation")? {
            elements.push((self.utf8("the name of an element")?, self.element_value(depth)?));
        }
        Ok(Annotation { descriptor, elements })
    }

    /// `TAG [TYPE] = VALUE...`
    fn element_value(&mut self, depth: usize) -> Result<ElementValue> {
        if self.input.eat("[") {
            return self
                .check_depth(depth)
                .and(self.input.expect_kind(TokenKind::Equals, "`=`"))
                .map(|()| ElementValue::Array(Vec::new()));
        }
        let is_array = self.input.word().starts_with('[');
        let item_type = self.item_type(usize::from(is_array))?;
        self.input.expect_kind(TokenKind::Equals, "`=`")?;
        if !is_array {
            return self.item(item_type, depth);
        }
        let mut items = Vec::new();
        while !self.input.is_at_line_end() || self.eat_line_end_before_nested_annotation() {
            items.push(self.item(item_type, depth + 1)?);
        }
        self.check_depth(depth).map(|()| ElementValue::Array(items))
    }

    /// Each annotation of an array starts on a line of its own.
    fn eat_line_end_before_nested_annotation(&mut self) -> bool {
        self.input.word_ahead(1) == ".annotation" && self.input.eat_kind(TokenKind::LineEnd)
    }

    fn item_type(&mut self, brackets: usize) -> Result<ItemType> {
        let start = self.input;
        let unknown = || start.expected("a tag: one of `B C D F I J S Z s c e @`, with `[` in front for an array");
        let &[tag] = &start.word().as_bytes()[brackets..] else { return Err(unknown()) };
        self.input.advance();
        Ok(match tag {
            b's' => ItemType::String,
            b'c' => ItemType::Class,
            b'e' => ItemType::Enum(self.annotation_type()?),
            b'@' => ItemType::Annotation(self.annotation_type()?),
            _ => ItemType::Primitive(Primitive::from_letter(tag).ok_or_else(unknown)?),
        })
    }

    fn item(&mut self, item_type: ItemType, depth: usize) -> Result<ElementValue> {
        self.check_depth(depth)?;
        Ok(match item_type {
            ItemType::Primitive(primitive) => {
                ElementValue::Primitive(primitive, self.loadable(Expected::Value(primitive.kind()))?)
            }
            ItemType::String => ElementValue::String(self.utf8("a string")?),
            ItemType::Class => ElementValue::Class(self.descriptor()?),
            ItemType::Enum(descriptor) => ElementValue::Enum { descriptor, name: self.utf8("the name of a constant")? },
            ItemType::Annotation(descriptor) => {
                self.input.expect(".annotation")?;
                ElementValue::Annotation(self.elements(descriptor, depth + 1)?)
            }
        })
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        if depth < limits::ANNOTATION_DEPTH {
            return Ok(());
        }
        Err(self.input.fault(format_args!("annotation values nest more than {} deep", limits::ANNOTATION_DEPTH)))
    }

    fn type_annotation(&mut self, offsets: Option<&Offsets<'s>>) -> Result<TypeAnnotation> {
        self.require(since::INTERFACE_CODE);
        let target_type = self.input.choice(TYPE_TARGETS, "the target of a type annotation, such as `field`")?;
        let target = match offsets {
            Some(offsets) => self.code_target(target_type, offsets)?,
            None => self.declaration_target(target_type)?,
        };
        let mut path = Vec::new();
        if self.input.eat("path") {
            while !self.input.is_line_end(1) {
                let kind = self
                    .input
                    .choice(PATH_STEPS.into_iter().zip(0..), "`array`, `nested`, `wildcard` or `argument`")?;
                let argument =
                    if kind == ARGUMENT_STEP { self.input.integer("the position of a type argument")? } else { 0 };
                path.push(TypePathStep { kind, argument });
            }
        }
        Ok(TypeAnnotation { target_type, target, path, annotation: self.annotation()? })
    }

    fn declaration_target(&mut self, target_type: u8) -> Result<TypeTarget> {
        const POSITION: &str = "a position";
        Ok(match target_type {
            0x00 | 0x01 | 0x16 => TypeTarget::Parameter(self.input.integer(POSITION)?),
            0x10 | 0x17 => TypeTarget::Index(self.input.integer(POSITION)?),
            0x11 | 0x12 => TypeTarget::Bound(self.input.integer(POSITION)?, self.input.integer(POSITION)?),
            0x13..=0x15 => TypeTarget::Empty,
            _ => return Err(self.input.fault("this target exists only in the code of a method")),
        })
    }

    fn code_target(&mut self, target_type: u8, offsets: &Offsets<'s>) -> Result<TypeTarget> {
        Ok(match target_type {
            0x40 | 0x41 => {
                let mut ranges = Vec::new();
                while literals::looks_like_number(self.input.word()) {
                    let slot = self.input.integer("a slot")?;
                    let (start, length) = offsets.range(&mut self.input)?;
                    ranges.push(VariableRange { start, length, slot });
                }
                TypeTarget::Variable(ranges)
            }
            0x42 => TypeTarget::Index(self.input.integer("the position of a `.catch`")?),
            0x43..=0x46 => TypeTarget::Offset(offsets.place(&mut self.input)?),
            _ => TypeTarget::Argument(
                offsets.place(&mut self.input)?,
                self.input.integer("the position of a type argument")?,
            ),
        })
    }
}
