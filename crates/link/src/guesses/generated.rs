//! The members of lambdas and proxies, whose classes the compiler generates.

use cortado_abi::{Demands, MemberKind};
use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, Shape};
use cortado_reflect::{Access, Declared, Reflection};
use cortado_universe::{Error, Member, Universe, optional};

use super::{Guesser, Rank};

impl Guesser<'_, '_> {
    pub fn expose_generated(&mut self, class: ClassId, demands: Demands) -> Result<(), Error> {
        if self.universe.classes[class].is_proxy {
            // The runtime derives a proxy's methods from those of its supertypes.
            if demands.intersects(Demands::METHODS | Demands::LOOKUPS) {
                self.raise(class, Rank::Known);
            }
        } else if self.universe.program[class].shape == Shape::Instance {
            for sort in [MemberKind::Field, MemberKind::Method] {
                self.expose_lambda(class, sort, demands.member_kinds().any(|demanded| demanded == sort))?;
            }
        }
        Ok(())
    }

    fn expose_lambda(&mut self, class: ClassId, sort: MemberKind, lists_all: bool) -> Result<(), Error> {
        if !lists_all && !self.reflection.sought.iter().any(|&(sought, _)| sought == sort) {
            return Ok(());
        }
        let is_sought = |universe: &Universe<'_>, reflection: &Reflection, declared: &Declared| {
            reflection.sought.contains(&(sort, universe.member_signature(declared.member).0.to_owned()))
        };
        self.reflector()
            .list(class, sort, |world, declared| lists_all || is_sought(world.universe, world.reflection, declared))?;
        let is_own = self.universe.lambda_host(class).is_some_and(|host| self.is_own(host));
        for declared in self.reflector().declared(class, sort)?.iter() {
            let is_accessible = !self.universe.is_in_java_base(class) || declared.flags.contains(MethodFlags::PUBLIC);
            let access = if sort == MemberKind::Field { Access::Read } else { Access::Invoke };
            if is_accessible
                && self.reflection.is_listed(declared.member)
                && (is_own
                    || is_sought(self.universe, self.reflection, declared)
                    || self.is_usual_in_lambda(declared.member)?)
            {
                self.reflector().grant(declared.member, access)?;
            }
        }
        Ok(())
    }

    /// Whether this is a captured value, or implements a method that is granted in the interface.
    fn is_usual_in_lambda(&mut self, member: Member) -> Result<bool, Error> {
        let Member::Method(method) = member else { return Ok(true) };
        let interface = self.universe.classes[self.universe.program[method].class].interfaces[0];
        let (name, descriptor) = self.universe.signature_of(method);
        let implemented = optional(self.universe.find_method(interface, (&name, &descriptor)))?;
        Ok(implemented
            .is_some_and(|implemented| self.reflection.is_granted(Member::Method(implemented), Access::Invoke)))
    }
}
