//! The *surface*: the compiled classes and members that classes defined at run time may use.
//!
//! Each opened member takes any value of each of its types, which undoes what the analysis would know of it. So a
//! recording opens single members, and only `--open` opens whole classes.

mod table;
pub mod xslt;

use cortado_abi::{self as abi, MemberKind, NO_ARG_CONSTRUCTOR};
use cortado_classfile::MethodFlags;
use cortado_classfile::attribute::PermittedSubclasses;
use cortado_ir::ClassId;
use cortado_universe::{Error, Member, Universe, class_names};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

const THREAD: &str = "java/lang/Thread";
/// The methods of `Object` that would give a program threads, or make it track its monitors.
const MONITOR_METHODS: [&str; 3] = ["wait", "notify", "notifyAll"];
const VISIBLE: MethodFlags = MethodFlags::PUBLIC.union(MethodFlags::PROTECTED);

/// What recordings say of the classes that a program has defined. Classes go by their internal names.
#[derive(Clone, Debug, Default)]
pub struct RecordedSurface {
    /// What they extend and implement.
    pub supertypes: Vec<String>,
    /// Each class that they name, perhaps with the name and the descriptor of a member that it declares.
    pub uses: Vec<(String, Option<(String, String)>)>,
}

#[derive(Default)]
pub struct Surface {
    /// With all their supertypes.
    classes: IndexMap<ClassId, Openness, FxBuildHasher>,
    members: FxHashSet<Member>,
    extensible: IndexSet<ClassId, FxBuildHasher>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Openness {
    Partial,
    /// The interpreter knows of every member that a program could use, and so can tell that another is absent.
    Whole,
}

impl Surface {
    /// A recording may name what the inputs lack.
    pub fn new(universe: &mut Universe<'_>, opened: &[ClassId], recorded: &RecordedSurface) -> Result<Self, Error> {
        let mut surface = Surface::default();
        let proxy = universe.class(abi::proxy::CLASS)?;
        for class in [ClassId::OBJECT, ClassId::CLONEABLE, ClassId::SERIALIZABLE, proxy] {
            surface.add_supertype(universe, class);
        }
        surface.classes.insert(ClassId::OBJECT, Openness::Whole);
        surface.members.extend(universe.declared_method(ClassId::OBJECT, NO_ARG_CONSTRUCTOR)?.map(Member::Method));
        let has_monitors = universe.loaded(THREAD).is_some_and(|thread| opened.contains(&thread));
        for &class in opened {
            surface.open_class(universe, class, has_monitors)?;
        }
        surface.add_recorded(universe, recorded)?;
        Ok(surface)
    }

    /// The types that defined classes may extend or implement.
    pub fn supertypes(&self) -> impl Iterator<Item = ClassId> {
        self.extensible.iter().copied()
    }

    fn add_recorded(&mut self, universe: &mut Universe<'_>, recorded: &RecordedSurface) -> Result<(), Error> {
        for name in &recorded.supertypes {
            if let Some(class) = universe.described_class(name).filter(|&class| !universe.is_final(class)) {
                self.add_supertype(universe, class);
            }
        }
        for (name, signature) in &recorded.uses {
            let Some(class) = universe.described_class(name) else { continue };
            self.add_class(universe, class);
            let Some((name, descriptor)) = signature else { continue };
            self.members.extend(match descriptor.starts_with('(') {
                true => universe.declared_method(class, (name, descriptor))?.map(Member::Method),
                false => universe.declared_field(class, name, Some(descriptor)).map(Member::Field),
            });
        }
        Ok(())
    }

    /// Opens all that a program could use through the class, inherited members too.
    fn open_class(&mut self, universe: &mut Universe<'_>, class: ClassId, has_monitors: bool) -> Result<(), Error> {
        self.add_class(universe, class);
        for holder in [&[class], &universe.program[class].supertypes[..]].concat() {
            self.classes.insert(holder, Openness::Whole);
            for member in members_of(universe, holder)? {
                let name = universe.member_signature(member).0;
                let is_withheld = holder == ClassId::OBJECT && MONITOR_METHODS.contains(&name) && !has_monitors;
                if is_offered(universe, member) && !is_withheld {
                    self.add_member(universe, member);
                }
            }
        }
        if can_be_extended(universe, class)? {
            self.add_supertype(universe, class);
        }
        Ok(())
    }

    /// Also adds the classes in its descriptor, which the code that uses it is likely to name.
    fn add_member(&mut self, universe: &mut Universe<'_>, member: Member) {
        if self.members.insert(member) {
            for name in class_names(universe.member_signature(member).1) {
                universe.described_class(&name).inspect(|&class| self.add_class(universe, class));
            }
        }
    }

    fn add_supertype(&mut self, universe: &Universe<'_>, class: ClassId) {
        self.add_class(universe, class);
        self.extensible.insert(class);
        if universe.is_interface(class) {
            self.extensible.extend(universe.program[class].supertypes.iter());
        }
    }

    fn add_class(&mut self, universe: &Universe<'_>, class: ClassId) {
        for &class in [class].iter().chain(&universe.program[class].supertypes) {
            self.classes.entry(class).or_insert(Openness::Partial);
        }
    }
}

fn members_of(universe: &mut Universe<'_>, class: ClassId) -> Result<Vec<Member>, Error> {
    let kinds = MemberKind::ALL.into_iter().map(|kind| universe.members_of(class, kind));
    Ok(kinds.collect::<Result<Vec<_>, _>>()?.concat())
}

/// Whether a defined class could have access to the member. It may share the package or the nest of an input's class.
fn is_offered(universe: &Universe<'_>, member: Member) -> bool {
    let flags = universe.declaration(member).0;
    match universe.program[universe.member_class(member)].is_on_class_path {
        true => !flags.contains(MethodFlags::PRIVATE | MethodFlags::SYNTHETIC),
        false => flags.intersects(VISIBLE),
    }
}

fn is_sealed(universe: &Universe<'_>, class: ClassId) -> bool {
    let file = universe.classes[class].unit.as_ref().map(|unit| &unit.file);
    file.is_some_and(|file| matches!(file.attributes.get::<PermittedSubclasses>(&file.pool), Ok(Some(_))))
}

fn can_be_extended(universe: &mut Universe<'_>, class: ClassId) -> Result<bool, Error> {
    if universe.classes[class].unit.is_none() || is_sealed(universe, class) || universe.is_final(class) {
        return Ok(false);
    }
    let constructors = universe.members_of(class, MemberKind::Constructor)?;
    let is_usable = |&constructor: &Member| {
        is_offered(universe, constructor) && !universe.declaration(constructor).0.contains(MethodFlags::PRIVATE)
    };
    Ok(universe.is_interface(class) || constructors.iter().any(is_usable))
}
