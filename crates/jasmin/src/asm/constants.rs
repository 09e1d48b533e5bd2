//! Reads the operands that name constants.
//!
//! Wherever a constant is expected, `#index` names an entry of the pool as it is, without any check.

use std::borrow::Cow;

use cortado_classfile::{Constant, HandleKind, Kind};

use super::lexer::TokenKind;
use super::{Parser, literals, since};
use crate::error::Result;
use crate::syntax::{Expected, HANDLE_KINDS};

/// A name or descriptor, as modified UTF-8.
pub(super) type Text<'s> = Cow<'s, [u8]>;

impl<'s> Parser<'s> {
    pub(super) fn intern(&mut self, constant: Constant<'_>) -> Result<u16> {
        self.class.pool.intern(constant).map_err(|error| self.input.fault(error))
    }

    pub(super) fn intern_text(&mut self, text: &[u8]) -> Result<u16> {
        self.intern(Constant::Utf8(text))
    }

    pub(super) fn intern_class(&mut self, name: &[u8]) -> Result<u16> {
        let name = self.intern_text(name)?;
        self.intern(Constant::Class(name))
    }

    pub(super) fn intern_name_and_type(&mut self, name: &[u8], descriptor: &[u8]) -> Result<u16> {
        let constant = Constant::NameAndType(self.intern_text(name)?, self.intern_text(descriptor)?);
        self.intern(constant)
    }

    fn index_or(&mut self, spelled_out: impl FnOnce(&mut Self) -> Result<u16>) -> Result<u16> {
        self.input.index().map_or_else(|| spelled_out(self), Ok)
    }

    pub(super) fn utf8(&mut self, what: &str) -> Result<u16> {
        self.index_or(|this| this.input.text(what).and_then(|text| this.intern_text(&text)))
    }

    pub(super) fn descriptor(&mut self) -> Result<u16> {
        self.index_or(|this| this.input.type_name("a descriptor").and_then(|text| this.intern_text(&text)))
    }

    pub(super) fn class_ref(&mut self) -> Result<u16> {
        self.index_or(|this| this.input.type_name("a class name").and_then(|name| this.intern_class(&name)))
    }

    pub(super) fn module_ref(&mut self) -> Result<u16> {
        self.index_or(|this| this.utf8("a module name").and_then(|name| this.intern(Constant::Module(name))))
    }

    pub(super) fn package_ref(&mut self) -> Result<u16> {
        self.index_or(|this| {
            let name = this.input.type_name("a package name")?;
            this.intern_text(&name).and_then(|name| this.intern(Constant::Package(name)))
        })
    }

    pub(super) fn field_ref(&mut self) -> Result<u16> {
        self.index_or(|this| {
            let [class, name, descriptor] = this.field_parts()?;
            let constant =
                Constant::Fieldref(this.intern_class(&class)?, this.intern_name_and_type(&name, &descriptor)?);
            this.intern(constant)
        })
    }

    /// Gives the descriptor too, if it was spelled out. `is_interface` is what the instruction or handle implies.
    pub(super) fn method_ref(&mut self, is_interface: bool) -> Result<(u16, Option<Text<'s>>)> {
        if let Some(index) = self.input.index() {
            return Ok((index, None));
        }
        let is_marked = self.input.eat("interface");
        if is_marked {
            self.require(since::INTERFACE_CODE);
        }
        let [class, name, descriptor] = self.method_parts()?;
        let make = if is_interface || is_marked { Constant::InterfaceMethodref } else { Constant::Methodref };
        let constant = make(self.intern_class(&class)?, self.intern_name_and_type(&name, &descriptor)?);
        Ok((self.intern(constant)?, Some(descriptor)))
    }

    fn field_parts(&mut self) -> Result<[Text<'s>; 3]> {
        const FORM: &str = "a field, as `class/name descriptor`";
        if let Some(parts) = self.three_quoted_names()? {
            return Ok(parts);
        }
        let start = self.input;
        let path = self.input.type_name(FORM)?;
        let (class, name) = split_class(&path).ok_or_else(|| start.expected(FORM))?;
        Ok([class, name, self.input.type_name("the field's descriptor")?])
    }

    pub(super) fn method_parts(&mut self) -> Result<[Text<'s>; 3]> {
        const FORM: &str = "a method, as `class/name(parameters)result`";
        if let Some(parts) = self.three_quoted_names()? {
            return Ok(parts);
        }
        let start = self.input;
        let (path, descriptor) = split_descriptor(&self.input.type_name(FORM)?).ok_or_else(|| start.expected(FORM))?;
        let (class, name) = split_class(&path).ok_or_else(|| start.expected(FORM))?;
        Ok([class, name, descriptor])
    }

    /// `'class' 'name' 'descriptor'`, for the names that one word could not keep apart.
    fn three_quoted_names(&mut self) -> Result<Option<[Text<'s>; 3]>> {
        if (0..3).any(|distance| self.input.ahead(distance).kind != TokenKind::Quoted) {
            return Ok(None);
        }
        Ok(Some([self.input.text("a class")?, self.input.text("a name")?, self.input.text("a descriptor")?]))
    }

    /// `name(descriptor)`, or the two apart. `after` is the number of operands that follow them on the line.
    pub(super) fn name_and_descriptor(&mut self, after: usize) -> Result<(Text<'s>, Text<'s>)> {
        const FORM: &str = "a name and a descriptor, as `name(parameters)result`";
        let start = self.input;
        if self.input.is_line_end(1 + after) || self.input.word().contains('(') {
            return split_descriptor(&self.input.type_name(FORM)?).ok_or_else(|| start.expected(FORM));
        }
        let name = self.input.text(FORM)?;
        if !self.input.is_at(TokenKind::Quoted) && !self.input.word().starts_with('(') {
            return Err(start.expected(FORM));
        }
        Ok((name, self.input.type_name(FORM)?))
    }

    pub(super) fn handle(&mut self) -> Result<u16> {
        self.require(since::METHOD_HANDLES);
        self.index_or(|this| {
            let number =
                this.input.choice(HANDLE_KINDS.into_iter().zip(1..), "a kind of handle, such as `invokestatic`")?;
            let member = match HandleKind::from_byte(number) {
                Some(kind) if kind.is_field() => this.field_ref()?,
                kind => this.method_ref(kind == Some(HandleKind::InvokeInterface))?.0,
            };
            this.intern(Constant::MethodHandle(number, member))
        })
    }

    pub(super) fn call_site(&mut self) -> Result<u16> {
        self.require(since::METHOD_HANDLES);
        self.index_or(|this| {
            let (name, descriptor) = this.name_and_descriptor(1)?;
            let constant =
                Constant::InvokeDynamic(this.bootstrap_ref()?, this.intern_name_and_type(&name, &descriptor)?);
            this.intern(constant)
        })
    }

    fn bootstrap_ref(&mut self) -> Result<u16> {
        let position = self.bootstrap_names.get(self.input.word()).copied();
        let position = position.ok_or_else(|| self.input.expected("the name of a `.bootstrap` of this class"))?;
        self.input.advance();
        Ok(position)
    }

    pub(super) fn loadable(&mut self, expected: Expected) -> Result<u16> {
        self.index_or(|this| {
            let (word, has_operand) = (this.input.word(), !this.input.is_line_end(1));
            let constant = match word {
                _ if literals::looks_like_number(word) => this.number(expected)?,
                "dynamic" if has_operand && !matches!(expected, Expected::Value(_)) => this.dynamic()?,
                _ if !expected.admits(Kind::Reference) => return Err(this.input.expected(expected.describe())),
                _ if this.input.is_at(TokenKind::String) => Constant::String(this.utf8("a string")?),
                "methodhandle" if has_operand => return this.input.expect(word).and_then(|()| this.handle()),
                "methodtype" if has_operand => {
                    this.require(since::METHOD_HANDLES);
                    Constant::MethodType(this.input.expect(word).and_then(|()| this.descriptor())?)
                }
                _ if this.input.is_at_line_end() => return Err(this.input.expected(expected.describe())),
                _ => {
                    this.require(since::GENERICS);
                    return this.class_ref();
                }
            };
            this.intern(constant)
        })
    }

    fn dynamic(&mut self) -> Result<Constant<'static>> {
        self.require(since::NESTS);
        self.input.expect("dynamic")?;
        let name_and_type = Constant::NameAndType(self.utf8("the constant's name")?, self.descriptor()?);
        Ok(Constant::Dynamic(self.bootstrap_ref()?, self.intern(name_and_type)?))
    }

    pub(super) fn number(&mut self, expected: Expected) -> Result<Constant<'static>> {
        let (suffix, digits) = literals::split_suffix(self.input.word());
        let kind = suffix.unwrap_or(match (expected, literals::is_whole(digits)) {
            (Expected::Value(kind), _) => kind,
            (Expected::OneWord | Expected::Anything, true) => Kind::Int,
            (Expected::OneWord, false) => Kind::Float,
            (Expected::TwoWords, true) => Kind::Long,
            (Expected::TwoWords | Expected::Anything, false) => Kind::Double,
        });
        let constant = literals::number(digits, kind).filter(|_| expected.admits(kind));
        let constant = constant.ok_or_else(|| self.input.expected(expected.describe()))?;
        self.input.advance();
        Ok(constant)
    }
}

/// Cuts before the first `(`.
fn split_descriptor<'s>(text: &Text<'s>) -> Option<(Text<'s>, Text<'s>)> {
    let start = text.iter().position(|&byte| byte == b'(').filter(|&start| start > 0)?;
    Some(cut(text, start, start))
}

/// Cuts at the last `/`.
fn split_class<'s>(text: &Text<'s>) -> Option<(Text<'s>, Text<'s>)> {
    let slash = text.iter().rposition(|&byte| byte == b'/').filter(|&slash| slash > 0 && slash + 1 < text.len())?;
    Some(cut(text, slash, slash + 1))
}

fn cut<'s>(text: &Text<'s>, end: usize, start: usize) -> (Text<'s>, Text<'s>) {
    match text {
        Cow::Borrowed(text) => (text[..end].into(), text[start..].into()),
        Cow::Owned(text) => (text[..end].to_vec().into(), text[start..].to_vec().into()),
    }
}
