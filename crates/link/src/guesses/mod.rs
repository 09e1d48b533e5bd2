//! Decides what a reflective call can find when its class is no constant.
//!
//! Class objects pass through maps and arrays, where the analysis loses them, so any one may reach any such call.
//! Granting every member of every class would link all of the class path and most of the JDK. So each class gets a
//! [`Rank`] from the way in which the program came by it, and `rules` says what each rank is granted.
//! `docs/reflection.md` has the same in users' terms.

mod generated;
mod graal;
mod hints;
mod names;
mod requests;
mod rules;
mod serialization;
mod sought;

use cortado_abi::{self as abi, Demands, MemberKind, NO_ARG_CONSTRUCTOR};
use cortado_analysis::Supplier;
use cortado_classfile::ClassFlags;
use cortado_front::Front;
use cortado_image::Image;
use cortado_ir::{ClassId, Constant, ObjectId};
use cortado_reflect::{Access, Reflection, Reflector};
use cortado_universe::{Error, Member, Universe};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::requests::Requests;
use crate::hooks::add_requested_text;
use crate::options::Options;
use crate::supplier::ProgramAnalysis;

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
pub struct Guesses {
    ranks: IndexMap<ClassId, Rank, FxBuildHasher>,
    raised: FxHashSet<(ClassId, Rank)>,
    /// The classes whose members' types have been ranked, each with the rank that it had then.
    followed: FxHashSet<(ClassId, Rank)>,
    searches: FxHashMap<ClassId, sought::Progress>,
    hints: hints::Hints,
    serialized: FxHashSet<ClassId>,
    pub requests: Requests,
    pub requested: FxHashSet<ClassId>,
    pub has_read_metadata: bool,
    names: names::Names,
    leading: Vec<String>,
    initialized: FxHashSet<ClassId>,
}

/// Whether the JDK's class of this name describes the running program. Such a class holds no data, and its getters
/// would link all of reflection.
fn is_introspective(name: &str) -> bool {
    let starts = ["Class", "Module", "Package", "Thread", "invoke/", "reflect/"];
    name.strip_prefix("java/lang/").is_some_and(|name| starts.iter().any(|start| name.starts_with(start)))
}

impl Guesser<'_, '_> {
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
        while let Some((&class, &rank)) = self.exposure.ranks.get_index(index) {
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
        let is_platform = is_instantiated && self.universe.is_in_java_base(class);
        if is_platform && demands.contains(Demands::METHODS) && self.is_of_familiar_kind(class) {
            self.raise(class, Rank::Seen);
        }
        // A library that knows collections asks how to make each that it meets, before it knows if it must.
        if is_instantiated && demands.contains(Demands::CONSTRUCTORS) && self.implements_a_literal(class) {
            self.reflector().list_all(class, MemberKind::Constructor)?;
            let plain = self.universe.declared_method(class, NO_ARG_CONSTRUCTOR)?.map(Member::Method);
            plain.map_or(Ok(()), |plain| self.reflector().grant(plain, Access::Invoke))?;
        }
        if demands.contains(Demands::SERIALIZATION) {
            self.expose_serial_form(class, is_instantiated)?;
        }
        if demands.contains(Demands::ANNOTATIONS) && self.universe.classes[class].flags.contains(ClassFlags::ANNOTATION)
        {
            self.reflector().expose(class, MemberKind::Method, None, false)?;
        }
        if self.exposure.initialized.contains(&class) || self.universe.program[class].initializer.is_some() {
            self.reflector().grant_initializer(class)?;
        }
        if is_instantiated
            && self.universe.classes[class].unit.is_none()
            && !self.universe.classes[class].interfaces.is_empty()
        {
            self.expose_generated(class, demands)?;
        }
        Ok(())
    }

    fn is_in_class_file(&self, class: ClassId) -> bool {
        self.universe.classes[class].unit.as_ref().is_some_and(|unit| !unit.is_runtime())
    }

    /// A class passes its rank on to its supertypes, but an open one does not open the JDK's.
    pub fn raise(&mut self, mut class: ClassId, rank: Rank) {
        while let Some(component) = self.universe.program[class].component() {
            class = component;
        }
        if !self.exposure.raised.insert((class, rank)) {
            return;
        }
        self.reflection.changes += 1;
        for above in [&[class], &self.universe.program[class].supertypes[..]].concat() {
            let rank = match &self.universe.program[above] {
                above if above.is_application => rank,
                above if is_introspective(&above.name) && rank < Rank::Open => rank.min(Rank::Seen),
                _ if above != class => rank.min(Rank::Bound),
                _ => rank,
            };
            if self.is_in_class_file(above) {
                let known = self.exposure.ranks.entry(above).or_insert(rank);
                *known = rank.max(*known);
            }
        }
    }

    fn expose_ranked(&mut self, class: ClassId, rank: Rank, demands: Demands) -> Result<(), Error> {
        self.reflector().grant_initializer(class)?;
        if demands.contains(Demands::ALLOCATION) && rank >= Rank::Named && self.universe.program[class].is_application {
            self.reflector().grant_allocator(class)?;
        }
        // Only a library that goes through all members of a class goes through the fields of one that it knows.
        let is_skipped = |sort| sort == MemberKind::Field && rank == Rank::Known && !demands.contains(Demands::METHODS);
        for sort in demands.member_kinds().filter(|&sort| !is_skipped(sort)) {
            for declared in self.reflector().declared(class, sort)?.iter() {
                self.grant_by_rank(class, rank, declared)?;
            }
            let is_named = rank >= Rank::Named && self.universe.program[class].is_application;
            match sort == MemberKind::Method && !demands.contains(Demands::METHODS) && !is_named {
                true => self.reflector().list_granted_methods(class)?,
                false => self.reflector().list_all(class, sort)?,
            }
        }
        let binds = rank >= Rank::Bound
            && self.universe.program[class].is_application
            && demands.member_kinds().next().is_some();
        if binds && self.exposure.followed.insert((class, rank)) {
            self.bind_member_types(class, rank)?;
        }
        Ok(())
    }

    fn bind_member_types(&mut self, class: ClassId, rank: Rank) -> Result<(), Error> {
        let attributes =
            self.universe.classes[class].unit.as_ref().map(|unit| unit.file.attributes).unwrap_or_default();
        let mut signatures = Vec::from_iter(self.universe.signature_text(class, attributes));
        for sort in MemberKind::ALL {
            for declared in self.reflector().declared(class, sort)?.iter() {
                if self.holds_data(declared, rank) {
                    signatures.push(self.universe.member_signature(declared.member).1.to_owned());
                    signatures
                        .extend(self.universe.signature_text(class, self.universe.declaration(declared.member).1));
                }
            }
        }
        // What the class inherits from the JDK is data too, such as the frames of an exception.
        for above in self
            .universe
            .program
            .lineage(class)
            .filter(|&it| !self.universe.program[it].is_application)
            .collect::<Vec<_>>()
        {
            let methods = self.reflector().declared(above, MemberKind::Method)?;
            let getters = methods.iter().filter(|declared| self.is_public_getter(above, declared));
            signatures.extend(getters.map(|getter| self.universe.member_signature(getter.member).1.to_owned()));
        }
        for signature in signatures {
            self.universe.signature_classes(&signature).into_iter().for_each(|bound| self.raise(bound, Rank::Bound));
        }
        Ok(())
    }

    fn rank_of(&self, class: ClassId) -> Option<Rank> {
        self.exposure.ranks.get(&class).copied()
    }

    fn name_of(&self, member: Member) -> &str {
        self.universe.member_signature(member).0
    }
}

struct Guesser<'g, 'a> {
    universe: &'g mut Universe<'a>,
    image: &'g mut Image,
    reflection: &'g mut Reflection,
    exposure: &'g mut Guesses,
}

impl<'a> Guesser<'_, 'a> {
    fn define_proxies(&mut self, interfaces: &[ClassId], demands: Demands) -> Result<(), Error> {
        if demands.contains(Demands::PROXIES) {
            self.reflector().define_proxy(interfaces)?;
        }
        if demands.contains(Demands::LAMBDAS) {
            self.reflector().define_lambda_classes(interfaces)?;
        }
        Ok(())
    }

    fn reflector(&mut self) -> Reflector<'_, 'a> {
        Reflector { universe: self.universe, image: self.image, reflection: self.reflection }
    }
}

impl Guesses {
    fn on<'g, 'a>(&'g mut self, front: &'g mut Front<'a>) -> Guesser<'g, 'a> {
        Guesser {
            universe: &mut front.universe,
            image: &mut front.image,
            reflection: &mut front.reflection,
            exposure: self,
        }
    }

    pub fn new(front: &mut Front<'_>, options: &Options) -> Result<Self, Error> {
        let leading = options.main_class.iter().chain(&options.exports).map(|name| name.replace('.', "/")).collect();
        let mut guesses = Guesses { leading, ..Guesses::default() };
        guesses.on(front).read_flags(options)?;
        Ok(guesses)
    }

    pub fn round(&mut self, analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
        let users = [abi::demands::CLASS, abi::resources::CLASS];
        if users.iter().any(|user| analysis.supplier.universe().loaded(user).is_some())
            && !std::mem::replace(&mut self.has_read_metadata, true)
        {
            graal::read(&mut analysis.supplier, &mut self.requests)?;
        }
        let texts = std::mem::take(&mut self.requests.texts);
        texts.iter().try_for_each(|text| add_requested_text(analysis, text))?;
        for found in analysis.supplier.front.take_class_literals() {
            self.on(&mut analysis.supplier.front).note_literals(found);
        }
        let mut demands = Demands::empty();
        if analysis.supplier.universe().loaded(abi::demands::CLASS).is_some() {
            for (demand, signal) in Demands::SIGNALS {
                let method = analysis.supplier.universe_mut().known_method(signal)?;
                demands.set(demand, analysis.is_reached(method));
            }
        }
        let changes = analysis.supplier.front.reflection.changes;
        if !demands.is_empty() || !analysis.supplier.front.reflection.sought.is_empty() {
            let class = analysis.supplier.universe_mut().class(abi::class::CLASS)?;
            let image = analysis.supplier.image();
            let classes =
                analysis.objects_of(class).iter().filter_map(|&mirror| image.mirrored(Constant::Object(mirror)));
            let evidence = Evidence {
                demands,
                classes: classes.map(|class| (class, analysis.is_instantiated(class))).collect(),
                literals: analysis.literals().all.iter().copied().collect(),
                resources: image
                    .resources()
                    .map(|it| it.1)
                    .filter(|&contents| analysis.is_included(contents))
                    .collect(),
            };
            self.initialized = evidence
                .classes
                .iter()
                .map(|it| it.0)
                .filter(|&it| analysis.supplier.evaluator.is_initialized(it))
                .collect();
            self.on(&mut analysis.supplier.front).follow_evidence(&evidence)?;
        }
        let mut has_included = false;
        for class in analysis
            .supplier
            .front
            .reflection
            .mentioned
            .clone()
            .into_iter()
            .filter(|_| demands.contains(Demands::NAMES))
        {
            let mirror = analysis.supplier.mirror(class)?;
            has_included |= analysis.add_object(mirror);
        }
        Ok(!texts.is_empty() || has_included || analysis.supplier.front.reflection.changes != changes)
    }
}
