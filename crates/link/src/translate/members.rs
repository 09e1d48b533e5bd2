//! The instructions that name something in the constant pool.

use cortado_classfile::{FieldFlags, InvokeKind, MethodDescriptor};
use cortado_ir::{ClassId, Op, Type, Value};

use super::Translator;
use crate::emitter::Invocation;
use crate::error::Fallible;
use crate::error::LinkageKind::IllegalAccess;
use crate::world::World;

impl Translator<'_, '_, '_> {
    pub(super) fn class(&mut self, index: u16) -> Fallible<ClassId> {
        let class = self.emitter.world.class(&self.unit.class_name(self.unit.file.pool.class_name(index)?))?;
        self.emitter.world.check_class_access(self.emitter.class, class)?;
        Ok(class)
    }

    pub(super) fn load_constant(&mut self, index: u16) -> Fallible<Value> {
        self.emitter.loadable(self.unit, &self.unit.file.pool.loadable(index)?)
    }

    pub(super) fn access_field(&mut self, index: u16, is_static: bool, is_store: bool) -> Fallible<Value> {
        let member = self.unit.member(self.unit.file.pool.field_ref(index)?);
        let (world, from) = (&mut *self.emitter.world, self.emitter.class);
        let field = world.resolve_field(&member, is_static)?;
        let (owner, ty, flags) = (world.program[field].class, world.program[field].ty, world.fields[field].flags);
        let name = || format!("field {}", world.program.field_name(field));
        world.check_member_access(from, owner, flags.bits(), name)?;
        if is_store && flags.contains(FieldFlags::FINAL) && owner != from && !self.unit.is_runtime() {
            return Err(IllegalAccess.because(format!("update to final {} from another class", name())));
        }
        let value = is_store.then(|| self.pop(ty)).transpose()?;
        let object = (!is_static).then(|| self.pop(Type::OBJECT)).transpose()?;
        Ok(match value {
            Some(value) => self.emitter.set(field, object, value),
            None => self.emitter.get(field, object),
        })
    }

    pub(super) fn invoke(&mut self, kind: InvokeKind, index: u16) -> Fallible<Value> {
        let member = self.unit.member(self.unit.file.pool.method_ref(index)?);
        if member.class.starts_with('[') && member.name == "clone" {
            let array = self.pop(Type::OBJECT)?;
            self.emitter.require_non_null(array);
            return Ok(self.emitter.emit(Op::Clone, &[array], Type::OBJECT));
        }
        let (world, from) = (&mut *self.emitter.world, self.emitter.class);
        let redirected = world.redirect(from, &member).filter(|_| !self.unit.is_runtime());
        let (class, method) = match redirected {
            Some(method) => (from, method),
            None => world.resolve_method(&member, kind == InvokeKind::Static)?,
        };
        world.check_class_access(from, class)?;
        let name = || format!("method {}", world.program.method_name(method));
        world.check_member_access(from, world.program[method].class, world.methods[method].flags.bits(), name)?;
        let params = world.program[method].params.clone();
        let (method, invocation) = match kind {
            InvokeKind::Special => (world.select_special(from, class, method)?, Invocation::Exact),
            _ => (method, Invocation::Virtual(class)),
        };
        let args = self.pop_all(&params)?;
        self.emitter.invoke(method, invocation, &args)
    }

    pub(super) fn invoke_dynamic(&mut self, index: u16) -> Fallible<Value> {
        let mut site = self.unit.file.pool.invoke_dynamic(index)?;
        site.descriptor = self.unit.descriptor(site.descriptor);
        let parameters = MethodDescriptor::parse(&site.descriptor)?.parameters();
        let args = self.pop_all(&parameters.map(|ty| World::storage_of(ty).ty()).collect::<Vec<_>>())?;
        self.emitter.call_site(self.unit, &site, &args)
    }
}
