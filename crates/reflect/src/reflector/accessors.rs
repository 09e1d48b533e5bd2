//! Grants the use of members. A granted member has an *accessor*: an object whose one method calls, reads or writes it.

use cortado_abi::{self as abi, Access, FieldName, MemberKind};
use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, Constant};
use cortado_universe::{Error, Member};

use super::Reflector;
use crate::packing::Deferred;
use crate::reflection::{Asker, Stub};

impl Reflector<'_, '_> {
    pub fn grant_all(&mut self, member: Member, asker: Asker) -> Result<(), Error> {
        let (kind, (_, descriptor)) = (self.universe.member_kind(member), self.universe.member_signature(member));
        let accesses = kind.unwrap_or(MemberKind::Method).accesses();
        // Of the constructors, only the no-argument one needs `Special`: deserialization runs it on an instance of a
        // subclass.
        let count = if kind == Some(MemberKind::Constructor) && descriptor != "()V" { 1 } else { accesses.len() };
        accesses[..count].iter().try_for_each(|&access| self.grant(member, access, asker))
    }

    pub fn grant(&mut self, member: Member, access: Access, asker: Asker) -> Result<(), Error> {
        let is_new = self.reflection.granted.insert((member, access));
        if !self.packs_for(asker) || self.reflection.standalone.contains(&member) {
            return self.attach_accessor(member, access);
        }
        if is_new && self.is_possible(member, access) {
            self.reflection.packing.waiting_grants.push((member, access));
            self.reflection.packing.deferred.push(Deferred::Grant(member, access));
            self.grant_initializer(self.universe.member_class(member))?;
        }
        Ok(())
    }

    /// Puts an accessor of a class of its own into the member's object.
    pub(super) fn attach_accessor(&mut self, member: Member, access: Access) -> Result<(), Error> {
        if !self.reflection.attached.insert((member, access)) || !self.is_possible(member, access) {
            return Ok(());
        }
        let (class, (field, overridden)) = (self.universe.member_class(member), access.accessor());
        let accessor = self.stub_object(class, overridden, Stub::Accessor(member, access))?;
        let object = self.member_object(member)?;
        self.grant_initializer(class)?;
        self.update(object, field, Constant::Object(accessor))
    }

    fn is_possible(&self, member: Member, access: Access) -> bool {
        let Member::Method(method) = member else { return true };
        let flags = self.universe.methods[method].flags;
        match access {
            _ if self.universe.is_polymorphic(method) => false,
            Access::Special => !flags.intersects(MethodFlags::STATIC | MethodFlags::ABSTRACT),
            _ => {
                !self.universe.program[method].is_constructor()
                    || self.universe.is_concrete(self.universe.program[method].class)
            }
        }
    }

    /// Lets `Class.forName` initialise a class of the class path. A class of the JDK is initialised at its first use
    /// instead, which programs cannot observe.
    pub fn grant_initializer(&mut self, class: ClassId) -> Result<(), Error> {
        if self.universe.program[class].is_on_class_path && self.lacks(class, abi::class::GRANTED_INITIALIZER)? {
            let initializer = self.initializer_action(class)?;
            return initializer
                .map_or(Ok(()), |it| self.update_mirror(class, abi::class::GRANTED_INITIALIZER, Constant::Object(it)));
        }
        Ok(())
    }

    /// Lets the program make an instance without a constructor.
    pub fn grant_allocator(&mut self, class: ClassId) -> Result<(), Error> {
        if self.universe.is_concrete(class) && self.lacks(class, abi::class::ALLOCATOR)? {
            let allocator = self.allocator_action(class)?;
            self.update_mirror(class, abi::class::ALLOCATOR, Constant::Object(allocator))?;
        }
        Ok(())
    }

    fn lacks(&mut self, class: ClassId, field: FieldName) -> Result<bool, Error> {
        let (mirror, field) = (self.image.mirror(self.universe, class)?, self.universe.known_field(field)?);
        Ok(self.universe.program.field_value(mirror, field) == Some(Constant::Null))
    }
}
