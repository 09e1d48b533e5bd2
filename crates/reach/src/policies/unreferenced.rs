//! A library that has many variants of a class may compute the name of one, and load it from its own package. No
//! string spells that name, but the variants stand out: they are not public, and no code refers to them.

use cortado_abi::Demands;
use cortado_ir::ClassId;
use cortado_universe::Error;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::named_classes::request_class;
use super::{Input, Policy};
use crate::facts::ClassFacts;
use crate::names::starting_with;
use crate::reason::{Finding, Reason};

const PACKAGE_QUERIES: [&str; 2] = ["getPackage", "getPackageName"];
const LOADING_METHODS: [&str; 3] = ["findClass", "forName", "loadClass"];

#[derive(Default)]
pub struct UnreferencedClasses {
    /// The classes with literals that have been examined.
    examined: FxHashSet<ClassId>,
}

impl Policy for UnreferencedClasses {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if !input.demands(Demands::NAMES) {
            return Ok(());
        }
        for (loader, site) in input.evidence.literal_sites() {
            if self.examined.insert(loader) && loads_from_own_package(input.facts, loader) {
                let reason = Reason::from(Finding::ClassLiteral(loader, site));
                for class in unreferenced_beside(input.facts, loader)? {
                    request_class(input, class, reason.and(Finding::Unreferenced(class, loader)));
                }
            }
        }
        Ok(())
    }
}

fn loads_from_own_package(facts: &mut dyn ClassFacts, class: ClassId) -> bool {
    facts.class(class).is_on_class_path() && {
        let methods = facts.references(class).methods;
        [&PACKAGE_QUERIES[..], &LOADING_METHODS].iter().all(|names| methods.iter().any(|it| names.contains(&&**it)))
    }
}

/// The top-level classes in the package of `class` that no chain of references leads to from a public one.
fn unreferenced_beside(facts: &mut dyn ClassFacts, class: ClassId) -> Result<Vec<ClassId>, Error> {
    let (own, names) = (facts.class(class), facts.class_path_names()?);
    let package = &own.name[..own.name.rfind('/').map_or(0, |slash| slash + 1)];
    let siblings = starting_with(&names, package).iter().filter(|name| !name[package.len()..].contains('/'));
    let mut unreached: IndexMap<&str, ClassId, FxBuildHasher> =
        siblings.filter_map(|name| Some((name.as_str(), facts.find(name)?))).collect();

    let roots = unreached.extract_if(.., |_, sibling| *sibling == class || facts.class(*sibling).is_public());
    let mut work: Vec<ClassId> = roots.map(|(_, root)| root).collect();
    while let Some(reached) = work.pop() {
        work.extend(facts.references(reached).classes.iter().filter_map(|name| unreached.swap_remove(name.as_str())));
    }
    unreached.retain(|name, class| !name.contains('$') && !facts.class(*class).is_interface());
    Ok(unreached.into_values().collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const PACKAGE: &str = "
        class lib/Helper dependency hidden
        class lib/Base dependency hidden refers=lib/Helper
        class lib/Api dependency refers=lib/Base
        class lib/Variant dependency hidden extends=lib/Base refers=lib/Variant$Node
        class lib/Variant$Node dependency hidden refers=lib/Variant
        class lib/other/Unused dependency hidden";

    #[test]
    fn table() {
        let found = "Class.forName may find lib.Variant\nlib.Variant has the rank Named";
        for (calls, evidence, expected) in [
            ("calls=getPackageName calls=forName", "demands NAMES\n literal lib/Factory", found),
            ("calls=getPackageName calls=forName", "demands NAMES", ""),
            ("calls=getPackageName calls=forName", "demands FIELDS\n literal lib/Factory", ""),
            ("calls=getPackageName", "demands NAMES\n literal lib/Factory", ""),
            ("calls=forName", "demands NAMES\n literal lib/Factory", ""),
        ] {
            let factory = format!("class lib/Factory dependency hidden {calls}");
            check(UnreferencedClasses::default(), &[PACKAGE, &factory, evidence], expected);
        }
    }
}
