//! Decides what each Java type is in JavaScript, and which conversions the module needs for it.

use cortado_abi::{self as abi, BoxNames};
use cortado_classfile::MethodFlags;
use cortado_ir::api::{Callable, Crossing, Form, Nullness, Slot};
use cortado_ir::{ClassId, Kind, Shape};
use cortado_universe::{DOM_STRING, Error, Member, Universe};

use super::Glue;
use super::futures::is_promised;
use super::implementations::{Implementation, is_implementable};
use super::iterations::Iteration;
use crate::annotations::{class_origin, is_marked_as_value, member_origin, method_copies_values};
use crate::exports::Direction;
use crate::generics::Generic;
use crate::layouts::{Layout, layout_of, objection_to, simple_name};
use crate::members::{Described, function_of};

/// The boxes that JavaScript's booleans, numbers and bigints get where the type leaves a choice. The first that fits.
const NATURAL_BOXES: [Kind; 4] = [Kind::Boolean, Kind::Int, Kind::Double, Kind::Long];
/// Functional interfaces that mention each other are followed by recursion, so their number is limited.
const MAX_TYPES: usize = 10_000;
/// Each list of type arguments repeats a class's methods, and those may give it new ones. Later lists are dropped.
const MAX_INSTANTIATIONS: usize = 32;

/// The way in which a type crosses.
enum Mapping {
    Copy(Layout),
    Lazy(Iteration),
    Promise,
    Function(Described),
    /// As it would without `--copy-values`.
    Plain,
}

impl Glue<'_, '_> {
    /// Describes a function whose arguments cross in `direction`, and makes sure that they and its result can cross.
    pub(super) fn callable(
        &mut self,
        symbol: &str,
        described: &Described,
        direction: Direction,
    ) -> Result<Callable, Error> {
        let mut slot = |ty: &Generic, name: Option<String>, direction| {
            let slot = self.slot(ty, direction)?;
            self.answer_objection(|universe| universe.program.method_name(described.method))?;
            Ok::<_, Error>(Slot { name, ..slot })
        };
        let params = described.params.iter().zip(&described.names).map(|(ty, name)| slot(ty, name.clone(), direction));
        let params = params.collect::<Result<_, _>>()?;
        let result = slot(&described.result, None, direction.reversed())?;
        let is_variadic = self.universe.methods[described.method].flags.contains(MethodFlags::VARARGS)
            && described.params.last().is_some_and(|last| self.universe.program[last.class].component().is_some());
        let origin = member_origin(self.universe, Member::Method(described.method));
        Ok(Callable { symbol: symbol.to_owned(), params, result, is_async: false, is_variadic, origin })
    }

    /// The method with its values copied, if the flag or an annotation asks for that.
    pub(super) fn as_declared(&self, described: Described) -> Described {
        let copies = self.settings.copy_values || method_copies_values(self.universe, described.method);
        if copies { described.copying() } else { described }
    }

    /// Describes a use of a type, and makes sure that its values can cross in `direction`.
    pub(super) fn slot(&mut self, ty: &Generic, direction: Direction) -> Result<Slot, Error> {
        let crossing = if direction == Direction::In { ty.clone().with_exact_arguments() } else { ty.clone() };
        let index = self.cross(crossing, direction)?;
        Ok(self.slot_at(index, ty))
    }

    pub(super) fn slot_at(&self, index: usize, ty: &Generic) -> Slot {
        let is_nullable = self.universe.program[ty.class].kind() == Some(Kind::Reference);
        let nullness = if is_nullable { ty.nullness } else { Nullness::Unstated };
        Slot { name: None, ty: index, is_nullable, nullness }
    }

    /// Makes sure that values of a type can cross in `direction`, and returns its index.
    pub(super) fn cross(&mut self, ty: Generic, direction: Direction) -> Result<usize, Error> {
        let (ty, mapping) = self.map(ty)?;
        let (class, is_packed) = (ty.class, matches!(mapping, Mapping::Copy(_)));
        let index = self.cross_by(ty, mapping, direction)?;
        if is_packed {
            self.export_packing(class, index, direction)?;
        }
        Ok(index)
    }

    /// The same for a part of a copied value, which needs no packet of its own.
    pub(super) fn cross_within_packet(&mut self, ty: Generic, direction: Direction) -> Result<usize, Error> {
        let (ty, mapping) = self.map(ty)?;
        self.cross_by(ty, mapping, direction)
    }

    /// `None` unless this use of a type is copied.
    pub(super) fn copied_layout(&mut self, ty: &Generic) -> Result<Option<Layout>, Error> {
        Ok(self.judge_copying(ty)?.and_then(Result::ok))
    }

    /// The same, but if the type should be copied and cannot, the objection is noted.
    pub(super) fn layout_for(&mut self, ty: &Generic) -> Result<Option<Layout>, Error> {
        Ok(self.judge_copying(ty)?.transpose().unwrap_or_else(|objection| {
            self.exports.objection = Some(objection);
            None
        }))
    }

    /// If the type should be copied: its layout, or why it cannot be.
    fn judge_copying(&mut self, ty: &Generic) -> Result<Option<Result<Layout, String>>, Error> {
        if !ty.is_copied && !is_marked_as_value(self.universe, ty.class) {
            return Ok(None);
        }
        let Some(layout) = layout_of(self.universe, ty)? else { return Ok(None) };
        Ok(Some(objection_to(self.universe, ty, &layout)?.map_or(Ok(layout), Err)))
    }

    /// Reports the objection that has been noted, if any, as one to the declaration that `origin` names.
    pub(super) fn answer_objection(&mut self, origin: impl Fn(&Universe<'_>) -> String) -> Result<(), Error> {
        let Some(objection) = self.exports.objection.take() else { return Ok(()) };
        self.refuse(origin(self.universe), objection, "it crosses as a handle")
    }

    /// Fails, or else warns with the `consequence` if the user has not asked for the export and may not need it.
    pub(super) fn refuse(&mut self, origin: String, problem: String, consequence: &str) -> Result<(), Error> {
        if !self.exports.is_lenient {
            return Err(Error::Class { origin, problem });
        }
        let warning = format!("{problem}\n  So {consequence}, as in {origin}");
        if self.exports.api.warnings.iter().all(|earlier| !earlier.starts_with(&problem)) {
            self.exports.api.warnings.push(warning);
        }
        Ok(())
    }

    /// Chooses a type's mapping, and drops what that does not depend on, so that uses which cross alike are one type.
    fn map(&mut self, ty: Generic) -> Result<(Generic, Mapping), Error> {
        let mut ty =
            Generic { nullness: Nullness::Unstated, is_lower_bound: false, ..ty }.with_element(&self.universe.program);
        let (class, shape) = (ty.class, self.universe.program[ty.class].shape);
        let is_array = matches!(shape, Shape::Array { .. });
        if !is_array && ty.arguments.iter().all(|argument| argument.class == ClassId::OBJECT) {
            ty.arguments.clear();
        }
        if let Some(layout) = self.layout_for(&ty)? {
            return Ok((ty.copying(), Mapping::Copy(layout)));
        }
        if let Some(iteration) = Iteration::of(self.universe, class).filter(|_| ty.is_copied) {
            return Ok((ty, Mapping::Lazy(iteration)));
        }
        if is_promised(self.universe, &ty) {
            return Ok((ty, Mapping::Promise));
        }
        if let Some(function) = function_of(self.universe, &ty)? {
            return Ok((ty, Mapping::Function(function)));
        }
        let is_kept = match shape {
            Shape::Array { kind, .. } => kind == Kind::Reference || kind == Kind::Byte && ty.is_copied,
            _ if ty.is_copied && self.may_export(class) && !ty.arguments.is_empty() => self.admits_instantiation(&ty),
            _ => is_implementable(self.universe, class),
        };
        if ty.is_copied && !is_array {
            self.mention(class.into());
        }
        Ok((if is_kept { ty } else { class.into() }, Mapping::Plain))
    }

    fn admits_instantiation(&self, ty: &Generic) -> bool {
        let known = || self.exports.types.keys().filter(|known| known.class == ty.class).count();
        let is_shallow = self.exports.max_nesting.is_none_or(|max| ty.nesting() <= max);
        self.exports.types.contains_key(ty) || is_shallow && known() <= MAX_INSTANTIATIONS
    }

    fn cross_by(&mut self, ty: Generic, mapping: Mapping, direction: Direction) -> Result<usize, Error> {
        if matches!(&mapping, Mapping::Copy(layout) if layout.is_declared()) && !self.exports.types.contains_key(&ty) {
            self.mention(if self.admits_instantiation(&ty) { ty.clone() } else { ty.class.into() });
        }
        let entry = self.exports.types.entry(ty.clone());
        let index = entry.index();
        let directions = entry.or_default();
        if directions.contains(&direction) {
            return Ok(index);
        }
        directions.push(direction);
        if index == self.exports.api.types.len() {
            self.add_crossing(&ty)?;
        }
        let form = match mapping {
            Mapping::Copy(layout) => Some(self.copy(&ty, index, layout, direction)?),
            Mapping::Lazy(iteration) => Some(self.cross_lazily(&ty, index, iteration, direction)?),
            Mapping::Promise => {
                self.cross_as_promise(&ty, index, direction)?;
                None
            }
            Mapping::Function(function) => {
                self.cross_as_handle(&ty, index, direction, Some(function))?;
                None
            }
            Mapping::Plain => {
                let form = self.value_form(&ty, index, direction)?;
                if form.is_none() {
                    self.cross_as_handle(&ty, index, direction, None)?;
                }
                form
            }
        };
        if let Some(form) = form {
            self.exports.api.types[index].form = form;
        }
        Ok(index)
    }

    fn add_crossing(&mut self, ty: &Generic) -> Result<(), Error> {
        let name = self.source_name(ty.class);
        if self.exports.api.types.len() == MAX_TYPES {
            let problem = format!("more than {MAX_TYPES} types cross to JavaScript; export less");
            return Err(Error::Class { origin: name, problem });
        }
        let (title, origin) = (self.title(ty), class_origin(self.universe, ty.class));
        let form = Form::Object(Box::default());
        let crossing = Crossing { name, title, form, origin, goes_out: false, comes_in: false, supertypes: Vec::new() };
        self.exports.api.types.push(crossing);
        Ok(())
    }

    pub(super) fn cross_named(&mut self, name: &str, direction: Direction) -> Result<usize, Error> {
        let class = self.universe.class(name)?;
        self.cross(class.into(), direction)
    }

    /// The form of a type that JavaScript has values of its own for.
    fn value_form(&mut self, ty: &Generic, index: usize, direction: Direction) -> Result<Option<Form>, Error> {
        let class = ty.class;
        let form = match (self.universe.program[class].shape, &*self.universe.program[class].name) {
            (Shape::Primitive(kind), _) => kind.map_or(Form::Void, Form::Primitive),
            (Shape::Array { kind: Kind::Reference, .. }, _) => Form::Array(self.slot(&ty.argument(0), direction)?),
            (Shape::Array { kind: Kind::Byte, .. }, _) if ty.is_copied => Form::Bytes,
            (Shape::Array { kind, .. }, _) => Form::TypedArray(kind),
            (_, abi::string::CLASS | DOM_STRING) => {
                Form::String(self.cross(ClassId::array_of(Kind::Char).into(), direction)?)
            }
            _ if self.universe.is_view(class) => Form::Held,
            _ => match self.universe.unboxed(class) {
                Some(kind) => Form::Boxed(kind),
                None => return Ok(None),
            },
        };
        self.export_conversions(class, index, &form, direction)?;
        Ok(Some(form))
    }

    fn cross_as_handle(
        &mut self,
        ty: &Generic,
        index: usize,
        direction: Direction,
        function: Option<Described>,
    ) -> Result<(), Error> {
        let class = ty.class;
        let is_instantiation = function.is_none() && !ty.arguments.is_empty() && ty.is_copied && self.may_export(class);
        if is_instantiation && direction == Direction::Out {
            self.mention(ty.clone());
        }
        self.export_test(class, index)?;
        let boxes = if direction == Direction::In { &NATURAL_BOXES[..] } else { &Kind::PRIMITIVES };
        let mut values = Vec::new();
        for name in boxes.iter().map(|&kind| BoxNames::of(kind).class).chain([abi::string::CLASS, abi::js_value::CLASS])
        {
            let value = self.universe.class(name)?;
            if self.universe.program.is_subtype(value, class) {
                values.push(self.cross(value.into(), direction)?);
                if direction == Direction::Out {
                    self.export_test(value, values[values.len() - 1])?;
                }
            }
        }
        let (mut implementation, mut call) = (Implementation::default(), None);
        match (function, direction) {
            (function, Direction::In) => implementation = self.implement(ty, index, function.as_ref())?,
            (Some(function), _) => call = Some(self.export_callback(&format!("call#{index}"), class, &function)?),
            (None, _) => {}
        }
        let Implementation { callback, methods } = implementation;
        if let Form::Object(handle) = &mut self.exports.api.types[index].form {
            handle.is_instantiation = is_instantiation;
            match direction {
                Direction::In => (handle.takes, handle.callback, handle.methods) = (values, callback, methods),
                Direction::Out => (handle.gives, handle.call) = (values, call),
            }
        }
        Ok(())
    }

    fn title(&self, ty: &Generic) -> String {
        let arguments: Vec<String> = ty.arguments.iter().map(|argument| self.title(argument)).collect();
        let mut name = simple_name(self.universe, ty.class);
        if let Some(first) =
            name.get_mut(..1).filter(|_| self.universe.program[ty.class].kind() != Some(Kind::Reference))
        {
            first.make_ascii_uppercase();
        }
        match self.universe.program[ty.class].component() {
            Some(_) => arguments.concat() + "Array",
            None if arguments.is_empty() => name,
            None => format!("{name}Of{}", arguments.join("And")),
        }
    }

    fn source_name(&self, class: ClassId) -> String {
        let class = &self.universe.program[class];
        class.component().map_or_else(|| class.java_name(), |component| self.source_name(component) + "[]")
    }
}
