//! The members of lambdas and proxies, whose classes the compiler generates.

use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, Shape};

use super::{Demands, Rank};
use crate::error::{Error, optional};
use crate::reflect::members::Declared;
use crate::reflect::{Access, Member, Sort};
use crate::world::World;

impl World<'_> {
    pub(super) fn expose_generated(&mut self, class: ClassId, demands: Demands) -> Result<(), Error> {
        if self.classes[class].is_proxy {
            // The runtime derives a proxy's methods from those of its supertypes.
            if demands.intersects(Demands::METHODS | Demands::LOOKUPS) {
                self.raise(class, Rank::Known);
            }
        } else if self.program[class].shape == Shape::Instance {
            for sort in [Sort::Fields, Sort::Methods] {
                self.expose_lambda(class, sort, demands.sorts().any(|demanded| demanded == sort))?;
            }
        }
        Ok(())
    }

    /// The class whose code has the lambda expression, if `class` was generated for one.
    pub(in crate::reflect) fn lambda_host(&self, class: ClassId) -> Option<ClassId> {
        let name = &self.program[class].name;
        self.loaded(name.rsplit_once("$$Lambda$").filter(|_| self.classes[class].unit.is_none())?.0)
    }

    fn expose_lambda(&mut self, class: ClassId, sort: Sort, lists_all: bool) -> Result<(), Error> {
        if !lists_all && !self.reflection.sought.iter().any(|&(sought, _)| sought == sort) {
            return Ok(());
        }
        let is_sought = |world: &Self, declared: &Declared| {
            world.reflection.sought.contains(&(sort, world.name_of(declared.member).to_owned()))
        };
        self.list(class, sort, |world, declared| lists_all || is_sought(world, declared))?;
        let is_own = self.lambda_host(class).is_some_and(|host| self.is_own(host));
        for declared in self.declared(class, sort)?.iter() {
            let is_accessible = !self.classes[class].is_library || declared.flags.contains(MethodFlags::PUBLIC);
            let access = if sort == Sort::Fields { Access::Read } else { Access::Invoke };
            if is_accessible
                && self.is_listed(declared)
                && (is_own || is_sought(self, declared) || self.is_usual_in_lambda(declared.member)?)
            {
                self.grant(declared.member, access)?;
            }
        }
        Ok(())
    }

    /// Whether this is a captured value, or implements a method that is granted in the interface.
    fn is_usual_in_lambda(&mut self, member: Member) -> Result<bool, Error> {
        let Member::Method(method) = member else { return Ok(true) };
        let interface = self.classes[self.program[method].class].interfaces[0];
        let (name, descriptor) = self.signature_of(method);
        let implemented = optional(self.find_method(interface, (&name, &descriptor)))?;
        Ok(implemented.is_some_and(|implemented| self.is_granted(Member::Method(implemented), Access::Invoke)))
    }
}
