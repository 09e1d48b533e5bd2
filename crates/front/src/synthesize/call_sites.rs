//! Links `invokedynamic` and loadable constants at build time, by what their bootstrap methods are specified to do.

use std::rc::Rc;

use cortado_classfile::{Dynamic, FieldType, HandleKind, Loadable, MethodHandle};
use cortado_ir::{ClassId, Op, Value};
use cortado_universe::LinkageKind::Bootstrap;
use cortado_universe::{Failure, Fallible, MethodType, Unit};

use super::bootstraps::{dynamic_call, dynamic_constant, handle_constant};
use super::concat::concat_site;
use super::lambda::lambda;
use super::method_handles::method_type_constant;
use super::records::record_method;
use super::switches::pattern_switch;
use crate::emitter::{Emitter, Invocation};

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

pub fn call_site<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    site: &Dynamic<'a>,
    args: &[Value],
) -> Fallible<Value> {
    let Bootstrapping { method, arguments, .. } = Bootstrapping::of(unit, site)?;
    let (unit, name) = (unit.clone(), site.name.to_string());
    let signature = (&*site.name, &*site.descriptor);

    let target = match method.strip_prefix("java/lang/").unwrap_or_default() {
        "invoke/LambdaMetafactory.metafactory" | "invoke/LambdaMetafactory.altMetafactory" => {
            return lambda(emitter, &unit, site, &arguments, args);
        }
        "invoke/StringConcatFactory.makeConcat" | "invoke/StringConcatFactory.makeConcatWithConstants" => {
            emitter.synthesize(("concat", signature.1), move |emitter| concat_site(emitter, &unit, &arguments))?
        }
        "runtime/ObjectMethods.bootstrap" => {
            emitter.synthesize(signature, move |emitter| record_method(emitter, &name, &arguments))?
        }
        kind @ ("runtime/SwitchBootstraps.typeSwitch" | "runtime/SwitchBootstraps.enumSwitch") => {
            let on_names = kind.ends_with("enumSwitch");
            emitter.synthesize(signature, move |emitter| pattern_switch(emitter, &unit, &arguments, on_names))?
        }
        _ => return dynamic_call(emitter, &unit, site, args),
    };
    let result = emitter.universe.program[target].result;
    Ok(emitter.emit(Op::Call(target), args, result))
}

/// What `ldc` pushes.
pub fn loadable<'a>(emitter: &mut Emitter<'_, 'a>, unit: &Rc<Unit<'a>>, loadable: &Loadable<'a>) -> Fallible<Value> {
    if let Some(constant) = emitter.image.plain_constant(emitter.universe, loadable)? {
        return Ok(emitter.constant(constant));
    }
    match loadable {
        Loadable::MethodType(descriptor) => {
            let ty = emitter.universe.method_type(&unit.descriptor(descriptor.clone()))?;
            method_type_constant(emitter, &ty)
        }
        Loadable::MethodHandle(handle) => handle_constant(emitter, unit, handle),
        Loadable::Dynamic(constant) => Ok(dynamic_constant(emitter, unit, constant)?.0),
        _ => {
            let class = class_constant(emitter, unit, loadable)?;
            emitter.universe.check_class_access(emitter.class, class)?;
            emitter.class_literals.push(class);
            Ok(emitter.mirror(class)?)
        }
    }
}

pub fn class_constant<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Unit<'a>,
    loadable: &Loadable<'a>,
) -> Fallible<ClassId> {
    match loadable {
        Loadable::Class(name) => emitter.universe.class(&unit.class_name(name.clone())),
        Loadable::Dynamic(dynamic) => {
            match &*Bootstrapping::of(unit, dynamic)?.method {
                "java/lang/invoke/ConstantBootstraps.primitiveClass" => {
                    emitter.universe.type_of(FieldType::parse(&dynamic.name)?)
                }
                method => Err(Bootstrap
                    .because(format!("a dynamic constant with the bootstrap method {}", method.replace('/', ".")))),
            }
        }
        _ => Err(wrong_arguments()),
    }
}

/// The type of a direct method handle to a method or constructor.
pub fn handle_type<'a>(emitter: &mut Emitter<'_, 'a>, handle: &MethodHandle<'a>) -> Fallible<MethodType> {
    let mut ty = emitter.universe.method_type(&handle.member.descriptor)?;
    match handle.kind {
        HandleKind::InvokeStatic => {}
        HandleKind::NewInvokeSpecial => ty.result = emitter.universe.class(&handle.member.class)?,
        kind if kind.is_field() => return Err(wrong_arguments()),
        _ => ty.params.insert(0, emitter.universe.class(&handle.member.class)?),
    }
    Ok(ty)
}

/// Calls the target of a direct method handle that `caller` has looked up.
pub fn invoke_handle<'a>(
    emitter: &mut Emitter<'_, 'a>,
    handle: &MethodHandle<'a>,
    caller: ClassId,
    args: &[Value],
) -> Fallible<Value> {
    let (class, method) = emitter.universe.resolve_method(&handle.member, handle.kind == HandleKind::InvokeStatic)?;
    let (method, invocation) = match handle.kind {
        HandleKind::InvokeSpecial => (emitter.universe.select_special(caller, class, method)?, Invocation::Exact),
        HandleKind::NewInvokeSpecial => (method, Invocation::New(class)),
        _ => (method, Invocation::Virtual(class)),
    };
    emitter.invoke(method, invocation, args)
}
