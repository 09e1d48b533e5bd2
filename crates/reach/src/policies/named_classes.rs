//! A program that calls `Class.forName` with computed names may load any class that its strings, resources or
//! system properties name.

use cortado_abi::Demands;
use cortado_ir::ClassId;
use cortado_universe::{Error, Owner};

use super::{Input, Policy};
use crate::names::starting_with;
use crate::reason::{Finding, Reason, TextSource};
use crate::request::{Rank, Request};
use crate::words::{class_in_word, words};
use crate::xml_bridges::is_bridge;

/// A string that starts more class names than this is taken for a prefix test, and not for part of a name.
const MAX_COMPLETIONS: usize = 32;

#[derive(Default)]
pub struct NamedClasses {
    /// How many texts have been searched.
    searched: usize,
    xml_bridges: Vec<(ClassId, Reason)>,
}

impl Policy for NamedClasses {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if !input.demands(Demands::NAMES) {
            return Ok(());
        }
        let (texts, names) = (input.evidence.texts(), input.facts.class_path_names()?);
        for (source, bytes) in &texts[std::mem::replace(&mut self.searched, texts.len())..] {
            if let TextSource::String(_, start) | TextSource::Property(_, start) = source {
                request_completions(input, &names, start, source);
            }
            for word in words(bytes) {
                let Some(class) = class_in_word(input.facts, &names, word) else { continue };
                let reason = Finding::NamedBy(class, source.clone()).into();
                match source {
                    // A library's own command line is not for the programs that use the library.
                    TextSource::Resource(..) if is_main_class(bytes, word) && !input.facts.class(class).is_users() => {}
                    // Code names the JDK's larger modules to recognise or to ban their classes, far more than to make them.
                    TextSource::String(..) if input.facts.class(class).owner == Owner::OtherJdk => {
                        input.request(Request::MakeFindable(class), reason)
                    }
                    TextSource::String(..) if is_bridge(input.facts, class) => self.xml_bridges.push((class, reason)),
                    _ => request_class(input, class, reason),
                }
            }
        }
        if !self.xml_bridges.is_empty() && input.has_xml() {
            self.xml_bridges.drain(..).for_each(|(class, reason)| request_class(input, class, reason));
        }
        Ok(())
    }
}

fn is_main_class(manifest: &[u8], name: &str) -> bool {
    let mut values = manifest.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(b"Main-Class:"));
    manifest.starts_with(b"Manifest-Version:") && values.any(|value| value.trim_ascii() == name.as_bytes())
}

/// A library may append a version or a platform to the start of a name, and then its user cannot know what to ask for.
fn request_completions(input: &mut Input<'_>, names: &[String], start: &str, source: &TextSource) {
    let prefix = start.replace('.', "/");
    let completions = starting_with(names, &prefix);
    if !start.contains('.') || completions.first() == Some(&prefix) || completions.len() > MAX_COMPLETIONS {
        return;
    }
    for name in completions.iter().filter(|name| !name[prefix.len()..].contains(['/', '$'])) {
        if let Some(class) = input.facts.find(name).filter(|&class| !input.facts.class(class).is_users()) {
            request_class(input, class, Finding::BegunBy(class, source.clone()).into());
        }
    }
}

pub(super) fn request_class(input: &mut Input<'_>, class: ClassId, reason: Reason) {
    input.request(Request::MakeFindable(class), reason.clone());
    input.request(Request::Raise(class, Rank::Named), reason);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class lib/Codec dependency
        class lib/impl/Linux dependency
        class lib/impl/Windows dependency
        class lib/impl/Windows$Pipe dependency
        class app/plugins/Mine user
        class java/sql/Date other-jdk";

    #[test]
    fn table() {
        let named = |class: &str, rank: &str| format!("Class.forName may find {class}\n{class} has the rank {rank}");
        for (evidence, expected) in [
            ("string lib.Codec", named("lib.Codec", "Named")),
            ("string use [Llib.Codec; here", named("lib.Codec", "Named")),
            ("string lib.Codec.encode", named("lib.Codec", "Named")),
            ("resource codecs.txt fast=lib.Codec", named("lib.Codec", "Named")),
            ("string java.sql.Date", "Class.forName may find java.sql.Date".to_owned()),
            ("resource types.txt java.sql.Date", named("java.sql.Date", "Named")),
            ("property codec lib.Codec", named("lib.Codec", "Named")),
            ("property type java.sql.Date", named("java.sql.Date", "Named")),
            ("string lib.impl.", named("lib.impl.Linux", "Named") + "\n" + &named("lib.impl.Windows", "Named")),
            ("string app.plugins.", String::new()),
            ("string lib.Missing", String::new()),
            ("string Codec", String::new()),
        ] {
            check(NamedClasses::default(), &[CLASSES, "demands NAMES", evidence], &expected);
        }
    }

    #[test]
    fn a_bridge_to_xml_needs_a_sign_of_xml() {
        let classes = "
            class lib/Reader dependency refers=javax/xml/parsers/SAXParserFactory
            class lib/Dom dependency extends=lib/Reader
            class org/w3c/dom/Node other-jdk interface
            demands NAMES
            string lib.Dom";
        let named = "Class.forName may find lib.Dom\nlib.Dom has the rank Named";
        for (evidence, expected) in [
            ("string settings.xml", ""),
            ("rank org/w3c/dom/Node Recognized", ""),
            ("rank org/w3c/dom/Node DataBound", named),
            ("used org/w3c/dom/Node", named),
            ("resource settings.xml <a/>", named),
            ("property settings file:a.xml", named),
            ("resource readers.txt lib.Dom", named),
            ("has xml-factory", named),
        ] {
            check(NamedClasses::default(), &[classes, evidence], expected);
        }
    }

    #[test]
    fn only_the_main_class_of_a_manifest_is_passed_over() {
        let manifest = b"Manifest-Version: 1.0\r\nMain-Class: lib.Shell\r\nPlugin: lib.Codec\r\n";
        assert!(is_main_class(manifest, "lib.Shell") && !is_main_class(manifest, "lib.Codec"));
    }

    #[test]
    fn names_count_only_if_the_program_computes_some() {
        check(NamedClasses::default(), &[CLASSES, "demands FIELDS", "string lib.Codec"], "");
    }

    #[test]
    fn a_prefix_of_many_names_is_no_evidence() {
        let many: String = (0..=MAX_COMPLETIONS).map(|index| format!("class big/C{index} dependency\n")).collect();
        check(NamedClasses::default(), &[&many, "demands NAMES", "string big.C"], "");
    }
}
