//! A constructor of the JDK is likely to be called if the user's code has literals for its class and for the types of
//! its parameters, as in `copy(TreeSet.class)` and `kind.getConstructor(Collection.class)`.

use cortado_abi::{Access, Demands, MemberKind};
use cortado_classfile::MethodDescriptor;
use cortado_ir::ClassId;
use cortado_universe::Error;

use super::{Input, Policy};
use crate::facts::ClassKind;
use crate::reason::{Finding, Reason, Site};
use crate::request::Request;

pub struct LiteralConstructors;

impl Policy for LiteralConstructors {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        for held in input.evidence.held.iter().filter(|_| input.evidence.demands.contains(Demands::CONSTRUCTORS)) {
            let (class, description) = (held.class, input.facts.class(held.class));
            let is_in_jdk = description.kind == ClassKind::File && !description.is_on_class_path();
            let Some(site) = users_literal(input, class).filter(|_| is_in_jdk) else { continue };
            let reason = Reason::from(Finding::ClassLiteral(class, site)).and(Finding::Conventional("constructor"));
            for constructor in input.facts.members(class, MemberKind::Constructor)?.iter() {
                if constructor.is_public() && has_literal_parameters(input, &constructor.descriptor) {
                    input.request(Request::Grant(constructor.member, Access::Invoke), reason.clone());
                }
            }
        }
        Ok(())
    }
}

fn users_literal(input: &Input<'_>, class: ClassId) -> Option<Site> {
    input.evidence.class_literals(class).iter().find(|it| it.is_in_user_code && it.escapes).map(|it| it.site)
}

/// A primitive type always counts, since its literal compiles to the read of a field.
fn has_literal_parameters(input: &Input<'_>, descriptor: &str) -> bool {
    MethodDescriptor::parse(descriptor).is_ok_and(|descriptor| {
        descriptor.parameters().map(|ty| ty.to_string()).all(|ty| {
            let name = ty.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(&ty);
            ty.len() == 1 || input.facts.loaded(name).is_some_and(|class| users_literal(input, class).is_some())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class u/Items java-base interface
        class u/Set java-base
          public <init> (I)V
          public <init> (Lu/Items;)V
          private <init> (J)V
        held u/Set";

    #[test]
    fn table() {
        let (sized, copying) = ("reflection may call u.Set.<init>(I)V", "reflection may call u.Set.<init>(Lu/Items;)V");
        for (evidence, expected) in [
            ("demands CONSTRUCTORS\n literal u/Set user\n literal u/Items user", &[sized, copying][..]),
            ("demands CONSTRUCTORS\n literal u/Set user\n literal u/Items", &[sized]),
            ("demands CONSTRUCTORS\n literal u/Set\n literal u/Items user", &[]),
            ("demands FIELDS\n literal u/Set user", &[]),
        ] {
            check(LiteralConstructors, &[CLASSES, evidence], &expected.join("\n"));
        }
    }
}
