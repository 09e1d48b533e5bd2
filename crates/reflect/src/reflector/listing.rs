//! Lists members: puts their objects into the class object, or has them wait for the member table.

use cortado_abi::{self as abi, Access, MemberKind, NO_ARG_CONSTRUCTOR};
use cortado_classfile::MethodFlags;
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, ObjectId};
use cortado_universe::{Error, Member};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Reflector;
use crate::packing::{Deferred, List};
use crate::reflection::{Asker, Declared};

impl Reflector<'_, '_> {
    /// Lists and grants the members of `class` that have this name, or all of them.
    pub fn expose(
        &mut self,
        class: ClassId,
        kind: MemberKind,
        name: Option<&str>,
        inherits: bool,
        asker: Asker,
    ) -> Result<(), Error> {
        // The runtime derives a proxy's own methods from those of its supertypes.
        let inherits = inherits || kind == MemberKind::Method && self.universe.classes[class].is_proxy;
        let above = if inherits { self.universe.program[class].supertypes.to_vec() } else { Vec::new() };
        for class in [class].into_iter().chain(above) {
            let is_wanted = |this: &Self, declared: &Declared| {
                name.is_none_or(|name| this.universe.member_signature(declared.member).0 == name)
            };
            self.list((class, kind), asker, is_wanted)?;
            for declared in self.declared(class, kind)?.iter() {
                if is_wanted(self, declared) && (name.is_some() || self.is_accessible(class, declared)) {
                    self.grant_all(declared.member, asker)?;
                    self.reflection.named.extend(name.map(|_| declared.member));
                }
            }
        }
        Ok(())
    }

    /// Adds the wanted members to those that the class lists.
    fn list(&mut self, list: List, asker: Asker, wanted: impl Fn(&Self, &Declared) -> bool) -> Result<(), Error> {
        let ((class, kind), is_packed) = (list, self.packs_for(asker));
        let all = self.declared(class, kind)?;
        let is_new = |it: &Declared| if is_packed { !self.is_listed(it) } else { !self.is_listed_as_object(it) };
        let added: Vec<Member> = all.iter().filter(|it| is_new(it) && wanted(self, it)).map(|it| it.member).collect();
        if !added.is_empty() {
            let packing = &mut self.reflection.packing;
            // A list in the table takes the place of the one in the class object, so it needs all members of that.
            if is_packed || packing.lists.contains_key(&list) {
                packing.waiting_lists.insert(list);
            }
            if is_packed {
                packing.listed.extend(added);
                packing.deferred.push(Deferred::List(list));
            } else {
                self.reflection.guessed_members += if asker == Asker::Policy { added.len() } else { 0 };
                self.reflection.listed.extend(added);
                self.list_objects(list, &all)?;
            }
        }
        if all.iter().all(|declared| self.is_listed(declared)) && self.reflection.complete.insert(list) {
            let is_complete = |&kind: &MemberKind| self.reflection.complete.contains(&(class, kind));
            let kinds = MemberKind::ALL.into_iter().filter(is_complete).map(|kind| 1 << kind.number()).sum();
            self.update_mirror(class, abi::class::COMPLETE_KINDS, Constant::Int(kinds))?;
        }
        Ok(())
    }

    fn list_objects(&mut self, (class, kind): List, all: &[Declared]) -> Result<(), Error> {
        let members: Vec<Member> = all.iter().filter(|it| self.is_listed_as_object(it)).map(|it| it.member).collect();
        let objects: Result<Vec<_>, _> =
            members.into_iter().map(|it| self.member_object(it).map(Constant::Object)).collect();
        let component = self.universe.class(kind.class())?;
        let array = objects::reference_array(self.universe, component, &objects?)?;
        self.update_mirror(class, kind.list(), Constant::Object(array))
    }

    pub fn list_named(&mut self, class: ClassId, kind: MemberKind, name: &str, asker: Asker) -> Result<(), Error> {
        self.list((class, kind), asker, |this, declared| this.universe.member_signature(declared.member).0 == name)
    }

    pub fn list_all(&mut self, class: ClassId, kind: MemberKind, asker: Asker) -> Result<(), Error> {
        self.list((class, kind), asker, |_, _| true)
    }

    /// Lists the methods that share a name with a granted one. The other names are kept as hashes, so that a lookup of
    /// one can report that it was not linked.
    pub fn list_granted_methods(&mut self, class: ClassId) -> Result<(), Error> {
        let all = self.declared(class, MemberKind::Method)?;
        let wanted =
            all.iter().filter(|it| self.reflection.is_granted(it.member, Access::Invoke) || self.is_listed(it));
        let names: FxHashSet<ObjectId> = wanted.map(|declared| declared.name).collect();
        if self.reflection.granted_names.insert(class, names.len()) != Some(names.len()) {
            self.list((class, MemberKind::Method), Asker::Policy, |_, declared| names.contains(&declared.name))?;
            let unlisted = all.iter().filter(|declared| !self.is_listed(declared)).map(|declared| {
                let prefix = if declared.flags.contains(MethodFlags::PRIVATE) { "private " } else { "" };
                format!("{prefix}{}", self.universe.member_signature(declared.member).0)
            });
            let unlisted: Vec<String> = unlisted.unique().collect();
            let hashes = objects::hash_array(self.universe, &unlisted);
            self.update_mirror(class, abi::class::UNLISTED_METHODS, hashes)?;
        }
        Ok(())
    }

    pub(super) fn is_listed(&self, declared: &Declared) -> bool {
        self.is_listed_as_object(declared) || self.reflection.packing.listed.contains(&declared.member)
    }

    fn is_listed_as_object(&self, declared: &Declared) -> bool {
        self.reflection.listed.contains(&declared.member)
    }

    /// Whether reflection may use the member. The JDK opens only its public members and `sun.misc` to the class path,
    /// but calls its own no-argument constructors reflectively.
    pub fn is_accessible(&self, class: ClassId, declared: &Declared) -> bool {
        self.universe.program[class].is_on_class_path
            || self.universe.program[class].name.starts_with("sun/misc/")
            || declared.flags.contains(MethodFlags::PUBLIC)
            || self.universe.member_signature(declared.member) == NO_ARG_CONSTRUCTOR
    }
}
