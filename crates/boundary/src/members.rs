//! Lists the methods of a class as JavaScript sees them.

use std::collections::VecDeque;

use cortado_abi::{self as abi, CLASS_INITIALIZER, CONSTRUCTOR};
use cortado_classfile::attribute::MethodParameters;
use cortado_classfile::{ClassFlags, Method, MethodFlags};
use cortado_ir::{ClassId, Kind, MethodId};
use cortado_universe::{Error, Unit, Universe, optional};
use rustc_hash::FxHashSet;

use crate::annotations::add_nullness;
use crate::generics::{Bindings, Generic, generic_supertypes, generic_types};

/// A method with the types and names of its source.
#[derive(Clone)]
pub struct Described {
    pub method: MethodId,
    pub params: Vec<Generic>,
    pub names: Vec<Option<String>>,
    pub result: Generic,
}

impl Described {
    pub fn param_classes(&self) -> Vec<ClassId> {
        self.params.iter().map(|ty| ty.class).collect()
    }

    /// The same method, with its values copied where they can be.
    pub fn copying(self) -> Self {
        let params = self.params.into_iter().map(Generic::copying).collect();
        Described { params, result: self.result.copying(), ..self }
    }
}

/// A method as the class that declares it sees it.
pub fn describe(universe: &mut Universe<'_>, method: MethodId) -> Result<Described, Error> {
    describe_with(universe, method, &Bindings::new())
}

/// The same, with values for the type variables of that class.
pub fn describe_with(universe: &mut Universe<'_>, method: MethodId, bindings: &Bindings) -> Result<Described, Error> {
    let (name, descriptor) = universe.signature_of(method);
    if let Some(unit) = universe.classes[universe.program[method].class].unit.clone()
        && let Some(member) = unit.file.method(&name, &descriptor)
    {
        return describe_member(universe, method, &unit, member, bindings);
    }
    let erased = universe.method_type(&descriptor)?;
    let params: Vec<Generic> = erased.params.into_iter().map(Generic::from).collect();
    Ok(Described { method, names: vec![None; params.len()], params, result: erased.result.into() })
}

fn describe_member<'a>(
    universe: &mut Universe<'a>,
    method: MethodId,
    unit: &Unit<'a>,
    member: &Method<'a>,
    bindings: &Bindings,
) -> Result<Described, Error> {
    let mut params = generic_types(universe, unit, member, bindings)?;
    let mut result = params.pop().unwrap_or(ClassId::VOID.into());
    add_nullness(universe, unit, member.attributes, &mut params, &mut result);
    let mut slot = u16::from(!member.flags.contains(MethodFlags::STATIC));
    let names = params.iter().enumerate().map(|(index, ty)| {
        let width = if matches!(&*universe.descriptor_of(ty.class), "J" | "D") { 2 } else { 1 };
        slot += width;
        parameter_name(unit, member, index, slot - width)
    });
    Ok(Described { method, names: names.collect(), params, result })
}

/// The public constructors and methods of a type, declared or inherited, less those that only `Object` has, and those
/// that name a missing class.
pub fn public_methods(universe: &mut Universe<'_>, ty: &Generic) -> Result<Vec<Described>, Error> {
    let mut found = Vec::new();
    let mut hidden = FxHashSet::default();
    let mut bridged = FxHashSet::default();
    let mut visited = FxHashSet::from_iter([ty.class, ClassId::OBJECT]);
    let mut work = VecDeque::from([ty.clone()]);
    let mut container = None;
    while let Some(owner) = work.pop_front() {
        if matches!(&*universe.program[owner.class].name, abi::collection::CLASS | abi::map::CLASS) {
            container = Some(owner.clone());
        }
        let (bindings, supertypes) = generic_supertypes(universe, &owner)?;
        work.extend(supertypes.into_iter().filter(|above| visited.insert(above.class)));
        let Some(unit) = universe.classes[owner.class].unit.clone() else { continue };
        for member in unit
            .file
            .methods
            .iter()
            .filter(|member| is_visible(universe, member, owner.class, ty.class))
            .collect::<Vec<_>>()
        {
            let descriptor = unit.descriptor(member.descriptor.clone());
            let key = (member.name.to_string(), descriptor.split(')').take(1).collect::<String>());
            if member.flags.contains(MethodFlags::SYNTHETIC) {
                bridged.insert(key);
                continue;
            }
            // A bridge to a class that is not public is there to make the method visible, not to override it.
            let is_overridden = bridged.contains(&key)
                && owner.class != ty.class
                && universe.classes[owner.class].flags.contains(ClassFlags::PUBLIC);
            if !is_overridden
                && hidden.insert(key)
                && optional(universe.method_type(&descriptor))?.is_some()
                && let Some(method) = optional(universe.find_method(ty.class, (&member.name, &descriptor)))?
            {
                found.push(describe_member(universe, method, &unit, member, &bindings)?);
            }
        }
    }
    if let Some(container) = container.filter(|_| ty.is_copied) {
        found.iter_mut().for_each(|described| narrow_lookup(universe, &container, described));
    }
    Ok(found)
}

/// `Collection` and `Map` take any `Object` to look for, but a copy can equal an element only if it gets its type.
fn narrow_lookup(universe: &Universe<'_>, container: &Generic, described: &mut Described) {
    let is_map = &*universe.program[container.class].name == abi::map::CLASS;
    let arguments: &[usize] = match (is_map, &*universe.program[described.method].name, described.params.len()) {
        _ if universe.is_static(described.method) => return,
        (false, "contains" | "indexOf" | "lastIndexOf" | "search", _) => &[0],
        (false, "remove" | "removeFirstOccurrence" | "removeLastOccurrence", 1) => &[0],
        (false, "containsAll" | "removeAll" | "retainAll", 1) => {
            let [element] = &mut described.params[0].arguments[..] else { return };
            return narrow(universe, element, container.argument(0));
        }
        (true, "get" | "containsKey" | "remove", 1) | (true, "getOrDefault", 2) => &[0],
        (true, "remove", 2) => &[0, 1],
        (true, "containsValue" | "contains", 1) => &[1],
        _ => return,
    };
    for (param, &argument) in described.params.iter_mut().zip(arguments) {
        narrow(universe, param, container.argument(argument));
    }
}

/// A whole number becomes an `Integer` anyway, and `remove(Integer)` would compete with `remove(int)`.
fn narrow(universe: &Universe<'_>, ty: &mut Generic, element: Generic) {
    if ty.class == ClassId::OBJECT && universe.unboxed(element.class) != Some(Kind::Int) {
        *ty = element;
    }
}

/// Without the loader, nothing converts values.
pub fn require_primitives(universe: &Universe<'_>, described: &Described) -> Result<(), String> {
    let mut types = described.params.iter().chain([&described.result]).map(|ty| &universe.program[ty.class]);
    match types.find(|class| class.kind() == Some(Kind::Reference)) {
        Some(class) => Err(format!("only primitive types can cross to a WASI host, not {}", class.java_name())),
        None => Ok(()),
    }
}

fn is_visible(universe: &Universe<'_>, member: &Method<'_>, owner: ClassId, through: ClassId) -> bool {
    let is_static = member.flags.contains(MethodFlags::STATIC);
    let is_inherited = member.name != CONSTRUCTOR && !(is_static && universe.is_interface(owner));
    member.flags.contains(MethodFlags::PUBLIC)
        && member.name != CLASS_INITIALIZER.0
        && (owner == through || is_inherited)
}

/// The one abstract method of a functional interface. Of the JDK's interfaces, only those count that say so:
/// nobody thinks of an `Iterable` as a function.
pub fn function_of(universe: &mut Universe<'_>, ty: &Generic) -> Result<Option<Described>, Error> {
    let Some(unit) = universe.classes[ty.class].unit.clone().filter(|_| universe.is_interface(ty.class)) else {
        return Ok(None);
    };
    let (attributes, pool) = (&unit.file.attributes, &unit.file.pool);
    let says_so =
        attributes.annotations(pool).unwrap_or_default().iter().any(|annotation| {
            pool.utf8(annotation.descriptor).is_ok_and(|name| name == "Ljava/lang/FunctionalInterface;")
        });
    if unit.module().is_some() && !says_so || attributes.find(pool, "PermittedSubclasses").is_some() {
        return Ok(None);
    }
    let mut abstracts = Vec::new();
    for described in public_methods(universe, ty)? {
        let method = &universe.program[described.method];
        if universe.methods[described.method].flags.contains(MethodFlags::ABSTRACT) && !is_of_object(method) {
            abstracts.push(if ty.is_copied { described.copying() } else { described });
        }
    }
    Ok(abstracts.pop().filter(|_| abstracts.is_empty()))
}

/// Whether a method of an interface only declares again what `Object` implements.
pub fn is_of_object(method: &cortado_ir::Method) -> bool {
    matches!(
        (&*method.name, &*method.descriptor),
        ("equals", "(Ljava/lang/Object;)Z") | ("hashCode", "()I") | ("toString", "()Ljava/lang/String;")
    )
}

fn parameter_name(unit: &Unit<'_>, member: &Method<'_>, index: usize, slot: u16) -> Option<String> {
    let pool = &unit.file.pool;
    let listed = || Some(member.attributes.get::<MethodParameters>(pool).ok()??.parameters.get(index)?.name);
    let local = || {
        let variables = member.code(pool).ok()??.local_variables(pool).ok()?;
        Some(variables.iter().find(|variable| (variable.start, variable.slot) == (0, slot))?.name)
    };
    pool.utf8(listed().or_else(local)?).ok().map(String::from)
}
