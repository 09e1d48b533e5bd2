//! Which texts are legal names and descriptors (JVMS 4.2 and 4.3).

use cortado_classfile::{ClassFile, ConstantPool};

use crate::error::require;
use crate::{Result, syntax, versions};

/// What a text is used as.
#[derive(Clone, Copy)]
pub(super) enum Role {
    ClassName,
    FieldName,
    MethodName,
    FieldDescriptor,
    MethodDescriptor,
}

/// Checks each text of a pool once for each role, however often it is used.
pub(super) struct Names<'a> {
    pool: &'a ConstantPool<'a>,
    /// Before version 49, names are those of the Java language.
    needs_identifiers: bool,
    /// By index, a bit for each role that has passed.
    passed: Vec<u8>,
}

impl<'a> Names<'a> {
    pub(super) fn new(class: &'a ClassFile<'a>) -> Self {
        let needs_identifiers = class.version.major < versions::JAVA_5;
        Self { pool: &class.pool, needs_identifiers, passed: vec![0; class.pool.count().into()] }
    }

    /// The text of a `Utf8`, if it is legal in this role.
    #[inline]
    pub(super) fn check(&mut self, index: u16, role: Role) -> Result<&'a [u8]> {
        let (text, bit) = (self.pool.utf8_bytes(index)?, 1 << role as u8);
        if self.passed[usize::from(index)] & bit == 0 {
            require!(self.is_legal(text, role), Format, "`{}` is not a legal {}", syntax::text(text), role.name());
            self.passed[usize::from(index)] |= bit;
        }
        Ok(text)
    }

    fn is_legal(&self, text: &[u8], role: Role) -> bool {
        match role {
            Role::ClassName if !text.starts_with(b"[") => self.is_class(text),
            Role::ClassName | Role::FieldDescriptor => syntax::is_one_type(text) && self.has_legal_class(text),
            Role::FieldName => self.is_member(text),
            Role::MethodName if text.starts_with(b"<") => text == syntax::CONSTRUCTOR || text == syntax::INITIALIZER,
            Role::MethodName => self.is_member(text) && !has_any(text, |byte| matches!(byte, b'<' | b'>')),
            Role::MethodDescriptor => {
                let mut is_legal = true;
                let result = syntax::split_method(text, |parameter| is_legal &= self.has_legal_class(parameter));
                is_legal && result.is_some_and(|result| self.has_legal_class(result))
            }
        }
    }

    fn has_legal_class(&self, descriptor: &[u8]) -> bool {
        syntax::reference_name(&descriptor[syntax::dimensions(descriptor)..]).is_none_or(|name| self.is_class(name))
    }

    fn is_class(&self, name: &[u8]) -> bool {
        let has_empty_part =
            name.iter().zip(name.iter().skip(1)).fold(false, |any, (&a, &b)| any | (a == b'/') & (b == b'/'));
        let is_bounded = self.needs_identifiers || !(name.starts_with(b"/") || name.ends_with(b"/"));
        !has_empty_part && is_bounded && self.has_legal_characters(name)
    }

    fn is_member(&self, name: &[u8]) -> bool {
        self.has_legal_characters(name) && !has_any(name, |byte| byte == b'/')
    }

    /// Any character outside ASCII is taken for a letter.
    fn has_legal_characters(&self, name: &[u8]) -> bool {
        let is_identifier_part =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'/' | 0x80..);
        match name {
            [] => false,
            [first, ..] if self.needs_identifiers => !first.is_ascii_digit() && name.iter().all(is_identifier_part),
            _ => !has_any(name, |byte| (byte == b'.') | (byte == b';') | (byte == b'[')),
        }
    }
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::ClassName => "class name",
            Self::FieldName => "name of a field or variable",
            Self::MethodName => "method name",
            Self::FieldDescriptor => "field descriptor",
            Self::MethodDescriptor => "method descriptor",
        }
    }
}

/// Having no early exit lets the loop vectorise.
#[inline]
pub(super) fn has_any(text: &[u8], is_wanted: impl Fn(u8) -> bool) -> bool {
    text.iter().fold(false, |any, &byte| any | is_wanted(byte))
}
