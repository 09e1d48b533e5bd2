//! What has been listed, granted and described so far.

use std::rc::Rc;

use cortado_abi::{Access, MemberKind};
use cortado_classfile::{FieldFlags, MethodFlags};
use cortado_ir::{ClassId, Constant, FieldId, Kind, MethodId, ObjectId, Program};
use cortado_universe::{Member, StubId, Universe};
use cranelift_entity::PrimaryMap;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::packing::Packing;
use crate::table::Table;

#[derive(Default)]
pub struct Reflection {
    /// Whether `assert` statements on the class path are checked.
    pub(crate) enables_assertions: bool,
    pub(crate) declared: FxHashMap<(ClassId, MemberKind), Rc<[Declared]>>,
    /// The `Field`, `Method` or `Constructor` of each member, of which programs get copies; and the inverse.
    pub(crate) objects: FxHashMap<Member, ObjectId>,
    pub(crate) subjects: FxHashMap<ObjectId, Member>,
    /// The members whose objects the program can get other than from the member table, and which therefore need
    /// accessors of their own.
    pub(crate) standalone: FxHashSet<Member>,
    /// The members whose objects are in the lists of their class objects.
    pub(crate) listed: FxHashSet<Member>,
    /// How many of those policies have asked for.
    pub(crate) guessed_members: usize,
    pub packing: Packing,
    /// The members that a lookup on constants has found by name.
    pub(crate) named: FxHashSet<Member>,
    /// Each class and member kind for which all members are listed.
    pub(crate) complete: FxHashSet<(ClassId, MemberKind)>,
    pub(crate) granted: FxHashSet<(Member, Access)>,
    /// The grants whose accessors are in the objects of their members.
    pub(crate) attached: FxHashSet<(Member, Access)>,
    /// How many names of granted methods each class had when the names of its other methods were recorded.
    pub(crate) granted_names: FxHashMap<ClassId, usize>,
    /// For each class, the entries of its constant pool that the annotations so far refer to, by their indices there.
    pub(crate) pools: FxHashMap<ClassId, IndexMap<u16, Constant, FxBuildHasher>>,
    /// The objects that stand for all with the same class, fields and elements.
    pub(crate) shared: FxHashMap<Contents, ObjectId>,
    pub(crate) annotation_types: FxHashSet<ClassId>,
    /// The `@Provided` fields of class objects that have their values.
    pub(crate) provided: FxHashSet<(ObjectId, FieldId)>,
    /// The proxy classes, by their superclasses and interfaces.
    pub(crate) proxies: FxHashMap<(ClassId, Vec<ClassId>), ClassId>,
    /// The one `VarHandle` of each variable, and the variable that each of their classes stands for.
    pub(crate) handles: FxHashMap<Variable, ObjectId>,
    pub(crate) variables: FxHashMap<ClassId, Variable>,
    pub(crate) stubs: PrimaryMap<StubId, Stub>,
    /// The classes that metadata refers to by name, and that `Class.forName` must therefore find.
    pub mentioned: IndexSet<ClassId, FxBuildHasher>,
    /// The constant member names that the program looks up in classes that are not constants.
    pub sought: IndexSet<(MemberKind, String), FxBuildHasher>,
    /// Each class literal in an annotation so far, after the class that has the annotation.
    pub annotation_literals: Vec<(ClassId, ClassId)>,
    /// Counts the changes to metadata, so that the linker can tell whether the analysis has more to see.
    pub changes: u64,
}

pub(crate) type Contents = (ClassId, Box<[Constant]>, Box<[u8]>);

/// Who asks to list or to grant a member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    /// Code that may use the member at build time.
    Code,
    Policy,
}

/// A member, with what policies ask about it.
pub struct Declared {
    pub member: Member,
    pub name: ObjectId,
    /// The access flags have the same bits for fields and methods.
    pub flags: MethodFlags,
    pub annotations: Vec<ClassId>,
}

/// The code of a synthetic method that reflection calls. `cortado-front` writes it if the program can reach it.
#[derive(Clone, Copy)]
pub enum Stub {
    /// Uses a member, with boxed arguments and result.
    Accessor(Member, Access),
    /// Calls one of the cases of the switch with this index, and boxes its result.
    Switch(usize),
    /// Uses a member for a switch.
    Case(Member, Access),
    /// Returns what this static method does.
    Call(MethodId),
    /// Returns a new instance, on which the constructor, if any, has run.
    New(ClassId, Option<MethodId>),
    /// Initialises the class, and returns null.
    Initialize(ClassId),
}

/// What a `VarHandle` accesses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable {
    /// `holder` is the class that the lookup named. Only `Unsafe` may write a final field.
    Field { field: FieldId, holder: ClassId, is_unsafe: bool },
    /// The elements of an array type.
    Element(ClassId),
    /// Wider values in a `byte[]` or a `ByteBuffer`.
    View { container: ClassId, kind: Kind, is_big_endian: bool },
}

impl Variable {
    pub fn is_read_only(self, universe: &Universe<'_>) -> bool {
        matches!(self, Variable::Field { field, is_unsafe: false, .. }
            if universe.fields[field].flags.contains(FieldFlags::FINAL))
    }
}

impl Reflection {
    pub fn new(enables_assertions: bool) -> Self {
        Reflection { enables_assertions, ..Reflection::default() }
    }

    pub fn stub(&self, stub: StubId) -> Stub {
        self.stubs[stub]
    }

    /// The member that a `Field`, `Method` or `Constructor` of the compiler's own making stands for.
    pub fn subject(&self, object: Constant) -> Option<Member> {
        self.subjects.get(&object.object()?).copied()
    }

    /// The `Field`, `Method` or `Constructor` that has been made for a member, if any.
    pub fn object(&self, member: Member) -> Option<ObjectId> {
        self.objects.get(&member).copied()
    }

    /// The member table as it is now. `is_included` says which strings the program has.
    pub fn table(&self, program: &Program, is_included: impl Fn(ObjectId) -> bool) -> Table {
        self.packing.table(program, &self.objects, is_included)
    }

    /// The variable that instances of this class are the `VarHandle` of.
    pub fn variable(&self, class: ClassId) -> Option<Variable> {
        self.variables.get(&class).copied()
    }

    pub fn is_granted(&self, member: Member, access: Access) -> bool {
        self.granted.contains(&(member, access))
    }

    /// Whether the program looks this field up by its name.
    pub fn is_looked_up(&self, program: &Program, field: FieldId) -> bool {
        self.named.contains(&Member::Field(field))
            || self.sought.contains(&(MemberKind::Field, program[field].name.to_string()))
    }

    pub fn mention(&mut self, class: ClassId) {
        self.changes += u64::from(self.mentioned.insert(class));
    }
}
