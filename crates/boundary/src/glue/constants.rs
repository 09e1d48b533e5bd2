//! Exports the constants of classes, each through a getter.

use cortado_abi::{self as abi, BoxNames};
use cortado_classfile::FieldFlags;
use cortado_ir::api::{Callable, Member};
use cortado_ir::{ClassId, FieldId, Kind};
use cortado_universe::{self as universe, Error};

use super::Glue;
use crate::annotations::{add_nullness, is_marked_as_value, member_origin};
use crate::exports::{ConstantField, Direction};
use crate::function_type::FunctionType;
use crate::generics::{Generic, field_type};
use crate::members::function_of;

impl Glue<'_, '_> {
    /// The public static final fields of a class, declared or inherited, less those that name a missing class.
    pub(super) fn constants_of(&mut self, ty: &Generic) -> Result<Vec<ConstantField>, Error> {
        let inherited = self.universe.program[ty.class].supertypes.iter().copied();
        let owners = [ty.class].into_iter().chain(inherited.filter(|&it| self.universe.program[it].is_on_class_path));
        let fields: Vec<FieldId> = owners.flat_map(|it| self.universe.classes[it].static_fields.clone()).collect();
        let mut constants: Vec<ConstantField> = Vec::new();
        for field in fields {
            let name = self.universe.program[field].name.clone();
            let is_wanted = self.universe.fields[field].flags.contains(FieldFlags::PUBLIC | FieldFlags::FINAL)
                && self.universe.find_field(ty.class, &name, None) == Some(field)
                && constants.iter().all(|earlier| earlier.field != field);
            let member = universe::Member::Field(field);
            let unit = self.universe.classes[self.universe.program[field].class].unit.clone().filter(|_| is_wanted);
            let Some((unit, erased)) = unit.and_then(|unit| Some((unit, self.universe.member_types(member)?[0])))
            else {
                continue;
            };
            let (_, attributes) = self.universe.declaration(member);
            let mut own = Generic { is_copied: ty.is_copied, ..field_type(self.universe, &unit, attributes, erased)? };
            add_nullness(self.universe, &unit, attributes, &mut [], &mut own);
            constants.push(ConstantField { field, erased, ty: own });
        }
        Ok(constants)
    }

    /// Exports a constant of the class of this index, or puts that off until JavaScript has a use for it.
    pub(super) fn offer_constant(&mut self, class: usize, constant: ConstantField) -> Result<(), Error> {
        if !self.is_of_use(&constant.ty)? {
            self.exports.idle_constants.push((class, constant));
            return Ok(());
        }
        let ConstantField { field, erased, ty } = constant;
        let (symbol, result) = (format!("#{}", self.exports.symbols.len()), ty.class);
        self.export_value(&symbol, FunctionType::function(&[], result), move |emitter, _| {
            let value = emitter.get(field, None);
            emitter.adapt(value, erased, result)
        })?;
        let result = self.slot(&ty, Direction::Out)?;
        self.answer_objection(|universe| universe.program.field_name(field))?;
        let origin = member_origin(self.universe, universe::Member::Field(field));
        let getter = Callable { symbol, params: Vec::new(), result, is_async: false, is_variadic: false, origin };
        let name = self.universe.program[field].name.to_string();
        self.exports.api.classes[class].constants.push(Member { name, overloads: vec![getter] });
        Ok(())
    }

    /// Exports the constants that have been put off, and whose types have since become usable.
    pub fn export_needed_constants(&mut self) -> Result<(), Error> {
        let idle = std::mem::take(&mut self.exports.idle_constants);
        idle.into_iter().try_for_each(|(class, constant)| self.offer_constant(class, constant))
    }

    /// A handle that has no methods and that Java never takes is not worth the code that its initialiser links.
    fn is_of_use(&mut self, ty: &Generic) -> Result<bool, Error> {
        let (string, integer) =
            (self.universe.class(abi::string::CLASS)?, self.universe.class(BoxNames::of(Kind::Int).class)?);
        let is_function = function_of(self.universe, ty)?.is_some();
        let (program, class) = (&self.universe.program, ty.class);
        let is_value = ty.is_copied
            || is_marked_as_value(self.universe, class)
            || program[class].kind() != Some(Kind::Reference)
            || program[class].component().is_some()
            || self.universe.unboxed(class).is_some()
            || self.universe.is_view(class)
            || [string, integer].iter().any(|&value| program.is_subtype(value, class));
        let is_related = |other: ClassId| program.is_subtype(class, other) || program.is_subtype(other, class);
        let mut taken = self.exports.types.iter().filter(|(_, directions)| directions.contains(&Direction::In));
        Ok(is_value
            || is_function
            || self.exports.classes.iter().any(|&exported| is_related(exported))
            || taken.any(|(other, _)| is_related(other.class)))
    }
}
