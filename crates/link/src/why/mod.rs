//! Explains why a linked program holds a class, a member or a resource.

mod search;

use cortado_front::Front;
use cortado_ir::{ClassId, Constant, MethodId, ObjectId};
use cortado_reach::Names;
use cortado_reflect::Stub;
use cortado_universe::{Member, Source};
use rustc_hash::FxHashMap;

use self::search::{Derivations, Node, derive_all};
use crate::causes::Causes;

/// The steps from a root to `name`, one to a line; `None` if the program does not hold it.
///
/// `name` is a class, a field, a method with or without its descriptor, or the path of a resource. If code calls a
/// method and reflection may too, the steps to the second follow after an empty line.
pub fn explain(front: &Front<'_>, causes: &Causes, name: &str) -> Option<Vec<String>> {
    let (program, derived) = (&front.universe.program, derive_all(front, causes));
    let resources: FxHashMap<ObjectId, &str> = front.image.resources().map(|(path, array, _)| (array, path)).collect();
    let dotted = name.replace('/', ".");
    let is_class = |class: ClassId| program[class].java_name() == dotted;
    let is_member = |member: Member| {
        let full = Names::member(program, member).replace('/', ".");
        full.split('(').next() == Some(&dotted) || full == dotted
    };
    let first = |is_wanted: &dyn Fn(Node) -> bool| derived.keys().copied().find(|&node| is_wanted(node));

    let direct = first(&|node| match node {
        Node::Method(method) => is_class(program[method].class) || is_member(Member::Method(method)),
        Node::Instance(class) => is_class(class),
        Node::Object(object) => resources.get(&object) == Some(&name.trim_start_matches('/')),
    });
    let accessor =
        first(&|node| matches!(node, Node::Method(method) if accessed(front, method).is_some_and(is_member)));
    let mirrored =
        |node| if let Node::Object(object) = node { front.image.mirrored(Constant::Object(object)) } else { None };
    let target = direct.or(accessor).or_else(|| first(&|node| mirrored(node).is_some_and(is_class)))?;

    let printer = Printer { front, resources: &resources, derived: &derived };
    let mut lines = printer.lines(target);
    if let Some(accessor) = accessor.filter(|&accessor| !printer.path(target).contains(&accessor)) {
        lines.push(String::new());
        lines.extend(printer.lines(accessor));
    }
    Some(lines)
}

/// The member that this method uses, if it is one of reflection's accessors.
fn accessed(front: &Front<'_>, method: MethodId) -> Option<Member> {
    let Source::Stub(stub) = front.universe.methods[method].source else { return None };
    let (Stub::Accessor(member, _) | Stub::Case(member, _)) = front.reflection.stub(stub) else { return None };
    Some(member)
}

struct Printer<'p, 'a> {
    front: &'p Front<'a>,
    resources: &'p FxHashMap<ObjectId, &'p str>,
    derived: &'p Derivations<'p>,
}

impl Printer<'_, '_> {
    /// The nodes from a root to `target`.
    fn path(&self, target: Node) -> Vec<Node> {
        let mut path: Vec<Node> = std::iter::successors(Some(target), |node| self.derived[node].from).collect();
        path.reverse();
        path
    }

    /// Steps start at the margin, and the reasons for a guess are indented.
    fn lines(&self, target: Node) -> Vec<String> {
        let (program, mut lines) = (&self.front.universe.program, Vec::new());
        for node in self.path(target) {
            if let Some(cause) = self.derived[&node].cause {
                lines.extend(cause.reason.sentences(program).iter().map(|sentence| format!("  {sentence}")));
                lines.extend(cause.request.iter().map(|request| format!("  so {}", request.describe(program))));
            }
            lines.extend(self.step(node, node == target));
        }
        lines
    }

    /// What users need to see of a node. Reflection's helper classes, and most objects, would only distract.
    fn step(&self, node: Node, is_target: bool) -> Option<String> {
        let universe = &self.front.universe;
        let program = &universe.program;
        let is_stub = |&method: &MethodId| matches!(universe.methods[method].source, Source::Stub(_));
        match node {
            Node::Method(method) if is_stub(&method) => {
                let member = accessed(self.front, method).filter(|_| is_target);
                member.map(|member| format!("reflection on {}", Names::member(program, member)))
            }
            Node::Method(method) => Some(program.method_name(method)),
            Node::Instance(class) if universe.classes[class].methods.iter().any(is_stub) => None,
            Node::Instance(class) => {
                let is_early = matches!(self.derived[&node].from, Some(Node::Object(_)));
                let when = if is_early { " that was made at build time" } else { "" };
                Some(format!("an instance of {}{when}", program[class].java_name()))
            }
            Node::Object(object) => match self.front.image.mirrored(Constant::Object(object)) {
                Some(class) => Some(format!("the class object of {}", program[class].java_name())),
                None => self.resources.get(&object).map(|path| format!("the resource {path}")),
            },
        }
    }
}
