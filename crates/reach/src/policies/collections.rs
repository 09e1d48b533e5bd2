//! Libraries meet instances of classes that they know only by a supertype, such as `ArrayList` by `List.class`.

use cortado_abi::{Access, Demands, MemberKind, NO_ARG_CONSTRUCTOR};
use cortado_ir::ClassId;
use cortado_universe::{Error, Owner};

use super::{Input, Policy};
use crate::facts::{ClassDescription, ClassKind};
use crate::reason::{Finding, Reason};
use crate::request::{Rank, Request};

pub struct Collections;

impl Policy for Collections {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        let evidence = input.evidence;
        for class in evidence.held.iter().filter(|held| held.is_instantiated).map(|held| held.class) {
            let description = input.facts.class(class);
            // Code that lists the methods of whatever it is given may be given any collection or iterator.
            if input.demands(Demands::METHODS) && description.owner == Owner::JavaBase {
                let is_named = |ty, above: &ClassDescription| {
                    evidence.has_literal(ty) || above.is_interface() && evidence.used_by_user.contains(&*above.name)
                };
                if let Some(reason) = named_supertype(input, class, is_named) {
                    input.request(Request::Raise(class, Rank::Instantiated), reason);
                }
            }
            // Data binders look up a collection's no-argument constructor even if they never call it.
            if input.demands(Demands::CONSTRUCTORS)
                && description.kind == ClassKind::File
                && let Some(reason) =
                    named_supertype(input, class, |ty, above| above.is_interface() && evidence.has_literal(ty))
            {
                input.request(Request::ListAll(class, MemberKind::Constructor), reason.clone());
                let constructors = input.facts.members(class, MemberKind::Constructor)?;
                if let Some(constructor) = constructors.iter().find(|it| it.signature() == NO_ARG_CONSTRUCTOR) {
                    input.request(Request::Grant(constructor.member, Access::Invoke), reason);
                }
            }
        }
        Ok(())
    }
}

/// Finds a supertype that `is_named`. `Object` and `Serializable` say nothing about a class.
fn named_supertype(
    input: &mut Input<'_>,
    class: ClassId,
    is_named: impl Fn(ClassId, &ClassDescription) -> bool,
) -> Option<Reason> {
    let supertypes = &input.facts.class(class).supertypes;
    let mut telling = supertypes.iter().copied().filter(|ty| ![ClassId::OBJECT, ClassId::SERIALIZABLE].contains(ty));
    let named = telling.find(|&ty| is_named(ty, &input.facts.class(ty)))?;
    Some(Finding::InstanceOfNamedType(class, named).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class u/List java-base interface
        class u/Array java-base implements=u/List implements=java/io/Serializable
          public <init> ()V
          public <init> (I)V";

    #[test]
    fn table() {
        let constructors = "reflection may list the constructors of u.Array\nreflection may call u.Array.<init>()V";
        for (demand, evidence, expected) in [
            ("METHODS", "held u/Array instantiated\n literal u/List", "u.Array has the rank Instantiated"),
            ("METHODS", "held u/Array instantiated\n used u/List", "u.Array has the rank Instantiated"),
            ("METHODS", "held u/Array\n literal u/List", ""),
            ("METHODS", "held u/Array instantiated\n literal java/io/Serializable\n literal java/lang/Object", ""),
            ("CONSTRUCTORS", "held u/Array instantiated\n literal u/List", constructors),
            ("CONSTRUCTORS", "held u/Array instantiated\n used u/List", ""),
            ("FIELDS", "held u/Array instantiated\n literal u/List", ""),
        ] {
            check(Collections, &[CLASSES, &format!("demands {demand}"), evidence], expected);
        }
    }
}
