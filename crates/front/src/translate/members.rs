//! The instructions that name something in the constant pool.

use cortado_abi::{CLASS_INITIALIZER, CONSTRUCTOR};
use cortado_classfile::{FieldFlags, InvokeKind, MethodDescriptor};
use cortado_ir::{ClassId, FieldId, MethodId, Op, Type, Value};
use cortado_universe::LinkageKind::IllegalAccess;
use cortado_universe::{Fallible, Resolved, storage_of};

use super::Translator;
use crate::emitter::Invocation;
use crate::synthesize::{call_site, loadable};

/// In older class files, HotSpot lets any method of a class store into its final fields.
const FINALS_ARE_STRICT_SINCE: u16 = 53;

impl Translator<'_, '_, '_> {
    pub(super) fn class(&mut self, index: u16) -> Fallible<ClassId> {
        let class = self.emitter.universe.class(&self.unit.class_name(self.unit.file.pool.class_name(index)?))?;
        self.emitter.universe.check_class_access(self.emitter.class, class)?;
        Ok(class)
    }

    pub(super) fn load_constant(&mut self, index: u16) -> Fallible<Value> {
        loadable(self.emitter, self.unit, &self.unit.file.pool.loadable(index)?)
    }

    pub(super) fn access_field(&mut self, index: u16, is_static: bool, is_store: bool) -> Fallible<Value> {
        let (field, may_initialize) = (self.field(index, is_static)?, self.may_initialize(is_static));
        let (universe, from) = (&*self.emitter.universe, self.emitter.class);
        let (owner, ty, flags) =
            (universe.program[field].class, universe.program[field].ty, universe.fields[field].flags);
        if is_store
            && flags.contains(FieldFlags::FINAL)
            && !(owner == from && may_initialize)
            && !self.unit.is_runtime()
        {
            let name = universe.program.field_name(field);
            return Err(IllegalAccess.because(format!("update to final field {name} from outside its initialiser")));
        }
        let value = is_store.then(|| self.pop(ty)).transpose()?;
        let object = (!is_static).then(|| self.pop(Type::OBJECT)).transpose()?;
        Ok(match value {
            Some(value) => self.emitter.set(field, object, value),
            None => self.emitter.get(field, object),
        })
    }

    fn field(&mut self, index: u16, is_static: bool) -> Fallible<FieldId> {
        let (universe, from) = (&mut *self.emitter.universe, self.emitter.class);
        if let Some(Resolved::Field(field)) = self.unit.resolved(from, index)
            && universe.fields[field].flags.contains(FieldFlags::STATIC) == is_static
        {
            return Ok(field);
        }
        let field = universe.resolve_field(&self.unit.member(self.unit.file.pool.field_ref(index)?), is_static)?;
        let name = || format!("field {}", universe.program.field_name(field));
        universe.check_member_access(from, universe.program[field].class, universe.fields[field].flags.bits(), name)?;
        self.unit.note_resolved(from, index, Resolved::Field(field));
        Ok(field)
    }

    /// Whether this method may store into the final fields of its class (JVMS 6.5, `putfield` and `putstatic`).
    fn may_initialize(&self, is_static: bool) -> bool {
        let initializer = if is_static { CLASS_INITIALIZER.0 } else { CONSTRUCTOR };
        self.name == initializer
            || self.emitter.universe.skips_access_checks(self.emitter.class)
            || self.unit.file.version.major < FINALS_ARE_STRICT_SINCE
    }

    pub(super) fn invoke(&mut self, kind: InvokeKind, index: u16) -> Fallible<Value> {
        let Some((class, method)) = self.method(index, kind == InvokeKind::Static)? else {
            let array = self.pop(Type::OBJECT)?;
            self.emitter.require_non_null(array);
            return Ok(self.emitter.emit(Op::Clone, &[array], Type::OBJECT));
        };
        let (universe, from) = (&mut *self.emitter.universe, self.emitter.class);
        let params = universe.program[method].params.clone();
        let (method, invocation) = match kind {
            InvokeKind::Special => (universe.select_special(from, class, method)?, Invocation::Exact),
            _ => (method, Invocation::Virtual(class)),
        };
        let args = self.pop_all(&params)?;
        self.emitter.invoke(method, invocation, &args)
    }

    /// The class that a reference names, and the method that it resolves to; `None` for the `clone` of an array.
    fn method(&mut self, index: u16, is_static: bool) -> Fallible<Option<(ClassId, MethodId)>> {
        let (universe, from) = (&mut *self.emitter.universe, self.emitter.class);
        if let Some(Resolved::Method(class, method)) = self.unit.resolved(from, index)
            && universe.is_static(method) == is_static
        {
            return Ok(Some((class, method)));
        }
        let member = self.unit.member(self.unit.file.pool.method_ref(index)?);
        if member.class.starts_with('[') && member.name == "clone" {
            return Ok(None);
        }
        let (class, method) = match universe.redirect(from, &member).filter(|_| !self.unit.is_runtime()) {
            Some(method) => (from, method),
            None => universe.resolve_method(&member, is_static)?,
        };
        universe.check_class_access(from, class)?;
        let (owner, flags) = (universe.program[method].class, universe.methods[method].flags);
        let name = || format!("method {}", universe.program.method_name(method));
        universe.check_member_access(from, owner, flags.bits(), name)?;
        self.unit.note_resolved(from, index, Resolved::Method(class, method));
        Ok(Some((class, method)))
    }

    pub(super) fn invoke_dynamic(&mut self, index: u16) -> Fallible<Value> {
        let mut site = self.unit.file.pool.invoke_dynamic(index)?;
        site.descriptor = self.unit.descriptor(site.descriptor);
        let parameters = MethodDescriptor::parse(&site.descriptor)?.parameters();
        let args = self.pop_all(&parameters.map(|ty| storage_of(ty).ty()).collect::<Vec<_>>())?;
        call_site(self.emitter, self.unit, &site, &args)
    }
}
