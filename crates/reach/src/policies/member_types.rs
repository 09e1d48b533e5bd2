//! A data binder goes on from a class to the types of its fields, constructors, getters and setters.

use cortado_abi::MemberKind;
use cortado_classfile::MethodFlags;
use cortado_ir::ClassId;
use cortado_universe::{Error, class_names};
use rustc_hash::FxHashSet;

use super::{Input, Policy, purpose};
use crate::facts::MemberDescription;
use crate::purpose::Purpose;
use crate::reason::Finding;
use crate::request::{Rank, Request};

#[derive(Default)]
pub struct MemberTypes {
    /// The classes whose member types have been ranked, each with the rank that it had then.
    followed: FxHashSet<(ClassId, Rank)>,
}

impl Policy for MemberTypes {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if input.evidence.demands.member_kinds().next().is_none() {
            return Ok(());
        }
        for (class, rank, reason) in input.ranks.iter().filter(|&(_, rank, _)| rank >= Rank::DataBound) {
            if input.facts.class(class).is_on_class_path() && self.followed.insert((class, rank)) {
                for name in data_signatures(input, class, rank)?.iter().flat_map(|signature| class_names(signature)) {
                    if let Some(ty) = input.facts.find(&name) {
                        input.request(Request::Raise(ty, Rank::DataBound), reason.and(Finding::MemberType(ty, class)));
                    }
                }
            }
        }
        Ok(())
    }
}

/// The descriptors and generic signatures that mention the types of the class's data.
fn data_signatures(input: &mut Input<'_>, class: ClassId, rank: Rank) -> Result<Vec<String>, Error> {
    let (description, components) = (input.facts.class(class), input.components(class)?);
    let mut signatures = Vec::from_iter(description.generic_signature.clone());
    for kind in MemberKind::ALL {
        for member in input.facts.members(class, kind)?.iter() {
            if holds_data(member, purpose(member, &components), rank) {
                signatures.push(member.descriptor.to_string());
                signatures.extend(member.generic_signature.clone());
            }
        }
    }
    // What the class inherits from the JDK is data too, such as the frames of an exception.
    for &above in &description.lineage {
        let inherited = input.facts.class(above);
        if !inherited.is_on_class_path() && inherited.is_public() {
            let methods = input.facts.members(above, MemberKind::Method)?;
            let getters = methods.iter().filter(|method| method.is_public() && purpose(method, &[]) == Purpose::Getter);
            signatures.extend(getters.map(|getter| getter.descriptor.to_string()));
        }
    }
    Ok(signatures)
}

fn holds_data(member: &MemberDescription, purpose: Purpose, rank: Rank) -> bool {
    match purpose {
        Purpose::Constant => false,
        // Such as an annotated factory, or a method of an interface that a proxy turns into a remote call.
        Purpose::Other => {
            rank == Rank::Open && (!member.annotations.is_empty() || member.flags.contains(MethodFlags::ABSTRACT))
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    #[test]
    fn table() {
        for (rank, member, is_followed) in [
            ("DataBound", "private item La/Item;", true),
            ("DataBound", "private items La/Missing; signature=La/Missing<La/Item;>;", true),
            ("DataBound", "public getItem ()La/Item;", true),
            ("DataBound", "public <init> (La/Item;)V", true),
            ("DataBound", "public static final NONE La/Item;", false),
            ("DataBound", "public abstract fetch ()La/Item;", false),
            ("Open", "public abstract fetch ()La/Item;", true),
            ("Open", "public fetch ()La/Item;", false),
            ("Named", "private item La/Item;", false),
        ] {
            let classes = format!("class a/Item dependency\n class a/Order dependency\n {member}");
            let expected = if is_followed { "a.Item has the rank DataBound" } else { "" };
            check(MemberTypes::default(), &[&classes, "demands FIELDS", &format!("rank a/Order {rank}")], expected);
        }
    }

    #[test]
    fn of_the_jdk_only_inherited_getters_are_followed() {
        let classes = "
            class j/Frame java-base
            class j/Secret java-base
            class j/Throwable java-base
              private secret Lj/Secret;
              public getFrame ()Lj/Frame;
            class a/Failure dependency extends=j/Throwable";
        let expected = "j.Frame has the rank DataBound";
        check(MemberTypes::default(), &[classes, "demands FIELDS", "rank a/Failure DataBound"], expected);
        check(MemberTypes::default(), &[classes, "demands FIELDS", "rank j/Throwable DataBound"], "");
    }
}
