//! The signs that a program may reflect on a class: who wrote it, and who names it.

use std::rc::Rc;

use cortado_classfile::ClassFlags;
use cortado_classpath::Origin;
use cortado_ir::{ClassId, Constant, Function, Kind, ObjectId, Op, Value};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Evidence, Rank};
use crate::error::Error;
use crate::names::CLASS;
use crate::world::{Provenance, World};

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

impl World<'_> {
    /// Records that a method or annotation of `user` has these class literals.
    pub fn note_literals(&mut self, user: ClassId, classes: &[ClassId], code: Option<&Function>) {
        if classes.is_empty() || self.classes[user].is_library {
            return;
        }
        let constants = code.iter().flat_map(|code| code.values.keys().filter_map(|value| code.as_constant(value)));
        let neighbours: Rc<FxHashSet<ObjectId>> = Rc::new(constants.filter_map(Constant::object).collect());
        let (is_own, lists) = (self.is_own(user), code.map(|code| self.interface_lists(code)).unwrap_or_default());
        let passed = code.map(|code| self.passed_classes(code));
        let hints = &mut self.reflection.exposure.hints;
        hints.interface_lists.extend(lists);
        for &class in classes {
            let literal = hints.literals.entry(class).or_default();
            let escapes = passed.as_ref().is_none_or(|passed| passed.contains(&class));
            literal.escapes |= escapes;
            literal.is_in_own_code |= is_own && escapes;
            if !literal.neighbours.last().is_some_and(|last| Rc::ptr_eq(last, &neighbours)) {
                literal.neighbours.push(neighbours.clone());
            }
        }
    }

    /// The classes whose class objects may get from this code to a reflective call elsewhere.
    fn passed_classes(&self, code: &Function) -> FxHashSet<ClassId> {
        const QUESTIONS: [&str; 8] = [
            "desiredAssertionStatus",
            "getSimpleName",
            "getClassLoader",
            "getResource",
            "getResourceAsStream",
            "isInstance",
            "isAssignableFrom",
            "cast",
        ];
        let is_question = |op| match op {
            Op::Call(method) => match (&*self.program[self.program[method].class].name, &*self.program[method].name) {
                (CLASS, name) => QUESTIONS.contains(&name),
                (class, name) => (class, name) == ("java/lang/Enum", "valueOf"),
            },
            _ => matches!(op, Op::Compare(_) | Op::Cast(_) | Op::NewArray(_) | Op::NullCheck),
        };
        let operands = code.insts().filter(|inst| !is_question(inst.op)).flat_map(|inst| inst.args.iter().copied());
        let operands = operands.chain(code.blocks.values().flat_map(|block| block.exit.uses()));
        operands.filter_map(|value| self.mirrored(code.as_constant(code.resolve(value))?)).collect()
    }

    /// The arrays in which the code stores several interfaces.
    fn interface_lists(&self, code: &Function) -> Vec<Vec<ClassId>> {
        let mut arrays = IndexMap::<Value, Vec<ClassId>, FxBuildHasher>::default();
        for store in code.insts().filter(|inst| inst.op == Op::SetElement(Kind::Reference)) {
            let class = code.as_constant(store.args[2]).and_then(|value| self.mirrored(value));
            if let (Some(class), Some(&array)) = (class, code[store.args[0]].args.first()) {
                arrays.entry(array).or_default().push(class);
            }
        }
        let is_list = |list: &Vec<ClassId>| list.len() > 1 && list.iter().all(|&class| self.is_interface(class));
        arrays.into_values().filter(is_list).collect()
    }

    pub(super) fn has_literal(&self, class: ClassId) -> bool {
        self.reflection.exposure.hints.literals.contains_key(&class)
    }

    /// Whether one method has both a literal for the class and this string.
    pub(super) fn are_neighbours(&self, class: ClassId, string: ObjectId) -> bool {
        let literal = self.reflection.exposure.hints.literals.get(&class);
        literal.is_some_and(|literal| literal.neighbours.iter().any(|strings| strings.contains(&string)))
    }

    /// The classes that say which program this is: the main class and the exported ones.
    fn leading_classes(&self) -> impl Iterator<Item = String> {
        self.options.main_class.iter().chain(&self.options.exports).map(|name| name.replace('.', "/"))
    }

    fn origin(&self, class: ClassId) -> Option<Origin<'_>> {
        let Provenance::ClassPath(origin) = self.classes[class].unit.as_ref()?.provenance else { return None };
        Some(origin)
    }

    /// Whether the user wrote the class: it is in no archive, or its package starts like that of a leading class.
    pub(in crate::reflect) fn is_own(&self, class: ClassId) -> bool {
        fn root(name: &str) -> impl Iterator<Item = &str> {
            name.rsplit_once('/').map_or("", |(package, _)| package).split('/').take(2)
        }
        match self.origin(class) {
            Some(Origin::File(_)) => true,
            Some(Origin::Jar { .. }) => {
                self.leading_classes().any(|name| root(&name).eq(root(&self.program[class].name)))
            }
            _ => false,
        }
    }

    fn is_packed_with_own(&self, class: ClassId) -> bool {
        let archive = |class| if let Some(Origin::Jar { path, .. }) = self.origin(class) { Some(path) } else { None };
        let mut leading = self.leading_classes().filter_map(|name| self.loaded(&name));
        archive(class).is_some() && leading.any(|leading| archive(leading) == archive(class))
    }

    /// Own code may use a class of the JDK through the nearest superclass that it can name.
    fn is_used_by_own(&self, class: ClassId) -> bool {
        let is_public = |&class: &ClassId| self.classes[class].flags.contains(ClassFlags::PUBLIC);
        let visible = self.program.lineage(class).find(is_public).filter(|&visible| visible != ClassId::OBJECT);
        let used = &self.reflection.exposure.hints.used_by_own;
        [class].into_iter().chain(visible).any(|class| used.contains(&*self.program[class].name))
    }

    /// Whether the class path has a literal for a supertype that says something of the class, or own code uses one.
    pub(super) fn is_of_familiar_kind(&self, class: ClassId) -> bool {
        let used = &self.reflection.exposure.hints.used_by_own;
        let mut kinds =
            self.program[class].supertypes.iter().filter(|it| ![ClassId::OBJECT, ClassId::SERIALIZABLE].contains(it));
        kinds.any(|&kind| self.has_literal(kind) || self.is_interface(kind) && used.contains(&*self.program[kind].name))
    }

    /// Whether the class path has a literal for one of its interfaces, as a library that knows collections has.
    pub(super) fn implements_a_literal(&self, class: ClassId) -> bool {
        let is_telling = |above| self.is_interface(above) && above != ClassId::SERIALIZABLE && self.has_literal(above);
        self.is_in_class_file(class) && self.program[class].supertypes.iter().copied().any(is_telling)
    }

    pub(super) fn rank_by_hints(&self, class: ClassId, is_instantiated: bool) -> Option<Rank> {
        let literal = self.reflection.exposure.hints.literals.get(&class).filter(|literal| literal.escapes);
        let is_own_literal = literal.map(|literal| literal.is_in_own_code);
        match (self.program[class].is_application, is_own_literal) {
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

    pub(super) fn gather_hints(&mut self, evidence: &Evidence) {
        let start = std::mem::replace(&mut self.reflection.exposure.hints.classes_read, self.classes.len());
        for class in self.classes.keys().skip(start) {
            if let Some(unit) = self.classes[class].unit.clone().filter(|_| self.is_own(class)) {
                let names = (1..unit.file.pool.count()).filter_map(|index| unit.file.pool.class_name(index).ok());
                self.reflection.exposure.hints.used_by_own.extend(names.map(String::from));
            }
        }
        let spelt = evidence.literals.iter().copied().filter(|&string| self.is_application_literal(string));
        self.reflection.exposure.hints.strings = spelt.collect();
    }

    /// A proxy class for each interface that is named, for each list of literals, and for what own classes implement.
    pub(super) fn define_likely_proxies(&mut self, evidence: &Evidence) -> Result<(), Error> {
        let mut lists = Vec::from_iter(self.reflection.exposure.hints.interface_lists.iter().cloned());
        for &(class, is_instantiated) in &evidence.classes {
            let is_named = self.program[class].is_application && self.rank_of(class) >= Some(Rank::Named)
                || self.reflection.exposure.requested.contains(&class);
            if self.is_interface(class) && (is_named || self.has_literal(class)) {
                lists.push(vec![class]);
            } else if is_instantiated && self.is_own(class) {
                lists.push(self.classes[class].interfaces.clone());
            }
        }
        lists.iter().try_for_each(|interfaces| self.define_proxies(interfaces, evidence.demands))
    }
}
