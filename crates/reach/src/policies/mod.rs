//! The rules, one to a file. Each file ends with a table of examples.

mod collections;
mod composed_names;
mod configured;
mod generated;
mod held_classes;
mod literal_constructors;
mod marked_proxies;
mod member_types;
mod members;
mod metadata;
mod named_classes;
mod opened;
mod own_classes;
mod probed_settings;
mod proxies;
mod serialization;
mod sought_names;
mod stream_classes;
mod unreferenced;

use std::rc::Rc;

use cortado_abi::{Demands, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::Error;

use crate::evidence::Evidence;
use crate::facts::{ClassFacts, MemberDescription};
use crate::purpose::Purpose;
use crate::ranks::Ranks;
use crate::reason::Reason;
use crate::request::{Decision, Request};
use crate::xml_bridges;

pub trait Policy {
    /// Makes requests with [`Input::request`]. Repeating an earlier request is harmless.
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error>;
}

/// The policies that give ranks come first, since the others read them.
pub fn all() -> Vec<Box<dyn Policy>> {
    vec![
        Box::new(named_classes::NamedClasses::default()),
        Box::new(own_classes::OwnClasses::default()),
        Box::new(configured::Configured::default()),
        Box::new(held_classes::HeldClasses),
        Box::new(composed_names::ComposedNames::default()),
        Box::new(unreferenced::UnreferencedClasses::default()),
        Box::new(collections::Collections),
        Box::new(generated::ProxyMembers),
        Box::new(generated::LambdaMembers { guesses: true }),
        Box::new(member_types::MemberTypes::default()),
        Box::new(members::Members::default()),
        Box::new(sought_names::SoughtNames::default()),
        Box::new(probed_settings::ProbedSettings),
        Box::new(serialization::Serialization::default()),
        Box::new(metadata::Metadata),
        Box::new(proxies::Proxies),
        Box::new(marked_proxies::MarkedProxies),
        Box::new(literal_constructors::LiteralConstructors),
        Box::new(stream_classes::StreamClasses::new(true)),
        Box::new(opened::OpenedClasses::default()),
    ]
}

/// The policies of `--no-guess`. Only `--reflect` gives a class a rank, and only constant names stand for members.
pub fn without_guesses() -> Vec<Box<dyn Policy>> {
    vec![
        Box::new(configured::Configured::default()),
        Box::new(generated::ProxyMembers),
        Box::new(members::Members::without_guesses()),
        Box::new(sought_names::SoughtNames::default()),
        Box::new(generated::LambdaMembers { guesses: false }),
        Box::new(metadata::Metadata),
        Box::new(stream_classes::StreamClasses::new(false)),
        Box::new(opened::OpenedClasses::default()),
    ]
}

/// What a policy sees, and the list that it adds its decisions to.
pub struct Input<'i> {
    pub facts: &'i mut dyn ClassFacts,
    pub evidence: &'i Evidence,
    pub ranks: &'i Ranks,
    pub decisions: Vec<Decision>,
}

impl Input<'_> {
    fn request(&mut self, request: Request, reason: impl Into<Reason>) {
        self.decisions.push(request.because(reason));
    }

    fn demands(&self, any_of: Demands) -> bool {
        self.evidence.demands.intersects(any_of)
    }

    fn has_xml(&mut self) -> bool {
        xml_bridges::has_xml(self.facts, self.evidence, self.ranks)
    }

    /// Requests the classes through which the program may implement these interfaces at run time.
    fn request_proxies(&mut self, interfaces: &[ClassId], reason: &Reason) {
        if self.demands(Demands::PROXIES) {
            self.request(Request::Proxy(interfaces.to_vec()), reason.clone());
        }
        if self.demands(Demands::LAMBDAS) {
            self.request(Request::LambdaClass(interfaces.to_vec()), reason.clone());
        }
    }

    /// The fields that are a record's components; none for other classes.
    fn components(&mut self, class: ClassId) -> Result<Rc<[MemberDescription]>, Error> {
        if self.facts.class(class).is_record { self.facts.members(class, MemberKind::Field) } else { Ok(Rc::default()) }
    }
}

fn purpose(member: &MemberDescription, components: &[MemberDescription]) -> Purpose {
    Purpose::of(member, |name| components.iter().any(|component| &*component.name == name))
}
