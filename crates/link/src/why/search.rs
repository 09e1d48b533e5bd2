//! Derives everything in a linked program from its roots, breadth first, and remembers each first derivation.
//!
//! A search of the call graph alone misleads: a virtual call in `main` leads to every lambda in the program. Here an
//! instance method needs both a call and an instance of its class, and is blamed on whichever is derived last. An
//! object that a guess made is derived from the guess's evidence, and only once nothing else is left, so that whatever
//! depends on a guess is blamed on it.

use cortado_abi::{self as abi, FieldName, MemberKind, member_table};
use cortado_front::Front;
use cortado_image::Image;
use cortado_ir::{ClassId, Constant, Function, Kind, MethodId, ObjectId, Op, Program};
use cortado_reach::Origin;
use cortado_reflect::{Deferred, Reflection, Stub};
use cortado_universe::{Source, Universe};
use cranelift_entity::SecondaryMap;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::causes::{Cause, Causes};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    Method(MethodId),
    Object(ObjectId),
    /// Some instance of exactly this class.
    Instance(ClassId),
}

#[derive(Clone, Copy)]
pub struct Derivation<'s> {
    /// `None` for a root, and for what a flag asks for.
    pub from: Option<Node>,
    pub cause: Option<&'s Cause>,
}

pub type Derivations<'s> = IndexMap<Node, Derivation<'s>, FxBuildHasher>;

/// All nodes, in the order in which they are derived.
pub fn derive_all<'s>(front: &'s Front<'_>, causes: &'s Causes) -> Derivations<'s> {
    let program = &front.universe.program;
    let table = |name: FieldName| {
        program[front.universe.declared_field(front.universe.loaded(name.class)?, name.name, None)?].value.object()
    };
    let member_tables = [
        member_table::HOLDERS,
        member_table::TYPES,
        member_table::STRINGS,
        member_table::ROOTS,
        member_table::ATTRIBUTES,
    ];
    let mut search = Search {
        universe: &front.universe,
        image: &front.image,
        reflection: &front.reflection,
        causes,
        findable_table: table(abi::classes::LINKED),
        member_tables: member_tables.into_iter().filter_map(table).collect(),
        reflected: program.mirrors.iter().flat_map(|&table| references(program, table)).collect(),
        derived: Derivations::default(),
        has_instance: SecondaryMap::new(),
        waiting_calls: IndexMap::default(),
        waiting_guesses: Vec::new(),
    };
    program.root_methods().for_each(|root| search.add(Node::Method(root), None, None));
    let mut next = 0;
    while next < search.derived.len() || search.follow_guesses() || search.follow_the_rest() {
        while let Some((&node, _)) = search.derived.get_index(next) {
            search.visit(node);
            next += 1;
        }
    }
    search.derived
}

struct Search<'s, 'a> {
    universe: &'s Universe<'a>,
    image: &'s Image,
    reflection: &'s Reflection,
    causes: &'s Causes,
    /// The array that `Class.forName` searches. It holds all class objects, and so explains none.
    findable_table: Option<ObjectId>,
    /// The arrays of the member table. What they hold is derived from the classes whose members need it.
    member_tables: Vec<ObjectId>,
    /// The class objects that `getClass` can return.
    reflected: FxHashSet<ObjectId>,
    derived: Derivations<'s>,
    /// Whether the class or a subtype has an instance yet.
    has_instance: SecondaryMap<ClassId, bool>,
    /// By class, the instance methods that are called but have no receiver yet, each with its first caller.
    waiting_calls: IndexMap<ClassId, IndexMap<MethodId, Node, FxBuildHasher>, FxBuildHasher>,
    /// What guesses made, each with the object that holds it.
    waiting_guesses: Vec<(Node, Node, Option<&'s Cause>)>,
}

impl<'s> Search<'s, '_> {
    fn add(&mut self, node: Node, from: Option<Node>, cause: Option<&'s Cause>) {
        self.derived.entry(node).or_insert(Derivation { from, cause });
    }

    fn visit(&mut self, node: Node) {
        let (universe, from) = (self.universe, Some(node));
        let program = &universe.program;
        match node {
            Node::Method(method) => program[method].body.iter().for_each(|function| self.visit_code(node, function)),
            Node::Object(object) => {
                self.add(Node::Instance(program.heap[object].class), from, None);
                references(program, object).for_each(|held| self.visit_reference(object, held));
                if let Some(class) = self.image.mirrored(Constant::Object(object)) {
                    MemberKind::ALL.into_iter().for_each(|kind| self.visit_packed_list(node, class, kind));
                }
            }
            Node::Instance(class) => {
                for &above in program[class].supertypes.iter().chain([&class]) {
                    self.has_instance[above] = true;
                    for (method, _) in self.waiting_calls.swap_remove(&above).unwrap_or_default() {
                        self.add(Node::Method(method), from, None);
                    }
                }
                if let Some(mirror) = program[class].mirror.filter(|mirror| self.reflected.contains(mirror)) {
                    self.add(Node::Object(mirror), from, None);
                }
            }
        }
    }

    fn visit_code(&mut self, node: Node, function: &Function) {
        let universe = self.universe;
        let program = &universe.program;
        for inst in function.values.values() {
            let made = match inst.op {
                Op::New(class) => Some(Node::Instance(class)),
                Op::NewArray(kind) => Some(Node::Instance(ClassId::array_of(kind))),
                Op::Const(constant) => constant.object().map(Node::Object),
                Op::GetStatic(field) => program[field].value.object().map(Node::Object),
                _ => None,
            };
            match (made, made.and_then(|made| self.request_for_resource(made))) {
                (Some(made), Some(cause)) => self.waiting_guesses.push((made, node, Some(cause))),
                _ => made.into_iter().for_each(|made| self.add(made, Some(node), None)),
            }
        }
        let reflection = self.reflection;
        let is_case = |&callee: &MethodId| match universe.methods[callee].source {
            Source::Stub(stub) => matches!(reflection.stub(stub), Stub::Case(..)),
            _ => false,
        };
        for callee in program.callees(function).filter(|callee| !is_case(callee)) {
            let class = program[callee].class;
            if self.has_instance[class] || universe.is_static(callee) || program[callee].name.starts_with('<') {
                self.add(Node::Method(callee), Some(node), None);
            } else {
                self.waiting_calls.entry(class).or_default().entry(callee).or_insert(node);
            }
        }
    }

    /// If a program has only one resource, the code that looks any up refers to it, though it has not asked for it.
    fn request_for_resource(&self, node: Node) -> Option<&'s Cause> {
        let Node::Object(object) = node else { return None };
        let cause = self.causes.of_object(object).filter(|cause| self.evidence(cause).is_none())?;
        self.image.resources().any(|(_, array, _)| array == object).then_some(cause)
    }

    /// A class's list in the member table leads to the types of its members, and to the cases of switches that use them.
    fn visit_packed_list(&mut self, holder: Node, class: ClassId, kind: MemberKind) {
        let (program, packing) = (&self.universe.program, &self.reflection.packing);
        let listed = self.causes.of_deferred(Deferred::List((class, kind)));
        for &member in packing.members((class, kind)) {
            let objects = packing.referents(program, member).into_iter().chain(self.reflection.object(member));
            self.waiting_guesses.extend(objects.map(|object| (Node::Object(object), holder, listed)));
            for access in kind.accesses() {
                let case = packing.case(member, access).filter(|&case| program[case].body.is_some());
                let granted = self.causes.of_deferred(Deferred::Grant(member, access));
                self.waiting_guesses.extend(case.map(|case| (Node::Method(case), holder, granted)));
            }
        }
    }

    fn visit_reference(&mut self, holder: ObjectId, held: ObjectId) {
        if self.member_tables.contains(&holder) {
            return;
        }
        let mirrored = self.image.mirrored(Constant::Object(held));
        // A hook's table, such as that of interned strings, holds literals because the program does, so it explains
        // none.
        let holders_cause =
            self.causes.of_object(holder).filter(|_| self.image.mirrored(Constant::Object(holder)).is_none());
        let is_tabulated = self.image.is_literal(held) && holders_cause.is_some_and(|cause| cause.request.is_none());
        if is_tabulated || Some(holder) == self.findable_table {
            let cause = mirrored.and_then(|class| self.causes.of_findable(class));
            return self.waiting_guesses.push((Node::Object(held), Node::Object(holder), cause));
        }
        // Class objects and strings are shared, so the guess that happened to make one first is not its cause.
        let is_shared = mirrored.is_some() || self.image.is_literal(held);
        let is_holders = |cause: &&Cause| holders_cause.is_some_and(|own| std::ptr::eq(own, *cause));
        match self.causes.of_object(held).filter(|cause| !is_shared && !is_holders(cause)) {
            Some(cause) => self.waiting_guesses.push((Node::Object(held), Node::Object(holder), Some(cause))),
            None => self.add(Node::Object(held), Some(Node::Object(holder)), None),
        }
    }

    /// Derives the nodes whose guesses have their evidence. Returns whether there were any.
    fn follow_guesses(&mut self) -> bool {
        let before = self.derived.len();
        for (made, holder, cause) in std::mem::take(&mut self.waiting_guesses) {
            let is_earlier = |node: &Node| self.derived.get_index_of(node).is_some_and(|index| index < before);
            match cause.map(|cause| self.evidence(cause)) {
                Some(evidence) if evidence.iter().all(is_earlier) => self.add(made, evidence, cause),
                _ => self.waiting_guesses.push((made, holder, cause)),
            }
        }
        self.derived.len() > before
    }

    /// Evidence may have left no trace in the final code, as a string does that only a folded call used. What waits for
    /// such evidence, or for such a receiver, is derived from its holder or its caller. Returns whether there was any.
    fn follow_the_rest(&mut self) -> bool {
        let before = self.derived.len();
        // Guesses that stand on strings go first, since the others may stand on them.
        let stands_on_text = |cause: Option<&Cause>| {
            cause.is_some_and(|cause| matches!(cause.reason.origin(), Origin::Object(_) | Origin::Method(_)))
        };
        let (mut due, mut later): (Vec<_>, Vec<_>) =
            self.waiting_guesses.drain(..).partition(|it| stands_on_text(it.2));
        if due.iter().all(|(made, ..)| self.derived.contains_key(made)) {
            due.append(&mut later);
            for (method, caller) in std::mem::take(&mut self.waiting_calls).into_values().flatten() {
                self.add(Node::Method(method), Some(caller), None);
            }
        }
        self.waiting_guesses = later;
        for (made, holder, cause) in due {
            self.add(made, cause.is_none().then_some(holder), cause);
        }
        self.derived.len() > before
    }

    fn evidence(&self, cause: &Cause) -> Option<Node> {
        match cause.reason.origin() {
            Origin::Method(method) => Some(Node::Method(method)),
            Origin::Object(object) => Some(Node::Object(object)),
            Origin::Instance(class) => Some(Node::Instance(class)),
            Origin::ClassObject(class) => self.universe.program[class].mirror.map(Node::Object),
            Origin::Outside => None,
        }
    }
}

/// The objects that the program can read from this one.
fn references(program: &Program, id: ObjectId) -> impl Iterator<Item = ObjectId> {
    let object = &program.heap[id];
    let fields = program.lineage(object.class).flat_map(|class| &program[class].fields);
    let elements = program[object.class].is_reference_array().then(|| object.elements(Kind::Reference));
    let values = fields.map(move |&field| program.initial_value(id, field)).chain(elements.into_iter().flatten());
    values.filter_map(Constant::object)
}
