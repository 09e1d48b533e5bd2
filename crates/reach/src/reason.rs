//! Why a policy made a request, in a form that `cortado why` can print and follow back into the program.

use std::rc::Rc;

use cortado_ir::{ClassId, MethodId, ObjectId, Program};
use cortado_universe::Member;

/// A chain of findings, from the last back to the evidence that started it.
#[derive(Clone)]
pub struct Reason(Rc<(Finding, Option<Reason>)>);

#[derive(Clone)]
pub enum Finding {
    /// This flag or file of metadata asks for it.
    Configured(Rc<str>),
    UserClass(ClassId),
    UsedByUser(ClassId),
    ClassLiteral(ClassId, Site),
    /// A method puts the interfaces into an array.
    InterfaceList(MethodId),
    NamedBy(ClassId, TextSource),
    /// The text is the start of the class's name.
    BegunBy(ClassId, TextSource),
    /// The text is the start of several names, and other strings must tell which is meant.
    StartsNames(TextSource),
    /// The program's strings spell this end of the class's name.
    CompletedBy(ClassId, Rc<str>),
    /// No code refers to the first class, and the second loads classes from their package.
    Unreferenced(ClassId, ClassId),
    /// One of the runtime's `@ForEachConstant` hooks took the text for the name of something.
    MatchedByHook(TextSource, MethodId),
    /// Such a hook was shown an object that the program starts with.
    ShownToHook(ObjectId, MethodId),
    /// The program holds the class object.
    Held(ClassId),
    Instantiated(ClassId),
    Initialized(ClassId),
    AnnotationType(ClassId),
    Serializable(ClassId),
    /// The first class is a supertype of the second.
    Supertype(ClassId, ClassId),
    /// The first class is the type of a member of the second.
    MemberType(ClassId, ClassId),
    /// The first class is instantiated, and the program names the second, which is one of its supertypes.
    InstanceOfNamedType(ClassId, ClassId),
    /// A member has a name that is a string literal.
    NameIsString(Rc<str>),
    NameIsInScript(Rc<str>),
    /// The program looks up this member name in a class that is not a constant.
    NameIsSought(Rc<str>),
    Annotated(ClassId),
    /// A member is of a kind, such as "getter", that libraries use by convention.
    Conventional(&'static str),
}

/// Where a class literal stands.
#[derive(Clone, Copy)]
pub enum Site {
    Method(MethodId),
    /// In an annotation of this class or of one of its members.
    Annotation(ClassId),
}

/// Where a text comes from. A string or a resource has its object in the build-time heap.
#[derive(Clone)]
pub enum TextSource {
    String(ObjectId, Rc<str>),
    /// With the resource's path.
    Resource(ObjectId, Rc<str>),
    /// The key and the value of a system property that the user has set.
    Property(Rc<str>, Rc<str>),
}

/// The part of the program in which a reason's evidence lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Method(MethodId),
    Object(ObjectId),
    Instance(ClassId),
    ClassObject(ClassId),
    /// A flag or a file of metadata.
    Outside,
}

/// Gives the names that users know.
pub trait Names {
    fn class(&self, class: ClassId) -> String;

    fn member(&self, member: Member) -> String;
}

impl Names for Program {
    fn class(&self, class: ClassId) -> String {
        self[class].java_name()
    }

    fn member(&self, member: Member) -> String {
        match member {
            Member::Field(field) => self.field_name(field),
            Member::Method(method) => self.method_name(method),
        }
    }
}

impl From<Finding> for Reason {
    fn from(finding: Finding) -> Self {
        Reason(Rc::new((finding, None)))
    }
}

impl Reason {
    /// This reason, with one more finding that builds on it.
    pub fn and(&self, finding: Finding) -> Reason {
        Reason(Rc::new((finding, Some(self.clone()))))
    }

    /// One sentence for each finding, starting with the evidence.
    pub fn sentences(&self, names: &dyn Names) -> Vec<String> {
        let mut sentences: Vec<String> = self.findings().map(|finding| finding.describe(names)).collect();
        sentences.reverse();
        sentences
    }

    /// The first of the [sentences](Reason::sentences).
    pub fn evidence(&self, names: &dyn Names) -> String {
        self.findings().last().map(|finding| finding.describe(names)).unwrap_or_default()
    }

    pub fn origin(&self) -> Origin {
        self.findings().last().map_or(Origin::Outside, Finding::origin)
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        std::iter::successors(Some(self), |reason| reason.0.1.as_ref()).map(|reason| &reason.0.0)
    }
}

impl Finding {
    fn describe(&self, names: &dyn Names) -> String {
        let (class, method) = (|class| names.class(class), |method| names.member(Member::Method(method)));
        match *self {
            Finding::Configured(ref source) => format!("{source} asks for it"),
            Finding::UserClass(own) => format!("{} is your own class", class(own)),
            Finding::UsedByUser(used) => format!("your own code uses {}", class(used)),
            Finding::ClassLiteral(named, Site::Method(site)) => {
                format!("{} has the literal {}.class", method(site), class(named))
            }
            Finding::ClassLiteral(named, Site::Annotation(site)) => {
                format!("an annotation in {} has the literal {}.class", class(site), class(named))
            }
            Finding::InterfaceList(site) => format!("{} puts these interfaces into an array", method(site)),
            Finding::NamedBy(named, ref text) => format!("{} names the class {}", text.describe(), class(named)),
            Finding::BegunBy(named, ref text) => format!("{} begins the name of {}", text.describe(), class(named)),
            Finding::StartsNames(ref text) => format!("{} begins the names of classes", text.describe()),
            Finding::CompletedBy(named, ref end) => {
                format!("string literals spell {end:?}, which completes the name of {}", class(named))
            }
            Finding::Unreferenced(unused, loader) => {
                format!(
                    "{} loads classes of its package by name, and no code refers to {}",
                    class(loader),
                    class(unused)
                )
            }
            Finding::MatchedByHook(ref text, hook) => {
                format!("{} is taken for a name by {}", text.describe(), method(hook))
            }
            Finding::ShownToHook(_, hook) => format!("{} links data for this object", method(hook)),
            Finding::Held(held) => format!("the program holds the class object of {}", class(held)),
            Finding::Instantiated(made) => format!("the program has instances of {}", class(made)),
            Finding::Initialized(used) => format!("the program initialises {}", class(used)),
            Finding::AnnotationType(ty) => {
                format!("the program asks for annotations, and holds the class {}", class(ty))
            }
            Finding::Serializable(ty) => format!("{} is serializable", class(ty)),
            Finding::Supertype(above, below) => format!("{} is a supertype of {}", class(above), class(below)),
            Finding::MemberType(ty, holder) => format!("{} is the type of a member of {}", class(ty), class(holder)),
            Finding::InstanceOfNamedType(made, ty) => {
                format!("the program has instances of {}, and names its supertype {}", class(made), class(ty))
            }
            Finding::NameIsString(ref name) => format!("{name:?} is a string literal"),
            Finding::NameIsInScript(ref name) => format!("a script or template has the name {name:?}"),
            Finding::NameIsSought(ref name) => format!("the program looks up members named {name:?}"),
            Finding::Annotated(ty) => format!("the member has @{}, which code looks for", class(ty)),
            Finding::Conventional(kind) => format!("libraries commonly use the {kind}s of such a class"),
        }
    }

    fn origin(&self) -> Origin {
        match *self {
            Finding::ClassLiteral(_, Site::Method(method)) | Finding::InterfaceList(method) => Origin::Method(method),
            Finding::NamedBy(_, ref text)
            | Finding::BegunBy(_, ref text)
            | Finding::StartsNames(ref text)
            | Finding::MatchedByHook(ref text, _) => text.origin(),
            Finding::ShownToHook(object, _) => Origin::Object(object),
            Finding::Instantiated(class) | Finding::InstanceOfNamedType(class, _) => Origin::Instance(class),
            Finding::ClassLiteral(_, Site::Annotation(class))
            | Finding::UserClass(class)
            | Finding::Held(class)
            | Finding::UsedByUser(class)
            | Finding::Initialized(class)
            | Finding::AnnotationType(class) => Origin::ClassObject(class),
            _ => Origin::Outside,
        }
    }
}

impl TextSource {
    fn origin(&self) -> Origin {
        match self {
            TextSource::String(object, _) | TextSource::Resource(object, _) => Origin::Object(*object),
            TextSource::Property(..) => Origin::Outside,
        }
    }

    fn describe(&self) -> String {
        const MAX_CHARS: usize = 120;
        match self {
            TextSource::String(_, text) => match text.char_indices().nth(MAX_CHARS) {
                Some((end, _)) => format!("the string that starts {:?}", &text[..end]),
                None => format!("the string {text:?}"),
            },
            TextSource::Resource(_, path) => format!("the resource {path}"),
            TextSource::Property(key, _) => format!("the system property {key}"),
        }
    }
}
