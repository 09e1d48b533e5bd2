//! Call sites and constants whose bootstrap methods the compiler does not know.
//!
//! Each gets a class whose initialiser runs the bootstrap method. So that runs once, at first use, or at build
//! time if nobody could tell; and then the call site's target is a constant handle, which becomes plain code.

use std::rc::Rc;

use cortado_classfile::{Dynamic, FieldFlags, FieldType, HandleKind, Loadable, MethodFlags, MethodHandle};
use cortado_ir::{ClassId, Constant, Exit, FieldId, Kind, Op, Value};

use super::call_sites::Bootstrapping;
use crate::emitter::Emitter;
use crate::error::Fallible;
use crate::names::{CLASS_INITIALIZER, METHOD_HANDLE};
use crate::reflect::Member;
use crate::world::{Source, Unit};

const BOOTSTRAPS: &str = "cortado/runtime/invoke/Bootstraps";

impl<'a> Emitter<'_, 'a> {
    pub fn dynamic_call(&mut self, unit: &Rc<Unit<'a>>, site: &Dynamic<'a>, args: &[Value]) -> Fallible<Value> {
        let outcome = self.outcome_field(unit, site, "callSite")?;
        let (class, target) = (self.world.class(METHOD_HANDLE)?, self.outcome(outcome)?);
        let args = [&[self.cast(target, class)?], args].concat();
        Ok(self.call_known(METHOD_HANDLE, ("invokeExact", &site.descriptor), &args)?)
    }

    /// Gives the value, and its type.
    pub fn dynamic_constant(&mut self, unit: &Rc<Unit<'a>>, constant: &Dynamic<'a>) -> Fallible<(Value, ClassId)> {
        let key = (self.class, constant.bootstrap, format!("{}:{}", constant.name, constant.descriptor));
        let outcome = match self.world.dynamic_constants.get(&key) {
            Some(&outcome) => outcome,
            None => self.outcome_field(unit, constant, "constant")?,
        };
        self.world.dynamic_constants.insert(key, outcome);
        let (ty, value) = (self.world.type_of(FieldType::parse(&constant.descriptor)?)?, self.outcome(outcome)?);
        Ok((self.unbox_exactly(value, ty)?, ty))
    }

    fn outcome(&mut self, field: FieldId) -> Fallible<Value> {
        let outcome = self.get(field, None);
        Ok(self.call_known(BOOTSTRAPS, ("value", "(Ljava/lang/Object;)Ljava/lang/Object;"), &[outcome])?)
    }

    /// `runner` is the method of the runtime's `Bootstraps` that gives the outcome.
    fn outcome_field(&mut self, unit: &Rc<Unit<'a>>, dynamic: &Dynamic<'a>, runner: &'static str) -> Fallible<FieldId> {
        let (host, unit, dynamic) = (self.class, unit.clone(), dynamic.clone());
        let class = self.world.define_hidden(host, "Dynamic", ClassId::OBJECT, Vec::new());
        let flags = FieldFlags::STATIC | FieldFlags::FINAL;
        let field = self.world.define_field(class, "outcome", "Ljava/lang/Object;", flags)?;
        let recipe = move |emitter: &mut Emitter<'_, 'a>| {
            // The constants are resolved on behalf of the class that has them.
            emitter.class = host;
            let outcome = emitter.run_bootstrap(&unit, &dynamic, runner)?;
            emitter.effect(Op::SetStatic(field), &[outcome]);
            emitter.exit(Exit::ret(None));
            Ok(())
        };
        self.world.define_method(class, CLASS_INITIALIZER, MethodFlags::STATIC, Source::synthetic(recipe))?;
        self.world.classes[class].has_initializers = true;
        Ok(field)
    }

    fn run_bootstrap(&mut self, unit: &Rc<Unit<'a>>, dynamic: &Dynamic<'a>, runner: &str) -> Fallible<Value> {
        let Bootstrapping { handle, arguments, .. } = Bootstrapping::of(unit, dynamic)?;
        let ty = if dynamic.descriptor.starts_with('(') {
            self.loadable(unit, &Loadable::MethodType(dynamic.descriptor.clone()))?
        } else {
            let class = self.world.type_of(FieldType::parse(&dynamic.descriptor)?)?;
            self.class_literals.push(class);
            self.mirror(class)?
        };
        let mut args =
            vec![self.mirror(self.class)?, self.handle_constant(unit, &handle)?, self.string(&dynamic.name)?, ty];
        let arguments = arguments.iter().map(|argument| self.typed_loadable(unit, argument));
        let (values, types): (Vec<_>, Vec<_>) = arguments.collect::<Fallible<_>>()?;
        args.push(self.boxed_array(&values, &types)?);
        let descriptor = "(Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;Ljava/lang/String;Ljava/lang/Object;\
                          [Ljava/lang/Object;)Ljava/lang/Object;";
        Ok(self.call_known(BOOTSTRAPS, (runner, descriptor), &args)?)
    }

    fn typed_loadable(&mut self, unit: &Rc<Unit<'a>>, loadable: &Loadable<'a>) -> Fallible<(Value, ClassId)> {
        let kind = match loadable {
            Loadable::Dynamic(constant) => return self.dynamic_constant(unit, constant),
            Loadable::Int(_) => Kind::Int,
            Loadable::Long(_) => Kind::Long,
            Loadable::Float(_) => Kind::Float,
            Loadable::Double(_) => Kind::Double,
            _ => Kind::Reference,
        };
        Ok((self.loadable(unit, loadable)?, ClassId::of(kind)))
    }

    pub fn handle_constant(&mut self, unit: &Unit<'a>, handle: &MethodHandle<'a>) -> Fallible<Value> {
        let (reference, kind) = (unit.member(handle.member.clone()), handle.kind);
        let is_static = matches!(kind, HandleKind::GetStatic | HandleKind::PutStatic | HandleKind::InvokeStatic);
        let (member, receiver) = if kind.is_field() {
            (Member::Field(self.world.resolve_field(&reference, is_static)?), self.world.class(&reference.class)?)
        } else {
            match (self.world.resolve_method(&reference, is_static)?, kind) {
                ((class, method), HandleKind::InvokeSpecial) => {
                    (Member::Method(self.world.select_special(self.class, class, method)?), self.class)
                }
                ((class, method), _) => (Member::Method(method), class),
            }
        };
        self.world.grant_all(member)?;
        let root = self.world.root(member)?;
        let args = [self.int(kind as i32), self.constant(Constant::Object(root)), self.mirror(receiver)?];
        let descriptor = "(ILjava/lang/reflect/Member;Ljava/lang/Class;)Ljava/lang/invoke/MethodHandle;";
        Ok(self.call_known("cortado/runtime/invoke/Direct", ("of", descriptor), &args)?)
    }
}
