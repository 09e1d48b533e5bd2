//! Decides which attributes become directives. The others are printed as bytes.

use cortado_classfile::attribute::{Deprecated, Record, Signature, Standard, Synthetic};
use cortado_classfile::{Attribute, Attributes};

use super::Printer;

const EMPTY_TABLE: &[u8] = &[0, 0];
const DEBUG_TABLES: [&[u8]; 3] = [b"LineNumberTable", b"LocalVariableTable", b"LocalVariableTypeTable"];

/// The attributes of one declaration, each with whether a directive stands for it.
pub(super) struct Table<'a>(Vec<(Attribute<'a>, bool)>);

impl<'a> Table<'a> {
    pub fn new(attributes: Attributes<'a>) -> Self {
        Self(attributes.iter().map(|attribute| (attribute, false)).collect())
    }

    pub fn is_all_taken(&self) -> bool {
        self.0.iter().all(|&(_, is_taken)| is_taken)
    }
}

impl<'a> Printer<'a> {
    /// Claims the first attribute with this name, if `decode` can make directives of it.
    #[inline]
    pub(super) fn take_with<T>(
        &self,
        table: &mut Table<'a>,
        name: &str,
        decode: impl FnOnce(&Attribute<'a>) -> Option<T>,
    ) -> Option<T> {
        let (attribute, is_taken) =
            table.0.iter_mut().find(|(attribute, _)| self.text_at(attribute.name_index) == Some(name.as_bytes()))?;
        // A table without entries would leave no directive behind, save that of a record.
        let decoded = (attribute.data != EMPTY_TABLE || name == Record::NAME).then(|| decode(attribute))??;
        *is_taken = true;
        Some(decoded)
    }

    #[inline]
    pub(super) fn take_if<T: Standard<'a>>(&self, table: &mut Table<'a>, accept: impl FnOnce(&T) -> bool) -> Option<T> {
        self.take_with(table, T::NAME, |attribute| attribute.decode().ok().filter(accept))
    }

    #[inline]
    pub(super) fn take<T: Standard<'a>>(&self, table: &mut Table<'a>) -> Option<T> {
        self.take_if(table, |_| true)
    }

    pub(super) fn signature_directive(&mut self, table: &mut Table<'a>) {
        if let Some(Signature { signature }) = self.take(table) {
            self.line(".signature").signature(signature);
        }
    }

    /// The markers and annotations that any declaration can have.
    pub(super) fn markers_and_annotations(&mut self, table: &mut Table<'a>) {
        if let Some(Deprecated {}) = self.take(table) {
            self.line(".deprecated");
        }
        if let Some(Synthetic {}) = self.take(table) {
            self.line(".synthetic");
        }
        self.annotations(table);
    }

    /// What no directive stood for, and in exact text the order of all.
    pub(super) fn remaining_attributes(&mut self, table: &Table<'a>) {
        for &(attribute, _) in table.0.iter().filter(|(_, is_taken)| !is_taken) {
            let name = self.text_at(attribute.name_index).unwrap_or_default();
            if self.is_exact() || attribute.data != EMPTY_TABLE || !DEBUG_TABLES.contains(&name) {
                // Any other number in it may be an index or an offset, and those must keep their meaning.
                self.needs_exact |= attribute.data.len() > 1 && attribute.data.iter().any(|&byte| byte != 0);
                self.line(".attribute").name(attribute.name_index).out.word("bytes").hex(attribute.data);
            }
        }
        if self.is_exact() && table.0.len() > 1 {
            self.line(".order");
            table.0.iter().for_each(|(attribute, _)| _ = self.name(attribute.name_index));
        }
    }
}
