//! Which classes a fact like "any instance of T" stands for: not all subtypes of T, but those in T's *pool*.
//!
//! A class enters the pool of T when a fact that has it is widened to T. If the pool of S is widened or cast to T, an
//! *edge* carries its present and future members over. So a class whose instances never meet many others as `Object`s
//! needs no `toString`, and no class object. This is type-based flow analysis (Tip and Palsberg, 2000), with one set for
//! each type in place of one for each method.
//!
//! The elements of all arrays of T are in the pool of T too. Arrays are covariant, so once a `T[]` is seen as an `S[]`,
//! the two pools get edges both ways.

use cortado_ir::{ClassId, Program};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Pools {
    /// In the order of their arrival.
    members: SecondaryMap<ClassId, Vec<ClassId>>,
    /// Each pair of a pool and one of its members.
    memberships: FxHashSet<(ClassId, ClassId)>,
    edges: FxHashSet<(ClassId, ClassId)>,
    /// The memberships that the analysis has yet to act on.
    news: Vec<(ClassId, ClassId)>,
}

impl Pools {
    pub fn members(&self, pool: ClassId) -> &[ClassId] {
        &self.members[pool]
    }

    /// Puts instances of exactly `class` into `pool`, if they are of that type.
    pub fn add(&mut self, program: &Program, class: ClassId, pool: ClassId) {
        self.share_elements(program, class, pool);
        let mut work = vec![pool];
        let class = program.numbered_as(class);
        while let Some(pool) = work.pop() {
            if program.is_subtype(class, pool) && self.memberships.insert((pool, class)) {
                self.members[pool].push(class);
                self.news.push((pool, class));
                let types = program[class].supertypes.iter().copied().chain([class]);
                work.extend(types.filter(|&other| self.edges.contains(&(pool, other))));
            }
        }
    }

    /// Puts the members of `source` into `target`, now and from now on.
    pub fn connect(&mut self, program: &Program, source: ClassId, target: ClassId) {
        if source != target && self.edges.insert((source, target)) {
            self.share_elements(program, source, target);
            for index in 0..self.members[source].len() {
                let class = self.members[source][index];
                if program.is_subtype(class, target) {
                    self.add(program, class, target);
                }
            }
        }
    }

    /// A pair of a pool and a new member.
    pub fn take_news(&mut self) -> Option<(ClassId, ClassId)> {
        self.news.pop()
    }

    /// An array that is seen as a type other than an array of references counts as an `Object[]`.
    fn share_elements(&mut self, program: &Program, one: ClassId, other: ClassId) {
        let component = |class: ClassId| program[class].component().filter(|_| program[class].is_reference_array());
        let [one, other] = [one, other].map(component);
        if one.is_some() || other.is_some() {
            let [one, other] = [one, other].map(|component| component.unwrap_or(ClassId::OBJECT));
            self.connect(program, one, other);
            self.connect(program, other, one);
        }
    }
}
