//! What goes into the [member table](crate::table), and the switches that hold the accessors of its members.

use cortado_abi::{Access, MemberKind};
use cortado_ir::{ClassId, Constant, MethodId, ObjectId, Program};
use cortado_universe::Member;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::table::{Description, Name, Row, Shape, Table, TableWriter};

/// The members of one kind that a class declares.
pub type List = (ClassId, MemberKind);

/// What a policy has asked for that makes no object at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Deferred {
    List(List),
    Grant(Member, Access),
}

#[derive(Default)]
pub struct Packing {
    /// Whether the program has a table. If not, policies get objects, as constant lookups do.
    pub(crate) is_on: bool,
    /// In the order of the requests.
    pub deferred: Vec<Deferred>,
    /// The members that policies have listed.
    pub(crate) listed: FxHashSet<Member>,
    /// The lists that have members which are not among their entries yet.
    pub(crate) waiting_lists: IndexSet<List, FxBuildHasher>,
    /// The grants that have no case yet.
    pub(crate) waiting_grants: Vec<(Member, Access)>,
    /// The members of each list that is in the table, in the order of the class file.
    pub(crate) lists: IndexMap<List, Vec<Member>, FxBuildHasher>,
    pub(crate) entries: FxHashMap<Member, Entry>,
    pub(crate) shapes: IndexSet<Shape, FxBuildHasher>,
    /// The `MemberAttributes` with each list of values.
    pub(crate) attributes: FxHashMap<Vec<Constant>, ObjectId>,
    /// Whether shapes have their generic signatures.
    pub(crate) has_signatures: bool,
    pub(crate) switches: Vec<Switch>,
    /// The switch of each grant that has one, and the method of its case.
    pub(crate) cases: FxHashMap<(Member, Access), (usize, MethodId)>,
    /// The table that the program has now.
    pub(crate) written: Table,
}

/// A member in the table.
pub(crate) struct Entry {
    /// Its index among the declared members of its kind.
    pub position: usize,
    pub modifiers: u16,
    pub name: ObjectId,
    /// An index into [`Packing::shapes`]; `None` if only an object can describe the member.
    pub shape: Option<usize>,
}

pub struct Switch {
    pub(crate) object: ObjectId,
    pub access: Access,
    /// Each member, with the static method that uses it.
    pub cases: Vec<(Member, MethodId)>,
}

impl Packing {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn waiting_lists(&self) -> impl Iterator<Item = List> {
        self.waiting_lists.iter().copied()
    }

    pub fn switch(&self, index: usize) -> &Switch {
        &self.switches[index]
    }

    /// The members of a list that are in the table.
    pub fn members(&self, list: List) -> &[Member] {
        self.lists.get(&list).map_or(&[], Vec::as_slice)
    }

    /// The class objects and the attributes that the table has for a member.
    pub fn referents(&self, program: &Program, member: Member) -> Vec<ObjectId> {
        let Some(shape) = self.entries.get(&member).and_then(|entry| entry.shape) else { return Vec::new() };
        let mirrors = self.shapes[shape].classes().filter_map(|class| program[class].mirror);
        mirrors.chain([self.shapes[shape].attributes]).collect()
    }

    /// The method by which a switch uses a member, if one does.
    pub fn case(&self, member: Member, access: Access) -> Option<MethodId> {
        self.cases.get(&(member, access)).map(|&(_, method)| method)
    }

    /// Encodes the lists. `roots` has the members that are objects, and `is_included` says which strings the program has.
    pub(crate) fn table(
        &self,
        program: &Program,
        roots: &FxHashMap<Member, ObjectId>,
        is_included: impl Fn(ObjectId) -> bool,
    ) -> Table {
        let row = |member: Member, kind: MemberKind| {
            let entry = &self.entries[&member];
            let name = match member {
                _ if is_included(entry.name) => Name::String(entry.name),
                Member::Field(field) => Name::Text(&program[field].name),
                Member::Method(method) => Name::Text(&program[method].name),
            };
            let description = match entry.shape.filter(|_| !roots.contains_key(&member)) {
                Some(shape) => Description::Packed {
                    modifiers: entry.modifiers,
                    name: (kind != MemberKind::Constructor).then_some(name),
                    shape: &self.shapes[shape],
                },
                None => Description::Root(roots[&member]),
            };
            Row { description, switches: kind.accesses().map(|access| Some(self.cases.get(&(member, access))?.0)) }
        };
        let mut writer = TableWriter::default();
        let holders = self.lists.keys().map(|&(class, _)| class);
        for class in holders.sorted_by_key(|&class| holder_order(program, class)).dedup() {
            let rows = |kind| self.members((class, kind)).iter().map(|&member| row(member, kind)).collect();
            writer.add_class(class, MemberKind::ALL.map(rows));
        }
        writer.finish()
    }
}

/// The table is sorted by this, since classes with similar names have similar members.
pub(crate) fn holder_order(program: &Program, class: ClassId) -> (&str, ClassId) {
    (&program[class].name, class)
}
