//! A program that calls `Class.forName` with computed names may join its strings into one, as in
//! `"lib.codecs." + "Gzip" + "Reader"`, or append a string to the name of a class, as in `api.getName() + "Impl"`.

use std::rc::Rc;

use cortado_abi::Demands;
use cortado_ir::ClassId;
use cortado_universe::Error;
use rustc_hash::FxHashSet;

use super::named_classes::request_class;
use super::{Input, Policy};
use crate::evidence::Evidence;
use crate::names::starting_with;
use crate::reason::{Finding, Reason, TextSource};
use crate::request::Rank;

#[derive(Default)]
pub struct ComposedNames {
    /// How many texts, and which classes, have been tried as the start of a name.
    searched: usize,
    stems: FxHashSet<ClassId>,
    /// The names that the program has the start of. It may come by the rest later.
    candidates: Vec<Candidate>,
}

struct Candidate {
    /// The internal name, and the length of its known start.
    name: Rc<str>,
    start: usize,
    /// How many strings may make up the rest. With more, short strings would spell almost any name.
    pieces: usize,
    reason: Reason,
}

impl Policy for ComposedNames {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if !input.demands(Demands::NAMES) {
            return Ok(());
        }
        let (names, before) = (input.facts.class_path_names()?, (self.searched, self.stems.len()));
        self.add_strings(input, &names);
        self.add_classes(input, &names);
        if before == (self.searched, self.stems.len()) {
            return Ok(());
        }
        let evidence = input.evidence;
        for found in self.candidates.extract_if(.., |it| is_spelled(evidence, &it.name[it.start..], it.pieces)) {
            if let Some(class) = input.facts.find(&found.name) {
                let reason = found.reason.and(Finding::CompletedBy(class, found.name[found.start..].into()));
                request_class(input, class, reason);
            }
        }
        Ok(())
    }
}

impl ComposedNames {
    fn add_strings(&mut self, input: &Input<'_>, names: &[String]) {
        let texts = input.evidence.texts();
        for (source, _) in &texts[std::mem::replace(&mut self.searched, texts.len())..] {
            if let TextSource::String(_, text) = source
                && text.contains('.')
            {
                // The name of a package may lack the last dot.
                let (start, reason) = (text.replace('.', "/"), Finding::StartsNames(source.clone()).into());
                self.add_candidates(completions(names, &start), start.len(), 2, &reason);
                self.add_candidates(completions(names, &format!("{start}/")), start.len() + 1, 2, &reason);
            }
        }
    }

    fn add_classes(&mut self, input: &mut Input<'_>, names: &[String]) {
        let literals = input.evidence.literal_sites().map(|(class, site)| (class, Finding::ClassLiteral(class, site)));
        let literals = literals.filter(|(class, _)| !self.stems.contains(class));
        let mut stems: Vec<(ClassId, Reason)> = literals.map(|(class, finding)| (class, finding.into())).collect();
        let named = input.ranks.iter().filter(|&(class, rank, _)| rank >= Rank::Named && !self.stems.contains(&class));
        stems.extend(named.map(|(class, _, reason)| (class, reason.clone())));
        for (class, reason) in stems {
            if self.stems.insert(class) {
                let stem = &input.facts.class(class).name;
                let suffixed = completions(names, stem).filter(|name| is_suffix(&name[stem.len()..]));
                self.add_candidates(suffixed, stem.len(), 1, &reason);
            }
        }
    }

    fn add_candidates<'n>(&mut self, names: impl Iterator<Item = &'n str>, start: usize, pieces: usize, why: &Reason) {
        self.candidates.extend(names.map(|name| Candidate { name: name.into(), start, pieces, reason: why.clone() }));
    }
}

/// The longer names that begin with `start`, in the package where that ends.
fn completions<'n>(names: &'n [String], start: &str) -> impl Iterator<Item = &'n str> + use<'n> {
    let length = start.len();
    let longer = starting_with(names, start).iter().map(String::as_str).filter(move |name| name.len() > length);
    longer.filter(move |name| !name[length..].contains('/'))
}

/// Whether the text starts a new word of a class's name. An anonymous class is never looked up.
fn is_suffix(text: &str) -> bool {
    let word = text.trim_start_matches(['$', '_']);
    !word.starts_with(char::is_numeric) && (word != text || word.starts_with(char::is_uppercase))
}

/// Whether at most so many of the program's strings, one after another, give this text. Code may append a
/// leading underscore as a `char`.
fn is_spelled(evidence: &Evidence, text: &str, pieces: usize) -> bool {
    let mut splits = text.char_indices().skip(1).map(|(at, _)| text.split_at(at));
    evidence.string(text).is_some()
        || text.strip_prefix('_').is_some_and(|rest| evidence.string(rest).is_some())
        || pieces > 1
            && splits.any(|(first, rest)| evidence.string(first).is_some() && is_spelled(evidence, rest, pieces - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{Scenario, check};

    const CLASSES: &str = "
        class lib/Api dependency interface
        class lib/ApiImpl dependency
        class lib/Apis dependency
        class lib/Api_$log dependency
        class lib/Api$1 dependency
        class lib/Api$Table dependency
        class lib/zip/GzipReader dependency
        demands NAMES";

    #[test]
    fn table() {
        for (evidence, class) in [
            ("string lib.zip.\n string GzipReader", "lib.zip.GzipReader"),
            ("string lib.zip\n string Gzip\n string Reader", "lib.zip.GzipReader"),
            ("string lib.zip.G\n string zip\n string Reader", "lib.zip.GzipReader"),
            ("string lib.zip.\n string G\n string zip\n string Reader", ""),
            ("string lib.zip.\n string Gzip", ""),
            ("string lib.\n string zip/GzipReader", ""),
            ("literal lib/Api\n string Impl", "lib.ApiImpl"),
            ("literal lib/Api\n string $log", "lib.Api_$log"),
            ("rank lib/Api Named\n string $Table", "lib.Api$Table"),
            ("rank lib/Api Instantiated\n string Impl", ""),
            ("literal lib/Api\n string s\n string $1", ""),
        ] {
            let expected = format!("Class.forName may find {class}\n{class} has the rank Named");
            check(ComposedNames::default(), &[CLASSES, evidence], if class.is_empty() { "" } else { &expected });
        }
    }

    #[test]
    fn the_rest_of_a_name_may_come_later() {
        let Scenario { mut classes, mut evidence, ranks } = Scenario::parse(&[CLASSES, "literal lib/Api"]);
        let mut policy = ComposedNames::default();
        let mut count = |evidence: &Evidence| {
            let mut input = Input { facts: &mut classes, evidence, ranks: &ranks, decisions: Vec::new() };
            policy.decide(&mut input).unwrap();
            input.decisions.len()
        };
        assert_eq!(count(&evidence), 0);
        evidence.add_string(cortado_ir::ObjectId::from_u32(0), "Impl");
        assert_eq!(count(&evidence), 2);
    }
}
