//! Call sites and constants whose bootstrap methods the compiler does not know.
//!
//! Each gets a hidden class whose initialiser runs the bootstrap method, so it runs once, at first use. If the
//! interpreter can run that initialiser at build time, the call site's target is a constant handle and is unfolded into
//! plain code.

use std::rc::Rc;

use cortado_abi::{self as abi, CLASS_INITIALIZER, MethodName};
use cortado_classfile::{Dynamic, FieldFlags, FieldType, HandleKind, Loadable, MethodFlags, MethodHandle};
use cortado_ir::{ClassId, Constant, Exit, FieldId, Kind, Op, Value};
use cortado_reflect::Asker;
use cortado_universe::{Fallible, Member, Unit};

use super::call_sites::{Bootstrapping, loadable};
use crate::emitter::Emitter;

pub fn dynamic_call<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    site: &Dynamic<'a>,
    args: &[Value],
) -> Fallible<Value> {
    let outcome = outcome_field(emitter, unit, site, abi::bootstraps::CALL_SITE)?;
    let (class, target) = (emitter.universe.class(abi::method_handle::CLASS)?, read_outcome(emitter, outcome)?);
    let args = [&[emitter.cast(target, class)?], args].concat();
    let invoke_exact =
        emitter.universe.find_method(class, (abi::method_handle::INVOKE_EXACT.name, &site.descriptor))?;
    Ok(emitter.call_virtual(class, invoke_exact, &args))
}

/// Returns the constant's value and its type.
pub fn dynamic_constant<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    constant: &Dynamic<'a>,
) -> Fallible<(Value, ClassId)> {
    let key = (emitter.class, constant.bootstrap, format!("{}:{}", constant.name, constant.descriptor));
    let outcome = match emitter.recipes.dynamic_constants.get(&key) {
        Some(&outcome) => outcome,
        None => outcome_field(emitter, unit, constant, abi::bootstraps::CONSTANT)?,
    };
    emitter.recipes.dynamic_constants.insert(key, outcome);
    let (ty, value) =
        (emitter.universe.type_of(FieldType::parse(&constant.descriptor)?)?, read_outcome(emitter, outcome)?);
    Ok((emitter.unbox_exactly(value, ty)?, ty))
}

fn read_outcome(emitter: &mut Emitter<'_, '_>, field: FieldId) -> Fallible<Value> {
    let outcome = emitter.get(field, None);
    Ok(emitter.call_known(abi::bootstraps::VALUE, &[outcome])?)
}

/// Defines the static field that caches the result, or the error, of a bootstrap method. `runner` is the method of the
/// runtime's `Bootstraps` that computes it.
fn outcome_field<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    dynamic: &Dynamic<'a>,
    runner: MethodName,
) -> Fallible<FieldId> {
    let (host, unit, dynamic) = (emitter.class, unit.clone(), dynamic.clone());
    let class = emitter.universe.define_hidden(host, "Dynamic", ClassId::OBJECT, Vec::new());
    let flags = FieldFlags::STATIC | FieldFlags::FINAL;
    let field = emitter.universe.define_field(class, "outcome", "Ljava/lang/Object;", flags)?;
    let recipe = move |emitter: &mut Emitter<'_, 'a>| {
        // The constants are resolved on behalf of the class that has them.
        emitter.class = host;
        let outcome = run_bootstrap(emitter, &unit, &dynamic, runner)?;
        emitter.effect(Op::SetStatic(field), &[outcome]);
        emitter.exit(Exit::ret(None));
        Ok(())
    };
    emitter.universe.define_method(class, CLASS_INITIALIZER, MethodFlags::STATIC, emitter.recipes.source(recipe))?;
    emitter.universe.classes[class].has_initializers = true;
    Ok(field)
}

fn run_bootstrap<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    dynamic: &Dynamic<'a>,
    runner: MethodName,
) -> Fallible<Value> {
    let Bootstrapping { handle, arguments, .. } = Bootstrapping::of(unit, dynamic)?;
    let ty = if dynamic.descriptor.starts_with('(') {
        loadable(emitter, unit, &Loadable::MethodType(dynamic.descriptor.clone()))?
    } else {
        let class = emitter.universe.type_of(FieldType::parse(&dynamic.descriptor)?)?;
        emitter.class_literals.push(class);
        emitter.mirror(class)?
    };
    let mut args = vec![
        emitter.mirror(emitter.class)?,
        handle_constant(emitter, unit, &handle)?,
        emitter.string(&dynamic.name)?,
        ty,
    ];
    let arguments = arguments.iter().map(|argument| typed_loadable(emitter, unit, argument));
    let (values, types): (Vec<_>, Vec<_>) = arguments.collect::<Fallible<_>>()?;
    args.push(emitter.boxed_array(&values, &types)?);
    Ok(emitter.call_known(runner, &args)?)
}

fn typed_loadable<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    constant: &Loadable<'a>,
) -> Fallible<(Value, ClassId)> {
    let kind = match constant {
        Loadable::Dynamic(constant) => return dynamic_constant(emitter, unit, constant),
        Loadable::Int(_) => Kind::Int,
        Loadable::Long(_) => Kind::Long,
        Loadable::Float(_) => Kind::Float,
        Loadable::Double(_) => Kind::Double,
        _ => Kind::Reference,
    };
    Ok((loadable(emitter, unit, constant)?, ClassId::of(kind)))
}

pub fn handle_constant<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Unit<'a>,
    handle: &MethodHandle<'a>,
) -> Fallible<Value> {
    let (reference, kind) = (unit.member(handle.member.clone()), handle.kind);
    let is_static = matches!(kind, HandleKind::GetStatic | HandleKind::PutStatic | HandleKind::InvokeStatic);
    let (member, receiver) = if kind.is_field() {
        (
            Member::Field(emitter.universe.resolve_field(&reference, is_static)?),
            emitter.universe.class(&reference.class)?,
        )
    } else {
        match (emitter.universe.resolve_method(&reference, is_static)?, kind) {
            ((class, method), HandleKind::InvokeSpecial) => {
                (Member::Method(emitter.universe.select_special(emitter.class, class, method)?), emitter.class)
            }
            ((class, method), _) => (Member::Method(method), class),
        }
    };
    emitter.reflector().grant_all(member, Asker::Code)?;
    let object = emitter.reflector().member_object(member)?;
    let args = [emitter.int(kind as i32), emitter.constant(Constant::Object(object)), emitter.mirror(receiver)?];
    Ok(emitter.call_known(abi::direct_handle::OF, &args)?)
}
