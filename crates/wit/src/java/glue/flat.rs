//! Converts between Java's values and the core values of parameters and results.

use wit_parser::Type;

use super::Glue;
use crate::java::codecs::layout::{Form, Layout, SLOT, at, core_accessor, core_types};
use crate::plan::names::Namespace;

impl Glue<'_, '_> {
    /// The core values of the variable `value`.
    pub(super) fn lower_flat(&mut self, variables: &mut Namespace, call: &str, ty: Type, value: &str) -> Vec<String> {
        match Form::of(self.file.plan.shape(ty)) {
            Form::Scalar => vec![self.codecs.lower(call, ty, value)],
            Form::Span => {
                let (abi, lowered) = (self.codecs.abi(), self.codecs.lower(call, ty, value));
                let span = self.bind(variables, "long", &format!("{value}Span"), &lowered);
                vec![format!("{abi}.addressOf({span})"), format!("{abi}.lengthOf({span})")]
            }
            Form::Aggregate => {
                let (abi, (base, slots)) = (self.codecs.abi(), self.allocate_slots(variables, call, ty, value));
                self.code.line(self.codecs.store(call, Layout::Flat, ty, (&base, 0), value));
                slots.into_iter().map(|(accessor, address)| format!("{abi}.get{accessor}({address})")).collect()
            }
        }
    }

    /// The expression for the value whose core values are in the variables `core`. It will be called `name`.
    pub(super) fn lift_flat(
        &mut self,
        variables: &mut Namespace,
        call: &str,
        (ty, name): (Type, &str),
        core: &[String],
    ) -> String {
        if Form::of(self.file.plan.shape(ty)) != Form::Aggregate {
            return self.codecs.lift(call, ty, &core.join(", "));
        }
        let (base, slots) = self.allocate_slots(variables, call, ty, name);
        for ((accessor, address), value) in slots.into_iter().zip(core) {
            self.code.line(format!("{}.put{accessor}({address}, {value});", self.codecs.abi()));
        }
        self.codecs.load(call, Layout::Flat, ty, (&base, 0))
    }

    /// Returns the variable of their address, and the accessor and the address of each.
    fn allocate_slots(
        &mut self,
        variables: &mut Namespace,
        call: &str,
        ty: Type,
        name: &str,
    ) -> (String, Vec<(&'static str, String)>) {
        let types = core_types(self.file.plan, ty);
        let memory = format!("{call}.allocateSlots({})", types.len());
        let base = self.bind(variables, "int", &format!("{name}Slots"), &memory);
        let slots = types.into_iter().enumerate().map(|(index, ty)| (core_accessor(ty), at(&base, SLOT * index)));
        (base.clone(), slots.collect())
    }
}
