//! Prints constants as operands, and the pool as a table.
//!
//! A constant is spelled out only if the assembler would find the same one from that spelling. Any other, be it
//! missing, of the wrong kind, malformed or a duplicate, is printed as `#index`.

use std::borrow::Cow;

use cortado_classfile::{Constant, ConstantPool, HandleKind, Kind, PoolBuilder, mutf8};

use super::text::Dots;
use super::{Form, Printer, TERSE_LENGTH};
use crate::syntax::{Expected, HANDLE_KINDS};

/// The class, name and descriptor of a member.
pub(super) type MemberParts<'a> = [&'a [u8]; 3];

/// The entries that can be spelled out, by index.
pub(super) fn spellable<'a>(pool: &ConstantPool<'a>, form: Form) -> Vec<Option<Constant<'a>>> {
    let mut entries = vec![None; pool.count().into()];
    let mut search = (form != Form::Ordinary).then(|| PoolBuilder::from(pool));
    let can_spell = |text: &[u8]| is_well_formed(text) && (form != Form::Terse || text.len() <= TERSE_LENGTH);
    for (index, constant) in pool.iter() {
        let is_sound = !matches!(constant, Constant::Utf8(text) if !can_spell(text));
        let is_first = search.as_mut().is_none_or(|search| search.find(constant) == Some(index));
        entries[usize::from(index)] = (is_sound && is_first).then_some(constant);
    }
    entries
}

/// Whether decoding and encoding gives the same bytes.
pub(super) fn is_well_formed(text: &[u8]) -> bool {
    text.iter().fold(true, |ascii, byte| ascii & (1..0x80).contains(byte))
        || mutf8::decode_utf16(text).is_some_and(|units| mutf8::encode_utf16(units) == text)
}

impl<'a> Printer<'a> {
    /// Once the text is full it will be given up, so nothing more is spelled out.
    #[inline]
    pub(super) fn entry(&self, index: u16) -> Option<Constant<'a>> {
        self.entries.get(usize::from(index))?.filter(|_| !self.out.is_full())
    }

    #[inline]
    pub(super) fn text_at(&self, index: u16) -> Option<&'a [u8]> {
        if let Constant::Utf8(text) = self.entry(index)? { Some(text) } else { None }
    }

    #[inline]
    pub(super) fn class_at(&self, index: u16) -> Option<&'a [u8]> {
        if let Constant::Class(name) = self.entry(index)? { self.text_at(name) } else { None }
    }

    #[inline]
    pub(super) fn member_at(&self, class: u16, name_and_type: u16) -> Option<MemberParts<'a>> {
        let (name, descriptor) = self.name_and_type_at(name_and_type)?;
        Some([self.class_at(class)?, name, descriptor])
    }

    #[inline]
    fn name_and_type_at(&self, index: u16) -> Option<(&'a [u8], &'a [u8])> {
        let Constant::NameAndType(name, descriptor) = self.entry(index)? else { return None };
        Some((self.text_at(name)?, self.text_at(descriptor)?))
    }

    /// `#index`, which means something only next to the pool's table.
    #[cold]
    pub(super) fn by_index(&mut self, index: u16) -> &mut Self {
        self.needs_exact = true;
        self.out.word("#").glue_number(index);
        self
    }

    /// Prints what was found at `index`, or else the index.
    #[inline]
    pub(super) fn spell<T>(&mut self, index: u16, found: Option<T>, print: impl FnOnce(&mut Self, T)) -> &mut Self {
        let Some(found) = found else { return self.by_index(index) };
        print(self, found);
        self
    }

    pub(super) fn name(&mut self, index: u16) -> &mut Self {
        self.spell(index, self.text_at(index), |this, name| _ = this.out.name(name))
    }

    pub(super) fn string(&mut self, index: u16) -> &mut Self {
        self.spell(index, self.text_at(index), |this, text| _ = this.out.string(text))
    }

    pub(super) fn descriptor(&mut self, index: u16) -> &mut Self {
        self.spell(index, self.text_at(index), |this, text| _ = this.out.type_name(&this.names.signature(text)))
    }

    pub(super) fn signature(&mut self, index: u16) -> &mut Self {
        self.spell(index, self.text_at(index), |this, text| _ = this.out.string(&this.names.signature(text)))
    }

    pub(super) fn class_ref(&mut self, index: u16) -> &mut Self {
        self.spell(index, self.class_at(index), |this, name| _ = this.out.type_name(&this.names.class(name)))
    }

    pub(super) fn field_ref(&mut self, index: u16) -> &mut Self {
        self.spell(index, self.field_at(index), Self::field_parts)
    }

    /// `is_interface` is what the instruction or handle implies.
    pub(super) fn method_ref(&mut self, index: u16, is_interface: bool) -> &mut Self {
        self.spell(index, self.method_at(index, is_interface), Self::marked_method_parts)
    }

    fn field_at(&self, index: u16) -> Option<MemberParts<'a>> {
        if let Constant::Fieldref(class, member) = self.entry(index)? { self.member_at(class, member) } else { None }
    }

    /// Also says whether the reference needs the keyword `interface`.
    fn method_at(&self, index: u16, is_interface: bool) -> Option<(bool, MemberParts<'a>)> {
        match self.entry(index)? {
            Constant::Methodref(class, member) if !is_interface => Some((false, self.member_at(class, member)?)),
            Constant::InterfaceMethodref(class, member) => Some((!is_interface, self.member_at(class, member)?)),
            _ => None,
        }
    }

    fn field_parts(&mut self, parts: MemberParts<'a>) {
        let [class, name, descriptor] = self.names.member(parts);
        if is_separable(&class, &name) && self.out.joined(&[&class, b"/", &name], Dots::Refused) {
            self.out.type_name(&descriptor);
        } else {
            self.out.quoted(&class).quoted(&name).quoted(&descriptor);
        }
    }

    fn marked_method_parts(&mut self, (is_marked, parts): (bool, MemberParts<'a>)) {
        if is_marked {
            self.out.word("interface");
        }
        self.method_parts(parts);
    }

    pub(super) fn method_parts(&mut self, parts: MemberParts<'a>) {
        let [class, name, descriptor] = self.names.member(parts);
        let can_join = is_separable(&class, &name) && descriptor.starts_with(b"(");
        if !(can_join && self.out.joined(&[&class, b"/", &name, &descriptor], Dots::Refused)) {
            self.out.quoted(&class).quoted(&name).quoted(&descriptor);
        }
    }

    /// `name(descriptor)`, or the two apart.
    pub(super) fn name_and_descriptor(&mut self, name: &[u8], descriptor: &[u8]) {
        let can_join = !name.contains(&b'(') && descriptor.starts_with(b"(");
        if !(can_join && self.out.joined(&[name, descriptor], Dots::Refused)) {
            self.out.quoted(name).quoted(descriptor);
        }
    }

    pub(super) fn handle(&mut self, index: u16) -> &mut Self {
        let found = self.try_handle(index, "");
        self.spell(index, found, |_, ()| ())
    }

    fn try_handle(&mut self, index: u16, prefix: &str) -> Option<()> {
        let Constant::MethodHandle(number, member) = self.entry(index)? else { return None };
        let kind = HandleKind::from_byte(number)?;
        let keyword = HANDLE_KINDS[usize::from(number) - 1];
        if kind.is_field() {
            let field = self.field_at(member)?;
            self.out.glue(prefix).word(keyword);
            self.field_parts(field);
        } else {
            let method = self.method_at(member, kind == HandleKind::InvokeInterface)?;
            self.out.glue(prefix).word(keyword);
            self.marked_method_parts(method);
        }
        Some(())
    }

    pub(super) fn call_site(&mut self, index: u16) -> &mut Self {
        let found = match self.entry(index) {
            Some(Constant::InvokeDynamic(bootstrap, member)) => self.dynamic_at(bootstrap, member),
            _ => None,
        };
        self.spell(index, found, |this, (bootstrap, name, descriptor)| {
            let name = this.lambda_name(bootstrap, name, descriptor);
            this.name_and_descriptor(&name, &this.names.signature(descriptor));
            this.bootstrap_ref(bootstrap);
        })
    }

    /// A lambda's call site is named after the method that it implements, whose type is the first argument.
    fn lambda_name(&self, bootstrap: u16, name: &'a [u8], descriptor: &[u8]) -> Cow<'a, [u8]> {
        let first_argument = self.bootstraps[usize::from(bootstrap)].arguments.first();
        let Some(Constant::MethodType(method_type)) = first_argument.and_then(|&index| self.entry(index)) else {
            return name.into();
        };
        let result = descriptor.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        self.names.member_of_type(result, name, self.text_at(method_type).unwrap_or_default())
    }

    fn dynamic_at(&self, bootstrap: u16, member: u16) -> Option<(u16, &'a [u8], &'a [u8])> {
        self.bootstraps.get(usize::from(bootstrap))?;
        self.name_and_type_at(member).map(|(name, descriptor)| (bootstrap, name, descriptor))
    }

    fn bootstrap_ref(&mut self, bootstrap: u16) {
        self.used_bootstraps.push(bootstrap);
        self.out.word("B").glue_number(bootstrap);
    }

    pub(super) fn loadable(&mut self, index: u16, expected: Expected) -> &mut Self {
        let found = self.try_loadable(index, expected);
        self.spell(index, found, |_, ()| ())
    }

    fn try_loadable(&mut self, index: u16, expected: Expected) -> Option<()> {
        let fits = |kind| expected.admits(kind);
        let suffix = |suffix| if expected == Expected::Anything { suffix } else { "" };
        match self.entry(index)? {
            Constant::Integer(value) if fits(Kind::Int) => self.out.number(value),
            Constant::Long(value) if fits(Kind::Long) => self.out.number(value).glue(suffix("L")),
            Constant::Float(bits) if fits(Kind::Float) => self.out.float(bits, suffix("f")),
            Constant::Double(bits) if fits(Kind::Double) => self.out.double(bits),
            Constant::Dynamic(bootstrap, member) if !matches!(expected, Expected::Value(_)) => {
                let (bootstrap, name, descriptor) = self.dynamic_at(bootstrap, member)?;
                self.out.word("dynamic").name(name).type_name(&self.names.signature(descriptor));
                self.bootstrap_ref(bootstrap);
                return Some(());
            }
            _ if !fits(Kind::Reference) => return None,
            Constant::String(text) => {
                let text = self.text_at(text)?;
                self.out.string(text)
            }
            Constant::Class(name) => {
                let name = self.names.class(self.text_at(name)?);
                self.out.type_name(&name)
            }
            Constant::MethodType(descriptor) => {
                let descriptor = self.names.signature(self.text_at(descriptor)?);
                self.out.word("methodtype").type_name(&descriptor)
            }
            _ => return self.try_handle(index, " methodhandle"),
        };
        Some(())
    }

    pub(super) fn pool_table(&mut self) {
        self.out.blank_line();
        for (index, constant) in self.class.pool.iter() {
            let out = self.out.line(".const #").glue_number(index).word("=").word(constant.kind_name());
            match constant {
                Constant::Utf8(text) if is_well_formed(text) => out.string(text),
                Constant::Utf8(text) => out.word("bytes").hex(text),
                Constant::Integer(value) => out.number(value),
                Constant::Long(value) => out.number(value),
                Constant::Float(bits) => out.float(bits, ""),
                Constant::Double(bits) => out.double(bits),
                Constant::Class(a)
                | Constant::String(a)
                | Constant::MethodType(a)
                | Constant::Module(a)
                | Constant::Package(a) => out.word("#").glue_number(a),
                Constant::Fieldref(a, b)
                | Constant::Methodref(a, b)
                | Constant::InterfaceMethodref(a, b)
                | Constant::NameAndType(a, b) => out.word("#").glue_number(a).word("#").glue_number(b),
                Constant::MethodHandle(kind, member) => out.number(kind).word("#").glue_number(member),
                Constant::Dynamic(a, b) | Constant::InvokeDynamic(a, b) => out.number(a).word("#").glue_number(b),
            };
        }
    }
}

/// Whether the assembler, which cuts at the first `(` and at the last `/` before it, would find these two again.
#[inline]
fn is_separable(class: &[u8], name: &[u8]) -> bool {
    !name.is_empty() && !class.contains(&b'(') && !name.iter().any(|byte| matches!(byte, b'(' | b'/'))
}
