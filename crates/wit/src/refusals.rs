//! Refuses the parts of WIT that are newer than WASI 0.2, or that do not fit into Java classes.

use std::collections::HashMap;

use wit_parser::{Function, Handle, Resolve, Span, Type, TypeDefKind, TypeId, WorldId, WorldItem};

use crate::error::Error;

/// A JVM's method has 255 slots for its receiver and parameters, of which a long or a double takes two.
const MAX_SLOTS: usize = 254;
/// One method converts all cases of a variant, and one makes all constants of an enum. Each may have 64 kB.
const MAX_VARIANT_CASES: usize = 1000;
const MAX_ENUM_CASES: usize = 2000;
/// The component model's own limits.
const MAX_FLAGS: usize = 32;
const MAX_DEPTH: usize = 100;
/// Java has no aliases, so a few lines of WIT can name a type whose text in Java is huge.
const MAX_PARTS: usize = 1000;

pub fn check(resolve: &Resolve, world: WorldId) -> Result<(), Error> {
    let mut checker = Checker { resolve, extents: HashMap::new() };
    let world = &resolve.worlds[world];
    for (key, item) in world.imports.iter().chain(&world.exports) {
        match item {
            WorldItem::Function(function) => checker.function(function, &world.name)?,
            WorldItem::Type { id, .. } => checker.definition(*id, &world.name)?,
            WorldItem::Interface { id, .. } => {
                let (interface, owner) = (&resolve.interfaces[*id], resolve.name_world_key(key));
                interface.types.values().try_for_each(|&id| checker.definition(id, &owner))?;
                interface.functions.values().try_for_each(|function| checker.function(function, &owner))?;
            }
        }
    }
    Ok(())
}

struct Checker<'r> {
    resolve: &'r Resolve,
    /// Of the types that have passed.
    extents: HashMap<TypeId, Extent>,
}

#[derive(Clone, Copy)]
struct Extent {
    depth: usize,
    /// The number of names in the Java type.
    parts: usize,
}

impl Checker<'_> {
    fn function(&mut self, function: &Function, owner: &str) -> Result<(), Error> {
        let checked = if function.kind.is_async() {
            Err(too_new("is async"))
        } else {
            self.slots(function.params.iter().map(|param| param.ty), "parameters")
                .and_then(|()| function.parameter_and_result_types().try_for_each(|ty| self.extent(ty, 0).map(drop)))
        };
        checked.map_err(|problem| self.error(function.span, "function", &function.name, owner, problem))
    }

    fn definition(&mut self, id: TypeId, owner: &str) -> Result<(), Error> {
        let definition = &self.resolve.types[id];
        let name = definition.name.as_deref().unwrap_or_default();
        let checked = self.extent(Type::Id(id), 0);
        checked.map(drop).map_err(|problem| self.error(definition.span, "type", name, owner, problem))
    }

    fn error(&self, span: Span, kind: &str, name: &str, owner: &str, problem: String) -> Error {
        let item = format!("the {kind} `{name}` of `{owner}`");
        Error::Unsupported { place: self.resolve.render_location(span), item, problem }
    }

    /// `level` counts the types around this one.
    fn extent(&mut self, ty: Type, level: usize) -> Result<Extent, String> {
        let too_deep = || format!("nests types more than {MAX_DEPTH} deep");
        let id = match ty {
            Type::ErrorContext => return Err(too_new("uses `error-context`")),
            Type::Id(_) if level > MAX_DEPTH => return Err(too_deep()),
            Type::Id(id) => id,
            _ => return Ok(Extent { depth: 0, parts: 1 }),
        };
        if let Some(&extent) = self.extents.get(&id) {
            return Ok(extent);
        }
        let kind = &self.resolve.types[id].kind;
        let mut extent = Extent { depth: 1, parts: 1 };
        for inner in self.inner_types(kind)? {
            let inner = self.extent(inner, level + 1)?;
            extent.depth = extent.depth.max(inner.depth + 1);
            if !matches!(kind, TypeDefKind::Record(_) | TypeDefKind::Variant(_)) {
                extent.parts += inner.parts;
            }
        }
        if extent.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if extent.parts > MAX_PARTS {
            return Err(format!("has a type of more than {MAX_PARTS} parts; make some of them records"));
        }
        self.extents.insert(id, extent);
        Ok(extent)
    }

    fn inner_types(&self, kind: &TypeDefKind) -> Result<Vec<Type>, String> {
        let count = |count: usize, limit: usize, members: &str| match count {
            0 => Err(format!("has an empty `{}`, which the component model forbids", kind.as_str())),
            _ if count > limit => Err(format!("has {count} {members}, and at most {limit} are supported")),
            _ => Ok(()),
        };
        Ok(match kind {
            TypeDefKind::Record(record) => {
                count(record.fields.len(), MAX_SLOTS, "fields")?;
                self.slots(record.fields.iter().map(|field| field.ty), "fields")?;
                record.fields.iter().map(|field| field.ty).collect()
            }
            TypeDefKind::Tuple(tuple) => {
                count(tuple.types.len(), MAX_SLOTS, "elements").map(|()| tuple.types.clone())?
            }
            TypeDefKind::Variant(variant) => {
                count(variant.cases.len(), MAX_VARIANT_CASES, "cases")?;
                variant.cases.iter().filter_map(|case| case.ty).collect()
            }
            TypeDefKind::Enum(cases) => count(cases.cases.len(), MAX_ENUM_CASES, "cases").map(|()| Vec::new())?,
            TypeDefKind::Flags(flags) => count(flags.flags.len(), MAX_FLAGS, "flags").map(|()| Vec::new())?,
            TypeDefKind::Option(ty) | TypeDefKind::List(ty) | TypeDefKind::Type(ty) => vec![*ty],
            TypeDefKind::Map(key, value) => vec![*key, *value],
            TypeDefKind::Result(result) => result.ok.into_iter().chain(result.err).collect(),
            TypeDefKind::Handle(Handle::Own(id) | Handle::Borrow(id)) => vec![Type::Id(*id)],
            TypeDefKind::Resource => Vec::new(),
            TypeDefKind::FixedLengthList(..) => return Err(too_new("uses a fixed-length list")),
            TypeDefKind::Future(_) | TypeDefKind::Stream(_) | TypeDefKind::Unknown => {
                return Err(too_new(&format!("uses `{}`", kind.as_str())));
            }
        })
    }

    fn slots(&self, types: impl Iterator<Item = Type>, members: &str) -> Result<(), String> {
        let is_wide = |ty| matches!(crate::shape::unaliased(self.resolve, ty), Type::U64 | Type::S64 | Type::F64);
        if types.map(|ty| 1 + usize::from(is_wide(ty))).sum::<usize>() > MAX_SLOTS {
            return Err(format!("has more {members} than Java allows: {MAX_SLOTS}, where one of 64 bits counts twice"));
        }
        Ok(())
    }
}

fn too_new(what: &str) -> String {
    format!("{what}, which cortado does not support: it writes components for WASI 0.2")
}
