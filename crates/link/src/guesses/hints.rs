//! The signs that a program may reflect on a class: who wrote it, and who names it.

use std::rc::Rc;

use cortado_classfile::ClassFlags;
use cortado_classpath::Origin;
use cortado_front::ClassLiterals;
use cortado_ir::{ClassId, ObjectId};
use cortado_universe::{Error, Owner, Provenance};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Evidence, Guesser, Rank};

#[derive(Default)]
pub struct Hints {
    /// The classes for which code outside `java.base` has a literal.
    literals: FxHashMap<ClassId, Literal>,
    /// The lists of interfaces that code builds from literals.
    interface_lists: IndexSet<Vec<ClassId>, FxBuildHasher>,
    /// The literals of the application, any of which may be the name of a member.
    pub strings: FxHashSet<ObjectId>,
    /// The names in the constant pools of the user's own classes, and how many classes have been looked at for them.
    used_by_own: FxHashSet<String>,
    classes_read: usize,
}

#[derive(Default)]
struct Literal {
    /// Whether code passes the literal on, and does not only compare it or ask it something; and whether own code does.
    escapes: bool,
    is_in_own_code: bool,
    /// The strings of each method that has it.
    neighbours: Vec<Rc<FxHashSet<ObjectId>>>,
}

impl Guesser<'_, '_> {
    pub fn note_literals(&mut self, found: ClassLiterals) {
        let neighbours: Rc<FxHashSet<ObjectId>> = Rc::new(found.constants.into_iter().collect());
        let is_own = self.is_own(found.user);
        let hints = &mut self.exposure.hints;
        hints.interface_lists.extend(found.interface_lists);
        for (class, escapes) in found.classes {
            let literal = hints.literals.entry(class).or_default();
            literal.escapes |= escapes;
            literal.is_in_own_code |= is_own && escapes;
            literal.neighbours.push(neighbours.clone());
        }
    }

    fn annotation_literal(&self, class: ClassId) -> Option<bool> {
        let uses = self
            .reflection
            .annotation_literals
            .iter()
            .filter(|it| it.1 == class && !self.universe.is_in_java_base(it.0));
        uses.map(|it| self.is_own(it.0)).max()
    }

    pub fn is_own(&self, class: ClassId) -> bool {
        self.universe.classes[class].unit.is_some() && self.universe.classes[class].owner == Owner::User
    }

    pub fn has_literal(&self, class: ClassId) -> bool {
        self.exposure.hints.literals.contains_key(&class) || self.annotation_literal(class).is_some()
    }

    /// Whether one method has both a literal for the class and this string.
    pub fn are_neighbours(&self, class: ClassId, string: ObjectId) -> bool {
        let literal = self.exposure.hints.literals.get(&class);
        literal.is_some_and(|literal| literal.neighbours.iter().any(|strings| strings.contains(&string)))
    }

    /// The classes that say which program this is: the main class and the exported ones.
    fn leading_classes(&self) -> impl Iterator<Item = String> {
        self.exposure.leading.iter().cloned()
    }

    fn origin(&self, class: ClassId) -> Option<Origin<'_>> {
        let Provenance::ClassPath(origin) = self.universe.classes[class].unit.as_ref()?.provenance else { return None };
        Some(origin)
    }

    fn is_packed_with_own(&self, class: ClassId) -> bool {
        let archive = |class| if let Some(Origin::Jar { path, .. }) = self.origin(class) { Some(path) } else { None };
        let mut leading = self.leading_classes().filter_map(|name| self.universe.loaded(&name));
        archive(class).is_some() && leading.any(|leading| archive(leading) == archive(class))
    }

    /// Own code may use a class of the JDK through the nearest superclass that it can name.
    fn is_used_by_own(&self, class: ClassId) -> bool {
        let is_public = |&class: &ClassId| self.universe.classes[class].flags.contains(ClassFlags::PUBLIC);
        let visible =
            self.universe.program.lineage(class).find(is_public).filter(|&visible| visible != ClassId::OBJECT);
        let used = &self.exposure.hints.used_by_own;
        [class].into_iter().chain(visible).any(|class| used.contains(&*self.universe.program[class].name))
    }

    /// Whether the class path has a literal for a supertype that says something of the class, or own code uses one.
    pub fn is_of_familiar_kind(&self, class: ClassId) -> bool {
        let used = &self.exposure.hints.used_by_own;
        let mut kinds = self.universe.program[class]
            .supertypes
            .iter()
            .filter(|it| ![ClassId::OBJECT, ClassId::SERIALIZABLE].contains(it));
        kinds.any(|&kind| {
            self.has_literal(kind)
                || self.universe.is_interface(kind) && used.contains(&*self.universe.program[kind].name)
        })
    }

    /// Whether the class path has a literal for one of its interfaces, as a library that knows collections has.
    pub fn implements_a_literal(&self, class: ClassId) -> bool {
        let is_telling =
            |above| self.universe.is_interface(above) && above != ClassId::SERIALIZABLE && self.has_literal(above);
        self.is_in_class_file(class) && self.universe.program[class].supertypes.iter().copied().any(is_telling)
    }

    pub fn rank_by_hints(&self, class: ClassId, is_instantiated: bool) -> Option<Rank> {
        let literal = self.exposure.hints.literals.get(&class).filter(|literal| literal.escapes);
        let is_own_literal = literal.map(|literal| literal.is_in_own_code).max(self.annotation_literal(class));
        match (self.universe.program[class].is_application, is_own_literal) {
            _ if self.rank_of(class) == Some(Rank::Open) => None,
            (true, _) if is_own_literal == Some(true) || self.is_own(class) => Some(Rank::Open),
            (true, _) if self.is_used_by_own(class) && self.is_packed_with_own(class) => Some(Rank::Bound),
            (true, Some(_)) => Some(Rank::Named),
            (true, None) => is_instantiated.then_some(Rank::Seen),
            (false, Some(true)) => Some(Rank::Bound),
            (false, _) if is_instantiated && self.is_used_by_own(class) => Some(Rank::Named),
            (false, literal) => literal.map(|_| Rank::Known),
        }
    }

    pub fn gather_hints(&mut self, evidence: &Evidence) {
        let start = std::mem::replace(&mut self.exposure.hints.classes_read, self.universe.classes.len());
        for class in self.universe.classes.keys().skip(start) {
            if let Some(unit) = self.universe.classes[class].unit.clone().filter(|_| self.is_own(class)) {
                let names = (1..unit.file.pool.count()).filter_map(|index| unit.file.pool.class_name(index).ok());
                self.exposure.hints.used_by_own.extend(names.map(String::from));
            }
        }
        let spelt = evidence.literals.iter().copied().filter(|&string| self.image.is_application_literal(string));
        self.exposure.hints.strings = spelt.collect();
    }

    /// A proxy class for each interface that is named, for each list of literals, and for what own classes implement.
    pub fn define_likely_proxies(&mut self, evidence: &Evidence) -> Result<(), Error> {
        let mut lists = Vec::from_iter(self.exposure.hints.interface_lists.iter().cloned());
        for &(class, is_instantiated) in &evidence.classes {
            let is_named = self.universe.program[class].is_application && self.rank_of(class) >= Some(Rank::Named)
                || self.exposure.requested.contains(&class);
            if self.universe.is_interface(class) && (is_named || self.has_literal(class)) {
                lists.push(vec![class]);
            } else if is_instantiated && self.is_own(class) {
                lists.push(self.universe.classes[class].interfaces.clone());
            }
        }
        lists.iter().try_for_each(|interfaces| self.define_proxies(interfaces, evidence.demands))
    }
}
