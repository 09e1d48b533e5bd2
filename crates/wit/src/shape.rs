//! A view of WIT's types that looks through aliases, and has no case for what is refused.

use wit_parser::{Enum, Flags, Handle, Record, Resolve, Type, TypeDefKind, TypeId, Variant};

#[derive(Clone, Copy)]
pub enum Shape<'r> {
    Primitive(&'static Primitive),
    String,
    List(Type),
    Map(Type, Type),
    Option(Type),
    Result(Option<Type>, Option<Type>),
    Tuple(&'r [Type]),
    Record(TypeId, &'r Record),
    Variant(TypeId, &'r Variant),
    Enum(TypeId, &'r Enum),
    Flags(TypeId, &'r Flags),
    /// A handle, with the definition of its resource.
    Own(TypeId),
    Borrow(TypeId),
}

pub struct Primitive {
    pub ty: Type,
    pub wit: &'static str,
    pub java: &'static str,
    pub boxed: &'static str,
}

static PRIMITIVES: [Primitive; 12] = [
    Primitive { ty: Type::Bool, wit: "bool", java: "boolean", boxed: "Boolean" },
    Primitive { ty: Type::U8, wit: "u8", java: "byte", boxed: "Byte" },
    Primitive { ty: Type::S8, wit: "s8", java: "byte", boxed: "Byte" },
    Primitive { ty: Type::U16, wit: "u16", java: "short", boxed: "Short" },
    Primitive { ty: Type::S16, wit: "s16", java: "short", boxed: "Short" },
    Primitive { ty: Type::U32, wit: "u32", java: "int", boxed: "Integer" },
    Primitive { ty: Type::S32, wit: "s32", java: "int", boxed: "Integer" },
    Primitive { ty: Type::U64, wit: "u64", java: "long", boxed: "Long" },
    Primitive { ty: Type::S64, wit: "s64", java: "long", boxed: "Long" },
    Primitive { ty: Type::F32, wit: "f32", java: "float", boxed: "Float" },
    Primitive { ty: Type::F64, wit: "f64", java: "double", boxed: "Double" },
    Primitive { ty: Type::Char, wit: "char", java: "int", boxed: "Integer" },
];

impl<'r> Shape<'r> {
    /// The type must belong to a [`World`](crate::World). As in WIT's text, a resource stands for its `own` handle.
    pub fn of(resolve: &'r Resolve, ty: Type) -> Self {
        let id = match unaliased(resolve, ty) {
            Type::Id(id) => id,
            Type::String => return Shape::String,
            ty => return Shape::Primitive(PRIMITIVES.iter().find(|it| it.ty == ty).expect("the rest is refused")),
        };
        match &resolve.types[id].kind {
            TypeDefKind::List(element) => Shape::List(*element),
            TypeDefKind::Map(key, value) => Shape::Map(*key, *value),
            TypeDefKind::Option(value) => Shape::Option(*value),
            TypeDefKind::Result(result) => Shape::Result(result.ok, result.err),
            TypeDefKind::Tuple(tuple) => Shape::Tuple(&tuple.types),
            TypeDefKind::Record(record) => Shape::Record(id, record),
            TypeDefKind::Variant(variant) => Shape::Variant(id, variant),
            TypeDefKind::Enum(cases) => Shape::Enum(id, cases),
            TypeDefKind::Flags(flags) => Shape::Flags(id, flags),
            TypeDefKind::Resource => Shape::Own(id),
            TypeDefKind::Handle(Handle::Own(resource)) => Shape::of(resolve, Type::Id(*resource)),
            TypeDefKind::Handle(Handle::Borrow(resource)) => match Shape::of(resolve, Type::Id(*resource)) {
                Shape::Own(resource) => Shape::Borrow(resource),
                _ => unreachable!("the parser lets only resources be borrowed"),
            },
            kind => unreachable!("a {} is refused", kind.as_str()),
        }
    }

    /// The definition that has a Java class of its own, if there is one.
    pub fn definition(self) -> Option<TypeId> {
        match self {
            Shape::Record(id, _) | Shape::Variant(id, _) | Shape::Enum(id, _) | Shape::Flags(id, _) => Some(id),
            Shape::Own(id) | Shape::Borrow(id) => Some(id),
            _ => None,
        }
    }

    /// The types of the values that a value of this shape may hold directly.
    pub fn parts(self) -> Vec<Type> {
        match self {
            Shape::List(ty) | Shape::Option(ty) => vec![ty],
            Shape::Map(key, value) => vec![key, value],
            Shape::Result(ok, error) => ok.into_iter().chain(error).collect(),
            Shape::Tuple(types) => types.to_vec(),
            Shape::Record(_, record) => record.fields.iter().map(|field| field.ty).collect(),
            Shape::Variant(_, variant) => variant.cases.iter().filter_map(|case| case.ty).collect(),
            _ => Vec::new(),
        }
    }
}

pub fn unaliased(resolve: &Resolve, mut ty: Type) -> Type {
    while let Type::Id(id) = ty
        && let TypeDefKind::Type(inner) = resolve.types[id].kind
    {
        ty = inner;
    }
    ty
}

/// The shapes of some types and of all their parts, at any depth.
pub fn within(resolve: &Resolve, types: impl IntoIterator<Item = Type>) -> Vec<Shape<'_>> {
    let mut found: indexmap::IndexSet<Type> = types.into_iter().collect();
    let mut shapes = Vec::new();
    while let Some(&ty) = found.get_index(shapes.len()) {
        let shape = Shape::of(resolve, ty);
        found.extend(shape.parts());
        shapes.push(shape);
    }
    shapes
}
