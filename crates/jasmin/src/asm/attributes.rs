//! Gathers the attributes of one declaration from directives that may come in any order.

use std::collections::VecDeque;

use cortado_classfile::AttributesBuilder;
use cortado_classfile::attribute::{
    Annotation, Deprecated, RuntimeInvisibleAnnotations, RuntimeInvisibleTypeAnnotations, RuntimeVisibleAnnotations,
    RuntimeVisibleTypeAnnotations, Signature, Standard, Synthetic, TypeAnnotation,
};
use rustc_hash::FxHashMap;

use super::input::Input;
use super::lexer::TokenKind;
use super::{Parser, since};
use crate::error::Result;

/// The directives that every kind of declaration takes.
pub(super) const COMMON_DIRECTIVES: [&str; 6] =
    [".signature", ".deprecated", ".synthetic", ".annotation", ".attribute", ".order"];

/// Something that exists once for tools only, and once for reflection too.
#[derive(Default)]
pub(super) struct ByVisibility<T> {
    pub visible: T,
    pub invisible: T,
}

impl<T> ByVisibility<T> {
    pub fn get(&mut self, is_visible: bool) -> &mut T {
        if is_visible { &mut self.visible } else { &mut self.invisible }
    }
}

/// The attributes of one declaration so far. Each is the index of its name, and its contents.
#[derive(Default)]
pub(super) struct Table<'s> {
    from_directives: Vec<(u16, Vec<u8>)>,
    from_bytes: Vec<(u16, Vec<u8>)>,
    pub annotations: ByVisibility<Vec<Annotation>>,
    pub type_annotations: ByVisibility<Vec<TypeAnnotation>>,
    /// The operands of `.order`.
    order: Option<Input<'s>>,
}

impl<'s> Parser<'s> {
    /// Reads one of the [`COMMON_DIRECTIVES`].
    pub(super) fn common_directive(&mut self, table: &mut Table<'s>) -> Result<()> {
        let directive = self.input.word();
        self.input.advance();
        match directive {
            ".signature" => self.signature(table),
            ".deprecated" => self.add(table, &Deprecated {}),
            ".synthetic" => self.add(table, &Synthetic {}),
            ".annotation" => self.annotation_directive(table, None),
            ".attribute" => self.generic_attribute(table),
            _ => {
                if table.order.replace(self.input).is_some() {
                    return Err(self.input.fault("the order of these attributes is already given"));
                }
                self.input.skip_line();
                Ok(())
            }
        }
    }

    pub(super) fn signature(&mut self, table: &mut Table<'s>) -> Result<()> {
        self.require(since::GENERICS);
        let signature = self.utf8("a signature in double quotes")?;
        self.add(table, &Signature { signature })
    }

    fn generic_attribute(&mut self, table: &mut Table<'s>) -> Result<()> {
        let name = self.utf8("the attribute's name")?;
        let data = if self.input.eat("bytes") {
            self.input.hex_bytes()?
        } else if self.input.is_at(TokenKind::String) {
            let file = super::lossy(&self.input.text("a file name")?);
            (self.read_file)(&file).map_err(|error| self.input.fault(format_args!("cannot read this file: {error}")))?
        } else {
            return Err(self.input.expected("`bytes`, or a file name in double quotes"));
        };
        table.from_bytes.push((name, data));
        Ok(())
    }

    /// Adds an attribute that a declaration can have only once.
    pub(super) fn add<'b, T: Standard<'b>>(&mut self, table: &mut Table<'s>, attribute: &T) -> Result<()> {
        let data = attribute.encode().map_err(|error| self.input.fault(format_args!("in {}: {error}", T::NAME)))?;
        self.add_encoded(table, T::NAME, data)
    }

    /// Adds the attribute that holds a list, unless the list is empty.
    pub(super) fn add_list<'b, I, T: Standard<'b>>(
        &mut self,
        table: &mut Table<'s>,
        items: Vec<I>,
        wrap: impl FnOnce(Vec<I>) -> T,
    ) -> Result<()> {
        if items.is_empty() { Ok(()) } else { self.add(table, &wrap(items)) }
    }

    pub(super) fn add_encoded(&mut self, table: &mut Table<'s>, name: &str, data: Vec<u8>) -> Result<()> {
        let name_index = self.intern_text(name.as_bytes())?;
        if table.from_directives.iter().any(|&(other, _)| other == name_index) {
            return Err(self.input.fault(format_args!("this declaration already has a {name} attribute")));
        }
        table.from_directives.push((name_index, data));
        Ok(())
    }

    pub(super) fn finish_table(&mut self, mut table: Table<'s>) -> Result<AttributesBuilder<'static>> {
        let (plain, on_types) = (std::mem::take(&mut table.annotations), std::mem::take(&mut table.type_annotations));
        self.add_list(&mut table, plain.visible, |annotations| RuntimeVisibleAnnotations { annotations })?;
        self.add_list(&mut table, plain.invisible, |annotations| RuntimeInvisibleAnnotations { annotations })?;
        self.add_list(&mut table, on_types.visible, |annotations| RuntimeVisibleTypeAnnotations { annotations })?;
        self.add_list(&mut table, on_types.invisible, |annotations| RuntimeInvisibleTypeAnnotations { annotations })?;
        let mut attributes = table.from_directives;
        attributes.append(&mut table.from_bytes);
        if let Some(order) = table.order {
            attributes = self.revisit(order, |this| this.reorder(attributes))?;
        }
        let mut builder = AttributesBuilder::default();
        let added = attributes.iter().try_for_each(|(name, data)| builder.push(*name, data));
        added.map(|()| builder).map_err(|error| self.input.fault(format_args!("too many attributes: {error}")))
    }

    /// Puts the attributes in the order of the names that follow. Those that are not named come last.
    fn reorder(&mut self, attributes: Vec<(u16, Vec<u8>)>) -> Result<Vec<(u16, Vec<u8>)>> {
        let mut ranks: FxHashMap<u16, VecDeque<usize>> = FxHashMap::default();
        for rank in 0.. {
            if self.input.is_at_line_end() {
                break;
            }
            ranks.entry(self.utf8("an attribute's name")?).or_default().push_back(rank);
        }
        let mut ranked: Vec<_> = attributes
            .into_iter()
            .map(|attribute| {
                (ranks.get_mut(&attribute.0).and_then(VecDeque::pop_front).unwrap_or(usize::MAX), attribute)
            })
            .collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(ranked.into_iter().map(|(_, attribute)| attribute).collect())
    }
}
