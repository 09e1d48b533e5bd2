//! Divides a world into units, and names their classes and methods.

use std::collections::HashMap;

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use wit_parser::{
    Docs, Function, FunctionKind, InterfaceId, PackageId, Resolve, Type, TypeId, TypeOwner, WorldId, WorldItem,
    WorldKey,
};

use super::Packages;
use super::names::{Class, Namespace};
use crate::World;
use crate::shape::{self, Shape};
use crate::signatures::Signatures;

/// The methods that the classes of resources inherit, besides `Object`'s.
const METHODS_OF_RESOURCES: [&str; 2] = ["close", "dropHandle"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Import,
    Export,
}

/// An imported or exported interface, or what the world itself imports or exports outside interfaces.
pub struct Unit {
    pub side: Side,
    /// `None` for the world itself.
    pub key: Option<WorldKey>,
    pub scope: TypeOwner,
    /// Such as `import wasi:io/poll@0.2.12`.
    pub title: String,
    pub docs: Docs,
    /// The class of the imported functions, or the interface of the exported ones, if there are any.
    pub api: Option<Class>,
    /// The class that lifts and lowers.
    pub glue: Class,
    /// The types whose classes it defines.
    pub types: Vec<TypeId>,
    pub operations: Vec<Operation>,
    /// All that its code depends on, in WIT.
    pub items: Vec<String>,
}

pub struct Operation {
    pub function: Function,
    /// The resource whose class has the method. With `None`, it is the unit's [`api`](Unit::api).
    pub resource: Option<TypeId>,
    pub method: String,
}

pub fn plan(resolve: &Resolve, world: &World, packages: &mut Packages) -> (Vec<Unit>, HashMap<TypeId, Class>) {
    let mut planner = Planner { resolve, world: world.id, packages, classes: HashMap::new() };
    let package = planner.packages.add(&planner.world_path());
    let mut units = vec![planner.world_unit(Side::Import, &package, &world.name())];
    for side in [Side::Import, Side::Export] {
        for (key, item) in planner.items(side) {
            if let WorldItem::Interface { id, .. } = item {
                let unit = planner.interface_unit(side, key, *id);
                units[0].items.push(unit.title.clone());
                units.push(unit);
            }
        }
    }
    let exports = planner.world_unit(Side::Export, &package, &world.name());
    if !exports.operations.is_empty() {
        units[0].items.extend(exports.items.iter().map(|item| format!("export {item}")));
        units.push(exports);
    }
    (units, planner.classes)
}

struct Planner<'r, 'p> {
    resolve: &'r Resolve,
    world: WorldId,
    packages: &'p mut Packages,
    classes: HashMap<TypeId, Class>,
}

impl<'r> Planner<'r, '_> {
    fn items(&self, side: Side) -> &'r wit_parser::IndexMap<WorldKey, WorldItem> {
        let world = &self.resolve.worlds[self.world];
        if side == Side::Import { &world.imports } else { &world.exports }
    }

    fn world_unit(&mut self, side: Side, package: &str, world_name: &str) -> Unit {
        let (mut types, mut functions) = (Vec::new(), Vec::new());
        for item in self.items(side).values() {
            match item {
                WorldItem::Type { id, .. } if self.has_class(*id) => types.push(*id),
                WorldItem::Function(function) => functions.push(function),
                _ => {}
            }
        }
        let (world, scope) = (&self.resolve.worlds[self.world], TypeOwner::World(self.world));
        let (suffix, title) = match side {
            Side::Import => ("Imports", format!("world {world_name}")),
            Side::Export => ("Exports", format!("exports of {world_name}")),
        };
        let items = self.signatures(scope, &types, &functions);
        self.name_types(package, &types);
        let operations = self.operations(side, &functions);
        let (api, glue) = self.name_classes(package, world.name.to_upper_camel_case() + suffix, &operations);
        Unit { side, key: None, scope, title, docs: world.docs.clone(), api, glue, types, operations, items }
    }

    fn interface_unit(&mut self, side: Side, key: &WorldKey, id: InterfaceId) -> Unit {
        let (interface, scope) = (&self.resolve.interfaces[id], TypeOwner::Interface(id));
        let full_name = self.resolve.name_world_key(key);
        let (mut path, name) = match (key, interface.package, &interface.name) {
            (WorldKey::Interface(_), Some(package), Some(name)) => (self.package_path(package), name),
            _ => (self.world_path(), &full_name),
        };
        path.push(name.clone());
        let is_imported = self.items(Side::Import).keys().any(|key| self.resolve.name_world_key(key) == full_name);
        path.extend((side == Side::Export && is_imported).then(|| "exports".to_owned()));
        let package = self.packages.add(&path);

        let mut types: Vec<TypeId> = interface.types.values().copied().filter(|&id| self.has_class(id)).collect();
        let functions: Vec<&Function> = interface.functions.values().collect();
        let items = self.signatures(scope, &types, &functions);
        types.retain(|&ty| !self.share_class(id, ty));
        self.name_types(&package, &types);
        let operations = self.operations(side, &functions);
        let mut wish = name.to_upper_camel_case();
        if self.packages.has_class(&package, &wish) {
            wish += "Functions";
        }
        let (api, glue) = self.name_classes(&package, wish, &operations);
        let title = format!("{} {full_name}", if side == Side::Import { "import" } else { "export" });
        let (key, docs) = (Some(key.clone()), interface.docs.clone());
        Unit { side, key, scope, title, docs, api, glue, types, operations, items }
    }

    fn world_path(&self) -> Vec<String> {
        let world = &self.resolve.worlds[self.world];
        let package = world.package.expect("a resolved world has a package");
        [self.package_path(package), vec![world.name.clone()]].concat()
    }

    /// The version is part of it only if the world has several versions of the package.
    fn package_path(&self, package: PackageId) -> Vec<String> {
        let name = &self.resolve.packages[package].name;
        let keys = self.items(Side::Import).keys().chain(self.items(Side::Export).keys());
        let used = keys.filter_map(|key| match key {
            WorldKey::Interface(id) => self.resolve.interfaces[*id].package,
            WorldKey::Name(_) => None,
        });
        let mut others = used.filter(|&other| other != package).map(|other| &self.resolve.packages[other].name);
        let has_sibling = others.any(|other| (&other.namespace, &other.name) == (&name.namespace, &name.name));
        let version = name.version.as_ref().filter(|_| has_sibling).map(|version| format!("v{version}"));
        [name.namespace.clone(), name.name.clone()].into_iter().chain(version).collect()
    }

    fn has_class(&self, id: TypeId) -> bool {
        Shape::of(self.resolve, Type::Id(id)).definition() == Some(id)
    }

    fn signatures(&self, scope: TypeOwner, types: &[TypeId], functions: &[&Function]) -> Vec<String> {
        let signatures = Signatures { resolve: self.resolve, scope };
        let types = types.iter().map(|&id| signatures.definition(id));
        types.chain(functions.iter().map(|function| signatures.function(function))).collect()
    }

    /// Gives a type in a second copy of an interface the class that it has in the first, so that a program can pass its
    /// values along. Each copy has resources of its own, so that is not possible for a type that holds one.
    fn share_class(&mut self, interface: InterfaceId, id: TypeId) -> bool {
        let is_copied = |resource: TypeId| {
            matches!(self.resolve.types[resource].owner,
                TypeOwner::Interface(owner) if self.resolve.interfaces[owner].clone_of.is_some())
        };
        let holds_copy = shape::within(self.resolve, [Type::Id(id)])
            .into_iter()
            .any(|shape| matches!(shape, Shape::Own(resource) | Shape::Borrow(resource) if is_copied(resource)));
        let original = self.resolve.interfaces[interface].clone_of.filter(|_| !holds_copy);
        let class = original
            .zip(self.resolve.types[id].name.as_ref())
            .and_then(|(original, name)| self.classes.get(self.resolve.interfaces[original].types.get(name)?).cloned());
        class.map(|class| self.classes.insert(id, class)).is_some()
    }

    fn name_types(&mut self, package: &str, types: &[TypeId]) {
        for &id in types {
            let wish = self.resolve.types[id].name.as_deref().unwrap_or_default().to_upper_camel_case();
            self.classes.insert(id, self.packages.add_class(package, wish));
        }
    }

    fn name_classes(&mut self, package: &str, wish: String, operations: &[Operation]) -> (Option<Class>, Class) {
        let has_api = operations.iter().any(|operation| operation.resource.is_none());
        let api = has_api.then(|| self.packages.add_class(package, wish.clone()));
        (api, self.packages.add_class(package, wish + "Glue"))
    }

    /// A Java interface cannot ask for constructors or static methods, so an export has those beside its functions.
    fn operations(&self, side: Side, functions: &[&Function]) -> Vec<Operation> {
        let mut namespaces: HashMap<Option<TypeId>, Namespace> = HashMap::new();
        let name_of = |id: TypeId| self.resolve.types[id].name.as_deref().unwrap_or_default();
        let mut operations: Vec<Operation> = Vec::new();
        // In a clash, a plain function keeps its name.
        let (plain, others): (Vec<&Function>, _) = functions.iter().partition(|it| it.kind.resource().is_none());
        for function in plain.into_iter().chain(others) {
            let name = function.item_name();
            let (resource, wish) = match (side, &function.kind) {
                (Side::Export, FunctionKind::Constructor(id)) => (None, format!("new-{}", name_of(*id))),
                (Side::Export, FunctionKind::Static(id)) => (None, format!("{}-{name}", name_of(*id))),
                (_, kind) => (kind.resource(), name.to_owned()),
            };
            let inherited = if resource.is_some() { &METHODS_OF_RESOURCES[..] } else { &[] };
            let namespace = namespaces.entry(resource).or_insert_with(|| Namespace::of_methods().with(inherited));
            let method = namespace.claim(wish.to_lower_camel_case());
            operations.push(Operation { function: function.clone(), resource, method });
        }
        operations
    }
}
