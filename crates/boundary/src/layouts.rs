//! Decides which classes are copied when values are, and what they consist of.

use cortado_abi::{self as abi, BoxNames, CONSTRUCTOR, MethodName, containers};
use cortado_classfile::attribute::{PermittedSubclasses, Record};
use cortado_classfile::{ClassFlags, FieldFlags};
use cortado_ir::{ClassId, FieldId, Kind, MethodId};
use cortado_universe::{Error, Universe, optional};

use crate::annotations::add_nullness;
use crate::generics::{Generic, generic_subtype, generic_supertypes};
use crate::members::{describe_with, function_of};

/// The property that tells the variants of a sealed type apart.
const TAG: &str = "kind";

/// For each kind of optional: the method that opens it, the one that makes it, and the primitive that it holds.
const OPTIONALS: [(MethodName, MethodName, Option<Kind>); 4] = [
    (containers::CONTENT, containers::OPTIONAL, None),
    (containers::INT_CONTENT, containers::OPTIONAL_INT, Some(Kind::Int)),
    (containers::LONG_CONTENT, containers::OPTIONAL_LONG, Some(Kind::Long)),
    (containers::DOUBLE_CONTENT, containers::OPTIONAL_DOUBLE, Some(Kind::Double)),
];

#[derive(Clone)]
pub enum Layout {
    Record {
        constructor: MethodId,
        components: Vec<Component>,
    },
    /// Holds the constants, in the order of their fields.
    Enum(Vec<FieldId>),
    /// Holds the records and enums that a sealed type permits, directly or not.
    Union(Vec<Generic>),
    /// An array of references.
    Array,
    /// Holds the class to make when one comes from JavaScript, as does the next.
    Collection(ClassId),
    Map(ClassId),
    Entry,
    Optional {
        content: Generic,
        open: MethodName,
        make: MethodName,
    },
    Text {
        parse: MethodId,
        print: MethodId,
    },
}

#[derive(Clone)]
pub struct Component {
    pub name: String,
    pub ty: Generic,
    pub accessor: MethodId,
}

impl Layout {
    /// Whether the class is one that a program declares, and may give methods of its own.
    pub fn is_declared(&self) -> bool {
        matches!(self, Layout::Record { .. } | Layout::Enum(_) | Layout::Union(_))
    }

    /// The types of its parts. Those of a container repeat.
    pub fn parts(&self, ty: &Generic) -> Vec<Generic> {
        match self {
            Layout::Record { components, .. } => components.iter().map(|component| component.ty.clone()).collect(),
            Layout::Union(variants) => variants.clone(),
            Layout::Array | Layout::Collection(_) => vec![ty.argument(0)],
            Layout::Map(_) | Layout::Entry => vec![ty.argument(0), ty.argument(1)],
            Layout::Optional { content, .. } => vec![content.clone()],
            Layout::Enum(_) | Layout::Text { .. } => Vec::new(),
        }
    }
}

/// `None` if the type is not copied.
pub fn layout_of(universe: &mut Universe<'_>, ty: &Generic) -> Result<Option<Layout>, Error> {
    if universe.program[ty.class].element_kind() == Some(Kind::Reference) {
        return Ok(Some(Layout::Array));
    }
    if is_enum(universe, ty.class) {
        let fields = universe.classes[ty.class].static_fields.iter().copied();
        let constants = fields.filter(|&field| universe.fields[field].flags.contains(FieldFlags::ENUM));
        return Ok(Some(Layout::Enum(constants.collect())));
    }
    if let Some(record) = record_layout(universe, ty)? {
        return Ok(Some(record));
    }
    if let Some(variants) = variants_of(universe, ty)? {
        return Ok(Some(Layout::Union(variants)));
    }
    if !universe.program[ty.class].name.starts_with("java/") {
        return Ok(None);
    }
    match container_layout(universe, ty)? {
        Some(container) => Ok(Some(container)),
        None => text_layout(universe, ty.class),
    }
}

/// Why JavaScript's values cannot stand for this type, if they cannot.
pub fn objection_to(universe: &mut Universe<'_>, ty: &Generic, layout: &Layout) -> Result<Option<String>, Error> {
    let name = universe.program[ty.class].java_name();
    match layout {
        Layout::Optional { content, .. } => {
            let is_nested = matches!(layout_of(universe, content)?, Some(Layout::Optional { .. }));
            Ok(is_nested.then(|| "a nested Optional cannot be copied, since null cannot say which is empty".to_owned()))
        }
        Layout::Record { components, .. } => {
            let Some(then) = components.iter().find(|component| component.name == "then") else { return Ok(None) };
            let may_be_function = then.ty.class == ClassId::OBJECT
                || universe.is_view(then.ty.class)
                || function_of(universe, &then.ty)?.is_some();
            let problem = "a promise would call a function in its component `then`";
            Ok(may_be_function.then(|| format!("{name} cannot be copied, since {problem}; rename that")))
        }
        Layout::Union(variants) => {
            for (index, variant) in variants.iter().enumerate() {
                let (own, tag) = (universe.program[variant.class].java_name(), simple_name(universe, variant.class));
                if let Some(other) = variants[..index].iter().find(|other| simple_name(universe, other.class) == tag) {
                    let other = universe.program[other.class].java_name();
                    let problem = format!("{other} and {own} would both have the {TAG} {tag:?}");
                    return Ok(Some(format!("{name} cannot be copied, since {problem}; rename one")));
                }
                let Some(layout) = record_layout(universe, variant)? else { continue };
                if hides_tag(&layout) {
                    let problem = format!("the component `{TAG}` of {own} has the name of its tag");
                    return Ok(Some(format!("{name} cannot be copied, since {problem}; rename that")));
                }
                if let Some(objection) = objection_to(universe, variant, &layout)? {
                    return Ok(Some(objection));
                }
            }
            Ok(None)
        }
        _ => Ok(None),
    }
}

/// A variant of a sealed type has its tag wherever it crosses, so that JavaScript can pass it on as that type.
pub fn tag_of(universe: &mut Universe<'_>, class: ClassId, layout: &Layout) -> Result<Option<String>, Error> {
    for above in universe.classes[class].interfaces.clone() {
        if !hides_tag(layout) && variants_of(universe, &above.into())?.is_some() {
            return Ok(Some(simple_name(universe, class)));
        }
    }
    Ok(None)
}

/// Whether copies of equal values are different keys to a JavaScript `Map`.
pub fn is_compound(universe: &mut Universe<'_>, ty: &Generic) -> Result<bool, Error> {
    match layout_of(universe, ty)? {
        Some(Layout::Optional { content, .. }) => is_compound(universe, &content),
        Some(Layout::Enum(_) | Layout::Text { .. }) => Ok(false),
        layout => Ok(layout.is_some() || universe.program[ty.class].component().is_some()),
    }
}

pub fn simple_name(universe: &Universe<'_>, class: ClassId) -> String {
    universe.program[class].name.rsplit(['/', '$']).find(|part| !part.is_empty()).unwrap_or_default().to_owned()
}

/// The subtypes that a sealed class permits and that the class path has.
pub fn permitted_subtypes(universe: &mut Universe<'_>, class: ClassId) -> Vec<ClassId> {
    let Some(unit) = universe.classes[class].unit.clone() else { return Vec::new() };
    let permitted = unit.file.attributes.get::<PermittedSubclasses>(&unit.file.pool).ok().flatten();
    let mut subtypes = universe.pool_classes(class, &permitted.map(|it| it.classes).unwrap_or_default());
    subtypes.retain(|&subtype| subtype != class && universe.program.is_subtype(subtype, class));
    subtypes
}

fn hides_tag(layout: &Layout) -> bool {
    matches!(layout, Layout::Record { components, .. } if components.iter().any(|component| component.name == TAG))
}

fn is_enum(universe: &Universe<'_>, class: ClassId) -> bool {
    let extends_enum = universe.program[class].superclass == universe.loaded(abi::enumeration::CLASS);
    universe.classes[class].flags.contains(ClassFlags::ENUM) && extends_enum
}

/// `None` also for a record that lacks its canonical members, or the classes of its components.
fn record_layout(universe: &mut Universe<'_>, ty: &Generic) -> Result<Option<Layout>, Error> {
    let Some(unit) = universe.classes[ty.class].unit.clone() else { return Ok(None) };
    let pool = &unit.file.pool;
    let Ok(Some(record)) = unit.file.attributes.get::<Record>(pool) else { return Ok(None) };
    let (bindings, _) = generic_supertypes(universe, ty)?;
    let (mut components, mut descriptors) = (Vec::new(), String::new());
    for component in record.components {
        let (Ok(name), Ok(descriptor)) = (pool.utf8(component.name), pool.utf8(component.descriptor)) else {
            return Ok(None);
        };
        descriptors += &descriptor;
        let descriptor = format!("(){descriptor}");
        let accessor = optional(universe.declared_method(ty.class, (&name, &descriptor)))?.flatten();
        let (Some(accessor), Some(_)) = (accessor, optional(universe.method_type(&descriptor))?) else {
            return Ok(None);
        };
        let mut part = describe_with(universe, accessor, &bindings)?.result.copying();
        add_nullness(universe, &unit, component.attributes, &mut [], &mut part);
        components.push(Component { name: name.into(), ty: part, accessor });
    }
    let constructor = optional(universe.declared_method(ty.class, (CONSTRUCTOR, &format!("({descriptors})V"))))?;
    Ok(constructor.flatten().map(|constructor| Layout::Record { constructor, components }))
}

/// `None` unless the type is a sealed interface whose instances are all records and enums.
fn variants_of(universe: &mut Universe<'_>, ty: &Generic) -> Result<Option<Vec<Generic>>, Error> {
    let mut variants: Vec<Generic> = Vec::new();
    for class in permitted_subtypes(universe, ty.class) {
        let subtype = generic_subtype(universe, ty, class).copying();
        let is_variant = is_enum(universe, class) || record_layout(universe, &subtype)?.is_some();
        let Some(found) = (if is_variant { Some(vec![subtype]) } else { variants_of(universe, &subtype)? }) else {
            return Ok(None);
        };
        for variant in found {
            variants.extend(variants.iter().all(|known| known.class != variant.class).then_some(variant));
        }
    }
    Ok(Some(variants).filter(|variants| !variants.is_empty() && universe.is_interface(ty.class)))
}

fn container_layout(universe: &mut Universe<'_>, ty: &Generic) -> Result<Option<Layout>, Error> {
    if &*universe.program[ty.class].name == abi::map_entry::CLASS {
        return Ok(Some(Layout::Entry));
    }
    let descriptor = universe.descriptor_of(ty.class);
    if let Some(&(open, make, kind)) = OPTIONALS.iter().find(|(_, make, _)| make.descriptor.ends_with(&descriptor)) {
        let boxed = kind.map(|kind| universe.class(BoxNames::of(kind).class)).transpose()?;
        return Ok(Some(Layout::Optional { content: boxed.map_or(ty.argument(0), Generic::from), open, make }));
    }
    let (collection, map) = (universe.class(abi::collection::CLASS)?, universe.class(abi::map::CLASS)?);
    let layout = match ty.class {
        class if universe.program.is_subtype(class, collection) => Layout::Collection,
        class if universe.program.is_subtype(class, map) => Layout::Map,
        _ => return Ok(None),
    };
    for name in abi::CONTAINER_CLASSES {
        let class = universe.class(name)?;
        let needs_enum = matches!(name, abi::enum_set::CLASS | abi::enum_map::CLASS);
        if universe.program.is_subtype(class, ty.class) && (!needs_enum || is_enum(universe, ty.argument(0).class)) {
            return Ok(Some(layout(class)));
        }
    }
    Ok(None)
}

fn text_layout(universe: &mut Universe<'_>, class: ClassId) -> Result<Option<Layout>, Error> {
    let (texts, descriptor) = (universe.class(abi::texts::CLASS)?, universe.descriptor_of(class));
    let name = format!("parse{}", simple_name(universe, class));
    let Some(parse) = universe.declared_method(texts, (&name, &format!("(Ljava/lang/String;){descriptor}")))? else {
        return Ok(None);
    };
    let print = match universe.declared_method(texts, ("print", &format!("({descriptor})Ljava/lang/String;")))? {
        Some(print) => print,
        None => universe.find_method(class, abi::object_methods::TO_STRING.signature())?,
    };
    Ok(Some(Layout::Text { parse, print }))
}
