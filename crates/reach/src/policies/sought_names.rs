//! A lookup of a constant name, as in `value.getClass().getMethod("size")`, works on every class that the program
//! holds.

use cortado_ir::ClassId;
use cortado_universe::Error;
use rustc_hash::FxHashMap;

use super::{Input, Policy};
use crate::facts::ClassKind;
use crate::reason::{Finding, Reason};
use crate::request::{Rank, Request};

#[derive(Default)]
pub struct SoughtNames {
    progress: FxHashMap<ClassId, Progress>,
}

/// How far a class has been searched.
#[derive(Clone, Copy, Default)]
struct Progress {
    names: usize,
    /// Static members would link code that nothing else hints at, so they are granted only in a class that is named.
    grants_statics: bool,
}

impl Policy for SoughtNames {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        let evidence = input.evidence;
        for held in evidence.held.iter().filter(|_| !evidence.sought.is_empty()) {
            let (class, description) = (held.class, input.facts.class(held.class));
            if description.kind != ClassKind::File {
                continue;
            }
            // Libraries also look for the JDK's tools by name, for features that few programs use.
            let is_api = description.is_on_class_path() || description.name.starts_with("java");
            let is_spelled = || is_api && evidence.string(&description.name.replace('/', ".")).is_some();
            let grants_statics =
                input.ranks.of(class) >= Some(Rank::Named) || evidence.has_literal(class) || is_spelled();
            let now = Progress { names: evidence.sought.len(), grants_statics };
            let before = self.progress.insert(class, now).unwrap_or_default();
            let first = if before.grants_statics == grants_statics { before.names } else { 0 };
            for (kind, name) in &evidence.sought[first..] {
                // Asking the class file first saves loading the types of all its members.
                if !input.facts.declares(class, name) {
                    continue;
                }
                let reason = Reason::from(Finding::Held(class)).and(Finding::NameIsSought(name.as_str().into()));
                input.request(Request::ListNamed(class, *kind, name.clone()), reason.clone());
                for member in input.facts.members(class, *kind)?.iter().filter(|member| *member.name == **name) {
                    if member.is_accessible && (grants_statics || !member.is_static()) {
                        input.request(Request::GrantAll(member.member), reason.clone());
                    }
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    #[test]
    fn table() {
        let (listed, granted) = ("reflection may find the method a.B.size", "reflection may use a.B.size()I");
        for (member, evidence, expected) in [
            ("public size ()I", "held a/B", &[listed, granted][..]),
            ("public size ()I", "", &[]),
            ("public length ()I", "held a/B", &[]),
            ("private size ()I inaccessible", "held a/B", &[listed]),
            ("public static size ()I", "held a/B", &[listed]),
            ("public static size ()I", "held a/B\n literal a/B", &[listed, granted]),
            ("public static size ()I", "held a/B\n rank a/B Named", &[listed, granted]),
            ("public static size ()I", "held a/B\n string a.B", &[listed, granted]),
        ] {
            let lines = ["class a/B dependency", member, "sought method size", evidence];
            check(SoughtNames::default(), &lines, &expected.join("\n"));
        }
    }

    #[test]
    fn a_string_does_not_link_a_tool() {
        let class = "class com/sun/Main other-jdk\n public static run ()V\n held com/sun/Main";
        let expected = "reflection may find the method com.sun.Main.run";
        check(SoughtNames::default(), &[class, "sought method run", "string com.sun.Main"], expected);
    }
}
