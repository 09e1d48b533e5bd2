//! Exports the members of classes: of those that the user names, and of those that copying signatures mention.

use cortado_abi::{self as abi, CONSTRUCTOR};
use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_ir::api::{Callable, ExportedClass, Instantiation, Member};
use cortado_ir::{ClassId, MethodId};
use cortado_universe::{self as universe, Error, Universe};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Glue;
use crate::annotations::{add_nullness, class_copies_values, member_origin};
use crate::exports::Direction;
use crate::function_type::FunctionType;
use crate::generics::{Generic, field_type};
use crate::layouts::{Layout, permitted_subtypes};
use crate::members::{Described, public_methods};

/// Why a class is exported. Unless the user has named it, it gets a name once all classes are known.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion<'n> {
    Named(&'n str),
    /// A pattern matches it.
    Matched,
    /// A signature whose values are copied mentions it.
    Mentioned,
}

/// Overloads, by their name and by whether JavaScript calls them on the class.
type Groups = IndexMap<(Box<str>, bool), Vec<Described>, FxBuildHasher>;

impl Glue<'_, '_> {
    /// Exports the classes that have been mentioned, and those that they mention in turn.
    pub fn export_mentioned(&mut self) -> Result<(), Error> {
        self.exports.is_lenient = true;
        while let Some(ty) = self.exports.mentioned.pop_front() {
            if self.exports.classes.insert(ty.class) {
                self.export_class(ty.class, Occasion::Mentioned)?;
                permitted_subtypes(self.universe, ty.class).into_iter().for_each(|class| self.mention(class.into()));
            }
            if !ty.arguments.is_empty() {
                self.export_instantiation(ty)?;
            }
        }
        self.exports.is_lenient = false;
        Ok(())
    }

    /// Has a class exported, unless it is the JDK's: nearly all of those are mentioned by way of `Object` and `Class`.
    pub(super) fn mention(&mut self, ty: Generic) {
        if self.may_export(ty.class) && !self.is_enum_constant(ty.class) {
            self.exports.mentioned.push_back(ty);
        }
    }

    pub(super) fn may_export(&self, class: ClassId) -> bool {
        self.universe.program[class].is_on_class_path && !self.universe.is_view(class)
            || self.exports.classes.contains(&class)
    }

    pub(super) fn export_class(&mut self, class: ClassId, occasion: Occasion<'_>) -> Result<(), Error> {
        let is_copied =
            self.settings.copy_values || occasion == Occasion::Mentioned || class_copies_values(self.universe, class);
        let own = Generic { is_copied, ..class.into() };
        let layout = self.layout_for(&own)?;
        let own_name = |universe: &Universe<'_>| universe.program[class].java_name();
        self.answer_objection(own_name)?;
        let groups = self.group_methods(&own, layout.as_ref(), occasion)?;
        let constants = self.export_constants(&own, layout.is_some() && occasion == Occasion::Mentioned, &groups)?;
        if groups.is_empty() && constants.is_empty() && occasion == Occasion::Mentioned && layout.is_some() {
            return Ok(());
        }
        let ty = self.cross(own, Direction::Out)?;
        self.answer_objection(own_name)?;
        self.export_test(class, ty)?;
        let (mut constructors, mut statics, mut methods) = (Vec::new(), Vec::new(), Vec::new());
        for ((name, is_static), overloads) in groups {
            match (&*name, is_static) {
                (CONSTRUCTOR, _) => constructors = self.export_member(name.into(), None, class, overloads)?.overloads,
                ("prototype", true) => {
                    let problem = "a JavaScript class cannot have a static method of this name".to_owned();
                    self.refuse(self.universe.program.method_name(overloads[0].method), problem, "it is left out")?;
                }
                (_, true) => statics.push(self.export_member(name.into(), None, class, overloads)?),
                (_, false) => methods.push(self.export_member(name.into(), None, class, overloads)?),
            }
        }
        let name = match occasion {
            Occasion::Named(name) => name.to_owned(),
            Occasion::Matched | Occasion::Mentioned => {
                self.exports.unnamed.push(self.exports.api.classes.len());
                String::new()
            }
        };
        let throwable = self.universe.class(abi::throwable::CLASS)?;
        let is_exception = self.universe.program.is_subtype(class, throwable);
        let exported = ExportedClass { name, ty, constructors, statics, methods, constants, is_exception };
        self.exports.api.classes.push(exported);
        Ok(())
    }

    fn export_instantiation(&mut self, ty: Generic) -> Result<(), Error> {
        // `Set<Entry<K, V>>` is worth having. But a `Box<T>` with a method that gives a `Box<List<T>>` has no end.
        self.exports.max_nesting = Some(ty.nesting().max(2));
        let mut methods = Vec::new();
        for ((name, is_static), overloads) in self.group_methods(&ty, None, Occasion::Mentioned)? {
            if !is_static && &*name != CONSTRUCTOR {
                methods.push(self.export_member(name.into(), None, ty.class, overloads)?);
            }
        }
        self.exports.max_nesting = None;
        let ty = self.cross(ty, Direction::Out)?;
        self.exports.api.instantiations.push(Instantiation { ty, methods });
        Ok(())
    }

    /// A copy has no methods, so those of a class with a `layout` become functions that take the copy first.
    fn group_methods(
        &mut self,
        ty: &Generic,
        layout: Option<&Layout>,
        occasion: Occasion<'_>,
    ) -> Result<Groups, Error> {
        let mut groups = Groups::default();
        for described in public_methods(self.universe, ty)? {
            if !self.is_wanted(described.method, ty.class, layout, occasion) {
                continue;
            }
            let mut described = if ty.is_copied { described.copying() } else { described };
            let mut is_static = self.universe.is_static(described.method);
            if self.universe.program[described.method].is_constructor() {
                described.result = ty.clone();
            } else if layout.is_some() && !std::mem::replace(&mut is_static, true) {
                described.params.insert(0, Generic { is_copied: true, ..ty.clone() }.non_null());
                described.names.insert(0, Some("self".to_owned()));
            }
            let name = self.universe.program[described.method].name.clone();
            groups.entry((name, is_static)).or_default().push(described);
        }
        Ok(groups)
    }

    fn is_wanted(&self, method: MethodId, class: ClassId, layout: Option<&Layout>, occasion: Occasion<'_>) -> bool {
        let declared = &self.universe.program[method];
        let owner = &*self.universe.program[declared.class].name;
        if declared.is_constructor() {
            // `new` cannot give a string, and a literal serves for a record that the user has not asked for.
            let is_literal =
                layout.is_some_and(|it| occasion == Occasion::Mentioned || !matches!(it, Layout::Record { .. }));
            return !is_literal && !self.universe.classes[class].flags.contains(ClassFlags::ABSTRACT);
        }
        // What the language gives every record and enum is of no use on a copy. An `Error` has no need of the methods
        // of `Throwable`, which would link much.
        let is_final = self.universe.methods[method].flags.contains(MethodFlags::FINAL);
        match layout {
            Some(Layout::Record { components, .. }) => {
                let is_generated = is_final && matches!(&*declared.name, "equals" | "hashCode" | "toString");
                !is_generated && components.iter().all(|component| component.accessor != method)
            }
            Some(Layout::Enum(_)) => {
                let is_lookup = &*declared.name == "valueOf" && declared.descriptor.starts_with("(Ljava/lang/String;)");
                owner != abi::enumeration::CLASS && !is_lookup
            }
            _ => owner != abi::throwable::CLASS || matches!(occasion, Occasion::Named(_)),
        }
    }

    /// Exports a getter for each public static final field whose name no static method has.
    fn export_constants(&mut self, ty: &Generic, omits_enum: bool, groups: &Groups) -> Result<Vec<Member>, Error> {
        let inherited = self.universe.program[ty.class].supertypes.iter().copied();
        let owners = [ty.class].into_iter().chain(inherited.filter(|&it| self.universe.program[it].is_on_class_path));
        let fields: Vec<_> = owners.flat_map(|owner| self.universe.classes[owner].static_fields.clone()).collect();
        let mut constants = Vec::new();
        for field in fields {
            let (name, flags) = (self.universe.program[field].name.clone(), self.universe.fields[field].flags);
            let is_wanted = flags.contains(FieldFlags::PUBLIC | FieldFlags::FINAL)
                && !(omits_enum && flags.contains(FieldFlags::ENUM))
                && self.universe.find_field(ty.class, &name, None) == Some(field)
                && !groups.contains_key(&(name.clone(), true))
                && &*name != "prototype";
            let member = universe::Member::Field(field);
            let unit = self.universe.classes[self.universe.program[field].class].unit.clone().filter(|_| is_wanted);
            let Some((unit, erased)) = unit.and_then(|unit| Some((unit, self.universe.member_types(member)?[0])))
            else {
                continue;
            };
            let (_, attributes) = self.universe.declaration(member);
            let mut own = Generic { is_copied: ty.is_copied, ..field_type(self.universe, &unit, attributes, erased)? };
            add_nullness(self.universe, &unit, attributes, &mut [], &mut own);
            let (symbol, class) = (format!("#{}", self.exports.symbols.len()), own.class);
            self.export_value(&symbol, FunctionType::function(&[], class), move |emitter, _| {
                let value = emitter.get(field, None);
                emitter.adapt(value, erased, class)
            })?;
            let result = self.slot(&own, Direction::Out)?;
            self.answer_objection(|universe| universe.program.field_name(field))?;
            let origin = member_origin(self.universe, member);
            let getter = Callable { symbol, params: Vec::new(), result, is_async: false, is_variadic: false, origin };
            constants.push(Member { name: name.into(), overloads: vec![getter] });
        }
        Ok(constants)
    }

    /// Whether the class is the body of an enum's constant.
    fn is_enum_constant(&self, class: ClassId) -> bool {
        let is_enum = |class: ClassId| self.universe.classes[class].flags.contains(ClassFlags::ENUM);
        self.universe.program[class].superclass.is_some_and(is_enum)
    }
}
