//! Reflection in a closed world.
//!
//! A member is *listed* once its class object holds a `Field`, `Method` or `Constructor` for it, and *granted* if that
//! object holds code to use it. Listing costs data, and granting links code, so each is done only where there is a
//! sign that the program needs it: a lookup on constants ([`World::expose`]), or the rules of `exposure`. Both only
//! write fields of build-time objects, so what the program never reads costs nothing.

mod accessors;
mod annotations;
mod classes;
mod exposure;
mod graal;
mod members;
mod requests;
mod signatures;

use std::rc::Rc;

use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, Constant, FieldId, MethodId, ObjectId};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::accessors::Access;
pub use self::exposure::{Demands, Evidence};
use self::members::Declared;
use crate::error::Error;
use crate::names::CLASS;
use crate::world::World;

#[derive(Default)]
pub struct Reflection {
    declared: FxHashMap<(ClassId, Sort), Rc<[Declared]>>,
    /// The reflective object of each member, of which programs get copies.
    roots: FxHashMap<Member, ObjectId>,
    subjects: FxHashMap<ObjectId, Member>,
    listed: FxHashSet<Member>,
    /// The members that a lookup on constants has found by name.
    named: FxHashSet<Member>,
    complete: FxHashSet<(ClassId, Sort)>,
    granted: FxHashSet<(Member, Access)>,
    /// How many names of granted methods each class had when its other names were recorded.
    granted_names: FxHashMap<ClassId, usize>,
    class_arrays: FxHashMap<Vec<ClassId>, ObjectId>,
    /// For each class, the entries of its constant pool that the annotations so far refer to.
    pools: FxHashMap<ClassId, Vec<Constant>>,
    annotation_types: FxHashSet<ClassId>,
    /// The classes that metadata refers to by name, and that `Class.forName` must therefore find.
    pub mentioned: IndexSet<ClassId, FxBuildHasher>,
    /// The constant names that the program looks up in classes that are no constants.
    pub sought: IndexSet<(Sort, String), FxBuildHasher>,
    /// By their superclasses and interfaces.
    pub proxies: FxHashMap<(ClassId, Vec<ClassId>), ClassId>,
    exposure: exposure::Exposure,
    /// Counts the changes, so that the analysis can tell whether to go on.
    pub changes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Member {
    Field(FieldId),
    /// A method or a constructor.
    Method(MethodId),
}

/// In the order of the constants in the runtime's `Exposure`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    Fields,
    Methods,
    Constructors,
}

impl Sort {
    pub const ALL: [Sort; 3] = [Sort::Fields, Sort::Methods, Sort::Constructors];

    /// The field of `Class` that holds the listed members, and their class.
    fn holder(self) -> (&'static str, &'static str) {
        match self {
            Sort::Fields => ("listedFields", "java/lang/reflect/Field"),
            Sort::Methods => ("listedMethods", "java/lang/reflect/Method"),
            Sort::Constructors => ("listedConstructors", "java/lang/reflect/Constructor"),
        }
    }
}

impl World<'_> {
    /// Lists and grants the members of `class` that have this name, or all of them.
    pub fn expose(&mut self, class: ClassId, sort: Sort, name: Option<&str>, inherits: bool) -> Result<(), Error> {
        // The runtime derives a proxy's own methods from those of its supertypes.
        let inherits = inherits || sort == Sort::Methods && self.classes[class].is_proxy;
        let above = if inherits { self.program[class].supertypes.to_vec() } else { Vec::new() };
        for class in [class].into_iter().chain(above) {
            let is_wanted = |world: &Self, declared: &Declared| name.is_none_or(|name| declared.has_name(world, name));
            self.list(class, sort, is_wanted)?;
            for declared in self.declared(class, sort)?.iter() {
                if is_wanted(self, declared) && (name.is_some() || self.is_accessible(class, declared)) {
                    self.grant_all(declared.member)?;
                    self.reflection.named.extend(name.map(|_| declared.member));
                }
            }
        }
        Ok(())
    }

    /// Adds the wanted members to those that the class object holds.
    fn list(&mut self, class: ClassId, sort: Sort, wanted: impl Fn(&Self, &Declared) -> bool) -> Result<(), Error> {
        let all = self.declared(class, sort)?;
        let is_new = |declared: &&Declared| !self.is_listed(declared) && wanted(self, declared);
        let added: Vec<Member> = all.iter().filter(is_new).map(|declared| declared.member).collect();
        if !added.is_empty() {
            self.reflection.listed.extend(added);
            let members: Vec<Member> = all.iter().filter(|it| self.is_listed(it)).map(|it| it.member).collect();
            let roots: Result<Vec<_>, _> = members.into_iter().map(|it| self.root(it).map(Constant::Object)).collect();
            let (field, component) = sort.holder();
            let component = self.class(component)?;
            let array = self.reference_array(component, &roots?)?;
            self.update_mirror(class, field, Constant::Object(array))?;
        }
        if all.iter().all(|declared| self.is_listed(declared)) && self.reflection.complete.insert((class, sort)) {
            let is_complete = |&sort: &Sort| self.reflection.complete.contains(&(class, sort));
            let sorts = Sort::ALL.into_iter().filter(is_complete).map(|sort| 1 << sort as i32).sum();
            self.update_mirror(class, "completeSorts", Constant::Int(sorts))?;
        }
        Ok(())
    }

    fn is_listed(&self, declared: &Declared) -> bool {
        self.reflection.listed.contains(&declared.member)
    }

    fn list_all(&mut self, class: ClassId, sort: Sort) -> Result<(), Error> {
        match self.reflection.complete.contains(&(class, sort)) {
            true => Ok(()),
            false => self.list(class, sort, |_, _| true),
        }
    }

    /// Whether reflection may change this final field on purpose, as opposed to filling in a new object.
    pub fn is_changed_on_purpose(&self, field: FieldId) -> bool {
        let declared = &self.program[field];
        declared.slot.is_some() && self.is_own(declared.class)
            || self.reflection.named.contains(&Member::Field(field))
            || self.reflection.sought.contains(&(Sort::Fields, declared.name.to_string()))
    }

    /// Lists the methods that share a name with a granted one, and records the other names.
    fn list_granted_methods(&mut self, class: ClassId) -> Result<(), Error> {
        let all = self.declared(class, Sort::Methods)?;
        let granted = all.iter().filter(|declared| self.is_granted(declared.member, Access::Invoke));
        let names: FxHashSet<ObjectId> = granted.map(|declared| declared.name).collect();
        if self.reflection.granted_names.insert(class, names.len()) != Some(names.len()) {
            self.list(class, Sort::Methods, |_, declared| names.contains(&declared.name))?;
            let unlisted = all.iter().filter(|declared| !self.is_listed(declared)).map(|declared| {
                let prefix = if declared.flags.contains(MethodFlags::PRIVATE) { "private " } else { "" };
                format!("{prefix}{}", self.member_signature(declared.member).0)
            });
            let unlisted: Vec<String> = unlisted.unique().collect();
            let hashes = self.hash_array(&unlisted);
            self.update_mirror(class, "unlistedMethods", hashes)?;
        }
        Ok(())
    }

    /// The member that a reflective object of the compiler's own making stands for.
    pub fn subject(&self, root: Constant) -> Option<Member> {
        self.reflection.subjects.get(&root.object()?).copied()
    }

    pub fn update_mirror(&mut self, class: ClassId, field: &str, value: Constant) -> Result<(), Error> {
        let mirror = self.mirror(class)?;
        self.update(mirror, field, value)
    }

    /// Changes an object that the analysis may have seen already.
    fn update(&mut self, object: ObjectId, field: &str, value: Constant) -> Result<(), Error> {
        let field = self.set_named(object, field, value)?;
        self.ledger.note_write(object, field);
        self.reflection.changes += 1;
        Ok(())
    }

    /// The one `Class[]` with these elements.
    pub fn class_array(&mut self, classes: &[ClassId]) -> Result<Constant, Error> {
        if let Some(&array) = self.reflection.class_arrays.get(classes) {
            return Ok(Constant::Object(array));
        }
        let mirrors: Result<Vec<_>, _> =
            classes.iter().map(|&class| self.mirror(class).map(Constant::Object)).collect();
        let component = self.class(CLASS)?;
        let array = self.reference_array(component, &mirrors?)?;
        self.reflection.class_arrays.insert(classes.to_vec(), array);
        Ok(Constant::Object(array))
    }

    /// A class that only metadata names. However it fails to load, the program may never have needed it.
    fn described_class(&mut self, name: &str) -> Option<ClassId> {
        self.class(name).ok()
    }

    fn mention(&mut self, class: ClassId) {
        self.reflection.changes += u64::from(self.reflection.mentioned.insert(class));
    }
}
