//! Links what `--reflect` and reachability metadata ask for, once an entry's condition holds.

use cortado_abi::Demands;
use cortado_ir::ClassId;
use cortado_universe::Error;
use rustc_hash::FxHashSet;

use super::{Input, Policy};
use crate::evidence::Subject;
use crate::reason::{Finding, Reason};
use crate::request::{Rank, Request};

const IMPLEMENTS: Demands = Demands::PROXIES.union(Demands::LAMBDAS);

#[derive(Default)]
pub struct Configured {
    /// The entries that need no further look, by index.
    done: FxHashSet<usize>,
}

impl Policy for Configured {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        for (index, entry) in input.evidence.entries.iter().enumerate() {
            if self.done.contains(&index) || entry.condition.iter().any(|name| input.facts.loaded(name).is_none()) {
                continue;
            }
            let reason = Reason::from(Finding::Configured(entry.source.clone()));
            match &entry.subject {
                Subject::Class { name, is_open, members } => {
                    let class = find(input, name, &reason);
                    if let Some(class) = class {
                        let rank = if *is_open { Rank::Open } else { Rank::Named };
                        input.request(Request::Raise(class, rank), reason.clone());
                        for (kind, name) in members {
                            input.request(Request::Expose(class, *kind, name.clone()), reason.clone());
                        }
                    }
                    // The demand for proxies may come later, so interfaces are looked at again.
                    match class.filter(|&class| input.facts.class(class).is_interface()) {
                        Some(interface) => input.request_proxies(&[interface], &reason),
                        None => _ = self.done.insert(index),
                    }
                }
                Subject::Proxy(names) if input.demands(IMPLEMENTS) => {
                    let interfaces: Option<Vec<_>> = names.iter().map(|name| find(input, name, &reason)).collect();
                    interfaces.inspect(|interfaces| input.request_proxies(interfaces, &reason));
                }
                Subject::Proxy(_) => {}
            }
        }
        Ok(())
    }
}

/// Metadata often covers optional parts of a library, so a missing class is no error.
fn find(input: &mut Input<'_>, name: &str, reason: &Reason) -> Option<ClassId> {
    let class = input.facts.find(name.trim_end_matches("[]"))?;
    input.request(Request::MakeFindable(class), reason.clone());
    Some(class)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class lib/Codec dependency
        class lib/Trigger dependency unloaded
        class lib/Api dependency interface
        class lib/Closeable dependency interface";
    const FOUND: &str = "Class.forName may find lib.Codec";

    #[test]
    fn table() {
        for (evidence, expected) in [
            ("entry lib/Codec open", &[FOUND, "lib.Codec has the rank Open"][..]),
            ("entry lib/Codec[]", &[FOUND, "lib.Codec has the rank Named"]),
            (
                "entry lib/Codec method=encode",
                &[FOUND, "lib.Codec has the rank Named", "reflection may use the method lib.Codec.encode"],
            ),
            ("entry lib/Codec if=lib/Api", &[FOUND, "lib.Codec has the rank Named"]),
            ("entry lib/Codec if=lib/Trigger", &[]),
            ("entry lib/Missing open", &[]),
            ("entry lib/Api&lib/Closeable", &[]),
            (
                "demands PROXIES\n entry lib/Api&lib/Closeable",
                &[
                    "Class.forName may find lib.Api",
                    "Class.forName may find lib.Closeable",
                    "a proxy may implement lib.Api & lib.Closeable",
                ],
            ),
        ] {
            check(Configured::default(), &[CLASSES, evidence], &expected.join("\n"));
        }
    }
}
