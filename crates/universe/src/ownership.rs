//! Decides whose a class is, by the input that it came from. Its package's name plays no part.
//!
//! The user's own inputs are folders and single files, the JARs that hold the main class or an exported class, the
//! JARs of the same Maven group as one of those, and the JARs that `--own` names. Any other JAR is a dependency.

use std::path::{Path, PathBuf};

use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Input, Origin};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::info::Owner;
use crate::unit::{Provenance, Unit};

pub struct Ownership<'a> {
    /// The user's JARs, each with the oldest class-file version that the user's own classes in it have.
    ///
    /// A fat JAR holds dependencies too, and no record of where each class came from. But one compilation gives all its
    /// classes one version, so a class that is older than the main class was merged in from elsewhere.
    jars: FxHashMap<&'a Path, u16>,
}

impl<'a> Ownership<'a> {
    /// `entry_classes` are internal names, in which a nested class may follow its outer class after a slash.
    pub fn new(class_path: &'a ClassPath, entry_classes: &[String], own_jars: &[PathBuf]) -> Result<Self, Error> {
        let mut jars: FxHashMap<&Path, u16> = FxHashMap::default();
        for name in entry_classes {
            let mut enclosing = std::iter::successors(Some(&**name), |name| Some(name.rsplit_once('/')?.0));
            let Some(found) = enclosing.find_map(|name| class_path.find_class(name).transpose()).transpose()? else {
                continue;
            };
            if let (Origin::Jar { path, .. }, Ok(file)) = (found.origin, ClassFile::parse(found.bytes)) {
                jars.entry(path)
                    .and_modify(|oldest| *oldest = file.version.major.min(*oldest))
                    .or_insert(file.version.major);
            }
        }
        let own = class_path.inputs().filter(|input| jars.contains_key(input.path()));
        let groups: Vec<String> = own.map(maven_group).flatten_ok().try_collect()?;
        for input in class_path.inputs().filter(|_| !groups.is_empty()) {
            if maven_group(input)?.is_some_and(|group| groups.contains(&group)) {
                jars.entry(input.path()).or_insert(0);
            }
        }
        for path in own_jars {
            let absent =
                || Error::Flag("--own", format!("`{}` is not on the class path: add it there", path.display()));
            jars.insert(class_path.element_at(path).ok_or_else(absent)?.path(), 0);
        }
        Ok(Ownership { jars })
    }

    /// Whether an input is one of the user's JARs.
    pub fn includes(&self, jar: &Input) -> bool {
        self.jars.contains_key(jar.path())
    }

    pub(crate) fn owner(&self, unit: &Unit<'_>) -> Owner {
        match (unit.module(), &unit.provenance) {
            (Some("java.base"), _) => Owner::JavaBase,
            (Some(_), _) => Owner::OtherJdk,
            (None, Provenance::ClassPath(Origin::File(_))) => Owner::User,
            _ if self.oldest_version(unit).is_some_and(|oldest| unit.file.version.major >= oldest) => Owner::User,
            _ => Owner::Dependency,
        }
    }

    /// The internal names of the user's own classes, sorted.
    pub fn class_names(&self, class_path: &ClassPath) -> Result<Vec<String>, Error> {
        let (version, mut names) = (class_path.jdk().feature_version(), Vec::new());
        for input in class_path.inputs() {
            let oldest = if input.is_archive() { self.jars.get(input.path()).copied() } else { Some(0) };
            let Some(oldest) = oldest else { continue };
            for path in input.visible_names(version)? {
                if let Some(name) = path.strip_suffix(".class")
                    && let Some(found) = input.find(&path, version)?
                    && ClassFile::parse(found.bytes).is_ok_and(|file| file.name == name && file.version.major >= oldest)
                {
                    names.push(name.to_owned());
                }
            }
        }
        Ok(names.into_iter().sorted().dedup().collect())
    }

    pub(crate) fn is_in_users_jar(&self, unit: &Unit<'_>) -> bool {
        self.oldest_version(unit).is_some()
    }

    fn oldest_version(&self, unit: &Unit<'_>) -> Option<u16> {
        let Provenance::ClassPath(Origin::Jar { path, .. }) = unit.provenance else { return None };
        self.jars.get(path).copied()
    }
}

/// The group of the artifact, if Maven built it. A JAR into which other groups were merged has none.
fn maven_group(input: &Input) -> Result<Option<String>, Error> {
    Ok(input.maven_artifacts()?.into_iter().map(|artifact| artifact.group).all_equal_value().ok())
}
