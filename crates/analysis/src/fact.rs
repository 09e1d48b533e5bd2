//! What the analysis knows of a value.

use std::rc::Rc;

use cortado_ir::{ClassId, Constant, Program, Reference, Shape, Type};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A set with more classes than this becomes all subtypes of their common supertype.
const MAX_EXACT: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fact {
    /// No execution produces the value.
    #[default]
    Never,
    Constant(Constant),
    /// Any primitive value. For a void instruction, it means that the instruction can complete.
    Any,
    Objects {
        classes: Classes,
        nullable: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Classes {
    /// An index into [`Sets`]. The set is not empty.
    Exact(u32),
    /// The members of this type's [pool](crate::pools), whichever they turn out to be.
    Subtypes(ClassId),
}

impl Fact {
    pub const NULL: Fact = Fact::Constant(Constant::Null);

    pub fn subtypes(class: ClassId, nullable: bool) -> Fact {
        Fact::Objects { classes: Classes::Subtypes(class), nullable }
    }

    pub fn of(classes: Option<Classes>, nullable: bool) -> Fact {
        match classes {
            Some(classes) => Fact::Objects { classes, nullable },
            None if nullable => Fact::NULL,
            None => Fact::Never,
        }
    }

    pub fn constant(self) -> Option<Constant> {
        match self {
            Fact::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn is_nullable(self) -> bool {
        matches!(self, Fact::NULL | Fact::Objects { nullable: true, .. })
    }

    pub fn non_null(self) -> Fact {
        match self {
            Fact::NULL => Fact::Never,
            Fact::Objects { classes, .. } => Fact::Objects { classes, nullable: false },
            _ => self,
        }
    }
}

/// The sets of classes, each stored once.
#[derive(Default)]
pub struct Sets {
    sets: IndexSet<Rc<[ClassId]>, FxBuildHasher>,
    unions: FxHashMap<(Classes, Classes), Classes>,
}

impl Sets {
    /// The set of these classes, which must be sorted; `None` if there are none.
    pub fn exact(&mut self, classes: &[ClassId]) -> Option<Classes> {
        let index = self.sets.get_index_of(classes).unwrap_or_else(|| self.sets.insert_full(classes.into()).0);
        (!classes.is_empty()).then_some(Classes::Exact(index as u32))
    }

    pub fn instance(&mut self, class: ClassId) -> Fact {
        Fact::of(self.exact(&[class]), false)
    }

    pub fn members(&self, set: u32) -> Rc<[ClassId]> {
        self.sets[set as usize].clone()
    }

    /// The classes of the objects that a fact allows, if any.
    pub fn classes(&mut self, program: &Program, fact: Fact) -> Option<Classes> {
        match fact {
            Fact::Constant(Constant::Object(object)) => self.exact(&[program.heap[object].class]),
            Fact::Objects { classes, .. } => Some(classes),
            _ => None,
        }
    }

    pub fn only_class(&self, classes: Classes) -> Option<ClassId> {
        let Classes::Exact(set) = classes else { return None };
        let [class] = *self.sets[set as usize] else { return None };
        Some(class)
    }

    /// A common supertype of the classes.
    pub fn bound(&self, program: &Program, classes: Classes) -> ClassId {
        match classes {
            Classes::Subtypes(class) => class,
            Classes::Exact(set) => {
                let members = self.sets[set as usize].iter().copied();
                members.reduce(|a, b| program.common_supertype(a, b)).unwrap_or(ClassId::OBJECT)
            }
        }
    }

    /// Whether every object that `fact` allows is an instance of `class`.
    pub fn conforms(&self, program: &Program, fact: Fact, class: ClassId) -> bool {
        match fact {
            Fact::Constant(Constant::Object(object)) => program.is_subtype(program.heap[object].class, class),
            Fact::Objects { classes: Classes::Subtypes(bound), .. } => program.is_subtype(bound, class),
            Fact::Objects { classes: Classes::Exact(set), .. } => {
                self.sets[set as usize].iter().all(|&member| program.is_subtype(member, class))
            }
            _ => true,
        }
    }

    pub fn join(&mut self, program: &Program, a: Fact, b: Fact) -> Fact {
        match (a, b) {
            _ if a == b => a,
            (Fact::Never, other) | (other, Fact::Never) => other,
            _ => match (self.classes(program, a), self.classes(program, b)) {
                (None, None) => Fact::Any,
                (Some(left), Some(right)) => {
                    Fact::of(Some(self.union(program, left, right)), a.is_nullable() || b.is_nullable())
                }
                (left, right) => Fact::of(left.or(right), true),
            },
        }
    }

    /// Like [`Sets::join`], for a place with a declared type, which is a better bound than `Object` for interfaces.
    pub fn join_declared(
        &mut self,
        program: &Program,
        old: Fact,
        added: Fact,
        declared: impl FnOnce() -> Option<ClassId>,
    ) -> Fact {
        let joined = self.join(program, old, added);
        if let Fact::Objects { classes: Classes::Subtypes(bound), nullable } = joined
            && joined != old
            && let Some(declared) = declared().filter(|&declared| !program.is_subtype(bound, declared))
            // The verifier guarantees a declared class, but accepts any reference for an interface.
            && (program[declared].shape == Shape::Instance
                || self.conforms(program, old, declared) && self.conforms(program, added, declared))
        {
            return Fact::subtypes(declared, nullable);
        }
        joined
    }

    fn union(&mut self, program: &Program, a: Classes, b: Classes) -> Classes {
        if a == b {
            return a;
        }
        if let Some(&union) = self.unions.get(&(a, b)) {
            return union;
        }
        let covers = |sets: &Self, outer, inner| match outer {
            Classes::Subtypes(class) => sets.conforms(program, Fact::of(Some(inner), false), class),
            Classes::Exact(_) => false,
        };
        let mut members = Vec::new();
        if let (Classes::Exact(a), Classes::Exact(b)) = (a, b) {
            members = [self.members(a), self.members(b)].concat();
            members.sort_unstable();
            members.dedup();
        }
        let union = match self.exact(if members.len() <= MAX_EXACT { &members } else { &[] }) {
            Some(exact) => exact,
            None if covers(self, a, b) => a,
            None if covers(self, b, a) => b,
            None => Classes::Subtypes(program.common_supertype(self.bound(program, a), self.bound(program, b))),
        };
        self.unions.insert((a, b), union);
        union
    }

    /// The IR type for a value of the `erased` type about which `fact` is known.
    pub fn type_of(&mut self, program: &Program, fact: Fact, erased: Type) -> Type {
        match self.classes(program, fact).filter(|_| erased.is_reference()) {
            Some(classes) => Type::Ref(Reference {
                class: self.bound(program, classes),
                exact: self.only_class(classes).is_some(),
                nullable: fact.is_nullable(),
            }),
            None => erased,
        }
    }
}
