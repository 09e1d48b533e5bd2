//! Reads what a declaration says beyond its types: `@CopyValues`, `@Deprecated`, and nullness.
//!
//! Nullness annotations have no standard package, so they are known by their simple names. As on a JVM, a malformed
//! attribute is ignored.

use cortado_classfile::attribute::{
    Annotation, RuntimeInvisibleParameterAnnotations, RuntimeInvisibleTypeAnnotations,
    RuntimeVisibleParameterAnnotations, RuntimeVisibleTypeAnnotations, TypePathStep, TypeTarget,
};
use cortado_classfile::{Attributes, ClassFile, ConstantPool};
use cortado_ir::api::{Nullness, Origin};
use cortado_ir::{ClassId, MethodId};
use cortado_universe::{Member, Unit, Universe};

use crate::generics::Generic;

const COPY_VALUES: &str = "Lcortado/annotation/CopyValues;";

// The targets of type annotations (JVMS table 4.7.20-A), and the steps of their paths (table 4.7.20.2-A).
const ON_FIELD: u8 = 0x13;
const ON_RESULT: u8 = 0x14;
const ON_PARAMETER: u8 = 0x16;
const INTO_ARRAY: u8 = 0;
const INTO_ARGUMENT: u8 = 3;

/// Whether the class itself has `@CopyValues`.
pub fn is_marked_as_value(universe: &Universe<'_>, class: ClassId) -> bool {
    let unit = universe.classes[class].unit.as_ref().filter(|_| universe.program[class].is_on_class_path);
    unit.is_some_and(|unit| has_annotation(&unit.file.attributes, &unit.file.pool, COPY_VALUES))
}

/// Whether the class, or one that it is nested in, has `@CopyValues`.
pub fn class_copies_values(universe: &Universe<'_>, class: ClassId) -> bool {
    let is_marked = |file: ClassFile<'_>| has_annotation(&file.attributes, &file.pool, COPY_VALUES);
    universe.program[class].is_on_class_path && scopes(universe, &universe.program[class].name).any(is_marked)
}

pub fn method_copies_values(universe: &Universe<'_>, method: MethodId) -> bool {
    let (class, (_, attributes)) = (universe.program[method].class, universe.declaration(Member::Method(method)));
    universe.classes[class].unit.as_ref().is_some_and(|unit| has_annotation(&attributes, &unit.file.pool, COPY_VALUES))
        || class_copies_values(universe, class)
}

/// Marks the types of a member's parameters, and the type of its result or its own, with their nullness.
pub fn add_nullness(
    universe: &Universe<'_>,
    unit: &Unit<'_>,
    attributes: Attributes<'_>,
    params: &mut [Generic],
    own: &mut Generic,
) {
    let pool = &unit.file.pool;
    if unit.module().is_some() {
        return;
    }
    let of_scope = |file: ClassFile<'_>| null_marking(&file.attributes, &file.pool);
    if null_marking(&attributes, pool).or_else(|| scopes(universe, &unit.file.name).find_map(of_scope)) == Some(true) {
        params.iter_mut().chain([&mut *own]).for_each(assume_non_null);
    }
    let mark = |ty: Option<&mut Generic>, annotation: &Annotation| {
        if let Some((ty, nullness)) = ty.zip(nullness_of(annotation, pool)) {
            ty.nullness = nullness;
        }
    };
    attributes.annotations(pool).unwrap_or_default().iter().for_each(|annotation| mark(Some(own), annotation));
    let visible = attributes.get::<RuntimeVisibleParameterAnnotations>(pool).ok().flatten().map(|it| it.parameters);
    let invisible = attributes.get::<RuntimeInvisibleParameterAnnotations>(pool).ok().flatten().map(|it| it.parameters);
    // The lists may leave out the parameters that the compiler has put first.
    for lists in visible.into_iter().chain(invisible) {
        for (param, annotations) in params.iter_mut().rev().zip(lists.0.iter().rev()) {
            annotations.iter().for_each(|annotation| mark(Some(param), annotation));
        }
    }
    let visible = attributes.get::<RuntimeVisibleTypeAnnotations>(pool).ok().flatten().map(|it| it.annotations);
    let invisible = attributes.get::<RuntimeInvisibleTypeAnnotations>(pool).ok().flatten().map(|it| it.annotations);
    for used in visible.into_iter().chain(invisible).flatten() {
        let whole = match (used.target_type, &used.target) {
            (ON_FIELD | ON_RESULT, _) => Some(&mut *own),
            (ON_PARAMETER, &TypeTarget::Parameter(index)) => params.get_mut(usize::from(index)),
            _ => None,
        };
        mark(whole.and_then(|whole| used.path.iter().try_fold(whole, step_into)), &used.annotation);
    }
}

pub fn class_origin(universe: &Universe<'_>, class: ClassId) -> Option<Origin> {
    let unit = universe.classes[class].unit.as_ref()?;
    let (package, name) = unit.file.name.split_at(unit.file.name.rfind('/').map_or(0, |slash| slash + 1));
    let file = unit.file.source_file().ok().flatten().filter(|_| unit.module().is_none());
    Some(Origin {
        file: file.map(|file| format!("{package}{file}")),
        class: name.to_owned(),
        member: None,
        params: None,
        is_deprecated: is_deprecated(&unit.file.attributes, &unit.file.pool),
    })
}

pub fn member_origin(universe: &mut Universe<'_>, member: Member) -> Option<Origin> {
    let class = universe.member_class(member);
    let mut types = universe.member_types(member)?;
    types.pop();
    let simple_name = |mut class: ClassId| {
        let mut brackets = String::new();
        while let Some(component) = universe.program[class].component() {
            class = component;
            brackets += "[]";
        }
        universe.program[class].name.rsplit(['/', '$']).take(1).chain([&*brackets]).collect()
    };
    let pool = &universe.classes[class].unit.as_ref()?.file.pool;
    Some(Origin {
        member: Some(universe.member_signature(member).0.to_owned()),
        params: matches!(member, Member::Method(_)).then(|| types.into_iter().map(simple_name).collect()),
        is_deprecated: is_deprecated(&universe.declaration(member).1, pool),
        ..class_origin(universe, class)?
    })
}

/// The files of a class, of those that it is nested in, and of its package, from the inside out.
fn scopes<'a>(universe: &Universe<'a>, class: &str) -> impl Iterator<Item = ClassFile<'a>> {
    let start = class.rfind('/').map_or(0, |slash| slash + 1);
    let ends = class.rmatch_indices('$').map(|(end, _)| end).filter(move |&end| end > start);
    let classes = [class.len()].into_iter().chain(ends).map(|end| class[..end].to_owned());
    let class_path = universe.class_path;
    let names = classes.chain([format!("{}package-info", &class[..start])]);
    names.filter_map(move |name| ClassFile::parse(class_path.find_class(&name).ok()??.bytes).ok())
}

fn has_annotation(attributes: &Attributes<'_>, pool: &ConstantPool<'_>, descriptor: &str) -> bool {
    let annotations = attributes.annotations(pool).unwrap_or_default();
    annotations.iter().any(|annotation| pool.utf8(annotation.descriptor).is_ok_and(|name| name == descriptor))
}

fn is_deprecated(attributes: &Attributes<'_>, pool: &ConstantPool<'_>) -> bool {
    attributes.find(pool, "Deprecated").is_some() || has_annotation(attributes, pool, "Ljava/lang/Deprecated;")
}

/// Whether types are non-null unless annotated, if this declaration says either.
fn null_marking(attributes: &Attributes<'_>, pool: &ConstantPool<'_>) -> Option<bool> {
    attributes.annotations(pool).ok()?.iter().find_map(|annotation| match &*simple_name(annotation, pool)? {
        "NullMarked" => Some(true),
        "NullUnmarked" => Some(false),
        _ => None,
    })
}

fn nullness_of(annotation: &Annotation, pool: &ConstantPool<'_>) -> Option<Nullness> {
    match &*simple_name(annotation, pool)? {
        "Nullable" | "CheckForNull" => Some(Nullness::Nullable),
        // JSR 305 weakens its annotation with this element.
        "NonNull" | "Nonnull" | "NotNull" if annotation.element(pool, "when").is_none() => Some(Nullness::NonNull),
        _ => None,
    }
}

fn simple_name(annotation: &Annotation, pool: &ConstantPool<'_>) -> Option<String> {
    let descriptor = pool.utf8(annotation.descriptor).ok()?;
    descriptor.strip_prefix('L')?.strip_suffix(';')?.rsplit(['/', '$']).next().map(String::from)
}

/// `Object` may stand for a type variable, whose argument decides.
fn assume_non_null(ty: &mut Generic) {
    if ty.nullness == Nullness::Unstated && ty.class != ClassId::OBJECT {
        ty.nullness = Nullness::NonNull;
    }
    ty.arguments.iter_mut().for_each(assume_non_null);
}

fn step_into<'t>(ty: &'t mut Generic, step: &TypePathStep) -> Option<&'t mut Generic> {
    match step.kind {
        INTO_ARRAY | INTO_ARGUMENT => ty.arguments.get_mut(usize::from(step.argument)),
        _ => Some(ty),
    }
}
