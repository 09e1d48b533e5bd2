//! Reads a method: its header and its attributes. Its code has a module of its own.

use std::fmt::Display;
use std::ops::Range;

use cortado_classfile::attribute::{
    Annotation, AnnotationDefault, Exceptions, MethodParameter, MethodParameters, ParameterAnnotations,
    RuntimeInvisibleParameterAnnotations, RuntimeVisibleParameterAnnotations,
};
use cortado_classfile::{ClassFlags, MemberBuilder, MethodDescriptor, MethodFlags};

use super::attributes::{ByVisibility, COMMON_DIRECTIVES, Table};
use super::code::Body;
use super::{Parser, lossy, since};
use crate::error::{Error, Result};
use crate::syntax::{ACCESS_FLAGS, PARAMETER_FLAGS};

/// What the `.method` line says. A name or descriptor that it gives by index is empty here.
#[derive(Default)]
pub(super) struct Header {
    pub name: String,
    pub descriptor: String,
    pub is_static: bool,
    pub span: Range<usize>,
}

impl Header {
    pub fn fault(&self, message: impl Display) -> Error {
        Error::new(self.span.clone(), message)
    }
}

/// The attributes of a method that are made of many directives.
#[derive(Default)]
struct Lists {
    exceptions: Vec<u16>,
    parameters: Vec<MethodParameter>,
    parameter_annotations: ByVisibility<Option<Vec<Vec<Annotation>>>>,
}

impl<'s> Parser<'s> {
    /// What follows `.method`.
    pub(super) fn method(&mut self) -> Result<()> {
        let flags = MethodFlags::from_bits_retain(self.input.flags(ACCESS_FLAGS, 1));
        let mut header = Header {
            is_static: flags.contains(MethodFlags::STATIC),
            span: self.input.peek().span(),
            ..Header::default()
        };
        let (name_index, descriptor_index) = self.method_name(&mut header)?;
        let (mut table, mut lists, mut body) = (Table::default(), Lists::default(), None);
        while self.input.next_line_of("method")? {
            if !self.method_directive(&header, &mut table, &mut lists, body.is_some())? {
                self.statement(body.get_or_insert_with(Body::default))?;
            }
        }
        if let Some(body) = body {
            if self.class.flags.contains(ClassFlags::INTERFACE) && header.name != "<clinit>" {
                self.require(since::INTERFACE_CODE);
            }
            self.finish_code(body, &header, &mut table)?;
        }
        self.add_method_lists(&mut table, lists)?;
        let attributes = self.finish_table(table)?;
        self.class.methods.push(MemberBuilder { flags, name_index, descriptor_index, attributes });
        Ok(())
    }

    fn method_name(&mut self, header: &mut Header) -> Result<(u16, u16)> {
        if let Some(name) = self.input.index() {
            return Ok((name, self.descriptor()?));
        }
        let (name, descriptor) = self.name_and_descriptor(0)?;
        (header.name, header.descriptor) = (lossy(&name), lossy(&descriptor));
        Ok((self.intern_text(&name)?, self.intern_text(&descriptor)?))
    }

    /// Reads the next line if it is about the method and not about its code.
    fn method_directive(
        &mut self,
        header: &Header,
        table: &mut Table<'s>,
        lists: &mut Lists,
        has_code: bool,
    ) -> Result<bool> {
        match (self.input.word(), self.input.word_ahead(1)) {
            (".throws", _) => {
                self.input.advance();
                lists.exceptions.push(self.class_ref()?);
            }
            (".parameter", _) => lists.parameters.push(self.parameter()?),
            (".annotation", "default") => {
                self.input.skip(2);
                let value = self.annotation_default()?;
                self.add(table, &AnnotationDefault { value })?;
            }
            (".annotation", kind @ ("visibleparam" | "invisibleparam" | "visibleparams" | "invisibleparams")) => {
                self.input.skip(2);
                let parameters = lists.parameter_annotations.get(kind.starts_with("visible"));
                self.parameter_annotation(header, parameters, kind.ends_with('s'))?;
            }
            (".annotation", _) if self.is_at_code_annotation() => return Ok(false),
            // As in Jasmin, these belong to the code once that has begun.
            (".attribute" | ".order", _) if has_code => return Ok(false),
            (directive, _) if COMMON_DIRECTIVES.contains(&directive) => self.common_directive(table)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn parameter(&mut self) -> Result<MethodParameter> {
        self.require(since::INTERFACE_CODE);
        self.input.advance();
        let flags = self.input.flags(&[PARAMETER_FLAGS], 0);
        Ok(MethodParameter { flags, name: if self.input.is_at_line_end() { 0 } else { self.utf8("a name")? } })
    }

    /// Reads an annotation of one parameter, or how many parameters the attribute lists if the descriptor does not say.
    fn parameter_annotation(
        &mut self,
        header: &Header,
        parameters: &mut Option<Vec<Vec<Annotation>>>,
        is_count: bool,
    ) -> Result<()> {
        let number =
            usize::from(self.input.integer::<u8>(if is_count { "a count" } else { "a parameter's number" })?);
        if is_count {
            let earlier = parameters.replace(vec![Vec::new(); number]);
            return earlier
                .map_or(Ok(()), |_| Err(self.input.fault("the count must come once, before the annotations")));
        }
        let parameters = parameters.get_or_insert_with(|| {
            let declared =
                MethodDescriptor::parse(&header.descriptor).map_or(0, |descriptor| descriptor.parameters().count());
            vec![Vec::new(); declared]
        });
        let count = parameters.len();
        let parameter = number.checked_sub(1).and_then(|position| parameters.get_mut(position));
        let unknown = || self.input.fault(format_args!("parameters are numbered from 1, and this method has {count}"));
        parameter.ok_or_else(unknown)?.push(self.annotation()?);
        Ok(())
    }

    fn add_method_lists(&mut self, table: &mut Table<'s>, lists: Lists) -> Result<()> {
        self.add_list(table, lists.exceptions, |classes| Exceptions { classes })?;
        self.add_list(table, lists.parameters, |parameters| MethodParameters { parameters })?;
        if let Some(parameters) = lists.parameter_annotations.visible.map(ParameterAnnotations) {
            self.add(table, &RuntimeVisibleParameterAnnotations { parameters })?;
        }
        if let Some(parameters) = lists.parameter_annotations.invisible.map(ParameterAnnotations) {
            self.add(table, &RuntimeInvisibleParameterAnnotations { parameters })?;
        }
        Ok(())
    }
}
