//! Decides what a reflective call can find when its class is no constant.
//!
//! Class objects pass through maps and arrays, where the analysis loses them, so any one may reach any such call.
//! Granting every member of every class would link all of the class path and most of the JDK. So each class gets a
//! [`Rank`] from the way in which the program came by it, and `rules` says what each rank is granted.
//! `docs/reflection.md` has the same in users' terms.

mod generated;
mod hints;
mod names;
mod rules;
mod serialization;
mod sought;

use cortado_classfile::ClassFlags;
use cortado_ir::{ClassId, ObjectId};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::requests::Requests;
use super::{Access, Member, Sort};
use crate::error::Error;
use crate::names::PLAIN_CONSTRUCTOR;
use crate::world::World;

bitflags::bitflags! {
    /// What the program does with classes that are no constants: the methods of the runtime's `Demands`, in capitals.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Demands: u16 {
        const FIELDS = 1;
        const METHODS = 1 << 1;
        const CONSTRUCTORS = 1 << 2;
        const NAMES = 1 << 3;
        const ALLOCATION = 1 << 4;
        const PROXIES = 1 << 5;
        const SERIALIZATION = 1 << 6;
        const LOOKUPS = 1 << 7;
        const ANNOTATIONS = 1 << 8;
        const LAMBDAS = 1 << 9;
    }
}

impl Demands {
    fn sorts(self) -> impl Iterator<Item = Sort> {
        let demands = [Demands::FIELDS, Demands::METHODS | Demands::LOOKUPS, Demands::CONSTRUCTORS];
        Sort::ALL.into_iter().filter(move |&sort| self.intersects(demands[sort as usize]))
    }
}

/// What the analysis has found so far.
pub struct Evidence {
    pub demands: Demands,
    /// The classes whose class objects the program holds, and whether each has instances.
    pub classes: Vec<(ClassId, bool)>,
    /// The string literals, and the contents of resources.
    pub literals: Vec<ObjectId>,
    pub resources: Vec<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// A library has a literal for this class of the JDK, so it knows the class and will hardly look into it.
    Known,
    /// The program has an instance, which it may want to look into.
    Seen,
    /// It names the class, and so may want to make an instance and fill it.
    Named,
    /// The same goes for the types of its members, as in data binding.
    Bound,
    /// It may use any member.
    Open,
}

#[derive(Default)]
pub struct Exposure {
    ranks: IndexMap<ClassId, Rank, FxBuildHasher>,
    raised: FxHashSet<(ClassId, Rank)>,
    /// The classes whose members' types have been ranked, each with the rank that it had then.
    followed: FxHashSet<(ClassId, Rank)>,
    searches: FxHashMap<ClassId, sought::Progress>,
    hints: hints::Hints,
    serialized: FxHashSet<ClassId>,
    pub(super) requests: Requests,
    pub(super) requested: FxHashSet<ClassId>,
    pub(super) has_read_metadata: bool,
    names: names::Names,
}

/// Whether the JDK's class of this name describes the running program. Such a class holds no data, and its getters
/// would link all of reflection.
fn is_introspective(name: &str) -> bool {
    let starts = ["Class", "Module", "Package", "Thread", "invoke/", "reflect/"];
    name.strip_prefix("java/lang/").is_some_and(|name| starts.iter().any(|start| name.starts_with(start)))
}

impl World<'_> {
    /// Lists and grants what the evidence calls for. That links code, which gives more evidence.
    pub fn follow_evidence(&mut self, evidence: &Evidence) -> Result<(), Error> {
        let demands = evidence.demands;
        self.gather_hints(evidence);
        if demands.contains(Demands::NAMES) {
            self.rank_named_classes(evidence)?;
        }
        self.meet_requests(demands)?;
        for &(class, is_instantiated) in &evidence.classes {
            self.consider(class, is_instantiated, demands)?;
        }
        let mut index = 0;
        while let Some((&class, &rank)) = self.reflection.exposure.ranks.get_index(index) {
            self.expose_ranked(class, rank, demands)?;
            index += 1;
        }
        if demands.intersects(Demands::PROXIES | Demands::LAMBDAS) {
            self.define_likely_proxies(evidence)?;
        }
        if demands.contains(Demands::NAMES) {
            self.update_findable(evidence)?;
        }
        Ok(())
    }

    /// Ranks a class whose class object the program holds, and exposes what does not depend on its rank.
    fn consider(&mut self, class: ClassId, is_instantiated: bool, demands: Demands) -> Result<(), Error> {
        if let Some(rank) = self.rank_by_hints(class, is_instantiated) {
            self.raise(class, rank);
        }
        self.expose_sought(class)?;
        // Code that goes through all methods of what it is handed may be handed any collection or iterator.
        let is_platform = is_instantiated && self.classes[class].is_library;
        if is_platform && demands.contains(Demands::METHODS) && self.is_of_familiar_kind(class) {
            self.raise(class, Rank::Seen);
        }
        // A library that knows collections asks how to make each that it meets, before it knows if it must.
        if is_instantiated && demands.contains(Demands::CONSTRUCTORS) && self.implements_a_literal(class) {
            self.list_all(class, Sort::Constructors)?;
            let plain = self.declared_method(class, PLAIN_CONSTRUCTOR)?.map(Member::Method);
            plain.map_or(Ok(()), |plain| self.grant(plain, Access::Invoke))?;
        }
        if demands.contains(Demands::SERIALIZATION) {
            self.expose_serial_form(class, is_instantiated)?;
        }
        if demands.contains(Demands::ANNOTATIONS) && self.classes[class].flags.contains(ClassFlags::ANNOTATION) {
            self.expose(class, Sort::Methods, None, false)?;
        }
        // Granting the initialiser of a class that the program initialises anyway links nothing.
        if self.is_initialized_early(class) || self.program[class].initializer.is_some() {
            self.grant_initializer(class)?;
        }
        if is_instantiated && self.classes[class].unit.is_none() && !self.classes[class].interfaces.is_empty() {
            self.expose_generated(class, demands)?;
        }
        Ok(())
    }

    fn is_in_class_file(&self, class: ClassId) -> bool {
        self.classes[class].unit.as_ref().is_some_and(|unit| !unit.is_runtime())
    }

    /// A class passes its rank on to its supertypes, but an open one does not open the JDK's.
    pub(super) fn raise(&mut self, mut class: ClassId, rank: Rank) {
        while let Some(component) = self.program[class].component() {
            class = component;
        }
        if !self.reflection.exposure.raised.insert((class, rank)) {
            return;
        }
        self.reflection.changes += 1;
        if self.options.trace {
            eprintln!("{rank:?} to reflection: {}", self.program[class].java_name());
        }
        for above in [&[class], &self.program[class].supertypes[..]].concat() {
            let rank = match &self.program[above] {
                above if above.is_application => rank,
                above if is_introspective(&above.name) && rank < Rank::Open => rank.min(Rank::Seen),
                _ if above != class => rank.min(Rank::Bound),
                _ => rank,
            };
            if self.is_in_class_file(above) {
                let known = self.reflection.exposure.ranks.entry(above).or_insert(rank);
                *known = rank.max(*known);
            }
        }
    }

    fn expose_ranked(&mut self, class: ClassId, rank: Rank, demands: Demands) -> Result<(), Error> {
        self.grant_initializer(class)?;
        if demands.contains(Demands::ALLOCATION) && rank >= Rank::Named && self.program[class].is_application {
            self.grant_allocator(class)?;
        }
        // Only a library that goes through all members of a class goes through the fields of one that it knows.
        let is_skipped = |sort| sort == Sort::Fields && rank == Rank::Known && !demands.contains(Demands::METHODS);
        for sort in demands.sorts().filter(|&sort| !is_skipped(sort)) {
            for declared in self.declared(class, sort)?.iter() {
                self.grant_by_rank(class, rank, declared)?;
            }
            let is_named = rank >= Rank::Named && self.program[class].is_application;
            match sort == Sort::Methods && !demands.contains(Demands::METHODS) && !is_named {
                true => self.list_granted_methods(class)?,
                false => self.list_all(class, sort)?,
            }
        }
        let binds = rank >= Rank::Bound && self.program[class].is_application && demands.sorts().next().is_some();
        if binds && self.reflection.exposure.followed.insert((class, rank)) {
            self.bind_member_types(class, rank)?;
        }
        Ok(())
    }

    fn bind_member_types(&mut self, class: ClassId, rank: Rank) -> Result<(), Error> {
        let attributes = self.classes[class].unit.as_ref().map(|unit| unit.file.attributes).unwrap_or_default();
        let mut signatures = Vec::from_iter(self.signature_text(class, attributes));
        for sort in Sort::ALL {
            for declared in self.declared(class, sort)?.iter() {
                if self.holds_data(declared, rank) {
                    signatures.push(self.member_signature(declared.member).1.to_owned());
                    signatures.extend(self.signature_text(class, self.declaration(declared.member).1));
                }
            }
        }
        // What the class inherits from the JDK is data too, such as the frames of an exception.
        for above in self.program.lineage(class).filter(|&it| !self.program[it].is_application).collect::<Vec<_>>() {
            let methods = self.declared(above, Sort::Methods)?;
            let getters = methods.iter().filter(|declared| self.is_public_getter(above, declared));
            signatures.extend(getters.map(|getter| self.member_signature(getter.member).1.to_owned()));
        }
        for signature in signatures {
            self.signature_classes(&signature).into_iter().for_each(|bound| self.raise(bound, Rank::Bound));
        }
        Ok(())
    }

    fn rank_of(&self, class: ClassId) -> Option<Rank> {
        self.reflection.exposure.ranks.get(&class).copied()
    }

    fn name_of(&self, member: Member) -> &str {
        self.member_signature(member).0
    }
}
