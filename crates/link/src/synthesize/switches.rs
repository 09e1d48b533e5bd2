//! Pattern switches, as `SwitchBootstraps` specifies them: the first label that fits, from a given index on.

use std::rc::Rc;

use cortado_classfile::{Dynamic, Loadable};
use cortado_ir::{Binary, Condition, Kind, Op, Type, Value};

use super::call_sites::{Bootstrapping, wrong_arguments};
use crate::emitter::Emitter;
use crate::error::Fallible;
use crate::error::LinkageKind::Bootstrap;
use crate::world::Unit;

const LABELS: &str = "cortado/runtime/SwitchLabels";
const PRIMITIVE_PATTERNS: &str = "primitive types in a pattern switch, which are a preview feature";
const BY_TEXT: &str = "(Ljava/lang/Object;Ljava/lang/String;)Z";

impl<'a> Emitter<'_, 'a> {
    /// With `on_names`, a string label is the name of an enum constant.
    pub fn pattern_switch(&mut self, unit: &Rc<Unit<'a>>, labels: &[Loadable<'a>], on_names: bool) -> Fallible<()> {
        let method = &self.world.program[self.method];
        if method.params != [Type::OBJECT, Type::Int] || method.result != Type::Int {
            return Err(Bootstrap.because(PRIMITIVE_PATTERNS));
        }
        let (params, null, for_null) = (self.params(), self.null(), self.int(-1));
        let (target, restart) = (params[0], params[1]);
        let is_null = self.compare(Condition::Eq, target, null);
        self.leave_if(is_null, |builder| builder.ret(for_null));
        for (index, label) in (0..).zip(labels) {
            let (fits, index) = (self.label_fits(unit, label, target, on_names)?, self.int(index));
            let is_due = self.compare(Condition::Le, restart, index);
            let is_chosen = self.binary(Binary::And, fits, is_due);
            self.leave_if(is_chosen, |builder| builder.ret(index));
        }
        let none = self.int(labels.len() as i32);
        self.ret(none);
        Ok(())
    }

    fn label_fits(
        &mut self,
        unit: &Rc<Unit<'a>>,
        label: &Loadable<'a>,
        target: Value,
        on_names: bool,
    ) -> Fallible<Value> {
        Ok(match label {
            Loadable::Int(_) | Loadable::String(_) => {
                let signature = match label {
                    Loadable::Int(_) => ("isNumber", "(Ljava/lang/Object;I)Z"),
                    _ => (if on_names { "isConstant" } else { "isText" }, BY_TEXT),
                };
                let value = self.loadable(unit, label)?;
                self.call_known(LABELS, signature, &[target, value])?
            }
            Loadable::Dynamic(dynamic) if dynamic.descriptor == "Ljava/lang/Enum$EnumDesc;" => {
                let (class, name) = enum_constant(unit, dynamic)?;
                let (class, name) = (self.world.class(&class)?, self.loadable(unit, &name)?);
                let has_class = self.emit(Op::InstanceOf(class), &[target], Type::Int);
                let has_name = self.call_known(LABELS, ("isConstant", BY_TEXT), &[target, name])?;
                self.binary(Binary::And, has_class, has_name)
            }
            _ => {
                let class = self.class_constant(unit, label)?;
                if self.world.program[class].kind() != Some(Kind::Reference) {
                    return Err(Bootstrap.because(PRIMITIVE_PATTERNS));
                }
                self.emit(Op::InstanceOf(class), &[target], Type::Int)
            }
        })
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
