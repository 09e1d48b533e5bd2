//! Estimates what each build-time object adds to a module, and finds out what keeps it there.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::Range;

use cortado_ir::{ClassId, Constant, FieldId, Kind, ObjectId, Op, Program};

const NO_GUESS: &str = "code or an initialiser uses it";
/// A stored field or reference takes about this much, and a zero half of it.
const CELL_BYTES: usize = 2;

/// What a group of objects has in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    pub class: String,
    /// The static field, the field of class objects, or the class's code, through which the objects are first reached.
    pub holder: String,
    pub reason: String,
}

/// The estimated bytes of each group.
pub type Census = BTreeMap<Group, usize>;

#[derive(Clone, Copy)]
enum Holder {
    Field(FieldId),
    Code(ClassId),
    ClassObject,
}

/// `evidence` has the linker's reasons for ranges of objects, in ascending order.
pub fn take(program: &Program, evidence: &[(Range<ObjectId>, String)]) -> Census {
    let (mut census, mut contents) = (Census::new(), HashSet::new());
    for (object, holder, counted_as) in Walk::all(program) {
        let cause = evidence.get(evidence.partition_point(|(range, _)| range.end <= object));
        let reason = cause.filter(|(range, _)| range.contains(&object)).map_or(NO_GUESS, |(_, reason)| reason);
        let holder = match holder {
            Holder::Field(field) => program.field_name(field),
            Holder::Code(class) => format!("{} (constants)", program[class].java_name()),
            Holder::ClassObject => "(class objects)".to_owned(),
        };
        let group = Group { class: source_name(program, counted_as), holder, reason: reason.to_owned() };
        *census.entry(group).or_default() += estimate(program, object, &mut contents);
    }
    census
}

fn source_name(program: &Program, class: ClassId) -> String {
    program[class].component().map_or_else(|| program[class].java_name(), |inner| source_name(program, inner) + "[]")
}

/// The back end stores equal `contents` of primitive arrays once, and without the zeros at their end.
fn estimate<'p>(program: &'p Program, object: ObjectId, contents: &mut HashSet<&'p [u8]>) -> usize {
    let data = &program.heap[object];
    let cells = cells(program, object).map(|(_, value)| if value.is_zero() { CELL_BYTES / 2 } else { CELL_BYTES });
    let is_primitive = program[data.class].element_kind().is_some_and(|kind| kind != Kind::Reference);
    let length = data.data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    1 + cells.sum::<usize>() + if is_primitive && contents.insert(&data.data) { length } else { 0 }
}

/// The values of the object's stored fields, or its elements if they are references.
fn cells(program: &Program, object: ObjectId) -> impl Iterator<Item = (Option<FieldId>, Constant)> {
    let data = &program.heap[object];
    let fields = program.instance_fields(data.class).into_iter().filter(|&field| program[field].is_read);
    let elements = program[data.class].is_reference_array().then(|| data.elements(Kind::Reference));
    let fields = fields.map(move |field| (Some(field), program.initial_value(object, field)));
    fields.chain(elements.into_iter().flatten().map(|element| (None, element)))
}

/// Gives each reachable object to the first holder that reaches it. Class objects lead to nearly all others, so they are
/// entered last, and each of their fields is a holder.
struct Walk<'p> {
    program: &'p Program,
    class_class: Option<ClassId>,
    is_seen: Vec<bool>,
    class_objects: VecDeque<ObjectId>,
    /// Each object, with the class that it counts for: a string's bytes count for `String`.
    found: Vec<(ObjectId, Holder, ClassId)>,
}

impl Walk<'_> {
    fn all(program: &Program) -> Vec<(ObjectId, Holder, ClassId)> {
        let class_class = program.classes.values().find_map(|class| Some(program.heap[class.mirror?].class));
        let is_seen = vec![false; program.heap.objects.len()];
        let mut walk = Walk { program, class_class, is_seen, class_objects: VecDeque::new(), found: Vec::new() };
        for (method, function) in program.functions() {
            for value in function.blocks.keys().flat_map(|block| function.used_in(block)) {
                function.as_constant(value).inspect(|&it| walk.enter(it, Holder::Code(program[method].class)));
            }
            for inst in function.insts() {
                match inst.op {
                    Op::GetStatic(field) => walk.enter(program[field].value, Holder::Field(field)),
                    Op::GetClass => walk.enter(program.mirrors.into(), Holder::ClassObject),
                    _ => {}
                }
            }
        }
        while let Some(object) = walk.class_objects.pop_front() {
            walk.found.push((object, Holder::ClassObject, program.heap[object].class));
            for (field, value) in cells(program, object) {
                walk.enter(value, field.map_or(Holder::ClassObject, Holder::Field));
            }
        }
        walk.found
    }

    fn enter(&mut self, root: Constant, holder: Holder) {
        let program = self.program;
        let mut work = Vec::from_iter(root.object().map(|object| (object, None)));
        while let Some((object, counted_as)) = work.pop() {
            let class = program.heap[object].class;
            if std::mem::replace(&mut self.is_seen[object.as_u32() as usize], true) {
                continue;
            }
            if Some(class) == self.class_class {
                self.class_objects.push_back(object);
                continue;
            }
            self.found.push((object, holder, counted_as.unwrap_or(class)));
            let owner = (&*program[class].name == "java/lang/String").then_some(class);
            work.extend(cells(program, object).filter_map(|(_, value)| Some((value.object()?, owner))));
        }
    }
}
