//! Ranks each class whose class object the program holds: by who wrote it, and who has a literal for it.

use cortado_ir::ClassId;
use cortado_universe::Error;

use super::{Input, Policy};
use crate::evidence::HeldClass;
use crate::reason::Finding;
use crate::request::{Rank, Request};

pub struct HeldClasses;

impl Policy for HeldClasses {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        for &held in &input.evidence.held {
            if let Some((rank, finding)) =
                rank(input, held).filter(|&(rank, _)| input.ranks.of(held.class) < Some(rank))
            {
                input.request(Request::Raise(held.class, rank), finding);
            }
        }
        Ok(())
    }
}

fn rank(input: &mut Input<'_>, HeldClass { class, is_instantiated, .. }: HeldClass) -> Option<(Rank, Finding)> {
    let mut escaping = input.evidence.class_literals(class).iter().filter(|literal| literal.escapes);
    let literal = escaping.clone().next().map(|literal| Finding::ClassLiteral(class, literal.site));
    let users_literal =
        escaping.find(|it| it.is_in_user_code).map(|literal| Finding::ClassLiteral(class, literal.site));
    let description = input.facts.class(class);
    match (description.is_on_class_path(), users_literal, literal) {
        (true, ..) if description.is_users() => Some((Rank::Open, Finding::UserClass(class))),
        (true, Some(finding), _) => Some((Rank::Open, finding)),
        (true, ..) if description.is_bundled && is_used_by_user(input, class) => {
            Some((Rank::DataBound, Finding::UsedByUser(class)))
        }
        (true, None, Some(finding)) => Some((Rank::Named, finding)),
        (true, None, None) => is_instantiated.then_some((Rank::Instantiated, Finding::Instantiated(class))),
        (false, Some(finding), _) => Some((Rank::DataBound, finding)),
        (false, ..) if is_instantiated && is_used_by_user(input, class) => {
            Some((Rank::Named, Finding::UsedByUser(class)))
        }
        (false, None, finding) => finding.map(|finding| (Rank::Recognized, finding)),
    }
}

/// The user's code may use a class that is not public through its nearest public superclass.
fn is_used_by_user(input: &mut Input<'_>, class: ClassId) -> bool {
    let lineage = &input.facts.class(class).lineage;
    let public = lineage.iter().copied().find(|&above| input.facts.class(above).is_public());
    let mut visible = [class].into_iter().chain(public.filter(|&public| public != ClassId::OBJECT));
    visible.any(|class| input.evidence.used_by_user.contains(&*input.facts.class(class).name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    #[test]
    fn table() {
        for (owner, evidence, rank) in [
            ("user", "held a/B", "Open"),
            ("dependency", "held a/B", ""),
            ("dependency", "held a/B instantiated", "Instantiated"),
            ("dependency", "held a/B\n literal a/B", "Named"),
            ("dependency", "held a/B\n literal a/B compared", ""),
            ("dependency", "held a/B\n literal a/B user", "Open"),
            ("dependency", "held a/B\n literal a/B user compared", ""),
            ("dependency", "literal a/B user", ""),
            ("dependency", "held a/B\n used a/B", ""),
            ("dependency bundled", "held a/B\n used a/B", "DataBound"),
            ("java-base", "held a/B instantiated", ""),
            ("java-base", "held a/B\n literal a/B", "Recognized"),
            ("java-base", "held a/B\n literal a/B user", "DataBound"),
            ("java-base", "held a/B instantiated\n used a/B", "Named"),
            ("java-base hidden extends=a/Base", "held a/B instantiated\n used a/Base", "Named"),
            ("java-base extends=a/Base", "held a/B instantiated\n used a/Base", ""),
        ] {
            let expected = if rank.is_empty() { String::new() } else { format!("a.B has the rank {rank}") };
            check(HeldClasses, &["class a/Base java-base", &format!("class a/B {owner}"), evidence], &expected);
        }
    }
}
