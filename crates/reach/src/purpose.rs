//! Sorts members by the conventions that libraries follow.

use cortado_abi::{CONSTRUCTOR, NO_ARG_CONSTRUCTOR};
use cortado_classfile::MethodFlags;
use cortado_universe::Member;

use crate::facts::MemberDescription;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    InstanceField,
    /// A public static final field, such as a constant of an enum.
    Constant,
    Getter,
    /// A setter, or another method that changes or indexes a property.
    Setter,
    NoArgConstructor,
    /// A constructor that takes one string.
    StringConstructor,
    OtherConstructor,
    Other,
}

impl Purpose {
    /// `is_component` tells whether a name is that of a component, if the class is a record.
    pub fn of(member: &MemberDescription, is_component: impl FnOnce(&str) -> bool) -> Self {
        const CONSTANT: MethodFlags = MethodFlags::PUBLIC.union(MethodFlags::STATIC).union(MethodFlags::FINAL);
        let starts_with = |verbs: &[&str]| verbs.iter().any(|verb| member.name.starts_with(verb));
        match (member.member, member.signature()) {
            (Member::Field(_), _) if member.flags.contains(CONSTANT) => Purpose::Constant,
            _ if member.is_static() => Purpose::Other,
            (Member::Field(_), _) => Purpose::InstanceField,
            (_, NO_ARG_CONSTRUCTOR) => Purpose::NoArgConstructor,
            (_, (CONSTRUCTOR, "(Ljava/lang/String;)V")) => Purpose::StringConstructor,
            (_, (CONSTRUCTOR, _)) => Purpose::OtherConstructor,
            (_, (name, descriptor))
                if descriptor.starts_with("()") && (starts_with(&["get", "is", "has"]) || is_component(name)) =>
            {
                Purpose::Getter
            }
            _ if starts_with(&["get", "set", "add", "with", "clear"]) => Purpose::Setter,
            _ => Purpose::Other,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Purpose::InstanceField => "field",
            Purpose::Constant => "constant",
            Purpose::Getter => "getter",
            Purpose::Setter => "setter",
            Purpose::NoArgConstructor | Purpose::StringConstructor | Purpose::OtherConstructor => "constructor",
            Purpose::Other => "member",
        }
    }
}
