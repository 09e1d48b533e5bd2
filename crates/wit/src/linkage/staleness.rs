//! Checks that the bindings among a program's classes are those that the world gives today.

use itertools::Itertools;

use super::classes::{Classes, Stamp, java_name};
use crate::World;
use crate::error::Error;
use crate::java::REVISION;
use crate::plan::{Plan, Unit};

const ADVICE: &str = "Run `cortado bindgen` on it, and compile all that it writes.";
/// How many differences an error lists for each side.
const LISTED: usize = 5;

/// Bindings may be absent: a program need not call what its world imports.
pub fn check(world: &World, plan: &Plan, classes: &Classes<'_>) -> Result<(), Error> {
    let stamp_of = |unit: &Unit| classes.stamp(&unit.glue.internal_name());
    // A change in an interface says more than the change in the world that it may bring.
    for unit in plan.units.iter().rev() {
        if let Some(differences) = stamp_of(unit).and_then(|stamp| compare(unit, &stamp)) {
            return Err(stale(world, &unit.glue.to_string(), &differences));
        }
    }
    if stamp_of(&plan.units[0]).is_none() {
        let mut stamps = classes.inputs.keys().filter_map(|name| Some((name, classes.stamp(name)?)));
        if let Some((name, stamp)) = stamps.find(|(_, stamp)| stamp.of.starts_with("world ")) {
            return Err(stale(world, &java_name(name), &contrast(&[&plan.units[0].title], &[&stamp.of])));
        }
    }
    Ok(())
}

pub fn absent(world: &World, unit: &Unit) -> Error {
    let (path, title, class) = (world.path.display(), &unit.title, &unit.glue);
    Error::Mismatch(format!(
        "{path} has `{title}`, but its generated class {class} is in none of the inputs\n  {ADVICE}"
    ))
}

fn stale(world: &World, class: &str, differences: &str) -> Error {
    Error::Mismatch(format!(
        "the bindings in {class} are stale against {}:{differences}\n  {ADVICE}",
        world.path.display()
    ))
}

fn compare(unit: &Unit, stamp: &Stamp) -> Option<String> {
    if stamp.revision != REVISION {
        return Some("\n  another release of cortado has generated them".to_owned());
    }
    if stamp.of != unit.title {
        return Some(contrast(&[&unit.title], &[&stamp.of]));
    }
    let wit = unit.items.iter().filter(|item| !stamp.items.contains(item)).collect_vec();
    let java = stamp.items.iter().filter(|item| !unit.items.contains(item)).collect_vec();
    (wit.len() + java.len() > 0).then(|| format!("\n  in `{}`,{}", unit.title, contrast(&wit, &java)))
}

fn contrast(wit: &[&String], java: &[&String]) -> String {
    let side = |label: &str, items: &[&String]| -> String {
        let more = (items.len() > LISTED).then(|| format!("{} more", items.len() - LISTED));
        let items = items.iter().take(LISTED).map(|item| format!("`{item}`")).chain(more);
        items.map(|item| format!("\n  only the {label} {item}")).collect()
    };
    side("WIT has", wit) + &side("bindings have", java)
}
