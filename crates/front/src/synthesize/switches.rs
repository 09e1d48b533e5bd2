//! Pattern switches, as `SwitchBootstraps` specifies them: the first label that fits, from a given index on.

use std::rc::Rc;

use cortado_abi::{self as abi, BoxNames};
use cortado_classfile::{Dynamic, Loadable};
use cortado_ir::{Binary, ClassId, Condition, Kind, Op, Type, Value};
use cortado_universe::{Fallible, Unit};

use super::call_sites::{Bootstrapping, class_constant, loadable, wrong_arguments};
use crate::emitter::Emitter;

/// With `on_names`, a string label is the name of an enum constant.
pub fn pattern_switch<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    labels: &[Loadable<'a>],
    on_names: bool,
) -> Fallible<()> {
    let (ty, int) = (emitter.universe.type_of_method(emitter.method)?, ClassId::of(Kind::Int));
    let selector = match ty.params[..] {
        [selector, restart] if restart == int && ty.result == int => selector,
        _ => return Err(wrong_arguments()),
    };
    let (params, null, for_null) = (emitter.params(), emitter.null(), emitter.int(-1));
    let (target, restart) = (emitter.adapt(params[0], selector, ClassId::OBJECT)?, params[1]);
    let is_null = emitter.compare(Condition::Eq, target, null);
    emitter.leave_if(is_null, |builder| builder.ret(for_null));
    for (index, label) in (0..).zip(labels) {
        let (fits, index) = (label_fits(emitter, unit, label, (target, selector), on_names)?, emitter.int(index));
        let is_due = emitter.compare(Condition::Le, restart, index);
        let is_chosen = emitter.binary(Binary::And, fits, is_due);
        emitter.leave_if(is_chosen, |builder| builder.ret(index));
    }
    let none = emitter.int(labels.len() as i32);
    emitter.ret(none);
    Ok(())
}

/// `target` is the selector's value, boxed if its declared type `selector` is primitive.
fn label_fits<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    label: &Loadable<'a>,
    (target, selector): (Value, ClassId),
    on_names: bool,
) -> Fallible<Value> {
    let test = match label {
        Loadable::Int(_) => abi::switch_labels::IS_NUMBER,
        Loadable::Long(_) => abi::switch_labels::IS_LONG,
        Loadable::Float(_) => abi::switch_labels::IS_FLOAT,
        Loadable::Double(_) => abi::switch_labels::IS_DOUBLE,
        Loadable::String(_) if on_names => abi::switch_labels::IS_CONSTANT,
        Loadable::String(_) => abi::switch_labels::IS_TEXT,
        Loadable::Dynamic(dynamic) if dynamic.descriptor == "Ljava/lang/Boolean;" => {
            let value = emitter.int((dynamic.name == "TRUE").into());
            return Ok(emitter.call_known(abi::switch_labels::IS_BOOLEAN, &[target, value])?);
        }
        Loadable::Dynamic(dynamic) if dynamic.descriptor == "Ljava/lang/Enum$EnumDesc;" => {
            let (class, name) = enum_constant(unit, dynamic)?;
            let (class, name) = (emitter.universe.class(&class)?, loadable(emitter, unit, &name)?);
            let has_class = emitter.emit(Op::InstanceOf(class), &[target], Type::Int);
            let has_name = emitter.call_known(abi::switch_labels::IS_CONSTANT, &[target, name])?;
            return Ok(emitter.binary(Binary::And, has_class, has_name));
        }
        _ => {
            let class = class_constant(emitter, unit, label)?;
            return type_fits(emitter, class, target, selector);
        }
    };
    let value = loadable(emitter, unit, label)?;
    Ok(emitter.call_known(test, &[target, value])?)
}

/// A primitive type matches its own box, and a number that converts to it exactly (JLS 5.7.1).
fn type_fits(emitter: &mut Emitter<'_, '_>, label: ClassId, target: Value, selector: ClassId) -> Fallible<Value> {
    let is_numeric = |kind| !matches!(kind, Kind::Boolean | Kind::Reference);
    let from =
        emitter.universe.unboxed(selector).or(emitter.universe.program[selector].kind()).ok_or_else(wrong_arguments)?;
    let class = match emitter.universe.program[label].kind().ok_or_else(wrong_arguments)? {
        Kind::Reference => label,
        to if to == from => return Ok(emitter.int(1)),
        to if is_numeric(to) && is_numeric(from) => {
            let args = [target, emitter.int(to.letter() as i32)];
            return Ok(emitter.call_known(abi::switch_labels::CONVERTS_EXACTLY, &args)?);
        }
        to => emitter.universe.class(BoxNames::of(to).class)?,
    };
    Ok(emitter.instance_of(target, class)?)
}

/// The class and the name in a constant made by `EnumDesc.of(ClassDesc.of(class), name)`.
fn enum_constant<'a>(unit: &Rc<Unit<'a>>, dynamic: &Dynamic<'a>) -> Fallible<(String, Loadable<'a>)> {
    let arguments = Bootstrapping::of(unit, dynamic)?.arguments;
    let [_, Loadable::Dynamic(class), name @ Loadable::String(_)] = &arguments[..] else {
        return Err(wrong_arguments());
    };
    let [_, Loadable::String(class)] = &Bootstrapping::of(unit, class)?.arguments[..] else {
        return Err(wrong_arguments());
    };
    let class = String::from_utf16_lossy(class).replace('.', "/");
    let of_descriptor = class.strip_prefix('L').and_then(|name| name.strip_suffix(';'));
    Ok((of_descriptor.unwrap_or(&class).to_owned(), name.clone()))
}
