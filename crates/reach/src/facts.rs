//! What policies may ask about classes.

use std::rc::Rc;

use cortado_abi::{Access, MemberKind};
use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_ir::{ClassId, MethodId};
use cortado_universe::{Error, Member, Owner};

/// Answers questions about classes. Some answers load more classes, which does not make those part of the program.
pub trait ClassFacts {
    fn class(&mut self, class: ClassId) -> Rc<ClassDescription>;

    /// The class of this internal name, if it can be loaded.
    fn find(&mut self, name: &str) -> Option<ClassId>;

    /// The class of this internal name, if something has loaded it already.
    fn loaded(&self, name: &str) -> Option<ClassId>;

    /// The internal names of all classes on the class path, sorted.
    fn class_path_names(&mut self) -> Result<Rc<[String]>, Error>;

    /// The internal names of the user's own classes, sorted.
    fn user_class_names(&self) -> Result<Vec<String>, Error>;

    /// The internal names of the JDK's classes.
    fn jdk_class_names(&self) -> Vec<String>;

    /// The members that the class declares. This loads their types.
    fn members(&mut self, class: ClassId, kind: MemberKind) -> Result<Rc<[MemberDescription]>, Error>;

    /// Whether the class file declares a field or method of this name. This loads nothing.
    fn declares(&self, class: ClassId, name: &str) -> bool;

    fn declaring_class(&self, method: MethodId) -> ClassId;

    /// What the class file's constant pool names, whether or not the code that uses it is reachable.
    fn references(&self, class: ClassId) -> References;

    fn is_granted(&self, member: Member, access: Access) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    /// Read from a class file of the JDK or the class path.
    File,
    Lambda,
    Proxy,
    /// An array or primitive type, one of the runtime's own classes, or a helper that the compiler made.
    Other,
}

pub struct ClassDescription {
    pub name: Box<str>,
    pub kind: ClassKind,
    pub owner: Owner,
    pub flags: ClassFlags,
    /// The class itself and its superclasses, up to `Object`.
    pub lineage: Vec<ClassId>,
    pub interfaces: Vec<ClassId>,
    /// All superclasses and all interfaces, direct or not.
    pub supertypes: Vec<ClassId>,
    /// For an array type, the type that is left without any dimensions.
    pub element: Option<ClassId>,
    pub is_record: bool,
    pub generic_signature: Option<String>,
    /// Whether it is a dependency that was merged into the user's own JAR.
    pub is_bundled: bool,
}

pub struct MemberDescription {
    pub member: Member,
    pub name: Box<str>,
    pub descriptor: Box<str>,
    /// The access flags. Those of a field keep their bits, so `TRANSIENT` shows as `VARARGS`.
    pub flags: MethodFlags,
    pub annotations: Vec<ClassId>,
    pub generic_signature: Option<String>,
    /// Whether a JVM would let code on the class path use it reflectively.
    pub is_accessible: bool,
}

#[derive(Clone, Default)]
pub struct References {
    /// Internal names.
    pub classes: Vec<String>,
    pub methods: Vec<String>,
}

impl ClassDescription {
    pub fn is_on_class_path(&self) -> bool {
        self.kind == ClassKind::File && matches!(self.owner, Owner::User | Owner::Dependency)
    }

    pub fn is_users(&self) -> bool {
        self.kind == ClassKind::File && self.owner == Owner::User
    }

    pub fn is_interface(&self) -> bool {
        self.flags.contains(ClassFlags::INTERFACE)
    }

    pub fn is_public(&self) -> bool {
        self.flags.contains(ClassFlags::PUBLIC)
    }
}

impl MemberDescription {
    pub fn is_static(&self) -> bool {
        self.flags.contains(MethodFlags::STATIC)
    }

    pub fn is_public(&self) -> bool {
        self.flags.contains(MethodFlags::PUBLIC)
    }

    pub fn signature(&self) -> (&str, &str) {
        (&self.name, &self.descriptor)
    }
}
