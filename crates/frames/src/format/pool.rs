//! The format of the constant pool (JVMS 4.4).

use cortado_classfile::{Constant, HandleKind, mutf8};

use super::Format;
use super::names::{Role, has_any};
use crate::error::{reject, require};
use crate::{Result, syntax, versions};

impl Format<'_> {
    pub(super) fn check_pool(&mut self) -> Result<()> {
        for (index, constant) in self.pool.iter() {
            self.check_constant(constant).map_err(|error| error.within(format_args!("constant #{index}")))?;
        }
        Ok(())
    }

    #[inline]
    fn check_constant(&mut self, constant: Constant<'_>) -> Result<()> {
        let since = match constant {
            Constant::MethodHandle(..) | Constant::MethodType(_) | Constant::InvokeDynamic(..) => versions::JAVA_7,
            Constant::Dynamic(..) => versions::JAVA_11,
            _ => versions::OLDEST,
        };
        require!(self.major >= since, Format, "{} needs class file version {since}", constant.kind_name());
        match constant {
            Constant::Integer(_) | Constant::Float(_) | Constant::Long(_) | Constant::Double(_) => {}
            Constant::Utf8(text) => require!(self.is_legal_text(text), Format, "it is not modified UTF-8"),
            Constant::Class(name) => drop(self.names.check(name, Role::ClassName)?),
            Constant::String(text) => drop(self.pool.utf8_bytes(text)?),
            Constant::MethodType(descriptor) => drop(self.names.check(descriptor, Role::MethodDescriptor)?),
            Constant::NameAndType(name, descriptor) => {
                self.check_name_and_type(name, descriptor, self.pool.utf8_bytes(descriptor)?.starts_with(b"("))?;
            }
            Constant::Fieldref(class, member) => self.check_reference(Some(class), member, false)?,
            Constant::InterfaceMethodref(class, member) => self.check_reference(Some(class), member, true)?,
            Constant::Methodref(class, member) => {
                self.check_reference(Some(class), member, true)?;
                self.check_initializer_reference(member)?;
            }
            Constant::Dynamic(_, member) => self.check_reference(None, member, false)?,
            Constant::InvokeDynamic(_, member) => self.check_reference(None, member, true)?,
            Constant::MethodHandle(kind, member) => self.check_handle(kind, member)?,
            Constant::Module(name) | Constant::Package(name) => {
                require!(self.is_module(), Format, "only a module descriptor can have a {}", constant.kind_name());
                self.pool.utf8_bytes(name)?;
            }
        }
        Ok(())
    }

    /// Compilers before 1.4 wrote some characters with more bytes than they need.
    fn is_legal_text(&self, text: &[u8]) -> bool {
        let is_shortest = |units: Vec<u16>| self.major < versions::JAVA_1_4 || mutf8::encode_utf16(units) == text;
        !has_any(text, |byte| byte.cast_signed() <= 0) || mutf8::decode_utf16(text).is_some_and(is_shortest)
    }

    fn check_name_and_type(&mut self, name: u16, descriptor: u16, is_method: bool) -> Result<()> {
        self.names.check(name, if is_method { Role::MethodName } else { Role::FieldName })?;
        self.names.check(descriptor, if is_method { Role::MethodDescriptor } else { Role::FieldDescriptor }).map(drop)
    }

    fn check_reference(&mut self, class: Option<u16>, member: u16, is_method: bool) -> Result<()> {
        class.map(|class| syntax::class_name(self.pool, class)).transpose()?;
        let (name, descriptor) = syntax::name_and_type(self.pool, member)?;
        self.check_name_and_type(name, descriptor, is_method)
    }

    fn check_initializer_reference(&self, member: u16) -> Result<()> {
        let (name, descriptor) = syntax::name_and_type(self.pool, member)?;
        let name = self.pool.utf8_bytes(name)?;
        require!(name != syntax::INITIALIZER, Format, "nothing can refer to <clinit>");
        let is_void = name != syntax::CONSTRUCTOR || self.pool.utf8_bytes(descriptor)?.ends_with(b")V");
        require!(is_void, Format, "a constructor must return void");
        Ok(())
    }

    fn check_handle(&self, kind: u8, member: u16) -> Result<()> {
        use HandleKind::*;
        let Some(kind) = HandleKind::from_byte(kind) else { reject!(Format, "{kind} is not a kind of method handle") };
        let name_and_type = match (kind, self.pool.get(member)?) {
            (_, Constant::Fieldref(..)) if kind.is_field() => return Ok(()),
            (InvokeVirtual | InvokeStatic | InvokeSpecial | NewInvokeSpecial, Constant::Methodref(_, it)) => it,
            (InvokeStatic | InvokeSpecial, Constant::InterfaceMethodref(_, it)) if self.major >= versions::JAVA_8 => it,
            (InvokeInterface, Constant::InterfaceMethodref(..)) => return Ok(()),
            (_, other) => reject!(Format, "a handle of kind {kind:?} cannot refer to a {}", other.kind_name()),
        };
        let name = self.pool.utf8_bytes(syntax::name_and_type(self.pool, name_and_type)?.0)?;
        let fits = (name == syntax::CONSTRUCTOR) == (kind == NewInvokeSpecial);
        require!(fits, Format, "a handle of kind {kind:?} cannot refer to {}", syntax::text(name));
        Ok(())
    }
}
