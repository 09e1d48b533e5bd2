//! Prints functions and types as one line of WIT each, without aliases. Bindings are current if these lines are.

use itertools::Itertools;
use wit_parser::{Function, Resolve, Type, TypeId, TypeOwner};

use crate::shape::Shape;

/// Prints for the interface or world `scope`, whose own types need no qualifier.
#[derive(Clone, Copy)]
pub struct Signatures<'r> {
    pub resolve: &'r Resolve,
    pub scope: TypeOwner,
}

impl Signatures<'_> {
    pub fn function(self, function: &Function) -> String {
        let params = function.params.iter().map(|param| format!("{}: {}", param.name, self.ty(param.ty))).join(", ");
        let result = function.result.map(|ty| format!(" -> {}", self.ty(ty))).unwrap_or_default();
        format!("{}: func({params}){result}", function.name)
    }

    /// `id` is a record, a variant, an enum, flags or a resource.
    pub fn definition(self, id: TypeId) -> String {
        let members = match Shape::of(self.resolve, Type::Id(id)) {
            Shape::Record(_, record) => {
                record.fields.iter().map(|it| format!("{}: {}", it.name, self.ty(it.ty))).collect()
            }
            Shape::Variant(_, variant) => (variant.cases.iter())
                .map(|case| case.ty.map_or(case.name.clone(), |ty| format!("{}({})", case.name, self.ty(ty))))
                .collect(),
            Shape::Enum(_, cases) => cases.cases.iter().map(|case| case.name.clone()).collect(),
            Shape::Flags(_, flags) => flags.flags.iter().map(|flag| flag.name.clone()).collect(),
            _ => Vec::new(),
        };
        let head = format!("{} {}", self.resolve.types[id].kind.as_str(), self.name(id));
        if members.is_empty() { head } else { format!("{head} {{ {} }}", members.join(", ")) }
    }

    pub fn ty(self, ty: Type) -> String {
        let shape = Shape::of(self.resolve, ty);
        let generic = |name: &str| format!("{name}<{}>", shape.parts().into_iter().map(|it| self.ty(it)).join(", "));
        match shape {
            Shape::Primitive(primitive) => primitive.wit.to_owned(),
            Shape::String => "string".to_owned(),
            Shape::List(_) => generic("list"),
            Shape::Map(..) => generic("map"),
            Shape::Option(_) => generic("option"),
            Shape::Tuple(_) => generic("tuple"),
            Shape::Result(None, None) => "result".to_owned(),
            Shape::Result(None, Some(error)) => format!("result<_, {}>", self.ty(error)),
            Shape::Result(..) => generic("result"),
            Shape::Borrow(id) => format!("borrow<{}>", self.name(id)),
            Shape::Record(id, _)
            | Shape::Variant(id, _)
            | Shape::Enum(id, _)
            | Shape::Flags(id, _)
            | Shape::Own(id) => self.name(id),
        }
    }

    fn name(self, id: TypeId) -> String {
        let definition = &self.resolve.types[id];
        let qualifier = match definition.owner {
            TypeOwner::Interface(owner) if definition.owner != self.scope => self.resolve.id_of(owner),
            _ => None,
        };
        qualifier.iter().chain(&definition.name).join(".")
    }
}
