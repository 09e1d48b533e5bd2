//! Parses generic signatures (JVMS 4.7.9.1), far enough to know that a `Function<String, Double>` takes a string and
//! returns a number. Whatever is missing, malformed or unknown is the erased type.

use cortado_classfile::{Attributes, FieldType, Method};
use cortado_ir::api::Nullness;
use cortado_ir::{ClassId, Program};
use cortado_universe::{Error, Unit, Universe, optional};

/// Within another type, a variable's value loses deeper type arguments. Otherwise `interface F<T> { F<F<T>> next(); }`
/// would have no end of types.
const MAX_NESTING: usize = 3;
/// A signature that nests deeper than any source would is not followed.
const MAX_WRITTEN_NESTING: usize = 32;

/// A use of a class, with its type arguments if they are known. The argument of an array is its element.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Generic {
    pub class: ClassId,
    pub arguments: Vec<Generic>,
    pub nullness: Nullness,
    /// Whether its values, and those of the types that it leads to, are copied where they can be.
    pub is_copied: bool,
    /// Whether it is the bound of a `? super` wildcard. Values of it may be put in, but any object may come out.
    pub is_lower_bound: bool,
}

/// The values of type variables.
pub type Bindings = Vec<(String, Generic)>;

impl From<ClassId> for Generic {
    fn from(class: ClassId) -> Self {
        Generic { class, arguments: Vec::new(), nullness: Nullness::Unstated, is_copied: false, is_lower_bound: false }
    }
}

impl Generic {
    pub fn applied(class: ClassId, argument: Generic) -> Self {
        Generic { arguments: vec![argument], ..class.into() }
    }

    pub fn copying(self) -> Self {
        Generic { is_copied: true, ..self }
    }

    pub fn non_null(self) -> Self {
        Generic { nullness: Nullness::NonNull, ..self }
    }

    /// The type of what is read through a type argument, which is copied if this type is. A raw type has `Object`.
    pub fn argument(&self, index: usize) -> Generic {
        let known = self.arguments.get(index).filter(|argument| !argument.is_lower_bound);
        Generic { is_copied: self.is_copied, ..known.cloned().unwrap_or(ClassId::OBJECT.into()) }
    }

    /// The subtype that has the bounds of its wildcards as its arguments.
    pub fn with_exact_arguments(mut self) -> Self {
        self.arguments.iter_mut().for_each(|argument| argument.is_lower_bound = false);
        self
    }

    /// Whether the classes are subtypes one way or the other, and so are their type arguments.
    pub fn is_related_to(&self, other: &Generic, program: &Program) -> bool {
        if self.class != other.class {
            return program.is_subtype(self.class, other.class) || program.is_subtype(other.class, self.class);
        }
        self.arguments.iter().zip(&other.arguments).all(|(own, other)| own.is_related_to(other, program))
    }

    /// Gives an erased array type its element as its argument.
    pub fn with_element(mut self, program: &Program) -> Self {
        if let Some(component) = program[self.class].component().filter(|_| self.arguments.is_empty()) {
            self.arguments.push(Generic::from(component).with_element(program));
        }
        self
    }

    /// How deep its type arguments go.
    pub fn nesting(&self) -> usize {
        self.arguments.iter().map(|argument| 1 + argument.nesting()).max().unwrap_or(0)
    }

    fn pruned(&self, depth: usize) -> Generic {
        let kept = self.arguments.iter().filter(|_| depth > 0);
        Generic { arguments: kept.map(|argument| argument.pruned(depth - 1)).collect(), ..*self }
    }
}

/// The types of a method's parameters, and then that of its result.
pub fn generic_types<'a>(
    universe: &mut Universe<'a>,
    unit: &Unit<'a>,
    method: &Method<'a>,
    bindings: &Bindings,
) -> Result<Vec<Generic>, Error> {
    let erased = universe.method_type(&unit.descriptor(method.descriptor.clone()))?;
    let mut types: Vec<Generic> = erased.params.into_iter().chain([erased.result]).map(Generic::from).collect();
    let signature = unit.signature(method.attributes).unwrap_or_default();
    let (own_variables, rest) = variables(&signature);
    let visible = bindings.iter().filter(|(name, _)| !own_variables.contains(&name.as_str()));
    let bindings = visible.cloned().collect();
    let written = split(&rest.split('^').take(1).collect::<String>().replace(['(', ')'], ""));
    // A constructor's signature may leave out the parameters that the compiler added.
    if written.len() == types.len() {
        let result = types.len() - 1;
        for (index, (ty, text)) in types.iter_mut().zip(written).enumerate() {
            let generic = resolve_generic(universe, &text, &bindings, MAX_WRITTEN_NESTING)?;
            if universe.program.is_subtype(generic.class, ty.class) && !(index == result && generic.is_lower_bound) {
                *ty = Generic { is_lower_bound: false, ..generic };
            }
        }
    }
    Ok(types.into_iter().map(|ty| ty.with_element(&universe.program)).collect())
}

/// The type of a static field that has these attributes.
pub fn field_type<'a>(
    universe: &mut Universe<'a>,
    unit: &Unit<'a>,
    attributes: Attributes<'a>,
    erased: ClassId,
) -> Result<Generic, Error> {
    let signature = unit.signature(attributes).unwrap_or_default();
    let generic = resolve_generic(universe, &signature, &Bindings::new(), MAX_WRITTEN_NESTING)?;
    Ok(if generic.class == erased { generic } else { erased.into() }.with_element(&universe.program))
}

/// A direct subtype of `parent`, with those of its type arguments that it passes on to `parent` as they are.
pub fn generic_subtype(universe: &Universe<'_>, parent: &Generic, class: ClassId) -> Generic {
    let unit = universe.classes[class].unit.as_ref();
    let signature = unit.and_then(|unit| unit.signature(unit.file.attributes)).unwrap_or_default();
    let (names, supertypes) = variables(&signature);
    let start = format!("L{}<", universe.program[parent.class].name);
    let passed = split(supertypes).iter().find_map(|text| Some(split(text.strip_prefix(&start)?.strip_suffix(">;")?)));
    let value_of = |name: &str| {
        let index = passed.as_ref()?.iter().position(|argument| *argument == format!("T{name};"))?;
        parent.arguments.get(index).cloned()
    };
    let arguments = names.into_iter().map(|name| value_of(name).unwrap_or(ClassId::OBJECT.into()));
    Generic { arguments: arguments.collect(), ..class.into() }
}

/// The class's own type variables, and its direct supertypes.
pub fn generic_supertypes(universe: &mut Universe<'_>, ty: &Generic) -> Result<(Bindings, Vec<Generic>), Error> {
    let direct = universe.program[ty.class].superclass.iter().chain(&universe.classes[ty.class].interfaces);
    let mut supertypes: Vec<Generic> = direct.map(|&class| class.into()).collect();
    let unit = universe.classes[ty.class].unit.as_ref();
    let signature = unit.and_then(|unit| unit.signature(unit.file.attributes)).unwrap_or_default();
    let (names, rest) = variables(&signature);
    let bindings = names.into_iter().map(String::from).zip(ty.arguments.iter().cloned()).collect();
    for (supertype, text) in supertypes.iter_mut().zip(split(rest)) {
        let generic = resolve_generic(universe, &text, &bindings, MAX_WRITTEN_NESTING)?;
        if generic.class == supertype.class {
            *supertype = generic;
        }
    }
    Ok((bindings, supertypes))
}

/// A wildcard counts as its bound.
fn resolve_generic(
    universe: &mut Universe<'_>,
    text: &str,
    bindings: &Bindings,
    depth: usize,
) -> Result<Generic, Error> {
    let bound = resolve_bound(universe, text.trim_start_matches(['+', '-']), bindings, depth)?;
    Ok(Generic { is_lower_bound: bound.is_lower_bound || text.starts_with('-'), ..bound })
}

fn resolve_bound(universe: &mut Universe<'_>, text: &str, bindings: &Bindings, depth: usize) -> Result<Generic, Error> {
    if let Some(variable) = text.strip_prefix('T').and_then(|rest| rest.strip_suffix(';')) {
        let bound = bindings.iter().find(|(name, _)| name == variable);
        let kept = if depth == MAX_WRITTEN_NESTING { usize::MAX } else { MAX_NESTING };
        return Ok(bound.map_or(ClassId::OBJECT.into(), |(_, ty)| ty.pruned(kept)));
    }
    // An array of a type variable may well be an `Object[]`.
    if let Some(element) = text.strip_prefix('[').filter(|it| depth > 0 && !it.trim_start_matches('[').starts_with('T'))
    {
        let element = resolve_generic(universe, element, bindings, depth - 1)?;
        let array = optional(universe.array_of(element.class))?;
        return Ok(array.map_or(ClassId::OBJECT.into(), |array| Generic::applied(array, element)));
    }
    let (erased, arguments) = match text.strip_suffix(">;").and_then(|rest| rest.split_once('<')) {
        Some((name, arguments)) => (format!("{name};"), split(arguments)),
        None => (text.to_owned(), Vec::new()),
    };
    let class = match FieldType::parse(&erased) {
        Ok(ty) if !text.contains(">.") && !text.starts_with('[') => optional(universe.type_of(ty))?,
        _ => None,
    };
    let arguments = arguments.iter().filter(|_| depth > 0 && class.is_some());
    let arguments = arguments.map(|argument| resolve_generic(universe, argument, bindings, depth - 1));
    Ok(Generic { arguments: arguments.collect::<Result<_, _>>()?, ..class.unwrap_or(ClassId::OBJECT).into() })
}

/// The names of the type variables that a signature declares, and what follows them.
fn variables(signature: &str) -> (Vec<&str>, &str) {
    let Some(mut rest) = signature.strip_prefix('<') else { return (Vec::new(), signature) };
    let mut names = Vec::new();
    while let Some((name, bounds)) = rest.split_once(':').filter(|_| !rest.starts_with('>')) {
        names.extend((!name.is_empty()).then_some(name));
        let bounds = bounds.trim_start_matches(':');
        rest = &bounds[first_type(bounds).len()..];
    }
    (names, rest.strip_prefix('>').unwrap_or_default())
}

fn split(mut types: &str) -> Vec<String> {
    let next = || {
        let first = first_type(types);
        types = &types[first.len()..];
        (!first.is_empty()).then(|| first.to_owned())
    };
    std::iter::from_fn(next).collect()
}

fn first_type(types: &str) -> &str {
    let (mut is_named, mut depth) = (false, 0);
    for (index, character) in types.char_indices() {
        match character {
            '<' => depth += 1,
            '>' => depth -= 1,
            ';' if depth == 0 => return &types[..=index],
            'L' | 'T' => is_named = true,
            '[' | '+' | '-' => {}
            _ if !is_named => return &types[..index + character.len_utf8()],
            _ => {}
        }
    }
    types
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_signatures_apart() {
        let (names, rest) = variables("<T:La/B<TT;>;:Lc;U::Ld<*>;>(TT;)V");
        assert_eq!((names, rest), (vec!["T", "U"], "(TT;)V"));
        assert_eq!(split("I[[J*+TT;La<-Lb<*>;>.c;é"), ["I", "[[J", "*", "+TT;", "La<-Lb<*>;>.c;", "é"]);
    }
}
