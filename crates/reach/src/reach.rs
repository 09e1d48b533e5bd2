//! Runs the policies in order.

use cortado_ir::ClassId;
use cortado_universe::Error;
use rustc_hash::FxHashSet;

use crate::evidence::Evidence;
use crate::facts::ClassFacts;
use crate::policies::{self, Input, Policy};
use crate::ranks::Ranks;
use crate::request::{Decision, Rank, Request};

pub struct Reach {
    policies: Vec<Box<dyn Policy>>,
    ranks: Ranks,
    requested: FxHashSet<Request>,
}

impl Reach {
    /// `guesses` is false for `--no-guess`.
    pub fn new(guesses: bool) -> Self {
        let policies = if guesses { policies::all() } else { policies::without_guesses() };
        Reach { policies, ranks: Ranks::default(), requested: FxHashSet::default() }
    }

    pub fn rank(&self, class: ClassId) -> Option<Rank> {
        self.ranks.of(class)
    }

    /// The requests that the evidence calls for, and that were not made before.
    ///
    /// Carrying them out links code, which gives more evidence, so the linker calls this until it returns nothing.
    pub fn decide(&mut self, facts: &mut dyn ClassFacts, evidence: &Evidence) -> Result<Vec<Decision>, Error> {
        let mut decisions = Vec::new();
        for policy in &mut self.policies {
            // A rank can lead the same policy to further ranks, as when member types have members.
            let mut has_raised = true;
            while std::mem::take(&mut has_raised) {
                let mut input = Input { facts, evidence, ranks: &self.ranks, decisions: Vec::new() };
                policy.decide(&mut input)?;
                for decision in input.decisions {
                    match decision.request {
                        _ if self.requested.contains(&decision.request) => continue,
                        Request::Raise(class, rank) => {
                            has_raised |= self.ranks.raise(facts, class, rank, &decision.reason)
                        }
                        _ => decisions.push(decision.clone()),
                    }
                    self.requested.insert(decision.request);
                }
            }
        }
        Ok(decisions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;

    const PROGRAM: &str = "
        class lib/Base dependency
          private id I
        class lib/Item dependency extends=lib/Base
        class lib/Line dependency
          private item Llib/Item;
        class app/Order user
          private line Llib/Line;
        demands FIELDS
        held app/Order";

    #[test]
    fn a_reason_leads_from_the_evidence_to_the_member() {
        let Scenario { mut classes, evidence, .. } = Scenario::parse(&[PROGRAM]);
        let decisions = Reach::new(true).decide(&mut classes, &evidence).unwrap();
        let for_id = decisions.iter().find(|it| it.request.describe(&classes) == "reflection may use lib.Base.id");
        let expected = [
            "app.Order is your own class",
            "lib.Line is the type of a member of app.Order",
            "lib.Item is the type of a member of lib.Line",
            "lib.Base is a supertype of lib.Item",
            "libraries commonly use the fields of such a class",
        ];
        assert_eq!(for_id.unwrap().reason.sentences(&classes), expected);
    }

    #[test]
    fn without_guesses_only_what_is_declared_gets_linked() {
        let requests = |more| {
            let Scenario { mut classes, evidence, .. } = Scenario::parse(&[PROGRAM, more]);
            let decisions = Reach::new(false).decide(&mut classes, &evidence).unwrap();
            let requests = decisions.iter().map(|it| it.request.describe(&classes));
            requests.filter(|it| it.contains(" use ")).collect::<Vec<_>>()
        };
        assert_eq!(requests("string line"), [""; 0]);
        assert_eq!(requests("entry app/Order open"), ["reflection may use app.Order.line"]);
    }

    #[test]
    fn no_request_is_made_twice() {
        let (Scenario { mut classes, evidence, .. }, mut reach) = (Scenario::parse(&[PROGRAM]), Reach::new(true));
        assert!(!reach.decide(&mut classes, &evidence).unwrap().is_empty());
        assert!(reach.decide(&mut classes, &evidence).unwrap().is_empty());
    }
}
