//! Libraries read the JDK's private settings through `Unsafe`. A setting is a static variable of a primitive type in a
//! class that is not public, and a string gives its name.

use cortado_abi::{self as abi, Access, MemberKind};
use cortado_classfile::MethodFlags;
use cortado_universe::Error;

use super::{Input, Policy};
use crate::facts::{ClassKind, MemberDescription};
use crate::reason::{Finding, Reason};
use crate::request::Request;

pub struct ProbedSettings;

impl Policy for ProbedSettings {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        let (evidence, has_unsafe) = (input.evidence, input.facts.loaded(abi::public_unsafe::CLASS).is_some());
        for held in evidence.held.iter().filter(|held| has_unsafe && !held.is_instantiated) {
            let class = input.facts.class(held.class);
            if class.kind != ClassKind::File || class.is_on_class_path() || class.is_public() {
                continue;
            }
            for field in input.facts.members(held.class, MemberKind::Field)?.iter().filter(|it| is_setting(it)) {
                if evidence.string(&field.name).is_some() {
                    let name = Finding::NameIsString(field.name.as_ref().into());
                    let reason = Reason::from(Finding::Held(held.class)).and(name);
                    input.request(Request::Grant(field.member, Access::Read), reason);
                }
            }
        }
        Ok(())
    }
}

fn is_setting(field: &MemberDescription) -> bool {
    field.is_static() && !field.flags.contains(MethodFlags::FINAL) && field.descriptor.len() == 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    #[test]
    fn table() {
        let (setting, with_unsafe) = ("private static MAX J", "class sun/misc/Unsafe other-jdk");
        for (owner, field, other, expected) in [
            ("java-base hidden", setting, with_unsafe, "reflection may read a.B.MAX"),
            ("java-base hidden", setting, "", ""),
            ("java-base", setting, with_unsafe, ""),
            ("dependency hidden", setting, with_unsafe, ""),
            ("java-base hidden", "private static MIN J", with_unsafe, ""),
            ("java-base hidden", "private static final MAX J", with_unsafe, ""),
            ("java-base hidden", "private static MAX [J", with_unsafe, ""),
        ] {
            check(ProbedSettings, &[&format!("class a/B {owner}"), field, other, "held a/B", "string MAX"], expected);
        }
    }
}
