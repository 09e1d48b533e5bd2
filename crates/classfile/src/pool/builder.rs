//! A constant pool under construction.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::constant::text_too_long;
use crate::codec::Item;
use crate::{Constant, ConstantPool, Error, MemberRef, Result, limits, mutf8};

/// A constant pool that grows. Indices never change, and a constant that is asked for twice is stored once.
#[derive(Clone, Debug, Default)]
pub struct PoolBuilder<'a> {
    /// The pool that this one extends. Its entries join the maps only when a search first needs them.
    original: Option<ConstantPool<'a>>,
    is_indexed: bool,
    texts: FxHashMap<Cow<'a, [u8]>, u16>,
    others: FxHashMap<Constant<'a>, u16>,
    encoded: Vec<u8>,
    /// The highest index in use.
    last: u16,
}

impl<'a> PoolBuilder<'a> {
    /// The index of the first entry that equals `constant`, which is added if there is none.
    pub fn intern(&mut self, constant: Constant<'_>) -> Result<u16> {
        match self.find(constant) {
            Some(index) => Ok(index),
            None => self.push(constant),
        }
    }

    /// Adds an entry, even if an equal one exists.
    pub fn push(&mut self, constant: Constant<'_>) -> Result<u16> {
        self.index_original();
        let index = self.last + 1;
        let last = index.checked_add(constant.is_wide().into()).filter(|&last| last < u16::MAX).ok_or_else(|| {
            Error::new(format_args!("the constant pool is full: it holds at most {} entries", u16::MAX - 1))
        })?;
        match constant.detach() {
            Ok(other) => self.others.entry(other).or_insert(index),
            Err(text) if text.len() > limits::UTF8_LENGTH => return Err(text_too_long(text)),
            Err(text) => self.texts.entry(Cow::Owned(text.to_vec())).or_insert(index),
        };
        constant.write(&mut self.encoded)?;
        self.last = last;
        Ok(index)
    }

    /// The index of the first entry that equals `constant`.
    pub fn find(&mut self, constant: Constant<'_>) -> Option<u16> {
        self.index_original();
        match constant.detach() {
            Ok(other) => self.others.get(&other).copied(),
            Err(text) => self.texts.get(text).copied(),
        }
    }

    /// Interns a `Utf8`.
    pub fn utf8(&mut self, text: &str) -> Result<u16> {
        self.intern(Constant::Utf8(&mutf8::encode(text)))
    }

    /// Interns a `Class`, from an internal name or the descriptor of an array.
    pub fn class(&mut self, name: &str) -> Result<u16> {
        let name = self.utf8(name)?;
        self.intern(Constant::Class(name))
    }

    /// Interns a `String`.
    pub fn string(&mut self, text: &str) -> Result<u16> {
        let text = self.utf8(text)?;
        self.intern(Constant::String(text))
    }

    /// Interns a `NameAndType`.
    pub fn name_and_type(&mut self, name: &str, descriptor: &str) -> Result<u16> {
        let constant = Constant::NameAndType(self.utf8(name)?, self.utf8(descriptor)?);
        self.intern(constant)
    }

    /// Interns a `Fieldref`, `Methodref` or `InterfaceMethodref`, as the descriptor and `is_interface` decide.
    pub fn member_ref(&mut self, member: &MemberRef<'_>) -> Result<u16> {
        let (class, signature) = (self.class(&member.class)?, self.name_and_type(&member.name, &member.descriptor)?);
        self.intern(match (member.descriptor.starts_with('('), member.is_interface) {
            (false, _) => Constant::Fieldref(class, signature),
            (true, false) => Constant::Methodref(class, signature),
            (true, true) => Constant::InterfaceMethodref(class, signature),
        })
    }

    /// One more than the highest index: the format's `constant_pool_count`.
    pub fn count(&self) -> u16 {
        self.last + 1
    }

    /// Whether an entry is this ASCII text. The original pool may hold a text more than once.
    pub(crate) fn holds_text(&self, index: u16, text: &str) -> bool {
        match &self.original {
            Some(pool) if index < pool.count() => pool.utf8_bytes(index) == Ok(text.as_bytes()),
            _ => self.texts.get(text.as_bytes()) == Some(&index),
        }
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.count().to_be_bytes());
        out.extend_from_slice(&self.encoded);
    }

    fn index_original(&mut self) {
        let Some(pool) = self.original.as_ref().filter(|_| !self.is_indexed) else { return };
        self.is_indexed = true;
        self.texts.reserve(pool.count().into());
        self.others.reserve(pool.count().into());
        for (index, constant) in pool.iter() {
            match constant {
                Constant::Utf8(text) => self.texts.entry(Cow::Borrowed(text)).or_insert(index),
                other => self.others.entry(other).or_insert(index),
            };
        }
    }
}

impl<'a> From<&ConstantPool<'a>> for PoolBuilder<'a> {
    /// Starts with the entries of `pool`, at the same indices.
    fn from(pool: &ConstantPool<'a>) -> Self {
        Self { original: Some(pool.clone()), encoded: pool.entries.to_vec(), last: pool.count() - 1, ..Self::default() }
    }
}
