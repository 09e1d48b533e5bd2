//! Matches a program's classes with a world: are the bindings current, and which class serves each export?

mod classes;
mod exports;
mod staleness;

use cortado_classpath::ClassPath;
use wit_parser::WorldKey;

use self::classes::{Classes, java_name};
use self::exports::Servers;
use crate::World;
use crate::error::Error;
use crate::java::{GET_IMPLEMENTATION, NEW_IMPLEMENTATION};
use crate::plan::{Plan, Side, Unit};

const RUN: &str = "wasi:cli/run";
const HANDLER: &str = "wasi:http/incoming-handler";

/// What the linker must do for a world. Methods are named as in `a/B.m(I)V`.
#[derive(Clone, Debug)]
pub struct Linkage {
    /// Without the export that `main` serves, which the runtime adds in its own version.
    pub world: World,
    /// The name of each core export, and its static method.
    pub exports: Vec<(String, String)>,
    pub implementations: Vec<Implementation>,
    pub entry: Option<Entry>,
}

/// The class that serves an export.
#[derive(Clone, Debug)]
pub struct Implementation {
    pub class: String,
    /// The native method that must give an instance.
    pub factory: String,
    /// The method that keeps that instance.
    pub getter: String,
}

/// An export of WASI that no class implements, and that `main` must serve.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Whether it is `wasi:http/incoming-handler`, and not `wasi:cli/run`.
    pub is_handler: bool,
    /// The error for a program that has no `main`.
    pub complaint: String,
}

impl Linkage {
    pub fn new(world: &World, class_path: &ClassPath) -> Result<Linkage, Error> {
        let (plan, classes) = (Plan::new(world), Classes::scan(class_path)?);
        staleness::check(world, &plan, &classes)?;
        let servers = Servers::find(&plan, &classes)?;
        let mut linkage =
            Linkage { world: world.clone(), exports: Vec::new(), implementations: Vec::new(), entry: None };
        for unit in plan.units.iter().filter(|unit| unit.side == Side::Export) {
            let server = servers.of(unit)?;
            if unit.api.is_some() && server.is_none() {
                linkage.leave_to_main(&plan, unit, servers.describe_missing(unit))?;
                continue;
            }
            if let Some((class, api)) = server.zip(unit.api.as_ref()) {
                let method = |name| format!("{}.{name}()L{};", unit.glue.internal_name(), api.internal_name());
                let (factory, getter) = (method(NEW_IMPLEMENTATION), method(GET_IMPLEMENTATION));
                linkage.implementations.push(Implementation { class: class.to_owned(), factory, getter });
            }
            servers.check_resources(unit)?;
            let absent = || staleness::absent(world, unit);
            linkage.exports.extend(classes.core_exports(&unit.glue.internal_name()).ok_or_else(absent)?);
        }
        Ok(linkage)
    }

    /// Whether the host can call the program only through its `main`, or needs that for one of the exports.
    pub fn needs_main(&self) -> bool {
        self.entry.is_some() || self.exports.is_empty()
    }

    /// Whether a class serves one of the exports through which WASI starts a program.
    pub fn serves_entry(&self) -> bool {
        self.exports.iter().any(|(name, _)| [RUN, HANDLER].contains(&without_version(name)))
    }

    fn leave_to_main(&mut self, plan: &Plan, unit: &Unit, missing: String) -> Result<(), Error> {
        let name = unit.key.as_ref().map(|key| plan.resolve.name_world_key(key)).unwrap_or_default();
        let (is_handler, alternative) = match without_version(&name) {
            RUN if self.entry.is_none() => (false, "a main method"),
            HANDLER if self.entry.is_none() => (true, "a main method that starts a server"),
            _ => return Err(Error::Mismatch(missing)),
        };
        self.entry = Some(Entry { is_handler, complaint: format!("{missing}\n  Or give the program {alternative}.") });
        let World { resolve, id, .. } = &mut self.world;
        let key: Option<WorldKey> =
            resolve.worlds[*id].exports.keys().find(|it| resolve.name_world_key(it) == name).cloned();
        resolve.worlds[*id].exports.retain(|other, _| Some(other) != key.as_ref());
        Ok(())
    }
}

/// The Java name of a class that is marked as serving some world's export.
pub fn any_exported_class(class_path: &ClassPath) -> Option<String> {
    Classes::scan(class_path).ok()?.marked().next().map(|file| java_name(&file.name))
}

/// The interface in the name of an export, if that is of WASI 0.2.
fn without_version(name: &str) -> &str {
    name.split_once("@0.2.").map_or("", |(interface, _)| interface)
}
