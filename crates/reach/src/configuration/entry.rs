//! One request for reflection, from the command line or from reachability metadata.

use std::rc::Rc;

use cortado_abi::MemberKind;

use crate::facts::MemberDescription;

pub struct Entry {
    /// The flag or the file that has it.
    pub source: Rc<str>,
    /// Whether it comes from GraalVM's shared repository, which covers all of a library's tests.
    pub is_shared: bool,
    pub subject: Subject,
}

/// Classes go by their internal names.
#[derive(Debug, PartialEq)]
pub enum Subject {
    /// Every member of the class, and a proxy if it is an interface.
    Open(String),
    /// The program may find the class and list its members, but use it only in these ways.
    Class(String, Uses),
    /// The same for the lambdas in the class `host` that implement all these interfaces.
    Lambdas {
        host: String,
        interfaces: Vec<String>,
        uses: Uses,
    },
    Proxy(Vec<String>),
}

#[derive(Debug, Default, PartialEq)]
pub struct Uses {
    pub members: Vec<MemberName>,
    /// The kinds of which it may use each member that the class declares.
    pub all_declared: Vec<MemberKind>,
    /// The kinds of which it may use each public member, inherited ones too.
    pub all_public: Vec<MemberKind>,
    pub is_serialized: bool,
    /// Whether it makes instances without a constructor.
    pub is_allocated: bool,
}

#[derive(Debug, PartialEq)]
pub struct MemberName {
    pub kind: MemberKind,
    pub name: String,
    /// The start of a method's descriptor, such as `(IJ)`. If it is empty, the name stands for all overloads.
    pub parameters: String,
}

impl MemberName {
    pub(crate) fn matches(&self, member: &MemberDescription) -> bool {
        *member.name == self.name && member.descriptor.starts_with(&self.parameters)
    }
}
