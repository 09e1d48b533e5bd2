//! Decides what reflection may need in a closed world: evidence in, requests with reasons out.
//!
//! A lookup on a constant class needs no decision, since the linker folds it. But class objects also pass through maps
//! and arrays, where the analysis loses track of them, so any of them may reach any reflective call. Linking every
//! member of every class would link the whole class path and most of the JDK. So some *policies* give each class a
//! [`Rank`] from the way in which the program came by it, and others request the members that this rank calls for.
//! `docs/reflection.md` has the same rules in users' terms.
//!
//! Policies change nothing: they read [`Evidence`] and [`ClassFacts`], and the linker carries out their [`Request`]s.

mod configuration;
mod evidence;
mod facts;
mod jdk_api;
mod names;
mod policies;
mod purpose;
mod ranks;
mod reach;
mod reason;
mod request;
mod resources;
#[cfg(test)]
mod scenario;
mod words;
mod xml_bridges;

pub use self::configuration::{
    Configuration, Entry, METADATA_FOLDER, MetadataFile, RequestedText, Surroundings, opened_classes,
};
pub use self::evidence::{ClassLiteral, Evidence, HeldClass};
pub use self::facts::{ClassDescription, ClassFacts, ClassKind, MemberDescription, References};
pub use self::jdk_api::is_in_api_package;
pub use self::reach::Reach;
pub use self::reason::{Finding, Names, Origin, Reason, Site, TextSource};
pub use self::request::{Decision, Rank, Request};
pub use self::resources::{ResourceNames, holds_private_key, secret_mark};
pub use self::xml_bridges::XML_FACTORIES;
