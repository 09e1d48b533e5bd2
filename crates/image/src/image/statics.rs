//! Static fields, and the constants of constant pools.

use cortado_classfile::{FieldFlags, Loadable};
use cortado_ir::{ClassId, Constant, FieldId, Kind};
use cortado_universe::{Error, Universe};

use super::{Image, Write};

impl Image {
    /// Changes a static field that the analysis may have seen already.
    pub fn set_static(&mut self, universe: &mut Universe<'_>, field: FieldId, value: Constant) {
        universe.program.fields[field].value = value;
        self.log(Write::Static(field));
    }

    /// The value of a number or string from a constant pool.
    pub fn plain_constant(
        &mut self,
        universe: &mut Universe<'_>,
        loadable: &Loadable<'_>,
    ) -> Result<Option<Constant>, Error> {
        Ok(Some(match *loadable {
            Loadable::Int(value) => Constant::Int(value),
            Loadable::Long(value) => Constant::Long(value),
            Loadable::Float(value) => value.into(),
            Loadable::Double(value) => value.into(),
            Loadable::String(ref units) => Constant::Object(self.literal(universe, units)?),
            _ => return Ok(None),
        }))
    }

    pub fn read_static(&mut self, universe: &mut Universe<'_>, field: FieldId) -> Result<Constant, Error> {
        let class = universe.program[field].class;
        if !std::mem::replace(&mut self.is_prepared[class], true) {
            self.prepare_statics(universe, class)?;
        }
        Ok(universe.program[field].value)
    }

    /// Gives the static fields of a class the values of their `ConstantValue` attributes.
    fn prepare_statics(&mut self, universe: &mut Universe<'_>, class: ClassId) -> Result<(), Error> {
        let Some(unit) = universe.classes[class].unit.clone() else { return Ok(()) };
        let statics = unit.file.fields.iter().filter(|field| field.flags.contains(FieldFlags::STATIC));
        for (member, field) in statics.zip(universe.classes[class].static_fields.clone()) {
            if let Some(loadable) = member.constant_value(&unit.file.pool).map_err(|error| unit.error(error))?
                && let Some(value) = self.plain_constant(universe, &loadable)?
            {
                if let Some(string) = value.object().filter(|_| universe.program[class].is_on_class_path) {
                    self.note_application_constant(string);
                }
                let field = &mut universe.program.fields[field];
                if std::mem::discriminant(&value) != std::mem::discriminant(&field.value)
                    && !(field.kind == Kind::Reference && value.object().is_some())
                {
                    return Err(unit.error(format!("the constant value of {} has the wrong type", member.name)));
                }
                field.value = field.kind.truncate(value);
            }
        }
        Ok(())
    }
}
