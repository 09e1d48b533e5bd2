//! Exports the members of classes: of those that the user names, and of those that copying signatures mention.

use cortado_abi::{self as abi, CONSTRUCTOR};
use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_ir::api::{ExportedClass, Instantiation};
use cortado_ir::{ClassId, MethodId};
use cortado_universe::{Error, Universe};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Glue;
use crate::annotations::class_copies_values;
use crate::exports::Direction;
use crate::generics::Generic;
use crate::layouts::{Layout, permitted_subtypes};
use crate::members::{Described, describe, public_methods};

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
        let crossings = |glue: &Self| glue.exports.types.values().map(Vec::len).sum::<usize>();
        let mut known = None;
        // A record that comes in as a supertype brings its parts, which may mention more.
        while known != Some(crossings(self)) {
            known = Some(crossings(self));
            self.admit_copies_as_supertypes()?;
            while let Some(ty) = self.exports.mentioned.pop_front() {
                self.export_mention(ty)?;
            }
        }
        self.exports.is_lenient = false;
        Ok(())
    }

    fn export_mention(&mut self, ty: Generic) -> Result<(), Error> {
        let (class, layout) = (ty.class, self.copied_layout(&ty)?);
        if self.exports.classes.insert(class) {
            permitted_subtypes(self.universe, class).into_iter().for_each(|class| self.mention(class.into()));
            // Some generic records can be copied only with type arguments.
            if layout.is_some() && self.copied_layout(&Generic::from(class).copying())?.is_none() {
                return self.export_class(ty, Occasion::Mentioned);
            }
            self.export_class(class.into(), Occasion::Mentioned)?;
        }
        if ty.arguments.is_empty() { Ok(()) } else { self.export_instantiation(ty, layout.as_ref()) }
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

    pub(super) fn export_class(&mut self, ty: Generic, occasion: Occasion<'_>) -> Result<(), Error> {
        let class = ty.class;
        let is_copied =
            self.settings.copy_values || occasion == Occasion::Mentioned || class_copies_values(self.universe, class);
        let own = Generic { is_copied, ..ty };
        let layout = self.layout_for(&own)?;
        let own_name = |universe: &Universe<'_>| universe.program[class].java_name();
        self.answer_objection(own_name)?;
        let groups = self.group_methods(&own, layout.as_ref(), occasion)?;
        let is_literal = layout.is_some() && occasion == Occasion::Mentioned;
        let mut constants = self.constants_of(&own)?;
        constants.retain(|constant| {
            let (name, flags) =
                (&self.universe.program[constant.field].name, self.universe.fields[constant.field].flags);
            let is_taken = groups.contains_key(&(name.clone(), true)) || &**name == "prototype";
            !(is_taken || is_literal && flags.contains(FieldFlags::ENUM))
        });
        if groups.is_empty() && constants.is_empty() && is_literal {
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
        let exported = ExportedClass { name, ty, constructors, statics, methods, constants: Vec::new(), is_exception };
        let index = self.exports.api.classes.len();
        self.exports.api.classes.push(exported);
        constants.into_iter().try_for_each(|constant| self.offer_constant(index, constant))
    }

    /// Exports the instance methods for a list of type arguments. Those of a copy overload the class's functions.
    fn export_instantiation(&mut self, ty: Generic, layout: Option<&Layout>) -> Result<(), Error> {
        // `Set<Entry<K, V>>` is worth having. But a `Box<T>` with a method that gives a `Box<List<T>>` has no end.
        self.exports.max_nesting = Some(ty.nesting().max(2));
        let mut methods = Vec::new();
        for ((name, _), mut overloads) in self.group_methods(&ty, layout, Occasion::Mentioned)? {
            overloads.retain(|described| !self.universe.is_static(described.method));
            if !overloads.is_empty() && &*name != CONSTRUCTOR {
                methods.push(self.export_member(name.into(), None, ty.class, overloads)?);
            }
        }
        self.exports.max_nesting = None;
        if layout.is_none() {
            let ty = self.cross(ty, Direction::Out)?;
            self.exports.api.instantiations.push(Instantiation { ty, methods });
            return Ok(());
        }
        let is_own = |class: &ExportedClass| self.exports.types.keys()[class.ty].class == ty.class;
        let Some(class) = self.exports.api.classes.iter().position(is_own) else { return Ok(()) };
        let mut statics = std::mem::take(&mut self.exports.api.classes[class].statics);
        for method in methods.into_iter().filter(|method| method.name != "prototype") {
            match statics.iter_mut().find(|known| known.name == method.name) {
                Some(known) => {
                    known.overloads = self.in_order_of_trial([&known.overloads[..], &method.overloads].concat())?
                }
                None => statics.push(method),
            }
        }
        self.exports.api.classes[class].statics = statics;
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
            let name = match &*self.universe.program[described.method].name {
                // A promise of the handle would call it.
                "then" if ty.is_copied && !is_static => "then_",
                name => name,
            };
            groups.entry((name.into(), is_static)).or_default().push(described);
        }
        // JavaScript calls `toString()` by itself, so other overloads must not hide that.
        let to_string = abi::object_methods::TO_STRING;
        if let Some(overloads) = groups.get_mut(&(to_string.name.into(), false))
            && overloads.iter().all(|overload| !overload.params.is_empty())
        {
            let method = self.universe.find_method(ty.class, to_string.signature())?;
            overloads.push(describe(self.universe, method)?);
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

    /// Whether the class is the body of an enum's constant.
    fn is_enum_constant(&self, class: ClassId) -> bool {
        let is_enum = |class: ClassId| self.universe.classes[class].flags.contains(ClassFlags::ENUM);
        self.universe.program[class].superclass.is_some_and(is_enum)
    }
}
