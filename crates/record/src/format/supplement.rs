//! The part of a recording that GraalVM's format cannot express: a line for each entry, with its kind and its value.

use std::collections::BTreeSet;
use std::fmt;

use super::CUT_OFF;

const HEADER: &str = "cortado recording ";
/// A new kind of entry, or of file in the folder, needs a new version.
const VERSION: u32 = 1;
/// Shows that the file is whole. Entries may follow it, so that one can be appended by hand.
const END: &str = "end";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Supplement {
    comments: Vec<String>,
    entries: BTreeSet<(Kind, String)>,
}

/// In the order of their keywords.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A class that the JDK lacks, in a package whose names a module does not keep.
    Absent,
    Algorithm,
    Charset,
    /// A JAR inside the inputs, from which the program has defined classes.
    Classes,
    /// A class or an interface that a class defined at run time has extended or implemented.
    Extends,
    /// A class that a setting of logging or XML names.
    Factory,
    Feature,
    /// A file under `java.home`.
    Home,
    /// A file of the JDK's image, or with a closing slash the listing of a folder.
    Jrt,
    /// A class of a library, the library's checksum, and the name of its JAR.
    Library,
    Locale,
    /// A class of one of the user's own inputs.
    Own,
    /// One of the JDK's service providers.
    Provider,
    /// A class that a defined class has named, and perhaps the name and the descriptor of one of its members.
    Uses,
}

/// Each kind's keyword, and what goes before a value to make it a requested text.
const KINDS: [(Kind, &str, Option<&str>); 14] = [
    (Kind::Absent, "absent", Some("")),
    (Kind::Algorithm, "algorithm", Some("")),
    (Kind::Charset, "charset", Some("")),
    (Kind::Classes, "classes", Some("classes:")),
    (Kind::Extends, "extends", None),
    (Kind::Factory, "factory", Some("")),
    (Kind::Feature, "feature", Some("")),
    (Kind::Home, "home", Some("java.home/")),
    (Kind::Jrt, "jrt", Some("jrt:")),
    (Kind::Library, "library", None),
    (Kind::Locale, "locale", Some("locale:")),
    (Kind::Own, "own", None),
    (Kind::Provider, "provider", Some("")),
    (Kind::Uses, "uses", None),
];

impl Supplement {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..);
        check_header(lines.next().map_or("", |(line, _)| line))?;
        if !lines.clone().any(|(line, _)| line == END) {
            return Err(CUT_OFF.to_owned());
        }
        let mut supplement = Self::default();
        for (line, number) in lines.filter(|&(line, _)| !line.is_empty() && line != END) {
            if line.starts_with('#') {
                supplement.comments.push(line.to_owned());
            } else {
                let (kind, value) = parse_entry(line).ok_or_else(|| {
                    let keywords = KINDS.map(|(_, keyword, _)| keyword).join(", ");
                    format!("has no entry in line {number}; write one of these and a value: {keywords}")
                })?;
                supplement.add(kind, value);
            }
        }
        Ok(supplement)
    }

    /// A value that would not be read back as it is names nothing that can be linked, and is left out.
    pub fn add(&mut self, kind: Kind, value: &str) {
        if !value.is_empty() && value == value.trim() && !value.contains(['\n', '\r']) {
            self.entries.insert((kind, value.to_owned()));
        }
    }

    pub fn remove(&mut self, kind: Kind, value: &str) {
        self.entries.remove(&(kind, value.to_owned()));
    }

    pub fn values(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |(other, _)| *other == kind).map(|(_, value)| value.as_str())
    }

    pub fn merge(&mut self, other: Self) {
        self.comments.extend(other.comments);
        self.entries.extend(other.entries);
    }

    pub fn requested_texts(&self) -> impl Iterator<Item = String> {
        let kinds = KINDS.into_iter().filter_map(|(kind, _, prefix)| Some((kind, prefix?)));
        kinds.flat_map(|(kind, prefix)| self.values(kind).map(move |value| format!("{prefix}{value}")))
    }
}

fn check_header(line: &str) -> Result<(), String> {
    match line.strip_prefix(HEADER).and_then(|version| version.parse().ok()) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => Err(format!(
            "is of version {version}, and this cortado reads version {VERSION}; upgrade cortado, or record again into \
             an empty folder"
        )),
        _ if HEADER.starts_with(line) => Err(CUT_OFF.to_owned()),
        _ => Err(format!("does not start with `{HEADER}{VERSION}`, so it is not part of a recording; move it away")),
    }
}

fn parse_entry(line: &str) -> Option<(Kind, &str)> {
    let (keyword, value) = line.split_once([' ', '\t'])?;
    KINDS.into_iter().find(|&(_, known, _)| known == keyword).map(|(kind, ..)| (kind, value.trim()))
}

impl fmt::Display for Supplement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}{VERSION}")?;
        self.comments.iter().try_for_each(|comment| writeln!(f, "{comment}"))?;
        for (kind, keyword, _) in KINDS {
            self.values(kind).try_for_each(|value| writeln!(f, "{keyword} {value}"))?;
        }
        writeln!(f, "{END}")
    }
}
