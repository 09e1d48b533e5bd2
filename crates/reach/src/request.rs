//! What policies ask the linker to do.

use cortado_abi::{Access, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::Member;

use crate::reason::{Names, Reason};

/// How strong the evidence is that the program reflects on a class. A higher rank links more members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    /// A library has a literal for this class of the JDK, so it handles the class specially and hardly inspects it.
    Recognized,
    /// The program has instances, which it may inspect.
    Instantiated,
    /// The program names the class, so it may create an instance and fill it in.
    Named,
    /// The same goes for the types of the class's members, as in data binding.
    DataBound,
    /// The program may use any member.
    Open,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    /// Give the class at least this rank. Only other policies see these requests.
    Raise(ClassId, Rank),
    /// Let `Class.forName` find the class by a computed name.
    MakeFindable(ClassId),
    /// Let `Class.forName` initialise the class.
    GrantInitializer(ClassId),
    /// Let the program make instances without a constructor.
    GrantAllocator(ClassId),
    ListAll(ClassId, MemberKind),
    ListNamed(ClassId, MemberKind, String),
    /// From now on, list each method of the class that shares its name with a granted one.
    ListGrantedMethods(ClassId),
    /// List and grant the members of this name, as a lookup on constants would.
    Expose(ClassId, MemberKind, String),
    Grant(Member, Access),
    /// Grant every access that the member supports.
    GrantAll(Member),
    /// Tell the runtime that the class's serialization methods are listed.
    MarkSerialHooksListed(ClassId),
    /// Define a proxy class with these interfaces.
    Proxy(Vec<ClassId>),
    /// Define the class that `LambdaMetafactory` instantiates when it is called at run time for these interfaces.
    LambdaClass(Vec<ClassId>),
}

#[derive(Clone)]
pub struct Decision {
    pub request: Request,
    pub reason: Reason,
}

impl Request {
    pub(crate) fn because(self, reason: impl Into<Reason>) -> Decision {
        Decision { request: self, reason: reason.into() }
    }

    /// What the request allows, as a sentence for users.
    pub fn describe(&self, names: &dyn Names) -> String {
        let all = |classes: &[ClassId]| classes.iter().map(|&class| names.class(class)).collect::<Vec<_>>().join(" & ");
        match *self {
            Request::Raise(class, rank) => format!("{} has the rank {rank:?}", names.class(class)),
            Request::MakeFindable(class) => format!("Class.forName may find {}", names.class(class)),
            Request::GrantInitializer(class) => format!("Class.forName may initialise {}", names.class(class)),
            Request::GrantAllocator(class) => format!("reflection may allocate {}", names.class(class)),
            Request::ListAll(class, kind) => {
                format!("reflection may list the {}s of {}", kind.noun(), names.class(class))
            }
            Request::ListNamed(class, kind, ref name) => {
                format!("reflection may find the {} {}.{name}", kind.noun(), names.class(class))
            }
            Request::ListGrantedMethods(class) => {
                format!("reflection may find the linked methods of {}", names.class(class))
            }
            Request::Expose(class, kind, ref name) => {
                format!("reflection may use the {} {}.{name}", kind.noun(), names.class(class))
            }
            Request::Grant(member, Access::Read) => format!("reflection may read {}", names.member(member)),
            Request::Grant(member, Access::Write) => format!("reflection may write {}", names.member(member)),
            Request::Grant(member, _) => format!("reflection may call {}", names.member(member)),
            Request::GrantAll(member) => format!("reflection may use {}", names.member(member)),
            Request::MarkSerialHooksListed(class) => format!("serialization may inspect {}", names.class(class)),
            Request::Proxy(ref interfaces) => format!("a proxy may implement {}", all(interfaces)),
            Request::LambdaClass(ref interfaces) => format!("LambdaMetafactory may implement {}", all(interfaces)),
        }
    }
}
