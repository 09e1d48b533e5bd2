//! Decides which packages, classes and methods stand for a world. Both the generator and the linker follow this plan.

pub mod names;
mod packages;
mod units;

use std::collections::{BTreeMap, HashMap};

use heck::ToUpperCamelCase;
use indexmap::IndexMap;
use itertools::Itertools;
use wit_parser::{Function, Resolve, SizeAlign, Type, TypeDefKind, TypeId, TypeOwner};

use self::names::{Class, Namespace};
pub use self::packages::Packages;
pub use self::units::{Operation, Side, Unit};
use crate::World;
use crate::shape::{self, Shape};
use crate::signatures::Signatures;

/// A name that spells out a type is cut here, since it may become that of a file.
const MAX_TITLE: usize = 80;

pub struct Plan {
    /// Here an interface that the world has twice is two interfaces, as it is in the component.
    pub resolve: Resolve,
    pub sizes: SizeAlign,
    pub world_name: String,
    pub packages: Packages,
    /// The world's own imports come first.
    pub units: Vec<Unit>,
    /// The class of each record, variant, enum, flags and resource.
    pub classes: HashMap<TypeId, Class>,
    /// The record for each number of elements.
    pub tuples: BTreeMap<usize, Class>,
    /// The exception for each type of error, by its [key](Plan::key).
    pub exceptions: IndexMap<String, (Class, Type)>,
}

impl Plan {
    pub fn new(world: &World) -> Plan {
        let mut resolve = world.resolve.clone();
        resolve.generate_nominal_type_ids(world.id);
        let mut packages = Packages::default();
        let (units, classes) = units::plan(&resolve, world, &mut packages);
        let sizes = sizes(&mut resolve);
        let (world_name, tuples, exceptions) = (world.name(), BTreeMap::new(), IndexMap::new());
        let mut plan = Plan { resolve, sizes, world_name, packages, units, classes, tuples, exceptions };
        plan.add_tuples();
        plan.add_exceptions();
        plan
    }

    pub fn shape(&self, ty: Type) -> Shape<'_> {
        Shape::of(&self.resolve, ty)
    }

    pub fn signatures(&self, scope: TypeOwner) -> Signatures<'_> {
        Signatures { resolve: &self.resolve, scope }
    }

    /// The unit that defines a resource.
    pub fn owner(&self, resource: TypeId) -> &Unit {
        self.units.iter().find(|unit| unit.types.contains(&resource)).expect("a world has all that it uses")
    }

    /// The two types of a function's `result`, if it returns one.
    pub fn outcomes(&self, function: &Function) -> Option<(Option<Type>, Option<Type>)> {
        if let Shape::Result(ok, error) = self.shape(function.result?) { Some((ok, error)) } else { None }
    }

    /// A text that two types share only if they are the same, both in WIT and in Java.
    pub fn key(&self, ty: Type) -> String {
        let shape = self.shape(ty);
        match shape.definition() {
            Some(id) => format!("{} {}", self.title(ty), self.classes[&id]),
            None => format!("{}<{}>", self.title(ty), shape.parts().into_iter().map(|part| self.key(part)).join(",")),
        }
    }

    /// A type in words that can be part of a Java name, such as `ListOfU8`.
    pub fn title(&self, ty: Type) -> String {
        let shape = self.shape(ty);
        let of_parts = |head| format!("{head}Of{}", shape.parts().into_iter().map(|it| self.title(it)).join("And"));
        let mut title = match shape {
            Shape::Primitive(primitive) => primitive.wit.to_upper_camel_case(),
            Shape::String => "String".to_owned(),
            Shape::List(_) => of_parts("List"),
            Shape::Map(..) => of_parts("Map"),
            Shape::Option(_) => of_parts("Option"),
            Shape::Tuple(_) => of_parts("Tuple"),
            Shape::Result(None, None) => "Result".to_owned(),
            Shape::Result(None, Some(_)) => of_parts("Failure"),
            Shape::Result(..) => of_parts("Result"),
            Shape::Borrow(id) => format!("Borrowed{}", self.classes[&id].name),
            Shape::Record(id, _)
            | Shape::Variant(id, _)
            | Shape::Enum(id, _)
            | Shape::Flags(id, _)
            | Shape::Own(id) => self.classes[&id].name.clone(),
        };
        title.truncate(MAX_TITLE);
        title
    }

    /// For a method's parameters and locals. A variable would hide a package of its name (JLS 6.4.2).
    pub fn variables(&self) -> Namespace {
        Namespace::of_variables().with(self.packages.roots())
    }

    fn functions(&self) -> impl Iterator<Item = &Function> {
        self.units.iter().flat_map(|unit| &unit.operations).map(|operation| &operation.function)
    }

    fn add_tuples(&mut self) {
        let defined = self.units.iter().flat_map(|unit| &unit.types).map(|&id| Type::Id(id));
        let used = self.functions().flat_map(Function::parameter_and_result_types);
        for shape in shape::within(&self.resolve, defined.chain(used)) {
            if let Shape::Tuple(types) = shape {
                let (package, count) = (&self.units[0].glue.package, types.len());
                self.tuples.entry(count).or_insert_with(|| self.packages.add_class(package, format!("Tuple{count}")));
            }
        }
    }

    /// An exception lies beside the class of its error, or else in the world's package.
    fn add_exceptions(&mut self) {
        let errors: Vec<Type> = self.functions().filter_map(|function| self.outcomes(function)?.1).collect();
        for error in errors {
            let (key, name) = (self.key(error), format!("{}Exception", self.title(error)));
            let neighbor = self.shape(error).definition().map_or(&self.units[0].glue, |id| &self.classes[&id]);
            self.exceptions.entry(key).or_insert_with(|| (self.packages.add_class(&neighbor.package, name), error));
        }
    }
}

/// The parser measures all types, also those outside the world, and panics if a list of fixed length is too large.
fn sizes(resolve: &mut Resolve) -> SizeAlign {
    for (_, definition) in resolve.types.iter_mut() {
        if let TypeDefKind::FixedLengthList(element, _) = definition.kind {
            definition.kind = TypeDefKind::List(element);
        }
    }
    let mut sizes = SizeAlign::default();
    sizes.fill(resolve);
    sizes
}
