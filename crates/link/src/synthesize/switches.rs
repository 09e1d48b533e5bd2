//! Pattern switches, as `SwitchBootstraps` specifies them: the first label that fits, from a given index on.

use std::rc::Rc;

use cortado_classfile::{Dynamic, Loadable};
use cortado_ir::{Binary, ClassId, Condition, Kind, Op, Type, Value};

use super::adapt::box_name;
use super::call_sites::{Bootstrapping, wrong_arguments};
use crate::emitter::Emitter;
use crate::error::Fallible;
use crate::world::Unit;

const LABELS: &str = "cortado/runtime/SwitchLabels";
const BY_TEXT: &str = "(Ljava/lang/Object;Ljava/lang/String;)Z";

impl<'a> Emitter<'_, 'a> {
    /// With `on_names`, a string label is the name of an enum constant.
    pub fn pattern_switch(&mut self, unit: &Rc<Unit<'a>>, labels: &[Loadable<'a>], on_names: bool) -> Fallible<()> {
        let (ty, int) = (self.world.type_of_method(self.method)?, ClassId::of(Kind::Int));
        let selector = match ty.params[..] {
            [selector, restart] if restart == int && ty.result == int => selector,
            _ => return Err(wrong_arguments()),
        };
        let (params, null, for_null) = (self.params(), self.null(), self.int(-1));
        let (target, restart) = (self.adapt(params[0], selector, ClassId::OBJECT)?, params[1]);
        let is_null = self.compare(Condition::Eq, target, null);
        self.leave_if(is_null, |builder| builder.ret(for_null));
        for (index, label) in (0..).zip(labels) {
            let (fits, index) = (self.label_fits(unit, label, (target, selector), on_names)?, self.int(index));
            let is_due = self.compare(Condition::Le, restart, index);
            let is_chosen = self.binary(Binary::And, fits, is_due);
            self.leave_if(is_chosen, |builder| builder.ret(index));
        }
        let none = self.int(labels.len() as i32);
        self.ret(none);
        Ok(())
    }

    /// `target` is the selector's value, boxed if its declared type `selector` is primitive.
    fn label_fits(
        &mut self,
        unit: &Rc<Unit<'a>>,
        label: &Loadable<'a>,
        (target, selector): (Value, ClassId),
        on_names: bool,
    ) -> Fallible<Value> {
        let signature = match label {
            Loadable::Int(_) => ("isNumber", "(Ljava/lang/Object;I)Z"),
            Loadable::Long(_) => ("isLong", "(Ljava/lang/Object;J)Z"),
            Loadable::Float(_) => ("isFloat", "(Ljava/lang/Object;F)Z"),
            Loadable::Double(_) => ("isDouble", "(Ljava/lang/Object;D)Z"),
            Loadable::String(_) => (if on_names { "isConstant" } else { "isText" }, BY_TEXT),
            Loadable::Dynamic(dynamic) if dynamic.descriptor == "Ljava/lang/Boolean;" => {
                let value = self.int((dynamic.name == "TRUE").into());
                return Ok(self.call_known(LABELS, ("isBoolean", "(Ljava/lang/Object;Z)Z"), &[target, value])?);
            }
            Loadable::Dynamic(dynamic) if dynamic.descriptor == "Ljava/lang/Enum$EnumDesc;" => {
                let (class, name) = enum_constant(unit, dynamic)?;
                let (class, name) = (self.world.class(&class)?, self.loadable(unit, &name)?);
                let has_class = self.emit(Op::InstanceOf(class), &[target], Type::Int);
                let has_name = self.call_known(LABELS, ("isConstant", BY_TEXT), &[target, name])?;
                return Ok(self.binary(Binary::And, has_class, has_name));
            }
            _ => {
                let class = self.class_constant(unit, label)?;
                return self.type_fits(class, target, selector);
            }
        };
        let value = self.loadable(unit, label)?;
        Ok(self.call_known(LABELS, signature, &[target, value])?)
    }

    /// A primitive type matches its own box, and a number that converts to it exactly (JLS 5.7.1).
    fn type_fits(&mut self, label: ClassId, target: Value, selector: ClassId) -> Fallible<Value> {
        let is_numeric = |kind| !matches!(kind, Kind::Boolean | Kind::Reference);
        let from = self.world.unboxed(selector).or(self.world.program[selector].kind()).ok_or_else(wrong_arguments)?;
        let class = match self.world.program[label].kind().ok_or_else(wrong_arguments)? {
            Kind::Reference => label,
            to if to == from => return Ok(self.int(1)),
            to if is_numeric(to) && is_numeric(from) => {
                let args = [target, self.int(to.letter() as i32)];
                return Ok(self.call_known(LABELS, ("convertsExactly", "(Ljava/lang/Object;C)Z"), &args)?);
            }
            to => self.world.class(&box_name(to))?,
        };
        Ok(self.emit(Op::InstanceOf(class), &[target], Type::Int))
    }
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
