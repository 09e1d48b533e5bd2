//! Makes a world of the runtime's interfaces that a module imports and exports.

use std::collections::{BTreeMap, BTreeSet};

use wasmparser::{ExternalKind, Parser, Payload};
use wit_parser::{InterfaceId, Resolve, WorldId, WorldItem};

use super::{Error, Origins, packages};

/// The import module of a world's own functions, and the prefix of those of an exported interface's resources.
const ROOT: &str = "$root";
const EXPORTED: &str = "[export]";
/// What the name of an exported resource's destructor starts with.
const DESTRUCTOR: &str = "[dtor]";

/// Fails if the module names something that neither the runtime's packages nor the user's world have.
pub fn reached_world(
    module: &[u8],
    user: Option<(&Resolve, WorldId)>,
    origins: &Origins,
) -> Result<(Resolve, WorldId), Error> {
    let mut resolve = packages::of_runtime();
    let known: BTreeMap<String, InterfaceId> =
        resolve.interfaces.iter().filter_map(|(id, _)| Some((resolve.id_of(id)?, id))).collect();
    let origin =
        |symbol: &str| origins.iter().find(|it| it.0 == symbol).map_or("the program", |it| it.1.as_str()).to_owned();
    let declared = user.map(names_in).unwrap_or_default();
    let mut items = BTreeSet::new();
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    let wasmparser::Import { module, name, .. } = import?;
                    if known.contains_key(module) {
                        items.insert(format!("import {module};"));
                    } else if !declared.contains(module.strip_prefix(EXPORTED).unwrap_or(module)) {
                        let origin = origin(&format!("{module}::{name}"));
                        return Err(Error::UnknownImport { origin, module: module.to_owned(), name: name.to_owned() });
                    }
                }
            }
            Payload::ExportSection(section) => {
                for export in section {
                    let wasmparser::Export { name, kind, .. } = export?;
                    if kind != ExternalKind::Func
                        || serves_the_abi(name)
                        || user.is_some_and(|world| exports(world, name))
                    {
                        continue;
                    }
                    // The encoder would drop a function that it does not know without a word.
                    let (owner, function) = name.split_once('#').unwrap_or_default();
                    if !known.get(owner).is_some_and(|&interface| has_function(&resolve, interface, function)) {
                        return Err(Error::UnknownExport { origin: origin(name), name: name.to_owned() });
                    }
                    items.insert(format!("export {owner};"));
                }
            }
            _ => {}
        }
    }
    let text = format!("package cortado:program; world reached {{ {} }}", String::from_iter(items));
    let package = resolve.push_source("reached.wit", &text).map_err(Error::mismatch)?;
    let world = resolve.select_world(&[package], None).map_err(Error::mismatch)?;
    Ok((resolve, world))
}

/// The names that a module uses for the items of a world.
fn names_in((resolve, world): (&Resolve, WorldId)) -> BTreeSet<String> {
    let world = &resolve.worlds[world];
    let items = world.imports.keys().chain(world.exports.keys());
    items.map(|key| resolve.name_world_key(key)).chain([ROOT.to_owned()]).collect()
}

/// `symbol` is `FUNCTION`, or `INTERFACE#FUNCTION`.
fn exports((resolve, world): (&Resolve, WorldId), symbol: &str) -> bool {
    resolve.worlds[world].exports.iter().any(|(key, item)| match (item, symbol.split_once('#')) {
        (WorldItem::Function(function), None) => function.name == symbol,
        (&WorldItem::Interface { id, .. }, Some((owner, function))) => {
            resolve.name_world_key(key) == owner && has_function(resolve, id, function)
        }
        _ => false,
    })
}

fn has_function(resolve: &Resolve, interface: InterfaceId, name: &str) -> bool {
    let interface = &resolve.interfaces[interface];
    interface.functions.contains_key(name)
        || name.strip_prefix(DESTRUCTOR).is_some_and(|it| interface.types.contains_key(it))
}

fn serves_the_abi(export: &str) -> bool {
    export.starts_with("cabi_") || export == "_initialize"
}
