//! Finds what a method does with its class literals, which is evidence of what reflection may need.

use cortado_abi as abi;
use cortado_ir::{ClassId, Function, Kind, MethodId, ObjectId, Op, Value};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::emitter::Emitter;

/// The class literals of one method outside `java.base`.
pub struct ClassLiterals {
    pub method: MethodId,
    /// The class whose constant pool has them.
    pub user: ClassId,
    /// Each class, and whether its class object escapes: is passed on, and not only compared or queried.
    pub classes: Vec<(ClassId, bool)>,
    /// The method's constant objects, which include its strings.
    pub constants: Vec<ObjectId>,
    /// Each array that the method fills with several interfaces, as code does before it makes a proxy.
    pub interface_lists: Vec<Vec<ClassId>>,
    /// The interfaces that the method adds to computed ones, if it seems to be making a proxy.
    pub added_interfaces: Vec<ClassId>,
}

impl ClassLiterals {
    pub(crate) fn of(emitter: &Emitter<'_, '_>) -> Option<Self> {
        if emitter.class_literals.is_empty() || emitter.universe.is_in_java_base(emitter.class) {
            return None;
        }
        let code = &emitter.function;
        let escaping = escaping_classes(emitter, code);
        Some(ClassLiterals {
            method: emitter.method,
            user: emitter.class,
            classes: emitter.class_literals.iter().map(|class| (*class, escaping.contains(class))).collect(),
            constants: code.values.keys().filter_map(|value| code.as_constant(value)?.object()).collect(),
            interface_lists: interface_lists(emitter, code),
            added_interfaces: added_interfaces(emitter, code),
        })
    }
}

/// The classes whose class objects may get from this code to a reflective call elsewhere.
fn escaping_classes(emitter: &Emitter<'_, '_>, code: &Function) -> FxHashSet<ClassId> {
    const QUERIES: [&str; 8] = [
        "desiredAssertionStatus",
        "getSimpleName",
        "getClassLoader",
        "getResource",
        "getResourceAsStream",
        "isInstance",
        "isAssignableFrom",
        "cast",
    ];
    let is_query = |op| match op {
        Op::Call(method) => match (
            &*emitter.universe.program[emitter.universe.program[method].class].name,
            &*emitter.universe.program[method].name,
        ) {
            (abi::class::CLASS, name) => QUERIES.contains(&name),
            (class, name) => (class, name) == (abi::enumeration::CLASS, abi::enumeration::VALUE_OF.name),
        },
        _ => matches!(op, Op::Compare(_) | Op::Cast(_) | Op::NewArray(_) | Op::NullCheck),
    };
    let operands = code.insts().filter(|inst| !is_query(inst.op)).flat_map(|inst| inst.args.iter().copied());
    let operands = operands.chain(code.blocks.values().flat_map(|block| block.exit.uses()));
    operands.filter_map(|value| emitter.image.mirrored(code.as_constant(code.resolve(value))?)).collect()
}

/// The arrays in which the code stores several interfaces.
fn interface_lists(emitter: &Emitter<'_, '_>, code: &Function) -> Vec<Vec<ClassId>> {
    let mut arrays = IndexMap::<Value, Vec<ClassId>, FxBuildHasher>::default();
    for store in code.insts().filter(|inst| inst.op == Op::SetElement(Kind::Reference)) {
        let class = code.as_constant(store.args[2]).and_then(|value| emitter.image.mirrored(value));
        if let (Some(class), Some(&array)) = (class, code[store.args[0]].args.first()) {
            arrays.entry(array).or_default().push(class);
        }
    }
    let is_list =
        |list: &Vec<ClassId>| list.len() > 1 && list.iter().all(|&class| emitter.universe.is_interface(class));
    arrays.into_values().filter(is_list).collect()
}

/// The interface literals that go into a collection, or into an array that has computed elements too.
fn added_interfaces(emitter: &Emitter<'_, '_>, code: &Function) -> Vec<ClassId> {
    let program = &emitter.universe.program;
    let callee = |op| match op {
        Op::Call(method) => &*program[method].name,
        Op::CallVirtual(selector) => &*program[emitter.universe.selectors[selector].method].name,
        _ => "",
    };
    if !code.insts().map(|inst| callee(inst.op)).any(|name| name.ends_with("Interfaces") || name.contains("Proxy")) {
        return Vec::new();
    }
    let stores = || code.insts().filter(|inst| inst.op == Op::SetElement(Kind::Reference));
    let computed = stores().filter(|store| store.args[1..].iter().any(|&it| code.as_constant(it).is_none()));
    let mixed: FxHashSet<&Value> = computed.filter_map(|store| code[store.args[0]].args.first()).collect();
    let additions = code.insts().filter(|inst| match inst.op {
        Op::SetElement(Kind::Reference) => code[inst.args[0]].args.first().is_some_and(|array| mixed.contains(array)),
        op => callee(op).starts_with("add"),
    });
    let classes = additions.filter_map(|inst| emitter.image.mirrored(code.as_constant(*inst.args.last()?)?));
    let interfaces: IndexSet<_, FxBuildHasher> =
        classes.filter(|&class| emitter.universe.is_interface(class)).collect();
    interfaces.into_iter().collect()
}
