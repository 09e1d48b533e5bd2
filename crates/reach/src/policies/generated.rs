//! The members of lambdas and proxies, whose classes the compiler generates.

use cortado_abi::{Access, Demands, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::{Error, Owner};

use super::{Input, Policy};
use crate::facts::{ClassKind, MemberDescription};
use crate::reason::{Finding, Reason};
use crate::request::{Rank, Request};

/// The runtime derives a proxy's methods from those of its supertypes, which a rank passes on to.
pub struct ProxyMembers;

pub struct LambdaMembers {
    /// If false, only the members whose names the program looks up, and those of open interfaces' lambdas, are granted.
    pub guesses: bool,
}

impl Policy for ProxyMembers {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if input.demands(Demands::METHODS | Demands::LOOKUPS) {
            for class in instantiated(input, ClassKind::Proxy) {
                input.request(Request::Raise(class, Rank::Recognized), Finding::Instantiated(class));
            }
        }
        Ok(())
    }
}

impl Policy for LambdaMembers {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        for class in instantiated(input, ClassKind::Lambda) {
            for kind in [MemberKind::Field, MemberKind::Method] {
                decide_lambda(input, class, kind, self.guesses)?;
            }
        }
        Ok(())
    }
}

fn instantiated(input: &mut Input<'_>, kind: ClassKind) -> Vec<ClassId> {
    let classes = input.evidence.held.iter().filter(|held| held.is_instantiated).map(|held| held.class);
    classes.filter(|&class| input.facts.class(class).kind == kind).collect()
}

fn decide_lambda(input: &mut Input<'_>, class: ClassId, kind: MemberKind, guesses: bool) -> Result<(), Error> {
    let evidence = input.evidence;
    let lists_all = evidence.demands.member_kinds().any(|demanded| demanded == kind);
    if !lists_all && !evidence.sought.iter().any(|&(sought, _)| sought == kind) {
        return Ok(());
    }
    let (owner, reason) = (input.facts.class(class).owner, Reason::from(Finding::Instantiated(class)));
    if lists_all {
        input.request(Request::ListAll(class, kind), reason.clone());
    }
    let is_open = input.facts.class(class).interfaces.iter().any(|&it| input.ranks.of(it) == Some(Rank::Open));
    let access = if kind == MemberKind::Field { Access::Read } else { Access::Invoke };
    for member in input.facts.members(class, kind)?.iter() {
        let is_sought = evidence.sought.iter().any(|(sought, name)| *sought == kind && **name == *member.name);
        if is_sought && !lists_all {
            input.request(Request::ListNamed(class, kind, member.name.to_string()), reason.clone());
        }
        if input.facts.is_granted(member.member, access) || owner == Owner::JavaBase && !member.is_public() {
            continue;
        }
        if is_sought {
            input.request(
                Request::Grant(member.member, access),
                reason.and(Finding::NameIsSought((*member.name).into())),
            );
        } else if lists_all
            && (is_open
                || guesses
                    && (owner == Owner::User || kind == MemberKind::Field || overrides_granted(input, class, member)?))
        {
            input.request(Request::Grant(member.member, access), reason.clone());
        }
    }
    Ok(())
}

/// Whether a lambda's method implements one that reflection may call on its interface.
fn overrides_granted(input: &mut Input<'_>, lambda: ClassId, method: &MemberDescription) -> Result<bool, Error> {
    for &above in &input.facts.class(lambda).supertypes {
        if input.facts.declares(above, &method.name) {
            let declared = input.facts.members(above, MemberKind::Method)?;
            let mut overridden = declared.iter().filter(|other| other.signature() == method.signature());
            if overridden.any(|other| input.facts.is_granted(other.member, Access::Invoke)) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    #[test]
    fn table() {
        let (listed, granted) = ("reflection may list the methods of a.L", "reflection may call a.L.run()V");
        for (class, evidence, expected) in [
            ("user lambda", "demands METHODS", &[listed, granted][..]),
            ("dependency lambda", "demands METHODS", &[listed]),
            ("dependency lambda", "demands METHODS\n granted a/Task run", &[listed, granted]),
            ("dependency lambda", "demands METHODS\n rank a/Task Open", &[listed, granted]),
            ("dependency lambda", "sought method run", &["reflection may find the method a.L.run", granted]),
            ("user lambda", "sought method other", &[]),
            (
                "user lambda",
                "demands FIELDS",
                &["reflection may list the fields of a.L", "reflection may read a.L.arg$1"],
            ),
            ("java-base lambda", "demands FIELDS", &["reflection may list the fields of a.L"]),
            ("user proxy", "demands LOOKUPS", &["a.L has the rank Recognized"]),
            ("user proxy", "demands FIELDS", &[]),
            ("user", "demands METHODS", &[]),
        ] {
            let classes = format!(
                "class a/Task dependency interface
                   public abstract run ()V
                 class a/L {class} implements=a/Task
                   private final arg$1 I
                   public run ()V"
            );
            let (parts, expected) = ([&classes, "held a/L instantiated", evidence], expected.join("\n"));
            match class.ends_with("proxy") {
                true => check(ProxyMembers, &parts, &expected),
                false => check(LambdaMembers { guesses: true }, &parts, &expected),
            }
        }
    }
}
