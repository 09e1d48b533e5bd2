//! Which members of a class are granted at each rank.

use cortado_abi::{self as abi, CONSTRUCTOR};
use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_ir::ClassId;
use cortado_reflect::{Access, Declared};
use cortado_universe::{Error, Member};

use super::{Guesser, Rank};

/// What a member is for, by the conventions that libraries go by.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    InstanceField,
    /// A static field that is public and final, as the constants of an enum are.
    Constant,
    Getter,
    /// A setter, or another method by which a property is changed or indexed.
    Accessor,
    /// A constructor that takes nothing, or a string.
    PlainConstructor,
    Constructor,
    Other,
}

impl Guesser<'_, '_> {
    pub fn grant_by_rank(&mut self, class: ClassId, rank: Rank, declared: &Declared) -> Result<(), Error> {
        let member = declared.member;
        let widest = if let Member::Field(_) = member { Access::Write } else { Access::Invoke };
        if self.reflection.is_granted(member, widest) && rank != Rank::Open
            || !self.reflector().is_accessible(class, declared)
        {
            return Ok(());
        }
        let is_asked_for = self.is_asked_for(class, rank, declared);
        let purpose = self.purpose(declared);
        let is_usual = self.is_usual(class, rank, declared, purpose);
        match member {
            _ if rank == Rank::Open => self.reflector().grant_all(member),
            Member::Field(_) if is_asked_for => self.reflector().grant_all(member),
            Member::Field(_) if is_usual && purpose == Purpose::InstanceField && rank >= Rank::Named => {
                self.reflector().grant_all(member)
            }
            Member::Field(_) if is_usual => self.reflector().grant(member, Access::Read),
            Member::Method(_) if is_usual || is_asked_for => self.reflector().grant(member, Access::Invoke),
            _ => Ok(()),
        }
    }

    /// Whether the program gives a sign of wanting just this member: its name, or one of its annotations.
    fn is_asked_for(&self, class: ClassId, rank: Rank, declared: &Declared) -> bool {
        let name = self.name_of(declared.member);
        let is_literal = name != CONSTRUCTOR && self.exposure.hints.strings.contains(&declared.name);
        // Any script has strings, whether or not the program names their class.
        let is_scripted = self.is_script_word(name)
            && (rank >= Rank::Named || &*self.universe.program[class].name == abi::string::CLASS);
        if is_scripted || is_literal && rank >= Rank::Named {
            return true;
        }
        match self.universe.program[class].is_application {
            true => is_literal || declared.annotations.iter().any(|&annotation| self.is_sought(annotation)),
            false => is_literal && self.are_neighbours(class, declared.name),
        }
    }

    /// Whether libraries commonly use a member with this purpose in a class of this rank.
    fn is_usual(&self, class: ClassId, rank: Rank, declared: &Declared, purpose: Purpose) -> bool {
        match (purpose, self.universe.program[class].is_application) {
            (Purpose::Other, _) | (Purpose::Constructor | Purpose::Accessor, false) => false,
            (Purpose::InstanceField | Purpose::Constant | Purpose::PlainConstructor, true) => true,
            (Purpose::Getter, true) => rank >= Rank::Named || self.is_public(class, declared),
            (_, true) => rank >= Rank::Named,
            (Purpose::PlainConstructor, false) if self.universe.member_signature(declared.member).1 == "()V" => {
                rank >= Rank::Named || self.has_literal(class)
            }
            (_, false) => rank >= Rank::Bound,
        }
    }

    /// Whether code looks for an annotation that marks members. Those of the language only remark on them.
    fn is_sought(&self, annotation: ClassId) -> bool {
        self.has_literal(annotation) && !self.universe.program[annotation].name.starts_with("java/lang/")
    }

    fn is_public(&self, class: ClassId, declared: &Declared) -> bool {
        self.universe.classes[class].flags.contains(ClassFlags::PUBLIC) && declared.flags.contains(MethodFlags::PUBLIC)
    }

    pub fn is_public_getter(&self, class: ClassId, declared: &Declared) -> bool {
        self.is_public(class, declared) && self.purpose(declared) == Purpose::Getter
    }

    /// Whether a library that binds data to the class may go on to the types of this member.
    pub fn holds_data(&self, declared: &Declared, rank: Rank) -> bool {
        match self.purpose(declared) {
            Purpose::Constant => false,
            // Such as a factory, or a method of an interface that a proxy turns into a remote call.
            Purpose::Other => {
                let is_notable = !declared.annotations.is_empty() || declared.flags.contains(MethodFlags::ABSTRACT);
                rank == Rank::Open && is_notable
            }
            _ => true,
        }
    }

    fn purpose(&self, declared: &Declared) -> Purpose {
        const CONSTANT: FieldFlags = FieldFlags::PUBLIC.union(FieldFlags::STATIC).union(FieldFlags::FINAL);
        let (name, descriptor) = self.universe.member_signature(declared.member);
        let is_static = declared.flags.contains(MethodFlags::STATIC);
        if let Member::Field(field) = declared.member {
            return match is_static {
                false => Purpose::InstanceField,
                true if self.universe.fields[field].flags.contains(CONSTANT) => Purpose::Constant,
                true => Purpose::Other,
            };
        }
        let starts_with = |verbs: &[&str]| verbs.iter().any(|verb| name.starts_with(verb));
        match descriptor.starts_with("()") {
            _ if name == CONSTRUCTOR && matches!(descriptor, "()V" | "(Ljava/lang/String;)V") => {
                Purpose::PlainConstructor
            }
            _ if name == CONSTRUCTOR => Purpose::Constructor,
            _ if is_static => Purpose::Other,
            true if starts_with(&["get", "is", "has"]) || self.is_component(declared.member) => Purpose::Getter,
            _ if starts_with(&["get", "set", "add", "with", "clear"]) => Purpose::Accessor,
            _ => Purpose::Other,
        }
    }

    fn is_component(&self, accessor: Member) -> bool {
        let class = self.universe.member_class(accessor);
        self.universe.declared_field(class, self.name_of(accessor), None).is_some()
            && self.universe.classes[class].unit.as_ref().is_some_and(|unit| unit.is_record())
    }
}
