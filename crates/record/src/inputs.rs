//! Tells whether a recording is for the inputs of a build.
//!
//! The user's own inputs change all the time, so a recording keeps only the name of one class in each. For a library it
//! keeps a checksum too. Inputs that a build lacks are no fault, since the recorded run may have been one of tests.

use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;

use cortado_classpath::{ClassPath, Input, Result};
use cortado_universe::Ownership;
use itertools::Itertools;

use crate::format::{Kind, Recording};

/// What identifies the elements of a class path.
pub struct Inputs<'a> {
    class_path: &'a ClassPath,
    /// A class of each of the user's own inputs.
    own: Vec<String>,
    libraries: Vec<Library>,
}

struct Library {
    /// A class of its largest package, which other versions are likely to have too.
    sample: String,
    checksum: String,
    file_name: String,
    homes: BTreeSet<String>,
}

/// How a recording differs from a build's inputs. It reads as the rest of a sentence about the recording.
#[derive(Debug, PartialEq)]
pub enum Mismatch {
    OtherProgram,
    /// The file names of a recorded library and of the one in its place.
    OtherLibrary {
        recorded: String,
        present: String,
    },
}

impl<'a> Inputs<'a> {
    /// `entry_classes` are the internal names of the main class and of the exported ones.
    pub fn new(
        class_path: &'a ClassPath,
        entry_classes: &[String],
        own_jars: &[PathBuf],
    ) -> Result<Self, cortado_universe::Error> {
        let mut inputs = Self { class_path, own: Vec::new(), libraries: Vec::new() };
        let ownership = Ownership::new(class_path, entry_classes, own_jars)?;
        let entry_classes: Vec<String> = entry_classes.iter().map(|name| name.replace('/', ".")).collect();
        for input in class_path.elements() {
            let classes = classes_in(input, class_path.jdk().feature_version())?;
            if !input.is_archive() || ownership.includes(input) {
                let entry_class = entry_classes.iter().find(|name| classes.contains(name));
                inputs.own.extend(entry_class.or(classes.first()).cloned());
            } else {
                inputs.libraries.extend(Library::new(input, &classes)?);
            }
        }
        Ok(inputs)
    }

    /// Adds the inputs to a recording, in place of other versions of their libraries.
    pub fn mark(&self, recording: &mut Recording) {
        let outdated: Vec<String> = self.replacements(recording).map(|(entry, _)| entry.to_owned()).collect();
        let supplement = &mut recording.supplement;
        outdated.iter().for_each(|entry| supplement.remove(Kind::Library, entry));
        self.own.iter().for_each(|class| supplement.add(Kind::Own, class));
        self.libraries.iter().for_each(|library| supplement.add(Kind::Library, &library.to_string()));
    }

    pub fn compare(&self, recording: &Recording) -> Result<Vec<Mismatch>> {
        let other_library = |(entry, present): (&str, &Library)| Mismatch::OtherLibrary {
            recorded: parse_library(entry).2.to_owned(),
            present: present.file_name.clone(),
        };
        let mismatches: Vec<Mismatch> = self.replacements(recording).map(other_library).collect();
        let is_foreign = mismatches.is_empty() && self.is_other_program(recording)?;
        Ok(if is_foreign { vec![Mismatch::OtherProgram] } else { mismatches })
    }

    /// The entries of recorded libraries that are gone, each with an unrecorded library that has taken its place.
    fn replacements<'r>(&self, recording: &'r Recording) -> impl Iterator<Item = (&'r str, &Library)> {
        let entries = || recording.supplement.values(Kind::Library);
        let recorded: BTreeSet<&str> = entries().map(|entry| parse_library(entry).1).collect();
        entries().filter_map(move |entry| {
            let (sample, checksum, _) = parse_library(entry);
            let is_gone = self.libraries.iter().all(|library| library.checksum != checksum);
            let mut new = self.libraries.iter().filter(|library| is_gone && !recorded.contains(&*library.checksum));
            Some((entry, new.find(|library| library.homes.contains(home_of(sample)))?))
        })
    }

    /// Whether none of the recorded inputs is present, or they all seem to be but have none of the recorded classes.
    fn is_other_program(&self, recording: &Recording) -> Result<bool> {
        let exists = |name: &str| Ok(self.class_path.find_class(&name.replace('.', "/"))?.is_some());
        let libraries = recording.supplement.values(Kind::Library).map(|entry| parse_library(entry).0);
        let samples = recording.supplement.values(Kind::Own).chain(libraries);
        let inputs_exist = samples.map(exists).collect::<Result<Vec<bool>>>()?;
        let absent: BTreeSet<&str> = recording.supplement.values(Kind::Absent).collect();
        let mut classes_exist = Vec::new();
        for name in recording.metadata.class_names().filter(|name| !absent.contains(name)) {
            if self.class_path.jdk().find_class(&name.replace('.', "/"))?.is_none() {
                classes_exist.push(exists(name)?);
            }
        }
        // The recorded classes may all be those of inner JARs.
        for jar in recording.supplement.values(Kind::Classes) {
            classes_exist.push(self.class_path.find_resource(jar)?.is_some());
        }
        let are_all_false = |facts: &[bool]| !facts.is_empty() && !facts.contains(&true);
        let has_all_inputs = !inputs_exist.is_empty() && !inputs_exist.contains(&false);
        Ok(are_all_false(&inputs_exist) && !classes_exist.contains(&true)
            || has_all_inputs && are_all_false(&classes_exist))
    }
}

impl Library {
    /// `None` for a JAR without classes.
    fn new(input: &Input, classes: &[String]) -> Result<Option<Self>> {
        let counts = classes.iter().map(|name| home_of(name)).counts();
        let Some(sample) = classes.iter().rev().max_by_key(|name| counts[home_of(name)]) else { return Ok(None) };
        let file_name = input.path().file_name().unwrap_or_default().to_string_lossy();
        Ok(Some(Self {
            sample: sample.clone(),
            checksum: format!("{:08x}", input.checksum()?),
            file_name: file_name.trim().replace(char::is_control, "?"),
            homes: counts.into_keys().map(str::to_owned).collect(),
        }))
    }
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.sample, self.checksum, self.file_name)
    }
}

/// The sample, the checksum and the file name.
fn parse_library(entry: &str) -> (&str, &str, &str) {
    let mut parts = entry.splitn(3, ' ');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

/// The package of a class. The unnamed package is no library's own, so a class in it stands for itself.
fn home_of(class: &str) -> &str {
    class.rsplit_once('.').map_or(class, |(package, _)| package)
}

/// The binary names of the top-level classes, sorted.
fn classes_in(input: &Input, jvm_version: u16) -> Result<Vec<String>> {
    let names = input.visible_names(jvm_version)?;
    let classes = names.iter().filter_map(|name| name.strip_suffix(".class"));
    let top_level = classes.filter(|name| !name.contains(['$', '-', ' ']));
    Ok(top_level.map(|name| name.replace('/', ".")).sorted().collect())
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherProgram => {
                f.write_str("is for other JARs or classes: these inputs have none that it names; record this program")
            }
            Self::OtherLibrary { recorded, present } => {
                let other = if recorded == present { "another version of it" } else { present };
                write!(f, "is for other JARs: it was made with {recorded}, but the inputs have {other}; record again")
            }
        }
    }
}
