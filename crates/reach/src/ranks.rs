//! The rank that each class has reached.

use cortado_ir::ClassId;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::facts::{ClassFacts, ClassKind};
use crate::reason::{Finding, Reason};
use crate::request::Rank;

/// These packages and classes of `java.lang` describe the running program. They hold no data to bind, and their
/// getters would link all of reflection.
const INTROSPECTIVE: [&str; 6] = ["Class", "Module", "Package", "Thread", "invoke/", "reflect/"];

#[derive(Default)]
pub struct Ranks {
    ranks: IndexMap<ClassId, (Rank, Reason), FxBuildHasher>,
}

impl Ranks {
    /// Raises a class, or the element type of an array, together with its supertypes. Returns whether any rank changed.
    pub fn raise(&mut self, facts: &mut dyn ClassFacts, class: ClassId, rank: Rank, reason: &Reason) -> bool {
        let class = facts.class(class).element.unwrap_or(class);
        let mut has_changed = false;
        for &above in [class].iter().chain(&facts.class(class).supertypes) {
            let description = facts.class(above);
            let rank = match description.name.strip_prefix("java/lang/") {
                _ if description.is_on_class_path() => rank,
                Some(name) if rank < Rank::Open && INTROSPECTIVE.iter().any(|start| name.starts_with(start)) => {
                    rank.min(Rank::Instantiated)
                }
                // An open class does not open its supertypes in the JDK.
                _ if above != class => rank.min(Rank::DataBound),
                _ => rank,
            };
            if description.kind == ClassKind::File && self.of(above) < Some(rank) {
                let reason = if above == class { reason.clone() } else { reason.and(Finding::Supertype(above, class)) };
                self.ranks.insert(above, (rank, reason));
                has_changed = true;
            }
        }
        has_changed
    }

    pub fn of(&self, class: ClassId) -> Option<Rank> {
        self.ranks.get(&class).map(|&(rank, _)| rank)
    }

    /// Why the class has its rank, if that is at least `rank`.
    pub fn reason_if(&self, class: ClassId, rank: Rank) -> Option<&Reason> {
        self.ranks.get(&class).filter(|(own, _)| *own >= rank).map(|(_, reason)| reason)
    }

    /// In the order in which the classes first got a rank.
    pub fn iter(&self) -> impl Iterator<Item = (ClassId, Rank, &Reason)> {
        self.ranks.iter().map(|(&class, (rank, reason))| (class, *rank, reason))
    }
}
