//! Links `invokedynamic` and loadable constants at build time, by what their bootstrap methods are specified to do.

use std::rc::Rc;

use cortado_classfile::{Dynamic, FieldType, HandleKind, Loadable, MethodHandle};
use cortado_ir::{ClassId, Op, Value};

use super::adapt::MethodType;
use crate::emitter::{Emitter, Invocation};
use crate::error::LinkageKind::Bootstrap;
use crate::error::{Failure, Fallible};
use crate::world::Unit;

/// A bootstrap method and its static arguments.
pub struct Bootstrapping<'a> {
    /// Such as `java/lang/runtime/ObjectMethods.bootstrap`.
    pub method: String,
    pub handle: MethodHandle<'a>,
    pub arguments: Vec<Loadable<'a>>,
}

impl<'a> Bootstrapping<'a> {
    pub fn of(unit: &Unit<'a>, dynamic: &Dynamic<'a>) -> Fallible<Self> {
        let pool = &unit.file.pool;
        let methods = unit.bootstrap_methods()?;
        let entry = methods.get(usize::from(dynamic.bootstrap)).ok_or_else(wrong_arguments)?;
        let handle = pool.method_handle(entry.handle)?;
        let arguments = entry.arguments.iter().map(|&index| pool.loadable(index)).collect::<Result<_, _>>()?;
        Ok(Bootstrapping { method: format!("{}.{}", handle.member.class, handle.member.name), handle, arguments })
    }
}

pub fn wrong_arguments() -> Failure {
    Bootstrap.because("a bootstrap method has the wrong arguments")
}

impl<'a> Emitter<'_, 'a> {
    pub fn call_site(&mut self, unit: &Rc<Unit<'a>>, site: &Dynamic<'a>, args: &[Value]) -> Fallible<Value> {
        let Bootstrapping { method, arguments, .. } = Bootstrapping::of(unit, site)?;
        let (unit, name) = (unit.clone(), site.name.to_string());
        let signature = (&*site.name, &*site.descriptor);
        let (world, class) = (&mut *self.world, self.class);
        let target = match method.strip_prefix("java/lang/").unwrap_or_default() {
            "invoke/LambdaMetafactory.metafactory" | "invoke/LambdaMetafactory.altMetafactory" => {
                return self.lambda(&unit, site, &arguments, args);
            }
            "invoke/StringConcatFactory.makeConcat" | "invoke/StringConcatFactory.makeConcatWithConstants" => world
                .synthesize(class, ("concat", signature.1), move |emitter| emitter.concat_site(&unit, &arguments))?,
            "runtime/ObjectMethods.bootstrap" => {
                world.synthesize(class, signature, move |emitter| emitter.record_method(&name, &arguments))?
            }
            kind @ ("runtime/SwitchBootstraps.typeSwitch" | "runtime/SwitchBootstraps.enumSwitch") => {
                let on_names = kind.ends_with("enumSwitch");
                world
                    .synthesize(class, signature, move |emitter| emitter.pattern_switch(&unit, &arguments, on_names))?
            }
            _ => return self.dynamic_call(&unit, site, args),
        };
        let result = self.world.program[target].result;
        Ok(self.emit(Op::Call(target), args, result))
    }

    /// What `ldc` pushes.
    pub fn loadable(&mut self, unit: &Rc<Unit<'a>>, loadable: &Loadable<'a>) -> Fallible<Value> {
        if let Some(constant) = self.world.plain_constant(loadable)? {
            return Ok(self.constant(constant));
        }
        match loadable {
            Loadable::MethodType(descriptor) => {
                let ty = self.world.method_type(&unit.descriptor(descriptor.clone()))?;
                self.method_type_constant(&ty)
            }
            Loadable::MethodHandle(handle) => self.handle_constant(unit, handle),
            Loadable::Dynamic(constant) => Ok(self.dynamic_constant(unit, constant)?.0),
            _ => {
                let class = self.class_constant(unit, loadable)?;
                self.world.check_class_access(self.class, class)?;
                self.class_literals.push(class);
                Ok(self.mirror(class)?)
            }
        }
    }

    pub fn class_constant(&mut self, unit: &Unit<'a>, loadable: &Loadable<'a>) -> Fallible<ClassId> {
        match loadable {
            Loadable::Class(name) => self.world.class(&unit.class_name(name.clone())),
            Loadable::Dynamic(dynamic) => match &*Bootstrapping::of(unit, dynamic)?.method {
                "java/lang/invoke/ConstantBootstraps.primitiveClass" => {
                    self.world.type_of(FieldType::parse(&dynamic.name)?)
                }
                method => Err(Bootstrap
                    .because(format!("a dynamic constant with the bootstrap method {}", method.replace('/', ".")))),
            },
            _ => Err(wrong_arguments()),
        }
    }

    /// The type of a direct method handle to a method or constructor.
    pub fn handle_type(&mut self, handle: &MethodHandle<'a>) -> Fallible<MethodType> {
        let mut ty = self.world.method_type(&handle.member.descriptor)?;
        match handle.kind {
            HandleKind::InvokeStatic => {}
            HandleKind::NewInvokeSpecial => ty.result = self.world.class(&handle.member.class)?,
            kind if kind.is_field() => return Err(wrong_arguments()),
            _ => ty.params.insert(0, self.world.class(&handle.member.class)?),
        }
        Ok(ty)
    }

    /// Does what such a handle, looked up by `caller`, does.
    pub fn invoke_handle(&mut self, handle: &MethodHandle<'a>, caller: ClassId, args: &[Value]) -> Fallible<Value> {
        let (class, method) = self.world.resolve_method(&handle.member, handle.kind == HandleKind::InvokeStatic)?;
        let (method, invocation) = match handle.kind {
            HandleKind::InvokeSpecial => (self.world.select_special(caller, class, method)?, Invocation::Exact),
            HandleKind::NewInvokeSpecial => (method, Invocation::New(class)),
            _ => (method, Invocation::Virtual(class)),
        };
        self.invoke(method, invocation, args)
    }
}
